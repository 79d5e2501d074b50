package cells

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
)

// flood finds the spans that players reach, and how high in each.
//
// A player who gets into a span can land on its floor, and rocket jump from
// there. Height gained in one span carries over into the next, less what falling
// takes from it.
type flood struct {
	*heightfield
	speed float32
	rise  float32 // of the highest jump
	hop   height  // the highest ledge that a plain jump gets onto
	sag   float32 // at each column a flight falls this much, times the columns already flown

	floors  []spanRef   // reached, and yet to be stood on
	flights queues      // yet to be followed, in buckets by height
	highest int         // no bucket above this one has any
	backs   []patchBack // yet to be reached

	stood       int // on so many floors
	lowestFloor height
	edges       []spanRef // the floors beside a pit, a steep slope, or a drop that no jump climbs
	launches    []launch
	teleporters []*game.Trigger // those that players reach, in the map's order
	passages    []passage
}

const (
	// flightSpeed is the fastest that players cross the air, in running speeds.
	flightSpeed = 2
	// bucketHeight is how finely flights are sorted by height. Following the highest
	// first means that few spans are visited twice.
	bucketHeight = 64 * unit
	// worthRising is the least gain in height that is passed on.
	worthRising = 16 * unit
	// steepestSag keeps a very slow player's flights within range of a height.
	steepestSag = 1024
	// maxRasterized keeps the field under a gigabyte. It is room for a floor of
	// some 25,000 by 25,000 units.
	maxRasterized = 1 << 24
)

// newFlood is for players who jump as high as rise.
func newFlood(f *heightfield, speed, rise float32) *flood {
	perColumn := f.size[0] / (flightSpeed * speed)
	return &flood{
		heightfield: f, speed: speed, lowestFloor: f.lid,
		rise: rise, hop: toHeight(f.player.Headroom()),
		sag:     min(f.player.Gravity*perColumn*perColumn, steepestSag) * float32(unit),
		flights: queues{blocks: make([][][]spanRef, (f.lid-f.bottom)/bucketHeight+1)},
	}
}

// leapHeight returns how far the best rocket jump lifts a player. A profile's rocket speed is that
// of an ordinary one, so a plain jump's height is added, as [grid.Grid.StepBetween] adds it.
func leapHeight(p grid.Player) float32 {
	if p.RocketSpeed == 0 {
		return p.JumpHeight()
	}
	return p.RocketJumpHeight() + p.JumpHeight()
}

// leapFrom returns the highest origin of a player who jumps from a height in a span,
// and steps onto a ledge.
func (f *flood) leapFrom(s *span, z height) height {
	return min(z+toHeight(min(f.rise/s.weight(), (f.lid-f.bottom).inUnits())+f.player.Step), s.hi)
}

// enter puts a player at p, if there is room.
func (f *flood) enter(p mgl32.Vec3) {
	if s, found := f.near(p); found {
		f.arrive(s, max(toHeight(p[2]), s.lo), 0)
	}
}

// arrive notes that a player gets into s at heights up to top, having flown so many
// columns. It queues s if nobody has got there before, or not nearly so high.
func (f *flood) arrive(s spanRef, top height, flown uint16) {
	top = min(top, s.hi)
	if !s.reached() {
		s.top = s.lo - worthRising - 1
		if s.carries() {
			s.top, f.lowestFloor = f.leapFrom(s.span, s.surface), min(f.lowestFloor, s.lo)
			f.floors = append(f.floors, s)
		}
	}
	if s.platform != unreached && top >= s.platform {
		top, flown = max(top, f.leapFrom(s.span, s.platform)), 0
	}
	if top > s.top+worthRising {
		s.top, s.flown = top, flown
		bucket := int(min(max(top, f.bottom), f.lid)-f.bottom) / int(bucketHeight)
		f.flights.push(bucket, s)
		f.highest = max(f.highest, bucket)
	}
}

// spread carries a player at heights up to top into the columns beside s. It
// reports whether any of them has no floor, or one too far down to jump back from.
func (f *flood) spread(s spanRef, top height, flown uint16) (edge bool) {
	var around [len(sides)][]span
	f.around(s.column, &around)
	for axis := range 2 {
		if !s.meetsAny(around[axis]) && !s.meetsAny(around[axis+2]) && !f.fits(s, axis) {
			s.fill()
			return false
		}
	}
	lo := s.lo
	for side, spans := range &around {
		for n := range spans {
			next := &spans[n]
			if next.lo > top || next.hi < lo {
				continue
			}
			edge = edge || !next.carries() || next.surface+f.hop < lo
			if min(top, next.hi)-worthRising > next.top {
				f.arrive(spanRef{s.plus(sides[side]), next}, top, flown)
			}
		}
	}
	return edge
}

// settle spreads until nothing changes. All floors are taken before any flight.
// Otherwise, on a staircase, the flights from each step would be followed across
// the room only to be replaced by the higher ones from the next step.
func (f *flood) settle(ctx context.Context) error {
	for f.highest >= 0 || len(f.floors) > 0 {
		for last := len(f.floors) - 1; last >= 0; last = len(f.floors) - 1 {
			s := f.floors[last]
			f.floors = f.floors[:last]
			if s.carries() && f.spread(s, f.leapFrom(s.span, s.surface), 1) {
				f.edges = append(f.edges, s)
			}
			if f.stood++; f.stood%1024 == 0 {
				if err := f.check(ctx); err != nil {
					return err
				}
			}
		}
		if bucket := f.highest; bucket >= 0 {
			f.flights.drain(bucket, func(s spanRef) {
				if s.reached() && f.rasterized <= maxRasterized {
					f.spread(s, s.top-height(f.sag*s.weight()*float32(s.flown))-1, s.flown+1)
				}
			})
			f.highest--
		}
	}
	return f.check(ctx)
}

func (f *flood) check(ctx context.Context) error {
	if f.rasterized > maxRasterized {
		return f.tooLarge()
	}
	return ctx.Err()
}

func (f *flood) tooLarge() error {
	side := math.Sqrt(float64(f.stood) * float64(f.size[0]*f.size[1]))
	return fmt.Errorf("%w for this pitch: players reach more than %.0f by %.0[2]f units of it", ErrTooLarge, side)
}

// run floods from the spawn points, the teleporters' exits and the items.
func (f *flood) run(ctx context.Context, terrain *game.Terrain) error {
	for _, spawn := range terrain.Spawns {
		f.enter(spawn)
	}
	// Games have ways to get about that are not modelled here, such as jetpacks and wall
	// jumps. So wherever a teleporter leads, players are taken to get there somehow, as on a
	// map whose rooms are won one by one with trick jumps.
	for n := range f.triggers {
		if f.triggers[n].Teleports {
			f.enter(f.triggers[n].Destination)
		}
	}
	used := make([]bool, len(f.triggers))
	f.backs = f.backsOfPatches()
	if err := f.exhaust(ctx, used); err != nil {
		return err
	}
	// The same goes for wherever the mapper has put an item. Items come last, so that moving
	// one about the floor that is reached anyway changes nothing.
	for _, goal := range terrain.Goals {
		if s, found := f.near(goal); found && s.carries() {
			f.arrive(s, s.lo, 0)
		}
	}
	if err := f.exhaust(ctx, used); err != nil {
		return err
	}
	for n := range f.triggers {
		if used[n] && f.triggers[n].Teleports {
			f.teleporters = append(f.teleporters, &f.triggers[n])
		}
	}
	// The moves must not depend on the order in which the flood came to each floor.
	slices.SortFunc(f.edges, func(a, b spanRef) int { return int(cmp.Or(a.j-b.j, a.i-b.i, int32(a.lo-b.lo))) })
	return nil
}

// exhaust spreads as far as it can, going on from each pad and through each patch that it
// meets. used says which triggers it has met.
func (f *flood) exhaust(ctx context.Context, used []bool) error {
	for more := true; more; {
		if err := f.settle(ctx); err != nil {
			return err
		}
		more = false
		for n := range f.triggers {
			if t := &f.triggers[n]; !used[n] && f.check(ctx) == nil && f.reaches(t) {
				f.use(t)
				used[n], more = true, true
			}
		}
		more = more || f.passPatches() // last, so that players pass at the height to which pads throw them
	}
	return f.check(ctx)
}

func (f *flood) reaches(t *game.Trigger) bool {
	for range f.touching(t, f.under(t.Touch)) {
		return true
	}
	return false
}

// use puts players wherever a trigger sends them.
func (f *flood) use(t *game.Trigger) {
	if t.Teleports {
		return // run has begun at its destination
	}
	for _, l := range f.launchesOf(t, f.speed) {
		f.launches = append(f.launches, l)
		for _, w := range slices.Concat(l.flights...) {
			// The few flights that are followed stand for all those near them, and a
			// player who jumps onto a pad may leave it from higher up.
			f.arrive(w.spanRef, w.z+toHeight(min(f.player.JumpHeight(), (f.lid-f.bottom).inUnits())), 1)
		}
	}
}
