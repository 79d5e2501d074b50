package prover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Scenery is all that the proof knows of a map, as plain data: what stops a line of
// sight, and every way that sight gets past it. The compiler writes it to the file, and
// a server makes a [BoxProver] from it.
type Scenery struct {
	Shapes  []Shape
	Leaks   []Leak
	Portals []Portal
}

// Shape is one occluder: either a convex solid or a flat facet.
type Shape struct {
	Door    int          // the door that must be closed for it to count, or NoDoor
	Planes  []geom.Plane // the solid lies behind all of them
	Corners []mgl32.Vec3 // a facet's three or four, in order
}

// NoDoor is the Door of a shape that is always there.
const NoDoor = -1

// Leak is a flat surface that sight passes through, from the front of its plane. The
// surface lies in the plane and within the bounds, give or take a skin.
type Leak struct {
	Plane  geom.Plane
	Bounds geom.Box
}

// MaxShapes is the most shapes that a [BoxProver] takes. A [Hint] has 16 bits for
// the number of each.
const MaxShapes = 1<<16 - 1

// mostWedges is the room that a search has for one occluder. A solid with more edges
// is left out.
const mostWedges = 48

// mostPlanes bounds the time that NewBoxProver takes. Solids past so many planes in all are
// left out. Released maps have under a fiftieth as many.
const mostPlanes = 1 << 18

// BoxProver proves single pairs of boxes hidden, for a server that asks about players'
// exact positions. It never changes, so it is safe for concurrent use.
type BoxProver struct {
	occluders kernel.OccluderSet // each one's ID is its door
	doubts    []kernel.Doubt     // for each wedge
	posts     []Post             // likewise
	index     kernel.Index       // of the occluders

	leaks     []Leak
	leakIndex kernel.Index
	portals   []portal
	padding   float32
}

// NewBoxProver takes at most [MaxShapes] shapes.
func NewBoxProver(s *Scenery) *BoxProver {
	p := &BoxProver{occluders: kernel.NewOccluderSet(len(s.Shapes), 12*len(s.Shapes))}
	var hull geom.Hull
	planes := 0
	for _, shape := range s.Shapes {
		if planes += len(shape.Planes); planes > mostPlanes {
			break
		}
		if shape.Planes == nil {
			var corners geom.Polygon
			for i := range shape.Corners {
				corners = append(corners, geom.Widen(&shape.Corners[i]))
			}
			p.occluders.AddFacet(int32(shape.Door), corners...)
		} else if hull.Build(shape.Planes); len(hull.Edges) <= mostWedges {
			p.occluders.AddBrush(int32(shape.Door), shape.Planes, &hull)
		}
	}
	all := p.occluders.Occluders
	for i := range all {
		p.doubts = all[i].AppendDoubts(p.doubts, int32(i))
	}
	p.posts = make([]Post, len(p.occluders.Wedges))
	for i := range p.posts {
		p.posts[i] = PostOf(&p.occluders.Wedges[i])
	}
	p.index = kernel.NewIndex(len(all), func(i int) *geom.Box { return &all[i].Bounds })
	p.padding = Padding(&p.occluders.Bounds)

	p.leaks = make([]Leak, len(s.Leaks))
	for i, l := range s.Leaks {
		p.leaks[i] = Leak{l.Plane, l.Bounds.Grown(geom.Skin)}
	}
	p.leakIndex = kernel.NewIndex(len(p.leaks), func(i int) *geom.Box { return &p.leaks[i].Bounds })
	for _, found := range s.Portals {
		p.portals = append(p.portals, portal{NewRings(found.Surface), NewRings(found.Shows), found.Nests && len(s.Portals) > 1})
	}
	return p
}
