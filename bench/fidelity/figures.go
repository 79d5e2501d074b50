package main

import (
	"fmt"
	"log"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// What is measured, over living players.
const (
	located       = iota // grounded positions whose cell is within a pitch, horizontally
	nearPlay             // cells within 256 units of a position in the busiest match
	covered              // positions for which the matrix answers
	sightings            // pairs who see each other's bodies, and are called visible
	throughCurves        // those called hidden that the engine sees only because its curves are coarse
	hidden               // the other pairs, called hidden
	steps                // 200 ms displacements, no faster than running, that the moves allow
	teleports            // likewise
	flights              // likewise, from a pad to the ground
	direct               // of all three, those allowed without the rest of a flight: see judgeMove
	fatal                // those left out because they are part of a fall to death
	byItem               // teleports by a carried item, which no move stands for
	inThreeSteps         // cells that the moves reach from a cell
	wallBlind            // cells within three lattice steps of it
	timely               // cells whose travel time is at most a quarter over the search's quickest run
	withCell             // spots that the search passes, and that have a cell
	withWay              // spots on which it stands, and to which the moves lead
	figureCount
)

type figures [figureCount]share

type share struct{ count, of int }

func (s share) mean() float64  { return float64(s.count) / float64(s.of) }
func (s share) String() string { return fmt.Sprintf("%.2f%%", 100*s.mean()) }

// note counts one case, and returns whether it holds.
func (s *share) note(holds bool) bool {
	s.of++
	if holds {
		s.count++
	}
	return holds
}

func (f *figures) add(other figures) {
	for i := range f {
		f[i] = share{f[i].count + other[i].count, f[i].of + other[i].of}
	}
}

// judge compares one matrix with matches on its map.
type judge struct {
	*matrix.Matrix
	figures
	world   *raycast.Scene
	misses  *log.Logger
	allowed map[journey]bool // bots make the same ones again and again
}

func (j *judge) judgeMatches(matches []*trace.Trace) {
	for _, match := range matches {
		for _, frame := range match.Frames {
			j.judgeFrame(frame.Rows)
		}
		for player := range match.Players {
			j.judgeMoves(match, player)
		}
	}
	j.judgeCells(slices.MaxFunc(matches, func(a, b *trace.Trace) int { return a.Players - b.Players }))
	j.judgeSpread()
}

func (j *judge) judgeFrame(rows []trace.Row) {
	places := make([]grid.Place, len(rows))
	for a, row := range rows {
		if !row.Alive {
			continue
		}
		places[a] = j.Grid.Locate(row.Origin)
		if !j.figures[covered].note(places[a].Covered()) {
			j.misses.Println("uncovered", row.Origin, row.Velocity, "aloft:", places[a].Aloft)
		}
		cell, found := j.Grid.LocateFloor(row.Origin).Best()
		if row.OnGround && !j.figures[located].note(found && across(row.Origin, j.Grid.Cells[cell].Eye) <= j.Grid.Pitch) {
			j.misses.Println("unlocated", row.Origin, "found:", found)
		}
		for b, other := range rows[:a] {
			if !other.Alive {
				continue
			}
			visible := j.PlacesSee(places[a], places[b], nil)
			switch {
			case row.SeesBody>>other.Player&1 == 0:
				j.figures[hidden].note(!visible)
			case !visible && !j.inSight(row.Origin, other.Origin) && !j.inSight(other.Origin, row.Origin):
				j.figures[throughCurves].note(true)
				j.misses.Println("through a curve", row.Origin, other.Origin)
			case !j.figures[sightings].note(visible):
				j.misses.Println("sighting", row.Origin, other.Origin)
			}
		}
	}
}

// inSight traces, through the curves as they are drawn, the lines that the recorder
// has asked the engine about. A trace does not say who crouched, so it tries both.
func (j *judge) inSight(viewer, target mgl32.Vec3) bool {
	p := j.Grid.Player
	side, feet := p.HalfWidth-1, p.Bottom+4
	for _, eye := range []float32{p.Eye, p.CrouchedEye} {
		points := []mgl32.Vec3{{0, 0, p.Eye}, {0, 0, p.CrouchedEye}}
		for _, z := range []float32{feet, p.Eye + 3, p.CrouchedEye + 3} {
			points = append(points, mgl32.Vec3{side, side, z}, mgl32.Vec3{-side, side, z}, mgl32.Vec3{side, -side, z}, mgl32.Vec3{-side, -side, z})
		}
		if slices.ContainsFunc(points, func(to mgl32.Vec3) bool { return j.world.Clear(viewer.Add(mgl32.Vec3{0, 0, eye}), target.Add(to)) }) {
			return true
		}
	}
	return false
}

func across(a, b mgl32.Vec3) float32 { return a.Sub(b).Vec2().Len() }

func (j *judge) judgeCells(match *trace.Trace) {
	const near = 256
	bins := grid.Lattice{Kind: grid.Cube, Pitch: near}
	positions := map[grid.Coord][]mgl32.Vec3{}
	for _, frame := range match.Frames {
		for _, row := range frame.Rows {
			if bin := bins.At(row.Origin); row.Alive {
				positions[bin] = append(positions[bin], row.Origin)
			}
		}
	}
	around := append([]grid.Coord{{}}, bins.Neighbours()...)
	for cell := range j.Grid.Floor() {
		origin := j.Grid.Origin(grid.CellID(cell))
		j.figures[nearPlay].note(slices.ContainsFunc(around, func(offset grid.Coord) bool {
			return slices.ContainsFunc(positions[bins.At(origin).Add(offset)], func(p mgl32.Vec3) bool {
				x, y, z := p[0]-origin[0], p[1]-origin[1], p[2]-origin[2]
				return x*x+y*y+z*z <= near*near
			})
		}))
	}
}
