package cells

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// height is a z coordinate in eighths of a unit, as a cell stores it.
type height int32

const (
	unit      height = 8
	unreached height = math.MinInt32
)

// noSegments marks a span that is in no cell.
const noSegments = math.MinInt32

func toHeight(z float32) height   { return height(floor(float32(z*float32(unit)) + 0.5)) }
func (h height) inUnits() float32 { return float32(float32(h) / float32(unit)) }

// span is a range of heights in one column at which a crouching player's origin
// is free.
type span struct {
	lo, hi       height
	surface      height // the highest origin that the medium carries: lo on plain ground, more in water
	platform     height // a mover's top, if it is too high to reach from the surface; else unreached
	top          height // the highest origin that players reach, or unreached
	usualTop     height // the same for players who never rocket jump
	firstSegment int32  // Space.cellOf[firstSegment+layer] is its cell in that layer
	overPit      int32  // if it is in no cell, its number in linker.overPits, from 1
	flown        uint16 // how many columns a player at top has flown since leaving a floor
	medium       grid.Medium
	lightness    uint8 // how much of the map's gravity a zone takes away here, in 256ths
}

// weight returns the gravity in the span, as a share of the map's.
func (s *span) weight() float32 { return 1 - float32(float32(s.lightness)/256) }

func (s *span) reached() bool { return s.top != unreached }
func (s *span) carries() bool { return s.medium != grid.Air }

// highestFloor returns the highest origin at which the span carries a player who gets there.
func (s *span) highestFloor() height {
	if s.top < s.platform {
		return s.surface
	}
	return max(s.surface, s.platform)
}

func (s *span) meetsAny(others []span) bool {
	for n := range others {
		if others[n].hi >= s.lo && others[n].lo <= s.hi {
			return true
		}
	}
	return false
}

// fill makes a span solid.
func (s *span) fill() { s.hi, s.top, s.medium = unreached/2, unreached, grid.Air }

const (
	tileShift = 4
	tileSide  = 1 << tileShift
	tileArea  = tileSide * tileSide
)

// tile holds the spans of a square of columns, each column's from the bottom up.
type tile struct {
	spans    []span
	first    [tileArea + 1]int32
	triggers []*game.Trigger // those that a player in it may touch
}

func (t *tile) column(slot int32) []span { return t.spans[t.first[slot]:t.first[slot+1]] }

// heightfield is the map's free space. Its tiles are rasterized when they are first
// needed, since most of a map's bounds can be sky.
type heightfield struct {
	*columnGrid
	player      grid.Player
	bounds      area // in whole tiles
	across      int32
	bottom, lid height
	sealed      bool // nobody gets above or below all the solids of a column
	tiles       []*tile
	shapes      []shape
	triggers    []game.Trigger
	// Each tile has a bin, which lists the shapes that reach it from the lowest up.
	firstInBin []int32 // per tile and one more, into bins
	bins       []int32
	rasterizer *rasterizer // for tiles that the flood finds missing
	rasterized int         // the columns and spans in those
}

// Limits that keep a damaged or absurd map from exhausting memory. The largest
// released maps need under a hundredth of each.
const (
	maxTiles      = 1 << 22
	maxBinEntries = 1 << 26
)

func newHeightfield(m *bsp.Map, terrain *game.Terrain, player grid.Player, r *columnGrid) (*heightfield, error) {
	// A map need not have a roof.
	const overhead, edge = 512, grid.MaxCoordinate - 2*grid.MaxPitch
	world := geom.BoxAround(m.Models[0].Min, m.Models[0].Max.Add(mgl32.Vec3{0, 0, overhead}))
	if all := (geom.Box{}).Grown(edge); !all.Holds(world.Min) || !all.Holds(world.Max) {
		return nil, fmt.Errorf("%w: it reaches more than %d units from the origin", ErrTooLarge, edge)
	}
	f := &heightfield{columnGrid: r, player: player, sealed: m.Sealed, shapes: shapesOf(terrain.Volumes, r), triggers: terrain.Triggers}
	f.rasterizer = &rasterizer{heightfield: f}
	f.bottom, f.lid = toHeight(world.Min[2]), toHeight(world.Max[2])
	f.bounds = r.under(world)
	f.bounds.min = column{f.bounds.min.i &^ (tileSide - 1), f.bounds.min.j &^ (tileSide - 1)}
	f.bounds.max = column{f.bounds.max.i | (tileSide - 1), f.bounds.max.j | (tileSide - 1)}
	last := f.tilesUnder(f.bounds).max
	f.across = last.i + 1
	count := int64(f.across) * int64(last.j+1)
	if count > maxTiles {
		return nil, fmt.Errorf("%w: it is %.0f by %.0f units, at a pitch of %g", ErrTooLarge, world.Size()[0], world.Size()[1], r.Pitch)
	}
	f.tiles = make([]*tile, count)
	return f, f.fillBins()
}

// tilesUnder returns the tiles, counted from the field's corner, that a meets.
func (f *heightfield) tilesUnder(a area) area {
	if a = a.within(f.bounds); a.empty() {
		return area{max: column{-1, -1}}
	}
	o := f.bounds.min
	return area{
		column{(a.min.i - o.i) >> tileShift, (a.min.j - o.j) >> tileShift},
		column{(a.max.i - o.i) >> tileShift, (a.max.j - o.j) >> tileShift},
	}
}

func (f *heightfield) fillBins() error {
	// Taken from the lowest up, most solids merge into the last one in a column.
	order := make([]int64, len(f.shapes))
	f.firstInBin = make([]int32, len(f.tiles)+1)
	entries := 0
	for n := range f.shapes {
		order[n] = int64(toHeight(f.shapes[n].Bounds.Min[2]))<<32 | int64(n)
		for t := range f.tilesUnder(f.shapes[n].area).all {
			f.firstInBin[t.j*f.across+t.i]++
			entries++
		}
		if entries > maxBinEntries {
			return fmt.Errorf("%w: too many of its brushes overlap", ErrTooLarge)
		}
	}
	slices.Sort(order)
	for t := range f.tiles {
		f.firstInBin[t+1] += f.firstInBin[t]
	}
	f.bins = make([]int32, entries)
	for _, key := range slices.Backward(order) {
		n := int32(key)
		for t := range f.tilesUnder(f.shapes[n].area).all {
			first := &f.firstInBin[t.j*f.across+t.i]
			*first--
			f.bins[*first] = n
		}
	}
	return nil
}

// locate returns the number of c's tile, or -1, and c's slot in it.
func (f *heightfield) locate(c column) (tile, slot int32) {
	i, j := c.i-f.bounds.min.i, c.j-f.bounds.min.j
	if i|j|(f.bounds.max.i-c.i)|(f.bounds.max.j-c.j) < 0 {
		return -1, 0
	}
	return j>>tileShift*f.across + i>>tileShift, j&(tileSide-1)<<tileShift | i&(tileSide-1)
}

// known returns a column's spans, or none if its tile has not been rasterized.
func (f *heightfield) known(c column) []span {
	n, slot := f.locate(c)
	if n < 0 || f.tiles[n] == nil {
		return nil
	}
	return f.tiles[n].column(slot)
}

// spans returns a column's spans. It is not safe for concurrent use.
func (f *heightfield) spans(c column) []span {
	n, slot := f.locate(c)
	if n < 0 {
		return nil
	}
	t := f.tiles[n]
	if t == nil {
		t = f.rasterizer.rasterize(n)
		f.rasterized += tileArea + len(t.spans)
	}
	return t.column(slot)
}

// around finds the spans on each side of a column, as spans would.
func (f *heightfield) around(c column, around *[len(sides)][]span) {
	n, slot := f.locate(c)
	if i, j := slot%tileSide, slot/tileSide; i == 0 || j == 0 || i == tileSide-1 || j == tileSide-1 {
		for side, step := range &sides {
			around[side] = f.spans(c.plus(step))
		}
		return
	}
	t := f.tiles[n]
	around[0], around[1], around[2], around[3] = t.column(slot+1), t.column(slot+tileSide), t.column(slot-1), t.column(slot-tileSide)
}

// corner returns the first column of a tile.
func (f *heightfield) corner(tile int32) column {
	return f.bounds.min.plus(column{tile % f.across << tileShift, tile / f.across << tileShift})
}

// reached visits the spans that players reach.
func (f *heightfield) reached(yield func(*span) bool) {
	for _, t := range f.tiles {
		for n := 0; t != nil && n < len(t.spans); n++ {
			if s := &t.spans[n]; s.reached() && !yield(s) {
				return
			}
		}
	}
}

// rasterizeAhead makes the tiles under b on all threads. The flood, which has only
// one, is likely to need them.
func (f *heightfield) rasterizeAhead(b geom.Box, threads int) {
	const mostAhead = 4096
	tiles := f.tilesUnder(f.under(b))
	width := tiles.max.i - tiles.min.i + 1
	count := int(width * (tiles.max.j - tiles.min.j + 1))
	if parallel.Threads(threads) == 1 || count > mostAhead {
		return
	}
	parallel.Do(threads, count, func() func(int) {
		c := &rasterizer{heightfield: f}
		return func(n int) { c.rasterize((tiles.min.j+int32(n)/width)*f.across + tiles.min.i + int32(n)%width) }
	})
}

// spanRef is a span and the column that it is in.
type spanRef struct {
	column
	*span
}

// near returns the free span nearest to p, within a player's size of it.
// Mappers sink spawn points into floors and walls, and the game copes.
func (f *heightfield) near(p mgl32.Vec3) (spanRef, bool) {
	var best spanRef
	size := max(f.player.Top-f.player.Bottom, 2*f.player.HalfWidth)
	least, z := float32(size*size), toHeight(p[2])
	for c := range f.under(geom.BoxAround(p).Padded(mgl32.Vec3{f.player.HalfWidth, f.player.HalfWidth})).all {
		spans := f.spans(c)
		for n := range spans {
			away := max(spans[n].lo-z, z-spans[n].hi, 0).inUnits()
			if distance := squared(f.centre(c).Sub(p.Vec2())) + float32(away*away); distance < least && spans[n].lo < spans[n].hi {
				best, least = spanRef{c, &spans[n]}, distance
			}
		}
	}
	return best, best.span != nil
}
