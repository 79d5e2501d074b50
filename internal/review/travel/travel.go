// Package travel finds how long players take to get about a grid's floor. Every time
// in a report, a rule or a picture comes from its one search.
package travel

import (
	"container/heap"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/grid"
)

// Millis is the time that a way takes.
type Millis int64

// Never is the time to a cell to which there is no way.
const Never Millis = math.MaxInt64

// Seconds converts the time.
func (m Millis) Seconds() float64 { return float64(m) / 1000 }

// Means says which moves a way may use.
type Means bool

// The means.
const (
	OnFoot    Means = false // with jumps, pads, lifts and teleporters, but no rocket jump
	WithLeaps Means = true  // every move
)

// Network is a floor and the moves over it. It is safe for concurrent use.
type Network struct {
	grid  *grid.Grid
	means Means
	into  func() [][]grid.Move // for each cell, the moves that arrive there, turned round
}

// New returns the network of a grid.
func New(g *grid.Grid, means Means) *Network {
	return &Network{g, means, sync.OnceValue(func() [][]grid.Move {
		into := make([][]grid.Move, len(g.Floor()))
		for from := range grid.CellID(len(into)) {
			for _, move := range g.MovesFrom(from) {
				into[move.To] = append(into[move.To], grid.Move{To: from, Millis: move.Millis, Kind: move.Kind})
			}
		}
		return into
	})}
}

// From returns the time to each floor cell from the nearest of some starts.
func (n *Network) From(starts ...grid.CellID) []Millis {
	return n.collect(n.search(starts, n.grid.MovesFrom))
}

// To returns the time from each floor cell to the nearest of some goals.
func (n *Network) To(goals ...grid.CellID) []Millis {
	into := n.into()
	return n.collect(n.search(goals, func(cell grid.CellID) []grid.Move { return into[cell] }))
}

// Outwards visits the cells that a player can reach from a start, the nearest first.
// It searches only as far as the caller reads.
func (n *Network) Outwards(start grid.CellID) iter.Seq2[grid.CellID, Millis] {
	return n.search([]grid.CellID{start}, n.grid.MovesFrom)
}

func (n *Network) collect(arrivals iter.Seq2[grid.CellID, Millis]) []Millis {
	times := slices.Repeat([]Millis{Never}, len(n.grid.Floor()))
	for cell, millis := range arrivals {
		times[cell] = millis
	}
	return times
}

// search is Dijkstra's method.
func (n *Network) search(starts []grid.CellID, movesFrom func(grid.CellID) []grid.Move) iter.Seq2[grid.CellID, Millis] {
	return func(yield func(grid.CellID, Millis) bool) {
		best := slices.Repeat([]Millis{Never}, len(n.grid.Floor()))
		var queue arrivals
		reach := func(cell grid.CellID, millis Millis) {
			if millis < best[cell] {
				best[cell] = millis
				heap.Push(&queue, arrival{millis, cell})
			}
		}
		for _, cell := range starts {
			reach(cell, 0)
		}
		for len(queue) > 0 {
			at := heap.Pop(&queue).(arrival)
			if at.millis > best[at.cell] {
				continue // a quicker way was found after this one was queued
			}
			if !yield(at.cell, at.millis) {
				return
			}
			for _, move := range movesFrom(at.cell) {
				if move.Kind != grid.Leap || n.means == WithLeaps {
					// A teleport is given a millisecond, so that only a start has a time of 0.
					reach(move.To, at.millis+Millis(max(move.Millis, 1)))
				}
			}
		}
	}
}

type arrival struct {
	millis Millis
	cell   grid.CellID
}

// arrivals is a [heap.Interface], with the earliest on top.
type arrivals []arrival

func (q arrivals) Len() int           { return len(q) }
func (q arrivals) Less(a, b int) bool { return q[a].millis < q[b].millis }
func (q arrivals) Swap(a, b int)      { q[a], q[b] = q[b], q[a] }
func (q *arrivals) Push(a any)        { *q = append(*q, a.(arrival)) }

func (q *arrivals) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
