// Package palette has the colours that the pictures and the page share, so that a team or
// an exposure looks the same in both.
package palette

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-analyze/charts/chartdraw"
)

// These are from Okabe and Ito's palette for colour-blind readers.
var (
	Orange     = color.RGBA{230, 159, 0, 255}
	Vermilion  = color.RGBA{213, 94, 0, 255}
	Blue       = color.RGBA{0, 114, 178, 255}
	SkyBlue    = color.RGBA{86, 180, 233, 255}
	Plum       = color.RGBA{204, 121, 167, 255}
	PaleYellow = color.RGBA{240, 228, 66, 255}
)

var teamColours = map[string]color.RGBA{
	"": {255, 255, 255, 255}, "red": {228, 40, 40, 255}, "blue": {40, 110, 255, 255}, "yellow": PaleYellow,
	"alpha": Vermilion, "beta": SkyBlue, "alien": Vermilion, "human": SkyBlue,
}

// Team returns the colour of a team's landmarks.
func Team(team string) color.RGBA {
	if colour, found := teamColours[team]; found {
		return colour
	}
	return Plum
}

// Ramp returns the colour for a share from 0 to 1. Viridis rises in lightness,
// so it reads with any colour vision. Its darkest part would swallow the walls.
func Ramp(share float64) color.RGBA {
	c := chartdraw.Viridis(share, -0.3, 1)
	return color.RGBA{c.R, c.G, c.B, 255}
}

// Colours sorts cells into classes.
type Colours struct {
	Meaning string
	Classes []Class // from the least notable
	ClassOf []uint8 // for each cell
}

// Class is a colour and what it stands for.
type Class struct {
	Colour color.RGBA
	Label  string
}

// Exposure sorts floor cells by how many others see each. It also returns
// the width of a class, in per cent of the floor.
func Exposure(seen []int32) (c Colours, step float64) {
	const mostClasses = 10
	c = Colours{Meaning: "Share of the floor that sees a cell, eye to eye", ClassOf: make([]uint8, len(seen))}
	percent := func(count int32) float64 { return 100 * float64(count) / float64(max(len(seen)-1, 1)) }
	highest := percent(slices.Max(append([]int32{1}, seen...)))
	step = RoundUp(highest / mostClasses)
	count := int(math.Ceil(highest / step))
	for i := range count {
		label := fmt.Sprintf("%.3g–%.3g%%", float64(i)*step, float64(i+1)*step)
		c.Classes = append(c.Classes, Class{Ramp(float64(i) / float64(max(count-1, 1))), label})
	}
	for id := range seen {
		c.ClassOf[id] = uint8(min(int(percent(seen[id])/step), count-1))
	}
	return c, step
}

// RoundUp returns the least of 1, 2, 5, 10, 20 and so on, or their fractions,
// that is at least x.
func RoundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*power >= x {
			return factor * power
		}
	}
	return 10 * power
}
