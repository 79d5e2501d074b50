package picture

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
)

// captionOf names a weapon or a powerup, as "railgun" or "health mega". It is "" for the rest.
func captionOf(e entity.Entity) string {
	if !survey.IsPrize(e) {
		return ""
	}
	_, name, _ := strings.Cut(e.Class, "_")
	return fmt.Sprintf("%.20s", say.Printable(strings.ReplaceAll(name, "_", " ")))
}

// drawCaptions writes each caption beside its mark, on the side where it covers fewest other
// marks. It never covers an earlier caption, and is left out if every side would.
func (v *panel) drawCaptions(c *canvas, marks []mark) {
	const height, gap = 16, 7
	var taken []image.Rectangle
	for _, m := range marks {
		if m.caption == "" {
			continue
		}
		size, fewest := point{textWidth(c.small, m.caption) + 4, height}, len(marks)+1
		var best point
		for _, offset := range [...]point{{gap, -height / 2}, {-gap - size[0], -height / 2}, {-size[0] / 2, -gap - height}, {-size[0] / 2, gap}} {
			corner := v.project(m.at.Vec2()).Add(offset)
			area := rectangle(corner, size)
			if covered := v.marksUnder(area, marks); covered < fewest && area.In(c.image.Rect) && !slices.ContainsFunc(taken, area.Overlaps) {
				best, fewest = corner, covered
			}
		}
		if fewest <= len(marks) {
			c.box(best, size, white)
			c.text(best.Add(point{2, height / 2}), startsAt, c.small, ink, m.caption)
			taken = append(taken, rectangle(best, size))
		}
	}
}

func (v *panel) marksUnder(area image.Rectangle, marks []mark) (count int) {
	const radius = 5
	for _, m := range marks {
		if at := v.project(m.at.Vec2()); image.Pt(int(at[0]), int(at[1])).In(area.Inset(-radius)) {
			count++
		}
	}
	return count
}
