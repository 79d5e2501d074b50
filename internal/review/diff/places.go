package diff

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
)

// Place is one edit, such as a wall or a window, and all that it changed. Every changed
// cell, move and line is counted in one place, so the places add up to the totals.
//
// A matrix has no walls, so an edit is found by its effects. Cells and short moves change
// where the edit is. Lines change far from it too, but they all pass through it.
type Place struct {
	Origin mgl32.Vec3 `json:"origin"` // the middle of the edit
	Min    mgl32.Vec3 `json:"min"`
	Max    mgl32.Vec3 `json:"max"`
	Counts
	// Example is the shortest line that changed there, if any did.
	Example *Line `json:"example,omitempty"`
}

// Line joins the eyes of two cells.
type Line struct {
	survey.Line
	Opened bool `json:"opened"`
}

// effect is a changed cell, move or line, as a segment between players' origins. A cell's
// has no length.
type effect struct {
	survey.Line
	counts Counts // what it adds to its place; nothing for a line, as those are only a sample
	sight  *Line
}

// maxPlaces bounds the work on a map that has changed all over.
const maxPlaces = 100

func (c *comparison) places(ctx context.Context) []Place {
	effects := c.effects()
	edits := locate(effects, c.after.Grid.Pitch)
	places := make([]Place, len(edits))
	for i, edit := range edits {
		places[i] = Place{Origin: rounded(edit.Centre()), Min: rounded(edit.Min), Max: rounded(edit.Max)}
	}
	for _, e := range effects {
		nearest, _ := edits.nearest(e.Line)
		places[nearest].add(e.counts)
		places[nearest].Example = cmp.Or(places[nearest].Example, e.sight)
	}
	if len(places) == 1 {
		places[0].LinesOpened, places[0].LinesClosed = c.lines.totals()
	} else if len(places) > 1 {
		c.shareLines(ctx, edits, places)
	}
	size := func(p Place) int64 {
		return p.LinesOpened + p.LinesClosed + p.MovesAdded + p.MovesRemoved + int64(p.CellsAdded+p.CellsRemoved+p.CellsReshaped)
	}
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(size(b), size(a)) })
	// A place is left with nothing if all its lines also pass through a larger one.
	return slices.DeleteFunc(places, func(p Place) bool { return size(p) == 0 })
}

func rounded(p mgl32.Vec3) mgl32.Vec3 {
	for axis := range p {
		p[axis] = float32(math.Round(float64(p[axis]))) + 0 // adding 0 turns -0 into 0
	}
	return p
}

// effects lists every changed cell and move, and each cell's shortest changed line. The
// shortest come first, since they say most exactly where an edit is.
func (c *comparison) effects() (effects []effect) {
	for _, side := range [...]struct {
		grid           *grid.Grid
		cells          []grid.CellID
		moves          []grid.Link
		ofCell, ofMove Counts
	}{
		{c.after.Grid, unmatchedCells(c.oldOf), c.movesAdded, Counts{CellsAdded: 1}, Counts{MovesAdded: 1}},
		{c.after.Grid, c.reshaped, nil, Counts{CellsReshaped: 1}, Counts{}},
		{c.before.Grid, unmatchedCells(c.newOf), c.movesRemoved, Counts{CellsRemoved: 1}, Counts{MovesRemoved: 1}},
	} {
		between := func(a, b grid.CellID) survey.Line {
			return survey.Line{From: side.grid.Origin(a), To: side.grid.Origin(b)}
		}
		for _, cell := range side.cells {
			effects = append(effects, effect{Line: between(cell, cell), counts: side.ofCell})
		}
		for _, move := range side.moves {
			if move.Kind == grid.Teleport { // it passes nothing on the way
				move.To = move.From
			}
			effects = append(effects, effect{Line: between(move.From, move.To), counts: side.ofMove})
		}
	}
	eye := mgl32.Vec3{0, 0, c.after.Grid.Player.Eye}
	for i := range c.shortest {
		if line := &c.shortest[i]; line.From != line.To {
			effects = append(effects, effect{Line: survey.Line{From: line.From.Sub(eye), To: line.To.Sub(eye)}, sight: line})
		}
	}
	slices.SortStableFunc(effects, func(a, b effect) int { return cmp.Compare(a.Length(), b.Length()) })
	return effects
}

// shareLines reads the changed lines again, and counts each in the place that it passes nearest.
// For speed, the lines from one cell to a block of eight neighbours go where the first does.
func (c *comparison) shareLines(ctx context.Context, e edits, places []Place) {
	byRow := make([][]Counts, matrix.Tiles(len(c.oldOf)))
	compareSight(ctx, c.before, c.after, c.steady, layer{eyes: true}, func(from grid.CellID, tile int, to uint64, opened bool) {
		row := &byRow[from/matrix.TileCells]
		if *row == nil {
			*row = make([]Counts, len(places))
		}
		for to != 0 {
			block := to & (0xff << (bits.TrailingZeros64(to) &^ 7))
			if nearest, _ := e.nearest(c.line(from, tile, block)); opened {
				(*row)[nearest].LinesOpened += int64(bits.OnesCount64(block))
			} else {
				(*row)[nearest].LinesClosed += int64(bits.OnesCount64(block))
			}
			to &^= block
		}
	})
	for _, row := range byRow {
		for i, counts := range row {
			places[i].add(counts)
		}
	}
}

// edits is the bounds of each place.
type edits []geom.Box

// locate finds edits that account for all the effects, which must be in order of length.
func locate(effects []effect, pitch float32) (found edits) {
	for i, e := range effects {
		if e.Length() < 2*pitch { // a cell, or a step to its neighbour
			found = found.with(e.From.Add(e.To).Mul(0.5), survey.PlaceRadius)
		} else if !found.explain(e) && len(found) < maxPlaces {
			// This may be more of the last edit, such as a long window, from just beyond the
			// radius that that one explains. So it joins an edit from further off.
			found = found.with(found.crossing(e, effects[i:], pitch), 2*survey.PlaceRadius)
		}
	}
	// A line that passes through two edits counts in the first, which should be the larger.
	slices.SortStableFunc(found, func(a, b geom.Box) int { return cmp.Compare(b.Size().Len(), a.Size().Len()) })
	return found
}

func (e edits) explain(by effect) bool {
	_, distance := e.nearest(by.Line)
	return distance <= survey.PlaceRadius
}

// with adds a point, which joins all the edits within reach of it into one.
func (e edits) with(point mgl32.Vec3, reach float32) edits {
	joined, at := geom.BoxAround(point), survey.Line{From: point, To: point}
	if _, distance := e.nearest(at); len(e) >= maxPlaces {
		reach = max(reach, distance)
	}
	e = slices.DeleteFunc(e, func(edit geom.Box) bool {
		near := gap(&edit, at) <= reach
		if near {
			joined.Add(&edit)
		}
		return near
	})
	return append(e, joined)
}

// crossing returns the point on an effect that most of the unexplained others pass through.
// Among equals, it is the one nearest the middle.
func (e edits) crossing(on effect, others []effect, pitch float32) (best mgl32.Vec3) {
	const mostVoters, mostSteps = 500, 128
	var voters []survey.Line
	for _, other := range others {
		if len(voters) < mostVoters && !e.explain(other) {
			voters = append(voters, other.Line)
		}
	}
	steps, most := min(int(on.Length()/pitch), mostSteps), 0
	for n := range steps {
		outwards := float32((n+1)/2*(1-n%2*2)) / float32(steps) // 0, -1, 1, -2, 2 and so on
		at := geom.BoxAround(on.From.Add(on.To.Sub(on.From).Mul(0.5 + outwards)))
		votes := 0
		for _, voter := range voters {
			if gap(&at, voter) <= pitch {
				votes++
			}
		}
		if n == 0 || votes > most {
			best, most = at.Min, votes
		}
	}
	return best
}

// nearest returns the edit that a line passes nearest, and how near. Bounds come from the
// middles of cells and may fall short of an edit, so the first that it nearly touches wins.
func (e edits) nearest(l survey.Line) (index int, distance float32) {
	const touching = 64
	distance = math.MaxFloat32
	for i := range e {
		if d := gap(&e[i], l); d <= touching {
			return i, d
		} else if d < distance {
			index, distance = i, d
		}
	}
	return index, distance
}

// gap is about the distance between a box and a line, as seen from above: the largest of
// their gaps along x, along y and across the line. Heights are left out, because a wall
// changes cells at its foot but blocks lines all the way up.
func gap(b *geom.Box, l survey.Line) (distance float32) {
	for axis := range 2 {
		distance = max(distance, b.Min[axis]-max(l.From[axis], l.To[axis]), min(l.From[axis], l.To[axis])-b.Max[axis])
	}
	across := mgl32.Vec2{l.From[1] - l.To[1], l.To[0] - l.From[0]}
	if across == (mgl32.Vec2{}) {
		return distance
	}
	half := b.Half()
	beside := geom.Abs(across.Dot(b.Centre().Sub(l.From).Vec2())) - geom.Abs(across[0])*half[0] - geom.Abs(across[1])*half[1]
	return max(distance, beside/across.Len())
}
