package proof

import (
	"context"
	"encoding/binary"
	"math/bits"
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

// leak is one flat leak, or the box round several that lie close together.
type leak struct {
	doubts          []kernel.Doubt // a line that passes through it hits them all
	upright         int            // how many of those, which come first, are at upright edges: most lines that miss pass one
	viewers, beyond cellLevels     // the cells that may see it, and those that reach behind it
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
	// Most of a sky has nobody beyond it.
	leaks = slices.DeleteFunc(slices.Clone(leaks), func(l prover.Leak) bool {
		return !p.cells.anyReaching(l.Plane, ends) || !p.cells.anyReaching(turned(l.Plane), starts)
	})
	if len(leaks) == 0 {
		return nil
	}
	clusters := clustersOf(leaks)
	targets, beyond := make([]target, len(clusters)), make([]cellSet, len(clusters))
	parallel.Do(p.threads, len(clusters), func() func(int) {
		return func(i int) {
			targets[i], beyond[i] = target{clusters[i].bounds.Grown(geom.Skin), p.cells.newSet()}, p.cells.newSet()
			for _, member := range clusters[i].members {
				p.cells.addReaching(beyond[i], leaks[member].Plane, ends)
				p.cells.addReaching(targets[i].viewers, turned(leaks[member].Plane), starts)
			}
		}
	})
	p.keepViewers(ctx, targets, starts)

	// The largest go first, since they leave the fewest pairs for the others.
	s := &leakSet{tree: &p.cells.tree, starts: starts, ends: ends}
	for _, i := range kernel.LargestFirst(len(clusters), func(i int) float32 { return clusters[i].bounds.Broadside() }) {
		if c := &clusters[i]; !targets[i].viewers.isEmpty() {
			var flat *geom.Plane
			if len(c.members) == 1 {
				flat = &leaks[c.members[0]].Plane
			}
			var upright, others []kernel.Doubt
			for _, d := range s.addShapes(c.bounds, flat) {
				if w := &s.shapes.Wedges[d.Wedge]; w.Face.Normal[2] == 0 && w.Rim.Normal[2] == 0 {
					upright = append(upright, d)
				} else {
					others = append(others, d)
				}
			}
			s.leaks = append(s.leaks, leak{append(upright, others...), len(upright), levelsOf(targets[i].viewers), levelsOf(beyond[i])})
		}
	}
	return s
}

func turned(p geom.Plane) geom.Plane { return geom.Plane{Normal: p.Normal.Mul(-1), Dist: -p.Dist} }

// addShapes adds to s.shapes what a line must meet in order to pass through a leak, and returns
// their doubts as those of one occluder. A flat leak's outline rules out most lines, but few
// of those from a box that straddles its plane. Its bounds deal with those.
func (s *leakSet) addShapes(bounds geom.Box, flat *geom.Plane) (outline []kernel.Doubt) {
	var hull geom.Hull
	bounds = bounds.Grown(geom.Margin)
	hull.Start(&bounds)
	newest := func() []kernel.Doubt { return s.shapes.Occluders[len(s.shapes.Occluders)-1].AppendDoubts(nil, 0) }
	if flat != nil {
		var cutter geom.Cutter
		plane := geom.HalfSpaceOf(flat)
		corners := cutter.Across(&plane, &bounds)
		for i := 0; i < len(hull.Sides) && corners != nil; i++ {
			_, corners = cutter.Split(corners, &hull.Sides[i].HalfSpace, geom.OnPlane)
		}
		if len(corners) == 4 && s.shapes.AddFacet(0, corners...) {
			outline = newest()
		}
		for _, side := range [...]geom.HalfSpace{plane, plane.Turned()} {
			side.Dist += geom.Snap
			hull.Cut(geom.Side{HalfSpace: side})
		}
	}
	s.shapes.AddBrush(0, nil, &hull)
	// The outline stands for those edges of the bounds that run along the leak's plane.
	return append(outline, slices.DeleteFunc(newest(), func(d kernel.Doubt) bool {
		w := &s.shapes.Wedges[d.Wedge]
		return outline != nil && geom.Abs(vec.Dot(w.Face.Normal, flat.Normal))+geom.Abs(vec.Dot(w.Rim.Normal, flat.Normal)) == 1
	})...)
}

// leakFinder finds the pairs whose lines may pass through a set's leaks, one sheet at a time.
// Each thread has its own.
type leakFinder struct {
	*leakSet
	// eitherWay says that once a line from one cell of a pair may pass, those from the other do not matter.
	eitherWay bool

	near     [kernel.TileSize][]nearLeak // by tile of the sheet
	doubts   []kernel.Doubt
	upright  int
	verdicts [2][]kernel.Verdict
}

// nearLeak is a leak that the lines of a tile may pass through.
type nearLeak struct {
	*leak
	inDoubt uint32 // a bit for each of its doubts that some of those lines may miss
}

// begin lists the leaks that the lines of some tiles of a sheet may pass through.
func (f *leakFinder) begin(sheet kernel.Node, tiles uint64) {
	for tile := range f.near {
		f.near[tile] = f.near[tile][:0]
	}
	for i := 0; f.leakSet != nil && i < len(f.leaks); i++ {
		l := nearLeak{&f.leaks[i], 1<<len(f.leaks[i].doubts) - 1}
		for tile := range kernel.EachBit(f.classify(l, sheet, tiles, tiles)) {
			f.near[tile] = append(f.near[tile], f.narrowed(l, tile))
		}
	}
}

// sift takes two sets of pairs in one tile of the sheet: those whose lines from the row's cell are
// asked about, and those whose lines from the column's are. It takes out of each the pairs
// whose lines may pass through a leak.
func (f *leakFinder) sift(sheet kernel.Node, tile int, fromRow, fromCol *kernel.Tile) {
	n, rowBlocks, colBlocks := sheet.Child(tile), kernel.Occupied(fromRow), kernel.Occupied(fromCol)
	both := -kernel.Bit[uint64](f.eitherWay)
	for _, l := range f.near[tile] {
		for block := range kernel.EachBit(f.classify(l, n, rowBlocks, colBlocks)) {
			at := n.Child(block)
			byRow, byCol := l.facing(at, fromRow[block], fromCol[block])
			if byRow|byCol == 0 {
				continue
			}
			f.load(f.narrowed(l, block))
			byRow = f.mayHit(f.starts(at.Row), f.ends(at.Col), byRow, &f.verdicts[1])
			byCol = f.mayHit(f.ends(at.Row), f.starts(at.Col), byCol&^(byRow&both), &f.verdicts[1])
			fromRow[block] &^= byRow | byCol&both
			fromCol[block] &^= byCol | byRow&both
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

// classify returns the pairs of boxes under n whose lines may pass through a leak: those of
// byRow from the row, and those of byCol from the column.
func (f *leakFinder) classify(l nearLeak, n kernel.Node, byRow, byCol uint64) uint64 {
	if byRow, byCol = l.facing(n, byRow, byCol); byRow|byCol == 0 {
		return 0
	}
	groups := f.tree.Levels[n.Level]
	f.load(l)
	return f.mayHit(&groups[n.Row], &groups[n.Col], byRow|byCol, &f.verdicts[0])
}

// narrowed returns the leak that was classified last, with only the doubts that one of its pairs has.
func (f *leakFinder) narrowed(l nearLeak, pair int) nearLeak {
	rest := l.inDoubt
	for _, v := range f.verdicts[0] {
		l.inDoubt &^= rest & -rest & uint32(v.MayMiss>>pair&1-1)
		rest &= rest - 1
	}
	return l
}

// load lists a leak's doubts in f.doubts.
func (f *leakFinder) load(l nearLeak) {
	f.doubts, f.upright = f.doubts[:0], bits.OnesCount32(l.inDoubt&(1<<l.upright-1))
	for i := range kernel.EachBit(uint64(l.inDoubt)) {
		f.doubts = append(f.doubts, l.doubts[i])
	}
}

// mayHit returns those of some pairs of boxes whose lines may hit all of f.doubts.
func (f *leakFinder) mayHit(rows, cols *kernel.BoxGroup, pairs uint64, verdicts *[]kernel.Verdict) uint64 {
	*verdicts = kernel.WithRoom(*verdicts, len(f.doubts))[:len(f.doubts)]
	for first, end := 0, f.upright; first < len(f.doubts) && pairs != 0; first, end = end, len(f.doubts) {
		kernel.ClassifyWedges(f.shapes.Wedges, f.doubts[first:end], rows, cols, pairs, (*verdicts)[first:end])
		for _, v := range (*verdicts)[first:end] {
			pairs &= v.MayHit
		}
	}
	return pairs
}
