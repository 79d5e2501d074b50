package cells

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// fits reports whether a player fits into a span that has walls on both sides
// along an axis. A column is slimmer than a player, so a free one between walls
// may be a corridor or only the gap between two bars. This measures the gap.
func (f *heightfield) fits(s spanRef, axis int) bool {
	half, middle := f.columnBox()
	missing := float32(2 * (f.player.HalfWidth - half[axis]))
	for _, z := range [...]height{s.lo + unit/2, (s.lo + s.hi) / 2, s.hi - unit/2} {
		g := clearance{axis: axis, half: half, before: missing, after: missing}
		g.centre = f.centre(s.column).Vec3(z.inUnits() + middle)
		for _, step := range [...]column{sides[axis], sides[axis+2]} {
			f.narrow(&g, s.plus(step))
		}
		if g.before+g.after >= missing {
			return true
		}
	}
	return false
}

// columnBox returns half the size of a column's box, and how far its middle is over the origin.
func (f *heightfield) columnBox() (half mgl32.Vec3, middle float32) {
	half = f.half.Vec3(float32((f.player.CrouchedTop - f.player.Bottom) / 2))
	return half.Sub(mgl32.Vec3{overlap, overlap, overlap}), float32((f.player.CrouchedTop + f.player.Bottom) / 2)
}

// clearance is how far a box can slide each way along an axis.
type clearance struct {
	axis          int
	centre, half  mgl32.Vec3
	before, after float32
	// If the box slides only one way, this has that way's sign. The box then passes the backs of patches.
	way float32
}

// narrow cuts a clearance short at the walls in a column.
func (f *heightfield) narrow(g *clearance, c column) {
	n, _ := f.locate(c)
	if n < 0 {
		return
	}
	here := area{c, c}
	for _, index := range f.bins[f.firstInBin[n]:f.firstInBin[n+1]] {
		switch s := &f.shapes[index]; {
		case s.Role != game.Wall || s.area.within(here).empty():
		case s.facets == nil:
			g.stopAt(s)
		default:
			facets := s.facets()
			for k := range facets {
				if !facets[k].area.within(here).empty() && g.way*facets[k].front[g.axis] <= 0 {
					g.stopAt(&facets[k])
				}
			}
		}
	}
}

func (g *clearance) stopAt(s *shape) {
	bounds := s.Bounds.Padded(g.half)
	for axis, x := range g.centre {
		if axis != g.axis && (x <= bounds.Min[axis] || x >= bounds.Max[axis]) {
			return
		}
	}
	// The box overlaps s while it is moved by between from and to.
	from, to := bounds.Min[g.axis]-g.centre[g.axis], bounds.Max[g.axis]-g.centre[g.axis]
	for _, side := range s.Slants {
		n := side.Plane.Normal
		depth := side.Plane.Dist + vec.Dot(vec.Abs(n), g.half) - vec.Dot(n, g.centre.Sub(s.Offset))
		switch along := n[g.axis]; {
		case along > 0:
			to = min(to, depth/along)
		case along < 0:
			from = max(from, depth/along)
		case depth <= 0:
			return
		}
	}
	switch {
	case from >= to:
	case from+to > 0:
		g.after = min(g.after, max(from, 0))
	default:
		g.before = min(g.before, max(-to, 0))
	}
}
