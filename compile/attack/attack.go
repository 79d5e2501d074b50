// Package attack tries to break the guarantee of a compiled file: that no line of
// sight joins two players whom it calls hidden. It knows nothing of the proof. It
// asks the file about players, and traces single lines through the map.
package attack

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// ErrUnproven is the error for an attack on a file that makes no guarantee.
var ErrUnproven = errors.New(`its "hidden" was sampled, not proven`)

// Sighting is a clear line between two players whom a file calls hidden. [Run] returns
// it as an error.
type Sighting struct {
	Viewer, Seen mgl32.Vec3 // their origins
	From, To     mgl32.Vec3 // the viewer's eye or camera, and a point of the other's box
	Closed       []int      // the doors that are closed
}

func (s *Sighting) Error() string {
	pair := func(a, b mgl32.Vec3) string {
		return fmt.Sprintf("%g,%g,%g,%g,%g,%g", a[0], a[1], a[2], b[0], b[1], b[2])
	}
	text := fmt.Sprintf("the players at %s are called hidden, but the line %s is clear", pair(s.Viewer, s.Seen), pair(s.From, s.To))
	if len(s.Closed) > 0 {
		text += fmt.Sprintf(" with the doors %v closed", s.Closed)
	}
	return text
}

// Run attacks a file that was compiled from m. It traces up to so many lines between
// players whom the file calls hidden, and fails with a [*Sighting] if one is clear.
// It returns how many it traced, which is fewer if the file hides next to nothing.
// The lines are the same on every run.
//
// Nearly all hidden pairs lie deep in a shadow, where no fault would show. So it finds
// clear lines that graze an edge, and moves their ends until the file calls the players hidden.
func Run(ctx context.Context, m *bsp.Map, file *matrix.Matrix, lines int) (traced int, err error) {
	if !file.Grid.Proven {
		return 0, ErrUnproven
	}
	o, err := compile.OptionsOf(file)
	if err != nil {
		return 0, err
	}
	occluders, err := game.FindOccluders(m, o.Rules())
	if err != nil {
		return 0, err
	}
	if len(occluders.Doors) != len(file.Doors) {
		return 0, fmt.Errorf("the map has %d doors, and the file has %d", len(occluders.Doors), len(file.Doors))
	}
	if cells := int64(len(file.Grid.Cells)); cells == 0 || len(file.Doors) == 0 && file.VisiblePairs() == cells*(cells-1)/2 {
		return 0, nil // nothing is hidden
	}
	world, doors := raycast.NewScene(occluders.World), []*raycast.Scene{}
	for _, door := range occluders.Doors {
		doors = append(doors, raycast.NewScene(door.Closed))
	}

	const (
		share    = 10_000 // of the lines, for one job
		patience = 2_000  // aims; a job earns 8 more for each line that it traces
	)
	var total, first atomic.Int64 // a job that has found a line, so that later ones need not run
	first.Store(math.MaxInt64)
	found := make([]*Sighting, (lines+share-1)/share)
	parallel.Do(o.Threads, len(found), func() func(int) {
		a := attacker{placer: newPlacer(file, m.Tree, occluders.World.Brushes, world), occluders: occluders, doors: doors}
		return func(job int) {
			wanted := min(share, lines-job*share)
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

// attacker is one thread of an attack.
type attacker struct {
	placer
	occluders *game.Occluders
	doors     []*raycast.Scene

	closed    []int
	closedSet matrix.DoorSet
	left      int // lines to trace
	found     *Sighting
}

// sightline is a viewer, and a player who is seen.
type sightline [2]pose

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

// closeDoors closes none of the doors, one, or one and about half of the rest.
// It returns the geometry to aim at.
func (a *attacker) closeDoors() *raycast.Geometry {
	a.closed, a.closedSet = a.closed[:0], matrix.DoorSet{}
	if len(a.doors) == 0 || a.IntN(2) == 0 {
		return &a.occluders.World
	}
	chosen, others := a.IntN(len(a.doors)), a.IntN(3) == 0
	for door := range a.doors {
		if door == chosen || others && a.IntN(2) == 0 {
			a.closed = append(a.closed, door)
			a.closedSet.Add(door)
		}
	}
	if a.IntN(4) == 0 {
		return &a.occluders.World
	}
	return &a.occluders.Doors[chosen].Closed
}

// try reports whether a line is clear and rightly called visible. If the file calls
// its players hidden, try traces it, and then a burst of other lines between the same
// cells. Many of those are put as close as the cells allow to near, which is known to
// be clear.
func (a *attacker) try(line, near sightline) bool {
	const burst = 64
	if a.file.Sees(line[0].origin, line[1].origin, &a.closedSet) {
		return a.clear(line[0].end, line[1].end)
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
		a.found = &Sighting{line[0].origin, line[1].origin, line[0].end, line[1].end, append([]int(nil), a.closed...)}
	}
}

func (a *attacker) clear(from, to mgl32.Vec3) bool {
	for _, door := range a.closed {
		if !a.doors[door].Clear(from, to) {
			return false
		}
	}
	return a.world.Clear(from, to)
}

// beyond returns a point on the line from one point through another, past that.
func (a *attacker) beyond(from, through mgl32.Vec3) mgl32.Vec3 {
	way := through.Sub(from)
	return through.Add(way.Mul(a.step(2048).Len() / max(way.Len(), 1)))
}
