package proof

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// The occluders are solid, and the proof takes it that sight stops where it meets a solid.
// A leak is a surface where it does not. A line that hits an occluder and is still on the
// screen has come to the solids at a leak first, which its eye can see. So a pair may see
// each other through a leak only if one cell may see the leak, and a line from there to
// the other may pass through it.

// leakSet is some leaks made ready for tests.
type leakSet struct {
	leaks        []leak
	shapes       kernel.OccluderSet // so that the kernel can tell which lines may meet a leak
	tree         *kernel.Tree
	starts, ends part // of the lines
}

type leak struct {
	stages          [2][]kernel.Doubt
	viewers, beyond cellLevels // the cells that may see it, and those that reach behind its plane
}

// cellLevels is a set of cells for each level of their tree up to the sheets. It has a byte for
// each group, with a bit for each lane that holds any cell of the set.
type cellLevels [kernel.SheetLevel + 1][]uint8

func levelsOf(set cellSet) (levels cellLevels) {
	for _, word := range set {
		levels[0] = binary.LittleEndian.AppendUint64(levels[0], word)
	}
	for level := 1; level < len(levels); level++ {
		levels[level] = make([]uint8, kernel.GroupsOf(len(levels[level-1])))
		for i, group := range levels[level-1] {
			levels[level][i/kernel.Lanes] |= kernel.Bit[uint8](group != 0) << (i % kernel.Lanes)
		}
	}
	return levels
}

// newLeakSet prepares leaks for the lines between cells. starts and ends say which of a cell's
// boxes those lines run from and to. It returns nil if no line can pass through any leak.
func (p *Proof) newLeakSet(ctx context.Context, leaks []prover.Leak, starts, ends part) *leakSet {
	before, beyond := make([]cellSet, len(leaks)), make([]cellSet, len(leaks))
	parallel.Do(p.threads, len(leaks), func() func(int) {
		return func(i int) {
			plane := leaks[i].Plane
			// Most of a sky has nobody beyond it.
			if beyond[i] = p.cells.reaching(plane, ends); !beyond[i].isEmpty() {
				before[i] = p.cells.reaching(geom.Plane{Normal: plane.Normal.Mul(-1), Dist: -plane.Dist}, starts)
			}
		}
	})
	var targets []target
	for i := range leaks {
		if !before[i].isEmpty() {
			targets = append(targets, target{leaks[i].Bounds.Grown(geom.Skin), before[i]})
		}
	}
	p.keepViewers(ctx, targets, starts)

	s := &leakSet{tree: &p.cells.tree, starts: starts, ends: ends}
	for i := range leaks {
		if !before[i].isEmpty() {
			s.leaks = append(s.leaks, leak{s.addShapes(&leaks[i]), levelsOf(before[i]), levelsOf(beyond[i])})
		}
	}
	if len(s.leaks) == 0 {
		return nil
	}
	return s
}

// addShapes adds to s.shapes what a line must meet in order to pass through a leak, and returns
// their doubts in the order in which to test them. The leak's outline rules out most lines, but few
// of those from a box that straddles its plane. Its bounds deal with those.
func (s *leakSet) addShapes(l *prover.Leak) (stages [2][]kernel.Doubt) {
	var hull geom.Hull
	var cutter geom.Cutter
	plane, bounds := geom.HalfSpaceOf(&l.Plane), l.Bounds.Grown(geom.Margin)
	hull.Start(&bounds)
	outline := cutter.Across(&plane, &bounds)
	for i := 0; i < len(hull.Sides) && outline != nil; i++ {
		_, outline = cutter.Split(outline, &hull.Sides[i].HalfSpace, geom.OnPlane)
	}
	newest := func() []kernel.Doubt { return s.shapes.Occluders[len(s.shapes.Occluders)-1].AppendDoubts(nil, 0) }
	if len(outline) == 4 && s.shapes.AddFacet(0, outline...) {
		stages[0] = newest()
	}
	for _, side := range [...]geom.HalfSpace{plane, plane.Turned()} {
		side.Dist += geom.Snap
		hull.Cut(geom.Side{HalfSpace: side})
	}
	s.shapes.AddBrush(0, nil, &hull)
	// The outline stands for those edges of the bounds that run along the leak's plane.
	stages[1] = slices.DeleteFunc(newest(), func(d kernel.Doubt) bool {
		w := &s.shapes.Wedges[d.Wedge]
		return stages[0] != nil && geom.Abs(vec.Dot(w.Face.Normal, l.Plane.Normal))+geom.Abs(vec.Dot(w.Rim.Normal, l.Plane.Normal)) == 1
	})
	return stages
}

// leakFinder finds the pairs whose lines may pass through a set's leaks, one sheet at a time.
// Each thread has its own.
type leakFinder struct {
	*leakSet
	near     [kernel.TileSize][]*leak // by tile of the sheet
	verdicts []kernel.Verdict
}

// begin lists the leaks that the lines of some tiles of a sheet may pass through.
func (f *leakFinder) begin(sheet kernel.Node, tiles uint64) {
	for tile := range f.near {
		f.near[tile] = f.near[tile][:0]
	}
	for i := 0; f.leakSet != nil && i < len(f.leaks); i++ {
		for tile := range kernel.EachBit(f.eitherWay(&f.leaks[i], sheet, tiles, tiles)) {
			f.near[tile] = append(f.near[tile], &f.leaks[i])
		}
	}
}

// sift takes two sets of pairs in one tile of the sheet: those whose lines from the row's cell are
// asked about, and those whose lines from the column's are. It takes out of each the pairs
// whose lines may pass through a leak.
func (f *leakFinder) sift(sheet kernel.Node, tile int, fromRow, fromCol *kernel.Tile) {
	n, rowBlocks, colBlocks := sheet.Child(tile), kernel.Occupied(fromRow), kernel.Occupied(fromCol)
	for _, l := range f.near[tile] {
		for block := range kernel.EachBit(f.eitherWay(l, n, rowBlocks, colBlocks)) {
			at := n.Child(block)
			byRow, byCol := l.facing(at, fromRow[block], fromCol[block])
			fromRow[block] &^= f.mayHit(l, f.starts(at.Row), f.ends(at.Col), byRow)
			fromCol[block] &^= f.mayHit(l, f.ends(at.Row), f.starts(at.Col), byCol)
			rowBlocks &^= kernel.Bit[uint64](fromRow[block] == 0) << block
			colBlocks &^= kernel.Bit[uint64](fromCol[block] == 0) << block
		}
	}
}

// facing returns those of byRow, among the pairs under n, in which the row may see the leak and
// the column lies beyond it. Likewise it returns those of byCol the other way round.
func (l *leak) facing(n kernel.Node, byRow, byCol uint64) (uint64, uint64) {
	viewers, beyond := l.viewers[n.Level], l.beyond[n.Level]
	return byRow & bitblock.Rows(viewers[n.Row]) & bitblock.Columns(beyond[n.Col]), byCol & bitblock.Columns(viewers[n.Col]) & bitblock.Rows(beyond[n.Row])
}

// eitherWay returns the pairs of boxes under n whose lines may pass through a leak: those of
// byRow from the row, and those of byCol from the column.
func (f *leakFinder) eitherWay(l *leak, n kernel.Node, byRow, byCol uint64) uint64 {
	byRow, byCol = l.facing(n, byRow, byCol)
	groups := f.tree.Levels[n.Level]
	return f.mayHit(l, &groups[n.Row], &groups[n.Col], byRow|byCol)
}

// mayHit returns those of some pairs of boxes whose lines may meet a leak.
func (f *leakFinder) mayHit(l *leak, rows, cols *kernel.BoxGroup, pairs uint64) uint64 {
	for _, doubts := range l.stages {
		if pairs == 0 {
			break
		}
		f.verdicts = kernel.WithRoom(f.verdicts, len(doubts))[:len(doubts)]
		kernel.ClassifyWedges(f.shapes.Wedges, doubts, rows, cols, pairs, f.verdicts)
		for _, v := range f.verdicts {
			pairs &= v.MayHit
		}
	}
	return pairs
}
