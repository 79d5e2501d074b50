package attack

import (
	"context"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/matrix"
)

// Run attacks a file that was compiled from m. It traces up to so many lines between
// players whom the file calls hidden, and fails with a [*Sighting] if one is clear.
// It returns how many it traced, which is fewer if the file hides next to nothing.
// The lines are the same on every run.
//
// Nearly all hidden pairs lie deep in a shadow, where no fault would show. So it finds
// clear lines that graze an edge, and moves their ends until the file calls the players hidden.
func Run(ctx context.Context, m *bsp.Map, file *matrix.Matrix, lines int) (traced int, err error) {
	t, err := newTarget(m, file)
	if err != nil || t.hidesNothing() {
		return 0, err
	}
	var total, first atomic.Int64 // a job that has found a line, so that later ones need not run
	first.Store(math.MaxInt64)
	found := make([]*Sighting, (lines+jobSize-1)/jobSize)
	parallel.Do(t.options.Threads, len(found), func() func(int) {
		a := attacker{placer: newPlacer(t)}
		return func(job int) {
			wanted := min(jobSize, lines-job*jobSize)
			a.Rand, a.left, a.found = rand.New(rand.NewPCG(1, uint64(job))), wanted, nil
			for aims := 0; aims < patience+8*(wanted-a.left) && a.left > 0 && a.found == nil && int64(job) < first.Load() && ctx.Err() == nil; aims++ {
				if a.aim(); a.found != nil {
					first.Store(int64(job))
				}
			}
			found[job] = a.found
			total.Add(int64(wanted - a.left))
		}
	})
	for _, sighting := range found {
		if sighting != nil {
			return int(total.Load()), sighting
		}
	}
	return int(total.Load()), ctx.Err()
}

// attacker is one thread of an attack among the solids.
type attacker struct {
	placer
	left  int // lines to trace
	found *Sighting
}

// aim sends lines past one random edge, until one is clear, and then walks from that
// line. Half of the time the lines run along a face that ends at the edge, as a line
// through a crack would.
func (a *attacker) aim() {
	const tries = 16
	pivot, normal := a.onEdge(a.closeDoors())
	pivot = pivot.Add(normal.Mul(2*geom.Skin + a.step(2).Len()))
	along := a.IntN(2) == 0
	for range tries {
		way := a.step(2048)
		if along {
			way = way.Sub(normal.Mul(way.Dot(normal)))
		}
		first, ok := a.poseAt(pivot.Add(way), viewer)
		if !ok || !a.clear(first.end, pivot) {
			continue
		}
		for range tries {
			second, ok := a.poseAt(a.beyond(first.end, pivot), seen)
			switch line := (sightline{first, second}); {
			case !ok:
			case !a.file.Sees(first.origin, second.origin, &a.closedSet):
				a.trace(line)
			case a.clear(first.end, second.end):
				a.walk(line, pivot)
				return
			}
		}
	}
}

// walk moves a clear line about at random, keeping each move after which it is still
// clear. Most moves turn the line about the edge that it grazes, so it can follow a
// slit.
func (a *attacker) walk(line sightline, pivot mgl32.Vec3) {
	const steps = 8
	var ok bool
	for range steps {
		next, side := line, role(a.IntN(2))
		end := line[side].end
		switch a.IntN(4) {
		case 0: // the same line, from another part of a player
		case 1:
			end = end.Add(a.step(2 * a.file.Grid.Pitch))
		case 2:
			end = a.beyond(line[1-side].end, pivot)
		default:
			end = end.Add(a.step(2 * a.file.Grid.Pitch))
			if next[1-side], ok = a.poseAt(a.beyond(end, pivot), 1-side); !ok {
				continue
			}
		}
		if next[side], ok = a.poseAt(end, side); ok && a.try(next, line) {
			line = next
		}
		a.intoShadow(line, side)
	}
}

// intoShadow takes one player of a clear line in some direction, up to the first
// cell that is hidden from the other, and tries the lines from there.
func (a *attacker) intoShadow(line sightline, side role) {
	const strides = 16
	way := a.heading().Mul(a.file.Grid.Pitch)
	next, origin, other := line, line[side].origin, a.file.Grid.Locate(line[1-side].origin)
	for range strides {
		origin = origin.Add(way)
		if place := a.file.Grid.Locate(origin); !a.file.PlacesSee(place, other, &a.closedSet) {
			cell, _ := place.Best()
			if body, _ := a.stance(side, true); a.fits(cell, origin, &body) {
				next[side] = a.reposed(pose{origin: origin, cell: cell}, side, line[side].end)
				a.try(next, line)
				return
			}
		}
	}
}

// try reports whether a line is clear and rightly called visible. If the file calls
// its players hidden, try traces it, and then a burst of other lines between the same
// cells. Many of those are put as close as the cells allow to near, which is known to
// be clear.
func (a *attacker) try(line, near sightline) bool {
	const burst = 64
	if a.file.Sees(line[0].origin, line[1].origin, &a.closedSet) {
		isClear := a.clear(line[0].end, line[1].end)
		if isClear && a.found == nil && a.hidesEnds(line) {
			a.found = a.sighting(line)
		}
		return isClear
	}
	a.trace(line)
	for range burst {
		side := role(a.IntN(2))
		if a.IntN(8) == 0 { // the other way round
			line[0], line[1], near[0], near[1] = line[1], line[0], near[1], near[0]
			line[1-side] = a.reposed(line[1-side], 1-side, near[1-side].end)
		}
		line[side] = a.reposed(line[side], side, near[side].end)
		if !a.file.Sees(line[0].origin, line[1].origin, &a.closedSet) {
			a.trace(line)
		}
	}
	return false
}

func (a *attacker) trace(line sightline) {
	if a.left == 0 || a.found != nil {
		return
	}
	if a.left--; a.clear(line[0].end, line[1].end) {
		a.found = a.sighting(line)
	}
}

// beyond returns a point on the line from one point through another, past that.
func (a *attacker) beyond(from, through mgl32.Vec3) mgl32.Vec3 {
	way := through.Sub(from)
	return through.Add(way.Mul(a.step(2048).Len() / max(way.Len(), 1)))
}
