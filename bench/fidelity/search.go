package main

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/travel"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
)

// judgeBySearch compares a matrix's moves with what the engine's own movement code lets a
// player do. path is m's .bsp file.
func (j *judge) judgeBySearch(path string, m *bsp.Map) (err error) {
	program, err := engine.Build(*archive)
	if err != nil {
		return err
	}
	e, err := engine.Start(program, path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	return errors.Join(j.judgeTimes(e, m), j.judgeReach(e, m))
}

// judgeTimes compares the travel times from the first spawn point with the search's. A time
// is from centre to centre, and a runner need only touch a cell, so one step is allowed for.
func (j *judge) judgeTimes(e *engine.Engine, m *bsp.Map) error {
	start := j.Grid.Spawns[0]
	quickest, where := make([]time.Duration, len(j.Grid.Floor())), make([]mgl32.Vec3, len(j.Grid.Floor()))
	times := travel.New(j.Grid, travel.OnFoot).From(start.Cell)
	err := e.Search(m, engine.Search{Starts: []mgl32.Vec3{start.Origin}, Visit: func(origin mgl32.Vec3, after time.Duration, carried bool) {
		if !carried {
			return
		}
		if cell, found := soonest(j.Grid.LocateFloor(origin), times); found && quickest[cell] == 0 {
			quickest[cell], where[cell] = after, origin
		}
	}})
	for cell, run := range quickest {
		if run > 0 && !j.figures[timely].note(times[cell] <= travel.Millis((run+run/4+j.Beta).Milliseconds())) {
			j.misses.Println("slow", where[cell], "run:", run, "moves:", times[cell].Seconds())
		}
	}
	return err
}

// soonest returns the cell of a place that has the least time.
func soonest(place grid.Place, times []travel.Millis) (grid.CellID, bool) {
	if len(place.Cells()) == 0 {
		return 0, false
	}
	return slices.MinFunc(place.Cells(), func(a, b grid.CellID) int { return cmp.Compare(times[a], times[b]) }), true
}

// judgeReach asks whether the moves lead from the spawn points to wherever the search gets
// with rocket jumps. It also lists the items that the search does not pick up.
func (j *judge) judgeReach(e *engine.Engine, m *bsp.Map) error {
	const grasp = 36  // how near a player's origin must come to an item's, along each axis
	const blast = 450 // from a rocket that does 90 of its 100 damage, as one fired at the start of a jump does
	search := engine.Search{Rocket: blast}
	var spawns []grid.CellID
	for _, spawn := range j.Grid.Spawns {
		search.Starts, spawns = append(search.Starts, spawn.Origin), append(spawns, spawn.Cell)
	}
	times := travel.New(j.Grid, travel.WithLeaps).From(spawns...)
	items := slices.DeleteFunc(slices.Clone(j.Entities), func(e entity.Entity) bool { return e.Kind != entity.Item || e.Given })
	type spot struct {
		grid.Coord
		carried bool
	}
	spots, seen := grid.Lattice{Kind: grid.Cube, Pitch: 32}, map[spot]bool{}
	search.Visit = func(origin mgl32.Vec3, _ time.Duration, carried bool) {
		within := geom.BoxAround(origin).Grown(grasp)
		items = slices.DeleteFunc(items, func(item entity.Entity) bool { return within.Holds(item.Origin) })
		at := spot{spots.At(origin), carried}
		if seen[at] {
			return
		}
		seen[at] = true
		if !j.figures[withCell].note(j.Grid.Locate(origin).Covered()) {
			j.misses.Println("no cell", origin, "carried:", carried)
		}
		if cell, found := soonest(j.Grid.LocateFloor(origin), times); carried && !j.figures[withWay].note(found && times[cell] != travel.Never) {
			j.misses.Println("no way", origin)
		}
	}
	err := e.Search(m, search)
	for _, item := range items {
		j.misses.Println("not picked up", item.Class, item.Origin)
	}
	return err
}
