package prover

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// Portal is a mirror, a camera's screen or a warpzone. A line of sight that comes to its
// Surface goes on from somewhere in Shows, at the same angle to the normal.
type Portal struct {
	Surface, Shows Window
	Nests          bool // the game draws other portals in this one
}

// Window is one end of a portal.
type Window struct {
	geom.Box
	Normal mgl32.Vec3 // towards the players; zero if they may be on any side
	Tilt   float32    // how many degrees the true normal may be from that
	Range  float32    // from how far away it shows anything; 0 if from any distance
}

// portal is a [Portal] made ready for tests.
type portal struct {
	surface, shows Rings
	nests          bool // a line may go on through any other
}

// portalsJoin reports whether the eyes may see the target in a portal.
func (s *search) portalsJoin(eyes, target *geom.Box) bool {
	var entered bool // the eyes may see a portal that nests
	for i := range s.portals {
		switch p := &s.portals[i]; {
		case !s.spend(workPerPortal):
			return true
		case p.nests:
			entered = entered || s.maySee(eyes, &p.surface.Box)
		case p.mayAim(eyes, target) && s.maySee(eyes, &p.surface.Box) && s.maySee(&p.shows.Box, target):
			return true
		}
	}
	for i := 0; i < len(s.portals) && entered; i++ {
		if p := &s.portals[i]; p.nests && s.maySee(&p.shows.Box, target) {
			return true
		}
	}
	return false
}

// maySee reports whether the eyes may see the target other than in a portal.
func (s *search) maySee(eyes, target *geom.Box) bool {
	return !s.blocked(eyes, target) || s.leaksBetween(eyes, target)
}

// mayAim reports whether a line from the eyes may leave the portal at the angle at which
// the target lies.
func (p *portal) mayAim(eyes, target *geom.Box) bool {
	rings := p.surface.Of(eyes)
	return rings != 0 && rings&p.shows.Of(target) != 0
}

// A line leaves a portal at the angle to the normal at which it came, however the
// camera rolls. So a player who looks in from the side sees only players who are
// off to a side, and the space before each window is split into rings of that angle.
const (
	ringDegrees = 7.5
	RingCount   = 90 / ringDegrees

	// ringSlack is how many units outside a ring a box still counts as in it. Otherwise rounding
	// could put the two halves of a line that runs along a ring's border in different rings.
	ringSlack = 1
)

// Rings tells in which of a window's rings a box lies.
type Rings struct {
	Window
	least, most [RingCount]angle
}

// NewRings returns a window's rings, each widened by its tilt.
func NewRings(w Window) Rings {
	r := Rings{Window: w}
	for ring := range r.least {
		from := float32(float32(ring) * ringDegrees)
		r.least[ring], r.most[ring] = angleOf(max(0, from-w.Tilt)), angleOf(from+ringDegrees+w.Tilt)
	}
	return r
}

// Of returns a bit for each ring in which a line may join a box to the window, within
// the window's range. If the window has no normal, that is every ring.
func (r *Rings) Of(box *geom.Box) (rings uint64) {
	if r.Normal == (mgl32.Vec3{}) {
		return 1<<RingCount - 1
	}
	ways := geom.Box{Min: r.Max.Mul(-1), Max: r.Min.Mul(-1)}
	depths, offsets := spansOf(ways.Plus(box), r.Normal)
	if depth, offset := max(depths[0], 0), offsets[0]; r.Range > 0 && float32(depth*depth)+float32(offset*offset) > float32(r.Range*r.Range) {
		return 0
	}
	for ring := range r.least {
		if _, past := r.least[ring].excess(depths, offsets); past >= -ringSlack {
			if short, _ := r.most[ring].excess(depths, offsets); short <= ringSlack {
				rings |= 1 << ring
			}
		}
	}
	return rings
}

// span is the least and the greatest of some lengths.
type span [2]float32

// spansOf bounds how far the points of a box lie along a normal, and away from it.
func spansOf(b geom.Box, normal mgl32.Vec3) (depths, offsets span) {
	centre, half := vec.Lerp(b.Min, b.Max, 0.5), vec.Scale(b.Size(), 0.5)
	aside := func(v mgl32.Vec3) float32 { return vec.Length(vec.Cross(v, normal)) }
	depth, thickness, offset := vec.Dot(centre, normal), vec.Dot(half, vec.Abs(normal)), aside(centre)
	x, y, z := half.Elem()
	radius := max(aside(half), aside(mgl32.Vec3{-x, y, z}), aside(mgl32.Vec3{x, -y, z}), aside(mgl32.Vec3{x, y, -z}))
	return span{depth - thickness, depth + thickness}, span{max(0, offset-radius), offset + radius}
}

// angle is from 0 to 180 degrees.
type angle struct{ sin, cos float32 }

// angleOf rounds, since the last bits of a sine differ between processors.
func angleOf(degrees float32) angle {
	sin, cos := math.Sincos(float64(degrees) * (math.Pi / 180))
	return angle{float32(math.Round(sin*(1<<20)) / (1 << 20)), float32(math.Round(cos*(1<<20)) / (1 << 20))}
}

// excess bounds how far some points lie outside the cone that has this angle to the normal.
func (a angle) excess(depths, offsets span) (least, most float32) {
	near, far := float32(offsets[0]*a.cos), float32(offsets[1]*a.cos)
	return min(near, far) - float32(depths[1]*a.sin), max(near, far) - float32(depths[0]*a.sin)
}
