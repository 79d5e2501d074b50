package proof

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Shape is one of the proof's occluders: a convex solid, or a flat convex facet.
type Shape struct {
	Planes  []geom.Plane // of a solid
	Corners geom.Polygon // of a facet
}

// Occluders returns the occluders of the world, the most useful first, and those of each
// closed door. Like every occluder, they block as if they were [geom.Skin] larger.
func (p *Proof) Occluders() (world []Shape, doors [][]Shape) {
	for _, door := range p.doors {
		doors = append(doors, p.shapesOf(door))
	}
	return p.shapesOf(p.world), doors
}

func (p *Proof) shapesOf(doubts []kernel.Doubt) (shapes []Shape) {
	var cutter geom.Cutter
	for _, d := range doubts {
		switch o := &p.occluders[d.Occluder]; {
		case d.Wedge != o.First:
		case o.Planes != nil:
			shapes = append(shapes, Shape{Planes: o.Planes})
		default:
			shapes = append(shapes, Shape{Corners: cornersOf(&cutter, &o.Bounds, p.set.Wedges[o.First:o.End])})
		}
	}
	return shapes
}

// cornersOf returns the outline of a facet, without its skin. It is drawn in a little
// further, so that rounding the corners to float32 cannot make the facet any larger.
func cornersOf(cutter *geom.Cutter, bounds *geom.Box, wedges []kernel.Wedge) geom.Polygon {
	plane, rounding := geom.HalfSpaceOf(&wedges[0].Face), float64(bounds.Slack()/8)
	corners := cutter.Across(&plane, bounds)
	for i := 0; i < len(wedges) && corners != nil; i++ {
		rim := geom.HalfSpaceOf(&wedges[i].Rim)
		if rim.Dist -= geom.Skin + rounding; rim.Normal != (geom.XYZ{}) {
			_, corners = cutter.Split(corners, &rim, 0)
		}
	}
	return corners
}
