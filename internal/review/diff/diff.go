// Package diff finds what an edit to a map changed in its matrix. Cells are
// matched by position, since any edit renumbers them.
//
// What it tells a designer rests on the lines between eyes, which change only where
// the map did. Whether two cells may see each other also depends on which occluders
// the proof happened to use, so a small edit can change that far away.
package diff

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
)

// Result is what differs. Lines and moves are those between floor cells that both
// matrices have. Positions are players' origins.
type Result struct {
	Different bool     `json:"different"`
	Settings  []string `json:"settings"` // such as "sampling: centre to cover"
	// SightChanged says that a clear line came or went, between cells or spawn points.
	SightChanged bool `json:"sight_changed"`
	DoorsChanged bool `json:"doors_changed"` // in number or place

	CellsMatched int `json:"cells_matched"`
	Counts
	Server ServerCounts `json:"server"`

	Entities         []EntityChange     `json:"entities"`
	OtherEntities    []ClassChange      `json:"other_entities"`
	SpawnsAdded      int                `json:"spawns_added"`
	SpawnsRemoved    int                `json:"spawns_removed"`
	SpawnsNowInSight []survey.SpawnPair `json:"spawns_now_in_sight"`
	SpawnsNowHidden  []survey.SpawnPair `json:"spawns_now_hidden"`

	Exposures     []ExposureChange `json:"exposures"` // the largest shift first
	LongestOpened *survey.LongLine `json:"longest_opened"`
	LongestClosed *survey.LongLine `json:"longest_closed"`
	Travel        []TravelChange   `json:"travel_times"` // the largest shift first
	Teams         []TeamChange     `json:"teams"`
	Triggers      []TriggerChange  `json:"teleporters_and_pads"`

	Places []Place `json:"places"` // the most changed first

	Added   []grid.CellID `json:"-"` // floor cells of the new matrix
	Removed []grid.CellID `json:"-"` // floor cells of the old matrix
	// Opened and Closed count the changed lines of each floor cell of the new matrix.
	Opened []int32 `json:"-"`
	Closed []int32 `json:"-"`
}

// Counts is how much changed, in the whole map or in one place.
type Counts struct {
	CellsAdded    int   `json:"cells_added"`
	CellsRemoved  int   `json:"cells_removed"`
	CellsReshaped int   `json:"cells_reshaped"` // their eyes have moved, so their lines are not compared
	LinesOpened   int64 `json:"lines_opened"`   // from eye to eye, with the doors open
	LinesClosed   int64 `json:"lines_closed"`
	MovesAdded    int64 `json:"moves_added"`
	MovesRemoved  int64 `json:"moves_removed"`
}

func (c *Counts) add(more Counts) {
	c.CellsAdded, c.CellsRemoved = c.CellsAdded+more.CellsAdded, c.CellsRemoved+more.CellsRemoved
	c.CellsReshaped += more.CellsReshaped
	c.LinesOpened, c.LinesClosed = c.LinesOpened+more.LinesOpened, c.LinesClosed+more.LinesClosed
	c.MovesAdded, c.MovesRemoved = c.MovesAdded+more.MovesAdded, c.MovesRemoved+more.MovesRemoved
}

// ServerCounts is the change in what a server acts on: the pairs of cells, those in
// the air included, that may see each other.
type ServerCounts struct {
	AirCellsAdded   int   `json:"air_cells_added"`
	AirCellsRemoved int   `json:"air_cells_removed"`
	PairsGained     int64 `json:"pairs_gained"`
	PairsLost       int64 `json:"pairs_lost"`
	// With every door closed, in both.
	PairsGainedDoorsClosed int64 `json:"pairs_gained_doors_closed"`
	PairsLostDoorsClosed   int64 `json:"pairs_lost_doors_closed"`
}

// ErrOtherGrid is the error for matrices whose cells cannot be matched.
var ErrOtherGrid = errors.New("the grids differ")

// Compare returns what changed from one matrix to another on the same lattice.
func Compare(ctx context.Context, before, after *matrix.Matrix) (*Result, error) {
	if a, b := before.Grid.Lattice, after.Grid.Lattice; a != b {
		return nil, fmt.Errorf("%w (%v with pitch %g, %v with pitch %g)", ErrOtherGrid, a.Kind, a.Pitch, b.Kind, b.Pitch)
	}
	all := matchCells(before.Grid, after.Grid)
	c := comparison{before: before, after: after, matching: matching{all.oldOf[:len(after.Grid.Floor())], all.newOf[:len(before.Grid.Floor())]}}
	c.steady, c.reshaped = steadyEyes(before.Grid, after.Grid, c.oldOf)
	c.compareLines(ctx)
	c.movesAdded = movesOnlyIn(after.Grid, before.Grid, c.oldOf)
	c.movesRemoved = movesOnlyIn(before.Grid, after.Grid, c.newOf)

	r := &Result{
		Added: unmatchedCells(c.oldOf), Removed: unmatchedCells(c.newOf),
		Opened: c.lines.opened, Closed: c.lines.closed, Server: c.serverCounts(ctx, all),
		LongestOpened: longestOf(c.longestOpened), LongestClosed: longestOf(c.longestClosed), Triggers: triggerChanges(before, after),
		Exposures: []ExposureChange{}, Travel: []TravelChange{}, Teams: []TeamChange{},
	}
	r.CellsMatched = len(c.oldOf) - len(r.Added)
	r.CellsAdded, r.CellsRemoved, r.CellsReshaped = len(r.Added), len(r.Removed), len(c.reshaped)
	r.LinesOpened, r.LinesClosed = c.lines.totals()
	r.MovesAdded, r.MovesRemoved = int64(len(c.movesAdded)), int64(len(c.movesRemoved))
	r.Places = c.places(ctx)
	r.compareEntities(before, after)
	r.SightChanged = r.LinesOpened+r.LinesClosed > 0 || len(r.SpawnsNowInSight)+len(r.SpawnsNowHidden) > 0

	r.DoorsChanged = !slices.Equal(doorBounds(before), doorBounds(after))
	settings, causes := changedSettings(before, after)
	r.Different = r.SightChanged || r.DoorsChanged || r.Counts != Counts{} || r.Server != ServerCounts{} || len(r.Entities)+len(r.OtherEntities)+len(r.Triggers)+len(settings) > 0
	if r.Settings = append([]string{}, settings...); r.Different {
		r.Settings = append(causes, r.Settings...)
		r.addConsequences(before, after)
	}
	return r, ctx.Err()
}

// comparison is the changes, floor cell by floor cell.
type comparison struct {
	before, after *matrix.Matrix
	matching
	steady, reshaped         []grid.CellID // see [steadyEyes]
	lines                    lineCounts
	movesAdded, movesRemoved []grid.Link

	shortest                     []Line            // for each new cell, of its changed lines to the cells before it
	longestOpened, longestClosed []survey.LongLine // for each tile of new cells
}

func (c *comparison) serverCounts(ctx context.Context, all matching) (s ServerCounts) {
	s.AirCellsAdded, s.AirCellsRemoved = len(unmatchedCells(all.oldOf[len(c.oldOf):])), len(unmatchedCells(all.newOf[len(c.newOf):]))
	pairs := c.lines
	if c.before.Sizes.Eyes+c.after.Sizes.Eyes > 0 || len(all.oldOf) > len(c.oldOf) || len(c.reshaped) > 0 {
		pairs = compareSight(ctx, c.before, c.after, all.oldOf, layer{}, nil)
	}
	s.PairsGained, s.PairsLost = pairs.totals()
	if doors := max(len(c.before.Doors), len(c.after.Doors)); doors > 0 {
		closed := new(matrix.DoorSet)
		for door := range doors {
			closed.Add(matrix.DoorAt(door))
		}
		pairs = compareSight(ctx, c.before, c.after, all.oldOf, layer{closed: closed}, nil)
	}
	s.PairsGainedDoorsClosed, s.PairsLostDoorsClosed = pairs.totals()
	return s
}

// doorBounds is sorted, since an editor may save the doors in any order.
func doorBounds(m *matrix.Matrix) (bounds [][6]float32) {
	for _, door := range m.Doors {
		bounds = append(bounds, [6]float32(append(door.Min[:], door.Max[:]...)))
	}
	slices.SortFunc(bounds, func(a, b [6]float32) int { return slices.Compare(a[:], b[:]) })
	return bounds
}

// changedSettings keeps apart the options that matter only through their effect.
// A word added to see-through for all maps is no change to those that lack the material.
func changedSettings(before, after *matrix.Matrix) (settings, causes []string) {
	causes = []string{}
	// A sampling that this version does not know is no reason to refuse the rest.
	was, _ := compile.OptionsOf(before)
	is, _ := compile.OptionsOf(after)
	for _, c := range survey.ChangedOptions(was, is) {
		text := fmt.Sprintf("%s: %s to %s", c.Option, c.From, c.To)
		if slices.Contains([]string{"profile", "see-through", "opaque"}, c.Option) {
			causes = append(causes, text)
		} else {
			settings = append(settings, text)
		}
	}
	if proof := map[bool]string{false: "sampled", true: "proven"}; was.Sampling == is.Sampling && was.Occluders == is.Occluders && before.ProvesSight() != after.ProvesSight() {
		settings = append(settings, fmt.Sprintf("hidden: %s to %s", proof[before.ProvesSight()], proof[after.ProvesSight()]))
	}
	if len(before.Doors) != len(after.Doors) {
		settings = append(settings, fmt.Sprintf("doors: %d to %d", len(before.Doors), len(after.Doors)))
	}
	return settings, causes
}
