package picture

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/survey"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// captionOf names a weapon or a powerup, as "railgun" or "health mega". It is "" for the rest.
func captionOf(e matrix.Entity) string {
	if !survey.IsPrize(e) {
		return ""
	}
	_, name, _ := strings.Cut(e.Class, "_")
	return fmt.Sprintf("%.20s", say.Printable(strings.ReplaceAll(name, "_", " ")))
}

// drawCaptions writes each caption on a side of its mark where it covers no earlier one.
// A caption for which there is no such side is left out.
func (v *panel) drawCaptions(c *canvas, marks []mark) {
	const height, gap = 16, 7
	var taken []image.Rectangle
	for _, m := range marks {
		if m.caption == "" {
			continue
		}
		size := point{textWidth(c.small, m.caption) + 4, height}
		for _, offset := range [...]point{{gap, -height / 2}, {-gap - size[0], -height / 2}, {-size[0] / 2, -gap - height}, {-size[0] / 2, gap}} {
			corner := v.project(m.at.Vec2()).Add(offset)
			if area := rectangle(corner, size); area.In(c.image.Rect) && !slices.ContainsFunc(taken, area.Overlaps) {
				c.box(corner, size, white)
				c.text(corner.Add(point{2, height / 2}), startsAt, c.small, ink, m.caption)
				taken = append(taken, area)
				break
			}
		}
	}
}
