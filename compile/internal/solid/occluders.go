package solid

import (
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// Occluders is what the proof stops lines with. Every one of them is solid throughout.
type Occluders struct {
	Set   prover.Set
	World []kernel.Doubt   // the most useful occluder first
	Doors [][]kernel.Doubt // each door, closed and fused with the walls round it

	spare []kernel.Doubt // those that help too few pairs of cells to be tried on all, but may help a server
	list  []kernel.Occluder
}

// Shapes returns the occluders as plain data, the world's first.
func (o *Occluders) Shapes() []prover.Shape {
	shapes := o.appendShapes(nil, prover.NoDoor, slices.Concat(o.World, o.spare))
	for door, doubts := range o.Doors {
		shapes = o.appendShapes(shapes, door, doubts)
	}
	return shapes
}

func (o *Occluders) appendShapes(shapes []prover.Shape, door int, doubts []kernel.Doubt) []prover.Shape {
	var cutter geom.Cutter
	for _, d := range doubts {
		occluder := &o.list[d.Occluder]
		if d.Wedge != occluder.First {
			continue
		}
		shape := prover.Shape{Door: door, Planes: slices.Clone(occluder.Planes)}
		// A door's own brushes are among its occluders. They are drawn back as grown solids
		// are, or their skins would hide the side of a box that touches the door.
		for i := 0; i < len(shape.Planes) && door != prover.NoDoor; i++ {
			shape.Planes[i].Dist -= geom.Margin
		}
		if shape.Planes == nil {
			for _, corner := range cornersOf(&cutter, &occluder.Bounds, o.Set.Wedges[occluder.First:occluder.End]) {
				shape.Corners = append(shape.Corners, corner.Narrow())
			}
		}
		shapes = append(shapes, shape)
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
