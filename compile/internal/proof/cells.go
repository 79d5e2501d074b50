package proof

import (
	"slices"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// cells is the regions of a grid's cells, laid out for the kernels.
type cells struct {
	regions     []prover.Region
	groups      []kernel.RegionGroup // filled up to whole tiles
	tree, cores kernel.Tree
	samples     []kernel.RegionGroup // one region of each block
	slack       float32
}

// newCells takes the regions, and a box round all the occluders.
func newCells(regions []prover.Region, extent geom.Box) *cells {
	c := &cells{regions: regions}
	c.groups, c.samples = make([]kernel.RegionGroup, c.tiles()*kernel.Lanes), make([]kernel.RegionGroup, kernel.GroupsOf(c.tiles())*kernel.Lanes)
	boxes, cores := make([]geom.Box, len(regions)), make([]geom.Box, len(regions))
	for cell := range regions {
		boxes[cell], cores[cell] = regions[cell].Bounds(), regions[cell].Core()
		extent.Add(&boxes[cell])
	}
	c.slack = prover.Padding(&extent)
	for cell := range regions {
		r, block := &regions[cell], cell/kernel.Lanes
		c.groups[block].Set(cell%kernel.Lanes, &r.Eyes, &r.Bodies, c.slack)
		if cell%kernel.Lanes <= block*3%kernel.Lanes {
			c.samples[block/kernel.Lanes].Set(block%kernel.Lanes, &r.Eyes, &r.Bodies, c.slack)
		}
	}
	c.tree, c.cores = kernel.NewTree(boxes, kernel.SheetLevel+2, c.slack), kernel.NewTree(cores, kernel.SheetLevel+2, c.slack)
	return c
}

// tiles returns the number of rows of tiles.
func (c *cells) tiles() int { return kernel.GroupsOf(kernel.GroupsOf(len(c.regions))) }

// part gives one box of each cell in a block: its eyes, its bodies, or the whole region.
type part func(block int) *kernel.BoxGroup

func (c *cells) eyes(block int) *kernel.BoxGroup   { return &c.groups[block].Eyes }
func (c *cells) bodies(block int) *kernel.BoxGroup { return &c.groups[block].Bodies }
func (c *cells) whole(block int) *kernel.BoxGroup  { return &c.tree.Levels[kernel.BlockLevel][block] }

// strip returns the cells along one row, or one column, of tiles.
func (c *cells) strip(tile int) prover.Strip {
	return prover.Strip{Blocks: &c.tree.Levels[kernel.TileLevel][tile], Cores: &c.cores.Levels[kernel.TileLevel][tile], Cells: kernel.Eight(c.groups, tile)}
}

// sample returns one cell from each block of a band.
func (c *cells) sample(band int) prover.Strip {
	return prover.Strip{Blocks: &c.tree.Levels[kernel.SheetLevel][band], Cores: &c.cores.Levels[kernel.SheetLevel][band], Cells: kernel.Eight(c.samples, band)}
}

// classify fills f for the wanted pairs under a node.
func (c *cells) classify(f *kernel.Frame, n kernel.Node, wedges []kernel.Wedge, doubts []kernel.Doubt, wanted uint64) {
	groups := c.tree.Levels[n.Level]
	f.Classify(wedges, doubts, &groups[n.Row], &groups[n.Col], wanted)
}

// addReaching adds to a set the cells of which a part may reach behind a plane.
func (c *cells) addReaching(set cellSet, plane geom.Plane, of part) {
	for tile := range set {
		set[tile] |= c.reaching(tile, ^set[tile], plane, of)
	}
}

// anyReaching reports whether a part of any cell may reach behind a plane.
func (c *cells) anyReaching(plane geom.Plane, of part) bool {
	for tile := range c.tiles() {
		if c.reaching(tile, kernel.AllBits, plane, of) != 0 {
			return true
		}
	}
	return false
}

// reaching returns those of some cells along a tile of which a part may reach behind a plane.
func (c *cells) reaching(tile int, among uint64, plane geom.Plane, of part) (found uint64) {
	plane.Dist += geom.Skin
	if among &= kernel.AllBits >> max(0, (tile+1)*kernel.TileSize-len(c.regions)); among == 0 {
		return 0
	}
	if centre, reach := c.tree.Levels[kernel.SheetLevel][tile/kernel.Lanes].Span(tile%kernel.Lanes, &plane); geom.Abs(centre) > reach {
		return among & -kernel.Bit[uint64](centre < 0)
	}
	for block := range kernel.Lanes {
		var lanes uint64
		switch centre, reach := c.tree.Levels[kernel.TileLevel][tile].Span(block, &plane); {
		case centre <= -reach:
			lanes = 0xff
		case centre <= reach && uint8(among>>(block*kernel.Lanes)) != 0:
			for lane := range kernel.Lanes {
				centre, reach := of(tile*kernel.Lanes+block).Span(lane, &plane)
				lanes |= kernel.Bit[uint64](centre <= reach) << lane
			}
		}
		found |= lanes << (block * kernel.Lanes)
	}
	return found & among
}

// addLookingFrom adds to a set the cells whose eyes may be in a box.
func (c *cells) addLookingFrom(set cellSet, box *geom.Box) {
	centre, half := box.Centre(), box.Half()
	c.tree.AnyTouched(new(kernel.NewSweep(&centre, &centre, &half)), func(cell int) bool {
		if c.regions[cell].Eyes.Touches(box) {
			set.add(cell)
		}
		return false
	})
}

// cellSet has cell c in bit c%64 of word c/64, so each word is one side of a tile.
type cellSet []uint64

func (c *cells) newSet() cellSet { return make(cellSet, c.tiles()) }

func (s cellSet) add(cell int) { s[cell/kernel.TileSize] |= 1 << (cell % kernel.TileSize) }

func (s cellSet) isEmpty() bool {
	return !slices.ContainsFunc(s, func(word uint64) bool { return word != 0 })
}

// addPairs adds to a tile the pairs of some of its rows with some of its columns.
func addPairs(t *kernel.Tile, rows, cols uint64) {
	for row := 0; rows != 0 && cols != 0; row, rows = row+1, rows>>kernel.Lanes {
		if inBlock := bitblock.Rows(uint8(rows)); inBlock != 0 {
			for col := range kernel.Lanes {
				t[row*kernel.Lanes+col] |= inBlock & bitblock.Columns(uint8(cols>>(kernel.Lanes*col)))
			}
		}
	}
}

// tileOf returns the tile whose pairs are given as a word for each row.
func tileOf(rows *[kernel.TileSize]uint64) (t kernel.Tile) {
	t = *rows
	for row := range kernel.Lanes {
		bitblock.TransposeBytes(kernel.Eight(t[:], row))
	}
	return t
}
