package solid

import (
	"math"
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// grower finds a large convex solid round a point that lies in a brush. It starts
// from all of space, takes the shell's faces from the nearest outwards, and cuts
// off each one that is still inside, as far from the point as it can. That is
// Deits and Tedrake's IRIS, with solid and air swapped.
type grower struct {
	geom.Cutter
	shell *Shell

	// While a door is grown: its brushes, the faces of the shell that it covers, and those
	// that take their place.
	door    *solidSet
	covered map[int32]bool
	extra   []Face

	seed   geom.XYZ
	hull   geom.Hull
	bounds geom.Box // of hull
	near   []int32
	queue  []uint64
	shapes kernel.OccluderSet // scratch for a stock
}

// grow returns the planes of the solid round seed. It returns none if the seed is
// in the air, or too near it to be sure of. A solid that crosses no face lies wholly on
// its seed's side of the shell, so everything rests on the seed's being in solid.
func (g *grower) grow(seed geom.XYZ) []geom.Plane {
	if !g.shell.Seals(seed.Narrow()) && !g.shell.solids.hold(seed) && (g.door == nil || !g.door.hold(seed)) {
		return nil
	}
	g.seed, g.bounds = seed, g.shell.Space
	g.hull.Start(&g.bounds)
	at := geom.BoundsOf([]geom.XYZ{seed})
	for inner, outer := float32(-1), float32(32); ; inner, outer = outer, outer*2 {
		ring := at.Grown(outer)
		last := ring.Contains(&g.bounds)
		ring = ring.Within(&g.bounds)
		g.near, g.queue = g.shell.index.AppendNear(g.near[:0], &ring), g.queue[:0]
		for i := range g.extra {
			g.near = append(g.near, int32(len(g.shell.faces)+i))
		}
		for _, i := range g.near {
			// A line from the seed leaves the solid through a face that has the seed
			// behind it, so the others need no cut.
			if f := g.face(i); f.Plane.Distance(seed) < geom.Seam && (g.covered == nil || !g.covered[i]) {
				if distance := geom.Separation(&at, &f.Bounds); distance > inner && (distance <= outer || last) {
					g.queue = append(g.queue, uint64(math.Float32bits(distance))<<32|uint64(i))
				}
			}
		}
		slices.Sort(g.queue)
		for _, key := range g.queue {
			if !g.avoid(g.face(int32(key))) {
				return nil
			}
		}
		if last {
			return g.hull.Planes(-geom.Margin)
		}
	}
}

func (g *grower) face(i int32) *Face {
	if extra := int(i) - len(g.shell.faces); extra >= 0 {
		return &g.extra[extra]
	}
	return &g.shell.faces[i]
}

// avoid cuts the hull so that none of a face is inside it. It reports whether the
// seed is still well inside.
func (g *grower) avoid(f *Face) bool {
	const depth = geom.StandOff + geom.Seam // a face that reaches no further in is let be
	if inner := g.bounds.Grown(-depth); !f.Bounds.Touches(&inner) {
		return true
	}
	g.Reset()
	inside := f.Corners
	for i := len(g.hull.Sides) - 1; i >= 0 && inside != nil; i-- {
		plane := g.hull.Sides[i].HalfSpace
		plane.Dist -= depth
		_, inside = g.Split(inside, &plane, 0)
	}
	if inside == nil {
		return true
	}
	best, room := f.Plane, -f.Plane.Distance(g.seed)
	if f.Plane.Normal.LongestSide() < 1 {
		room /= 2 // a slanted cut makes more edges, and few of them are posts
	}
	around := geom.BoundsOf(inside)
	for side, normal := range geom.BoxNormals {
		plane := geom.HalfSpace{Normal: normal, Dist: float64(around.Min[side/2])}
		if side%2 == 0 {
			plane.Dist = -float64(around.Max[side/2])
		}
		if d := -plane.Distance(g.seed); d > room+geom.Skin {
			best, room = plane, d
		}
	}
	g.hull.Cut(geom.Side{HalfSpace: best, Plane: -1})
	g.bounds = g.hull.Bounds()
	return room > geom.Margin
}

// middleSlice returns the slice through the middle of the hull, across its thinnest way.
func (g *grower) middleSlice() geom.Polygon {
	var middle geom.HalfSpace
	thinnest, sides := math.Inf(1), make([]geom.HalfSpace, 0, len(g.hull.Sides))
	for side := range g.hull.Faces {
		var depth float64
		for i := range g.hull.Edges {
			depth = max(depth, -side.Distance(g.hull.Edges[i].From), -side.Distance(g.hull.Edges[i].To))
		}
		if sides = append(sides, side.HalfSpace); depth < thinnest {
			thinnest, middle = depth, geom.HalfSpace{Normal: side.Normal, Dist: side.Dist - float64(depth/2)}
		}
	}
	if len(sides) == 0 {
		return nil
	}
	g.Reset()
	bounds := g.hull.Bounds()
	return g.Within(g.Across(&middle, &bounds), sides, geom.OnPlane/8)
}
