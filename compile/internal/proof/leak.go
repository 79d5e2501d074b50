package proof

import (
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// The proof takes it that sight stops where it meets a solid. A leak is a surface
// where it does not. A line that gets past the proof's occluders does so through a
// leak that its start can see, so the pairs that a leak may join are found apart
// from the proof, and added to those that it leaves visible.

// Leak is a flat surface that sight passes through, from the front of its plane.
type Leak struct {
	Plane  geom.Plane
	Bounds geom.Box
}

// Through returns the pairs that may see each other through a leak: one cell may see
// the leak, and a line between the two may pass through it.
//
// wanted narrows the search. For a tile, it gives the pairs that count when the row's
// cell is the one that sees the leak, and those that count when the column's is. It
// may be called from several goroutines at once.
func (p *Proof) Through(leaks []Leak, threads int, wanted func(TileAt) (byRow, byCol kernel.Tile)) Tiles {
	return p.pastLeaks(leaks, threads, func(f *leakFinder, tile kernel.Node, near []nearLeak) (pairs kernel.Tile) {
		byRow, byCol := wanted(TileAt{tile.Row, tile.Col})
		for _, l := range near {
			for block := range kernel.EachBit(l.blocks) {
				fromRow, fromCol := f.passing(l.leak, tile.Child(block), byRow[block]&^pairs[block], byCol[block]&^pairs[block])
				pairs[block] |= fromRow | fromCol
			}
		}
		return pairs
	})
}

// ThroughGaps returns the pairs that may see each other across the void round the
// map, in by one gap in its walls and out by another.
func (p *Proof) ThroughGaps(threads int) Tiles {
	type crossed struct {
		*leak
		fromRow, fromCol uint64
	}
	return p.pastLeaks(p.gaps, threads, func(f *leakFinder, tile kernel.Node, near []nearLeak) (pairs kernel.Tile) {
		var met []crossed
		for block := range pairs {
			n := tile.Child(block)
			met = met[:0]
			for _, l := range near {
				if l.blocks>>block&1 == 0 {
					continue
				}
				this := crossed{leak: l.leak}
				if this.fromRow, this.fromCol = f.passing(l.leak, n, kernel.AllBits, kernel.AllBits); this.fromRow|this.fromCol == 0 {
					continue
				}
				for _, other := range met {
					if both := this.fromRow&other.fromCol | other.fromRow&this.fromCol; both&^pairs[block] != 0 && this.backsOnto(other.leak) {
						pairs[block] |= p.inLine(f, this.leak, other.leak, n, this.fromRow&other.fromCol) | p.inLine(f, other.leak, this.leak, n, other.fromRow&this.fromCol)
					}
				}
				met = append(met, this)
			}
		}
		return pairs
	})
}

// inLine returns those of some pairs in a block whose cells may be in line with two
// gaps, of which the row sees one and the column the other. Each cell must see the far
// gap through its near one, and one of them must do so from its eyes.
func (p *Proof) inLine(f *leakFinder, ofRow, ofCol *leak, n kernel.Node, pairs uint64) uint64 {
	if pairs == 0 {
		return 0
	}
	rows, cols := &p.regions[n.Row], &p.regions[n.Col]
	fromRow := func(cells *kernel.BoxGroup) uint64 { return f.mayHit(ofRow, cells, &ofCol.inEachLane, pairs) }
	fromCol := func(cells *kernel.BoxGroup) uint64 { return f.mayHit(ofCol, &ofRow.inEachLane, cells, pairs) }
	return fromRow(&rows.Eyes)&fromCol(&cols.Bodies) | fromRow(&rows.Bodies)&fromCol(&cols.Eyes)
}

// nearLeak is a leak, and the blocks of a tile whose lines may pass it.
type nearLeak struct {
	*leak
	blocks uint64
}

// pastLeaks finds the tiles whose lines may pass through some of the leaks. It calls
// pick on each, with those leaks, and collects the pairs that pick returns.
func (p *Proof) pastLeaks(leaks []Leak, threads int, pick func(f *leakFinder, tile kernel.Node, near []nearLeak) kernel.Tile) Tiles {
	if len(leaks) == 0 {
		return nil
	}
	leaks = joinLeaks(leaks)
	set, boxes := make([]leak, len(leaks)), make([]geom.Box, len(leaks))
	for i := range leaks {
		boxes[i] = leaks[i].Bounds.Grown(geom.Skin)
	}
	viewers := p.Viewers(boxes, threads)
	parallel.Do(threads, len(set), func() func(int) {
		return func(i int) { set[i].init(Leak{leaks[i].Plane, boxes[i]}, viewers[i], &p.tree, p.slack) }
	})
	var mu sync.Mutex
	found, bands := Tiles{}, len(p.tree.Levels[kernel.SheetLevel])
	parallel.Do(threads, bands*bands, func() func(int) {
		f := leakFinder{tree: &p.tree}
		var near [kernel.TileSize][]nearLeak
		return func(job int) {
			sheet := kernel.Node{Level: kernel.SheetLevel, Row: job / bands, Col: job % bands}
			for i := 0; i < len(set) && sheet.Col <= sheet.Row; i++ {
				for tile := range kernel.EachBit(f.either(&set[i], sheet)) {
					if blocks := f.either(&set[i], sheet.Child(tile)); blocks != 0 {
						near[tile] = append(near[tile], nearLeak{&set[i], blocks})
					}
				}
			}
			for tile := range near {
				if len(near[tile]) == 0 {
					continue
				}
				n := sheet.Child(tile)
				if pairs := pick(&f, n, near[tile]); pairs != (kernel.Tile{}) {
					mu.Lock()
					found[TileAt{n.Row, n.Col}] = &pairs
					mu.Unlock()
				}
				near[tile] = near[tile][:0]
			}
		}
	})
	return found
}

// leak is a [Leak] made ready for tests. Its box is held as wedges, so that the kernel
// can tell which lines may meet it.
type leak struct {
	Leak
	wedges     []kernel.Wedge
	doubts     []kernel.Doubt
	inEachLane kernel.BoxGroup // its box
	// These have a byte for each group of the tree, on each level up to the sheets, and
	// a bit for each lane. In viewers it is set if a cell there may see the leak, and in
	// beyond if a cell there reaches behind the leak's plane.
	viewers, beyond [kernel.SheetLevel + 1][]uint8
}

func (l *leak) init(surface Leak, viewers CellSet, cells *kernel.Tree, slack float32) {
	var h geom.Hull
	var set kernel.OccluderSet
	h.Start(&surface.Bounds)
	set.AddBrush(0, nil, &h)
	l.Leak, l.wedges, l.doubts = surface, set.Wedges, set.Occluders[0].AppendDoubts(nil, 0)
	for lane := range kernel.Lanes {
		l.inEachLane.Set(lane, &surface.Bounds, max(slack, surface.Bounds.Slack()))
	}
	for block := range cells.Levels[kernel.BlockLevel] {
		l.viewers[kernel.BlockLevel] = append(l.viewers[kernel.BlockLevel], uint8(viewers[block/kernel.Lanes]>>(block%kernel.Lanes*kernel.Lanes)))
		l.beyond[kernel.BlockLevel] = append(l.beyond[kernel.BlockLevel], l.behind(&cells.Levels[kernel.BlockLevel][block]))
	}
	for level := kernel.TileLevel; level <= kernel.SheetLevel; level++ {
		l.viewers[level], l.beyond[level] = anyOfEight(l.viewers[level-1]), anyOfEight(l.beyond[level-1])
	}
}

// anyOfEight returns a bit for each byte that is not zero.
func anyOfEight(groups []uint8) []uint8 {
	above := make([]uint8, kernel.GroupsOf(len(groups)))
	for i, group := range groups {
		above[i/kernel.Lanes] |= kernel.Bit[uint8](group != 0) << (i % kernel.Lanes)
	}
	return above
}

// behind returns a bit for each box that reaches behind the leak.
func (l *leak) behind(g *kernel.BoxGroup) (boxes uint8) {
	for lane := range kernel.Lanes {
		centre, reach := g.Span(lane, &l.Plane)
		boxes |= kernel.Bit[uint8](centre <= reach+geom.Skin) << lane
	}
	return boxes
}

// backsOnto reports whether a line can go in by one of two leaks and out by the
// other. Each must then lie behind the other's plane.
func (l *leak) backsOnto(other *leak) bool {
	return l.Plane != other.Plane && l.Plane.Least(&other.Bounds) <= l.Plane.Dist+geom.Skin && other.Plane.Least(&l.Bounds) <= other.Plane.Dist+geom.Skin
}

// leakFinder tells which lines may pass a leak. Each thread has its own.
type leakFinder struct {
	tree     *kernel.Tree
	verdicts [geom.BoxEdges]kernel.Verdict
}

// passing returns the pairs under n whose lines may pass through a leak. fromRow is
// those of byRow in which the row's cell looks through it, and fromCol those of byCol
// in which the column's does.
func (f *leakFinder) passing(l *leak, n kernel.Node, byRow, byCol uint64) (fromRow, fromCol uint64) {
	viewers, beyond, groups := l.viewers[n.Level], l.beyond[n.Level], f.tree.Levels[n.Level]
	fromRow, fromCol = byRow&bitblock.Rows(viewers[n.Row])&bitblock.Columns(beyond[n.Col]), byCol&bitblock.Columns(viewers[n.Col])&bitblock.Rows(beyond[n.Row])
	touched := f.mayHit(l, &groups[n.Row], &groups[n.Col], (fromRow|fromCol)&f.tree.PairsOf(n))
	return fromRow & touched, fromCol & touched
}

// MayHit returns those of some pairs of boxes whose lines may meet a leak.
func (f *leakFinder) mayHit(l *leak, rows, cols *kernel.BoxGroup, pairs uint64) uint64 {
	if pairs != 0 {
		kernel.ClassifyWedges(l.wedges, l.doubts, rows, cols, pairs, f.verdicts[:])
		for _, v := range f.verdicts {
			pairs &= v.MayHit
		}
	}
	return pairs
}

// either returns the pairs under n whose lines may pass through a leak in either
// direction.
func (f *leakFinder) either(l *leak, n kernel.Node) uint64 {
	fromRow, fromCol := f.passing(l, n, kernel.AllBits, kernel.AllBits)
	return fromRow | fromCol
}

// TileAt is the position of a tile in the matrix. Col is at most Row.
type TileAt struct{ Row, Col int }

// Tiles is some tiles of a matrix.
type Tiles map[TileAt]*kernel.Tile

// Plus returns the pairs of both sets, and may overwrite either.
func (t Tiles) Plus(more Tiles) Tiles {
	if t == nil {
		return more
	}
	for at, pairs := range more {
		for block := 0; t[at] != nil && block < len(pairs); block++ {
			pairs[block] |= t[at][block]
		}
		t[at] = pairs
	}
	return t
}

// Leaks returns every surface through which sight enters what the proof takes for solid.
func (p *Proof) Leaks() []Leak { return joinLeaks(slices.Concat(p.gaps, p.undrawn)) }
