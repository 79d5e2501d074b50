package solid

import (
	"context"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Some air holds no player but is not closed: the space under a terrain, or a shaft behind a wall
// that is open at the top. Its undrawn faces lie right behind those that players see, and as leaks
// they would cost many hidden pairs. But any line to them from an eye comes in by a mouth of that
// space. So the mouths can be the leaks in place of the faces, which pays where they are much smaller.
//
// The smallest mouths are a minimum cut between the faces and the eyes. They are found by letting
// as much as possible flow from the one to the other (Goldberg and Tarjan's preflow). Any cut would be
// sound, so the flow decides only how many pairs are hidden.

// mouthCost is how many times smaller than the faces behind them the mouths must be.
const mouthCost = 2

// Reach visits, within a box, upright lines that lie close together wherever players' eyes get to.
type Reach func(geom.Box) iter.Seq2[mgl32.Vec3, mgl32.Vec3]

// mouthFinder finds the dark chambers: those that players do not reach, behind small mouths.
type mouthFinder struct {
	*air
	all, byDistance []*chamber
}

// flowMarks is what the flow knows of a chamber.
type flowMarks struct {
	isKnown   bool // it is in the finder's list
	isReached bool // by players' eyes
	isPiped   bool
	excess    int64 // what has flowed in, and not yet on
	distance  int32 // from where flow can end, in pipes that have room; or dark
	pipes     []*pipe
}

// isLit reports whether the flow ends in a chamber.
func (c *chamber) isLit() bool { return c.isReached || c.isUnknown || len(c.eyes) > 0 }

const dark = -1

// pipe is a way, with the room that it has left for more flow.
type pipe struct {
	to   *chamber
	room int64
	back *pipe // the same way in reverse, which has room for undoing the flow
}

// chamberAt returns the chamber that a way leads to, and lists it.
func (m *mouthFinder) chamberAt(w *way) *chamber {
	c := w.chamber()
	if !c.isKnown {
		c.isKnown, m.all = true, append(m.all, c)
	}
	return c
}

// supply lets a face's area flow from the ends of its ways.
func (m *mouthFinder) supply(ways []way) {
	for _, w := range ways {
		m.chamberAt(&w).excess += flowOf(w.area / mouthCost)
	}
}

// flowOf returns the flow that stands for an area. Even a sliver carries some.
func flowOf(area float32) int64 { return 1 + int64(area/16) }

// drain lets the chambers' excess flow towards the eyes, until none can. The chambers from which
// no more could get there are then dark.
func (m *mouthFinder) drain(ctx context.Context) {
	var fresh []*chamber
	for moved := true; moved && ctx.Err() == nil; {
		// A chamber whose ways have not been found takes any flow, until some comes.
		fresh = fresh[:0]
		for _, c := range m.all {
			if c.excess > 0 && !c.isPiped && !c.isLit() {
				fresh = append(fresh, c)
			}
		}
		m.explore(ctx, fresh, true)
		for _, c := range fresh {
			m.addPipes(c)
		}
		m.measure()
		moved = false
		for _, c := range slices.Backward(m.byDistance) {
			for i := 0; i < len(c.pipes) && c.excess > 0 && c.isPiped; i++ {
				if p := c.pipes[i]; p.room > 0 && p.to.distance == c.distance-1 {
					flow := min(c.excess, p.room)
					c.excess, p.room, p.back.room, p.to.excess, moved = c.excess-flow, p.room-flow, p.back.room+flow, p.to.excess+flow, true
				}
			}
		}
	}
}

// measure gives each chamber its distance, and lists those that are not dark, the nearest first. Finding
// a chamber's ways is dear, so flow heads for one whose ways are not known only if it can get to no lit one.
func (m *mouthFinder) measure() {
	m.byDistance = m.byDistance[:0]
	for _, c := range m.all {
		c.distance = dark
	}
	for _, areLit := range [...]bool{true, false} {
		next := len(m.byDistance)
		for _, c := range m.all {
			if !c.isPiped && c.isLit() == areLit {
				c.distance, m.byDistance = int32(next), append(m.byDistance, c)
			}
		}
		for ; next < len(m.byDistance); next++ {
			c := m.byDistance[next]
			for _, p := range c.pipes {
				if p.back.room > 0 && p.to.distance == dark && p.to.isPiped {
					p.to.distance, m.byDistance = c.distance+1, append(m.byDistance, p.to)
				}
			}
		}
	}
}

// addPipes gives a chamber a pipe for each way out of it, unless it is lit.
func (m *mouthFinder) addPipes(c *chamber) {
	if c.isPiped = !c.isLit(); !c.isPiped {
		return
	}
	for _, w := range c.ways {
		out, in := &pipe{to: m.chamberAt(&w), room: flowOf(w.area)}, &pipe{to: c}
		out.back, in.back = in, out
		c.pipes, out.to.pipes = append(c.pipes, out), append(out.to.pipes, in)
	}
}

// isDark reports whether sight comes to the ends of all these ways only by a mouth, if at all.
func (m *mouthFinder) isDark(ways []way) bool {
	return !slices.ContainsFunc(ways, func(w way) bool { return w.chamber().distance != dark })
}

// mouths returns the ways by which sight comes into the dark chambers.
func (m *mouthFinder) mouths() (faces []Face) {
	for _, c := range m.all {
		for i := 0; c.distance == dark && i < len(c.ways); i++ {
			if w := &c.ways[i]; w.chamber().distance != dark {
				faces = append(faces, Face{Plane: w.plane, Bounds: w.bounds.Grown(geom.Snap), Brush: Mouth})
			}
		}
	}
	return faces
}
