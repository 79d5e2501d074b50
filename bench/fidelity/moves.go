package main

import (
	"iter"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// moment is a row of a trace with its time.
type moment struct {
	*trace.Row
	time time.Duration
}

type journey struct {
	start, end grid.Place
	within     time.Duration
}

// judgeMoves goes through each of a player's lives.
func (j *judge) judgeMoves(match *trace.Trace, player int) {
	var life []moment
	for f := range match.Frames {
		if row := match.Frames[f].Row(player); row != nil && row.Alive {
			life = append(life, moment{row, match.Frames[f].Time})
		} else {
			j.judgeLife(life)
			life = life[:0]
		}
	}
	j.judgeLife(life)
}

func (j *judge) judgeLife(life []moment) {
	const stride = 200 * time.Millisecond
	for n := 1; n < len(life); n++ {
		from := life[n-1]
		if life[n].Teleported {
			if !j.figures[byItem].note(j.usedItem(from, life[n])) {
				j.judgeMove(teleports, "teleport", life, n-1, n)
			}
			continue
		}
		// until returns the first moment of a kind, unless a teleport comes before it.
		until := func(wanted func(moment) bool) (int, bool) {
			k := slices.IndexFunc(life[n:], func(m moment) bool { return m.Teleported || wanted(m) })
			return n + k, k >= 0 && !life[n+k].Teleported
		}
		to, found := until(func(m moment) bool { return m.time >= from.time+stride })
		if found && across(from.Origin, life[to].Origin) <= j.MaxSpeed*float32((life[to].time-from.time).Seconds()) {
			j.judgeMove(steps, "step", life, n-1, to)
		}
		if j.thrown(from, life[n]) {
			if to, found := until(func(m moment) bool { return m.OnGround }); found {
				j.judgeMove(flights, "flight", life, n-1, to)
			}
		}
	}
}

// usedItem reports whether a player went from no teleporter to a spawn point,
// which the personal teleporter does from anywhere.
func (j *judge) usedItem(before, after moment) bool {
	return !slices.ContainsFunc(j.Grid.Teleporters, func(t grid.Teleporter) bool { return before.near(t.Min, t.Max) }) &&
		slices.ContainsFunc(j.Grid.Spawns, func(s grid.Spawn) bool { return after.near(s.Origin, s.Origin) })
}

// near reports whether a player is within a frame's run, and their own size, of a box.
func (m moment) near(low, high mgl32.Vec3) bool {
	const margin = 96
	for axis, x := range m.Origin {
		if x < low[axis]-margin || x > high[axis]+margin {
			return false
		}
	}
	return true
}

// thrown reports whether a player took on the velocity of a pad close by.
func (j *judge) thrown(before, after moment) bool {
	const alike = 100
	return after.Velocity.Sub(before.Velocity).Len() > 2*alike && slices.ContainsFunc(j.Grid.Pads, func(pad grid.Pad) bool {
		return before.near(pad.Min, pad.Max) && after.Velocity.Sub(pad.Velocity).Len() < alike
	})
}

// judgeMove asks whether the moves lead between two moments of a life.
//
// Moves join floors. One move stands for a whole flight, and a player in mid-flight may be
// over a pit, or far over a floor that they never touch. So if the moves do not join two
// moments in the air, they must join the take-off before them to the landing after them.
// No move stands for a flight that ends in death.
func (j *judge) judgeMove(figure int, name string, life []moment, from, to int) {
	if j.figures[direct].note(j.allows(life[from], life[to])) {
		j.figures[figure].note(true)
		return
	}
	takeOff, landing := from, to
	for takeOff > 0 && !life[takeOff].OnGround {
		takeOff--
	}
	for landing < len(life) && !life[landing].OnGround {
		landing++
	}
	if !j.figures[fatal].note(landing == len(life)) && !j.figures[figure].note(j.allows(life[takeOff], life[landing])) {
		j.misses.Println(name, life[takeOff].Origin, life[landing].Origin, life[landing].time-life[takeOff].time)
	}
}

// allows reports whether the moves lead between two moments in their time plus one step.
func (j *judge) allows(from, to moment) bool {
	asked := journey{j.Grid.LocateFloor(from.Origin), j.Grid.LocateFloor(to.Origin), to.time - from.time + j.Beta}
	allowed, known := j.allowed[asked]
	if !known {
		for cell := range j.reach(asked.start.Cells(), asked.within) {
			if allowed = slices.Contains(asked.end.Cells(), cell); allowed {
				break
			}
		}
		j.allowed[asked] = allowed
	}
	return allowed
}

// reach visits, once each, the cells to which the moves lead within a time.
func (j *judge) reach(from []grid.CellID, within time.Duration) iter.Seq[grid.CellID] {
	return func(yield func(grid.CellID) bool) {
		soonest := map[grid.CellID]time.Duration{}
		queue := slices.Clone(from)
		for _, cell := range from {
			if soonest[cell] = 0; !yield(cell) {
				return
			}
		}
		for ; len(queue) > 0; queue = queue[1:] {
			now := soonest[queue[0]]
			for _, move := range j.Grid.MovesFrom(queue[0]) {
				arrival := now + time.Duration(move.Millis)*time.Millisecond
				if arrival > within {
					continue
				}
				before, found := soonest[move.To]
				if !found && !yield(move.To) {
					return
				}
				if !found || arrival < before {
					soonest[move.To] = arrival
					queue = append(queue, move.To)
				}
			}
		}
	}
}

// judgeSpread counts the cells that a player may be in after three steps,
// from some hundreds of cells spread over the map.
func (j *judge) judgeSpread() {
	const three, starts = 3, 500
	g := j.Grid
	offsets := []grid.Coord{{}}
	for range three {
		for _, offset := range offsets {
			for _, step := range g.Neighbours() {
				if next := offset.Add(step); !slices.Contains(offsets, next) {
					offsets = append(offsets, next)
				}
			}
		}
	}
	for id := 0; id < len(g.Cells); id += 1 + len(g.Cells)/starts {
		blind := 0
		for _, offset := range offsets {
			blind += len(g.InColumn(g.Cells[id].Coord.Add(offset)))
		}
		reached := len(slices.Collect(j.reach([]grid.CellID{grid.CellID(id)}, three*j.Beta)))
		j.add(figures{inThreeSteps: {reached, 1}, wallBlind: {blind, 1}})
	}
}
