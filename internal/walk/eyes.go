package walk

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Eyes is points made ready for tracing the lines between them.
type Eyes struct {
	Tree   kernel.Tree
	groups []kernel.PointGroup // eight to a group, filled up to whole tiles
}

// NewEyes takes the points, and every scene that their lines will be traced through.
func NewEyes(points []mgl32.Vec3, scenes ...*kernel.Scene) *Eyes {
	e := &Eyes{groups: make([]kernel.PointGroup, kernel.GroupsOf(kernel.GroupsOf(len(points)))*kernel.Lanes)}
	extent, boxes := geom.EmptyBox(), make([]geom.Box, len(points))
	for _, s := range scenes {
		extent.Add(&s.Bounds)
	}
	for cell, eye := range points {
		e.groups[cell/kernel.Lanes].Set(cell%kernel.Lanes, eye)
		boxes[cell] = geom.Box{Min: eye, Max: eye}
		extent.AddPoint(&eye)
	}
	e.Tree = kernel.NewTree(boxes, kernel.SheetLevel+2, extent.Slack())
	return e
}

// classify fills f for the wanted pairs under a node.
func (e *Eyes) classify(f *kernel.Frame, n kernel.Node, wedges []kernel.Wedge, doubts []kernel.Doubt, wanted uint64) {
	groups := e.Tree.Levels[n.Level]
	f.Rough = true
	f.Classify(wedges, doubts, &groups[n.Row], &groups[n.Col], wanted)
}

// Doubts gives each sheet of some eyes only those of a scene's doubts that its lines have. It is safe
// for concurrent use.
type Doubts struct {
	above map[kernel.Node]func() *kernel.Frame // each classifies 8 × 8 sheets, when it is first called
}

// NewDoubts does no work until a sheet is asked about.
func (e *Eyes) NewDoubts(scene *kernel.Scene) Doubts {
	d := Doubts{map[kernel.Node]func() *kernel.Frame{}}
	for row := 0; len(e.groups) > 0 && row < len(e.Tree.Levels[kernel.SheetLevel+1]); row++ {
		for col := range row + 1 {
			n := kernel.Node{Level: kernel.SheetLevel + 1, Row: row, Col: col}
			d.above[n] = sync.OnceValue(func() *kernel.Frame {
				f := new(kernel.Frame)
				e.classify(f, n, scene.Wedges, scene.Doubts, e.Tree.PairsOf(n))
				f.Transpose()
				return f
			})
		}
	}
	return d
}

// Of returns the doubts of a sheet, reusing list. It fails if the sheet has no clear line.
func (d Doubts) Of(sheet kernel.Node, list []kernel.Doubt) ([]kernel.Doubt, bool) {
	above, pair := d.above[kernel.Node{Level: sheet.Level + 1, Row: sheet.Row / kernel.Lanes, Col: sheet.Col / kernel.Lanes}], sheet.Row%kernel.Lanes*kernel.Lanes+sheet.Col%kernel.Lanes
	if above == nil || above().Live>>pair&1 == 0 {
		return list, false
	}
	return above().DoubtsOf(pair, list), true
}

// Sight is which eyes see which in one sheet.
type Sight struct {
	Blocks [kernel.TileSize]uint64      // for each tile, the blocks with a clear line
	Tiles  [kernel.TileSize]kernel.Tile // meaningful for tiles that have such a block
}

// Tracer traces the lines of sheets. Each thread has its own.
type Tracer struct {
	Eyes         *Eyes
	outer, inner kernel.Frame
	list         []kernel.Doubt
	hits         kernel.Tile
}

// Trace fills out with the lines that the doubts leave clear in the sheet at n. It
// traces only the blocks that out has on entry.
//
// Doubts come largest occluder first, and are taken in growing batches right
// down to single lines. Most tiles are then dead before the many small
// occluders are looked at.
func (t *Tracer) Trace(n kernel.Node, wedges []kernel.Wedge, doubts []kernel.Doubt, out *Sight) {
	var tiles uint64
	if len(t.Eyes.groups) > 0 {
		tiles = t.Eyes.Tree.PairsOf(n)
	}
	for tile := range kernel.EachBit(kernel.Occupied(&out.Blocks)) {
		if tiles>>tile&1 == 0 {
			out.Blocks[tile] = 0
		} else {
			out.Blocks[tile] &= t.Eyes.Tree.PairsOf(n.Child(tile))
		}
	}
	alive, clipped := kernel.Occupied(&out.Blocks), uint64(0)
	for size := kernel.SheetBatch; len(doubts) > 0 && alive != 0; size *= 2 {
		t.Eyes.classify(&t.outer, n, wedges, kernel.TakeBatch(&doubts, size), alive)
		for tile := range kernel.EachBit(alive &^ t.outer.Live) {
			out.Blocks[tile] = 0
		}
		alive = t.outer.Live
		touched := t.outer.InDoubt()
		t.outer.Transpose()
		for tile := range kernel.EachBit(touched) {
			if clipped>>tile&1 == 0 {
				out.Tiles[tile] = kernel.FullTile
			}
			t.list = t.outer.DoubtsOf(tile, t.list)
			out.Blocks[tile] = t.traceTile(n.Child(tile), wedges, t.list, out.Blocks[tile], &out.Tiles[tile])
			alive &^= kernel.Bit[uint64](out.Blocks[tile] == 0) << tile
		}
		clipped |= touched
	}
	for tile := range kernel.EachBit(alive) {
		lines, live, untouched := &out.Tiles[tile], out.Blocks[tile], clipped>>tile&1-1
		for block := range lines {
			lines[block], live = (lines[block]|untouched)&-(live&1), live>>1
		}
		if at := n.Child(tile); (at.Row+1)*kernel.TileSize > t.Eyes.Tree.Counts[kernel.BlockLevel] {
			for block := range kernel.EachBit(out.Blocks[tile]) {
				lines[block] &= t.Eyes.Tree.PairsOf(at.Child(block))
			}
			out.Blocks[tile] = kernel.Occupied(lines)
		}
	}
}

// traceTile traces the live blocks of one tile. It returns those that still have a clear line.
func (t *Tracer) traceTile(n kernel.Node, wedges []kernel.Wedge, doubts []kernel.Doubt, live uint64, lines *kernel.Tile) uint64 {
	rows, cols := kernel.Eight(t.Eyes.groups, n.Row), kernel.Eight(t.Eyes.groups, n.Col)
	for size := kernel.TileBatch; len(doubts) > 0 && live != 0; size *= 2 {
		t.Eyes.classify(&t.inner, n, wedges, kernel.TakeBatch(&doubts, size), live)
		live = t.inner.Clip(wedges, rows, cols, lines, &t.hits)
	}
	return live
}
