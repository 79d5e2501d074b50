package picture

import (
	"image"
	"image/color"

	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/raycast"
)

// walls is a map's real walls by storey, or nil if the map was not given.
type walls [][]plan.Section

// AddWalls draws the map's real walls too.
func (p *Picture) AddWalls(world raycast.Geometry) { p.walls = p.cutWalls(world) }

// AddOldWalls draws where the walls of the map before an edit differ from those
// that AddWalls was given.
func (p *Picture) AddOldWalls(world raycast.Geometry) { p.oldWalls = p.cutWalls(world) }

func (p *Picture) cutWalls(world raycast.Geometry) walls {
	w := make(walls, len(p.plan.Storeys))
	for _, section := range p.plan.Sections(world) {
		storey := p.plan.StoreyAt(section.Z)
		w[storey] = append(w[storey], section)
	}
	return w
}

// drawWalls compares the two maps' walls pixel by pixel, since an edit may cut the
// same wall into other brushes.
func (v *panel) drawWalls(c *canvas, now, before walls) {
	if now == nil {
		return
	}
	covered := v.coverage(c, now[v.storey])
	if before == nil {
		c.stencil(covered, wallColour)
		return
	}
	was := v.coverage(c, before[v.storey])
	both := image.NewAlpha(covered.Rect)
	for i := range both.Pix {
		both.Pix[i] = min(covered.Pix[i], was.Pix[i])
		covered.Pix[i] -= both.Pix[i]
		was.Pix[i] -= both.Pix[i]
	}
	c.stencil(both, wallColour)
	for _, change := range [...]struct {
		mask   *image.Alpha
		colour color.RGBA
	}{{was, removedWallColour}, {covered, addedWallColour}} {
		c.halo(change.mask)
		c.stencil(change.mask, change.colour)
	}
}

// coverage returns how much of each of the panel's pixels the sections cover. They
// are filled as one shape, which leaves no seams where they meet.
func (v *panel) coverage(c *canvas, sections []plan.Section) *image.Alpha {
	var shapes [][]point
	for _, section := range sections {
		corners := make([]point, len(section.Corners))
		for i, corner := range section.Corners {
			corners[i] = v.project(corner)
		}
		shapes = append(shapes, corners)
	}
	mask := &image.Alpha{Rect: rectangle(v.corner, v.size)}
	c.rasterise(mask, shapes...)
	return mask
}

// halo draws a white edge round a mask, to set it off from cells of any colour.
func (c *canvas) halo(mask *image.Alpha) {
	for _, offset := range [...]image.Point{{2, 0}, {-2, 0}, {0, 2}, {0, -2}} {
		c.stencil(&image.Alpha{Pix: mask.Pix, Stride: mask.Stride, Rect: mask.Rect.Add(offset)}, white)
	}
}
