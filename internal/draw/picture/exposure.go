package picture

import (
	"fmt"
	"math"
	"slices"

	"github.com/sightgrid/sightgrid/internal/review/survey"
)

// Exposure returns a picture of how much of the floor sees each cell.
func Exposure(s *survey.Survey) *Picture {
	p := newPicture(s.Matrix, "how exposed each place is")
	p.Colours, _ = ExposureColours(s.Seen)
	return p
}

// ExposureColours sorts floor cells by how many others see each. It also returns
// the width of a class, in per cent of the floor.
func ExposureColours(seen []int32) (c Colours, step float64) {
	const mostClasses = 10
	c = Colours{Meaning: "Share of the floor that sees a cell, eye to eye", ClassOf: make([]uint8, len(seen))}
	percent := func(count int32) float64 { return 100 * float64(count) / float64(max(len(seen)-1, 1)) }
	highest := percent(slices.Max(append([]int32{1}, seen...)))
	step = RoundUp(highest / mostClasses)
	count := int(math.Ceil(highest / step))
	for i := range count {
		label := fmt.Sprintf("%.3g–%.3g%%", float64(i)*step, float64(i+1)*step)
		c.Classes = append(c.Classes, Class{ramp(float64(i) / float64(max(count-1, 1))), label})
	}
	for id := range seen {
		c.ClassOf[id] = uint8(min(int(percent(seen[id])/step), count-1))
	}
	return c, step
}
