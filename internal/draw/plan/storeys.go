package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
)

// More panels than these make each too small to read.
const (
	maxStoreys = 6
	maxLayers  = 16
)

// Storey is the cells in a range of heights, few of which overlap.
type Storey struct {
	Low, High float32       // the Height of its lowest and highest cells
	Cells     []grid.CellID // from the lowest
}

// StoreyAt returns the index of the storey that is nearest to a height.
func (p *Plan) StoreyAt(z float32) int {
	for i := 1; i < len(p.Storeys); i++ {
		if z < (p.Storeys[i-1].High+p.Storeys[i].Low)/2 {
			return i - 1
		}
	}
	return len(p.Storeys) - 1
}

// StoreyName says which storey it is, and its heights.
func (p *Plan) StoreyName(index int) string {
	low, high := fmt.Sprintf("%.0f", p.Storeys[index].Low), fmt.Sprintf("%.0f", p.Storeys[index].High)
	heights := "z = " + low
	if high != low {
		heights += " to " + high
	}
	switch {
	case p.Kind == grid.Cube:
		return "Height " + heights
	case len(p.Storeys) == 1:
		return "All floors, " + heights
	default:
		return fmt.Sprintf("Storey %d of %d, %s", index+1, len(p.Storeys), heights)
	}
}

func (p *Plan) findStoreys() []Storey {
	if len(p.Cells) == 0 {
		return nil
	}
	heights := make([]float32, len(p.Cells))
	order := make([]grid.CellID, len(p.Cells))
	for id := range order {
		order[id], heights[id] = grid.CellID(id), p.Height(grid.CellID(id))
	}
	slices.SortFunc(order, func(a, b grid.CellID) int { return cmp.Or(cmp.Compare(heights[a], heights[b]), cmp.Compare(a, b)) })
	levels := slices.Compact(slices.Sorted(slices.Values(heights)))

	var starts []int // the level at which each storey begins
	if p.Kind == grid.Cube {
		for level := 0; level < len(levels); level += (len(levels) + maxLayers - 1) / maxLayers {
			starts = append(starts, level)
		}
	} else {
		starts = p.cutLevels(levels)
	}

	var storeys []Storey
	for _, id := range order {
		if len(storeys) < len(starts) && heights[id] >= levels[starts[len(storeys)]] {
			storeys = append(storeys, Storey{Low: heights[id]})
		}
		last := &storeys[len(storeys)-1]
		last.High, last.Cells = heights[id], append(last.Cells, id)
	}
	return storeys
}

// span is the levels of two cells. A storey that starts above low, and at or
// below high, parts them.
type span struct{ low, high int }

func (s span) partedBy(start int) bool { return s.low < start && start <= s.high }

// cutLevels chooses the levels at which storeys start, one at a time, so as to
// part many cells that overlap and few that share a floor.
func (p *Plan) cutLevels(levels []float32) []int {
	overlaps, floors := p.spans(levels)
	broken := countParted(floors, len(levels))
	starts := []int{0}
	for len(starts) < maxStoreys {
		parted := countParted(overlaps, len(levels))
		best := 0
		for level := range levels {
			if 2*parted[level]-broken[level] > 2*parted[best]-broken[best] {
				best = level
			}
		}
		// A few ledges are not worth a panel of their own.
		if parted[best] <= len(p.Cells)/50 {
			break
		}
		starts = append(starts, best)
		overlaps = slices.DeleteFunc(overlaps, func(s span) bool { return s.partedBy(best) })
	}
	slices.Sort(starts)
	return starts
}

// spans lists the pairs of cells that overlap, and those a walk apart.
func (p *Plan) spans(levels []float32) (overlaps, floors []span) {
	level := make([]int, len(p.Cells))
	for id := range level {
		level[id], _ = slices.BinarySearch(levels, p.Height(grid.CellID(id)))
	}
	for i := range p.Cells {
		id := grid.CellID(i)
		for _, other := range p.InColumn(p.Cells[id].Coord) {
			if level[other] > level[id] && p.Overlap(id, other) {
				overlaps = append(overlaps, span{level[id], level[other]})
			}
		}
		for _, move := range p.MovesFrom(id) {
			if level[move.To] > level[id] && move.Kind == grid.Walk {
				floors = append(floors, span{level[id], level[move.To]})
			}
		}
	}
	return overlaps, floors
}

// countParted returns how many spans a storey starting at each level would part.
func countParted(spans []span, levels int) []int {
	counts := make([]int, levels+1)
	for _, s := range spans {
		counts[s.low+1]++
		counts[s.high+1]--
	}
	for level := range levels {
		counts[level+1] += counts[level]
	}
	return counts
}
