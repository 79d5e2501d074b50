package reach

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// block is a range of heights at which a solid leaves no room for an origin.
// The lowest bit of hi is set if a player can stand on it.
type block struct{ lo, hi height }

// ramp is a plane pushed out by a column's box: z = dx·x + dy·y + z0. For an
// upright plane that sum is instead the depth behind it.
type ramp struct {
	dx, dy, z0 float32
	inRow      float32 // dy·y + z0
	walkable   height  // 1 or 0
}

// carver makes tiles. Each thread has its own.
type carver struct {
	*field
	area                   area
	blocks                 [tileArea][]block
	tops, bottoms, upright []ramp
	carriers               []*shape
	scratch                []span
}

// steepest is the least z of a normal on which a player can stand.
const steepest = 0.7

func (c *carver) carve(n int32) *tile {
	corner := c.bounds.min.plus(column{n % c.across << tileShift, n / c.across << tileShift})
	c.area = area{corner, corner.plus(column{tileSide - 1, tileSide - 1})}
	if c.blocks[0] == nil {
		const usual = 6
		room := make([]block, usual*tileArea)
		for place := range c.blocks {
			c.blocks[place] = room[usual*place:][:0:usual]
		}
	}
	c.carriers = c.carriers[:0]
	for _, index := range c.bins[c.firstInBin[n]:c.firstInBin[n+1]] {
		switch s := &c.shapes[index]; {
		case s.role > sink:
			c.carriers = append(c.carriers, s)
		case s.facets == nil:
			c.cut(s)
		default:
			facets := s.facets()
			for k := range facets {
				c.cut(&facets[k])
			}
		}
	}
	t := c.freeSpans()
	for _, s := range c.carriers {
		c.cover(s, func(place int32, b block) {
			for k := t.first[place]; k < t.first[place+1]; k++ {
				c.carry(&t.spans[k], s, b)
			}
		})
	}
	c.tiles[n] = t
	return t
}

// cut takes a solid out of the tile's columns.
func (c *carver) cut(s *shape) {
	c.cover(s, func(place int32, b block) {
		blocks := c.blocks[place]
		if last := len(blocks) - 1; last >= 0 && b.lo >= blocks[last].lo && b.lo <= blocks[last].hi {
			blocks[last].hi = max(blocks[last].hi, b.hi)
		} else {
			c.blocks[place] = merged(blocks, b)
		}
	})
}

// merged adds b to blocks, which are in order and apart.
func merged(blocks []block, b block) []block {
	end := len(blocks)
	for end > 0 && blocks[end-1].lo > b.hi {
		end--
	}
	start := end
	for ; start > 0 && blocks[start-1].hi >= b.lo; start-- {
		b = block{min(b.lo, blocks[start-1].lo), max(b.hi, blocks[start-1].hi)}
	}
	if start == len(blocks) {
		return append(blocks, b)
	}
	if end == start+1 {
		blocks[start] = b
		return blocks
	}
	return slices.Replace(blocks, start, end, b)
}

// cover visits the tile's columns that s meets, with the origins at which a
// crouching player touches it.
func (c *carver) cover(s *shape, visit func(place int32, b block)) {
	a := s.area.within(c.area)
	if a.empty() {
		return
	}
	var standable height
	if s.role == wall {
		standable = 1
	}
	whole := block{toHeight(s.bounds.min[2] - c.player.CrouchedTop), toHeight(s.bounds.max[2]-c.player.Bottom)&^1 | standable}
	c.setRamps(s)
	for j := a.min.j; j <= a.max.j; j++ {
		first, last := c.startRow(j, a.min.i, a.max.i)
		row := (j-c.area.min.j)<<tileShift - c.area.min.i
		for i := first; i <= last; i++ {
			b := whole
			if len(c.tops)+len(c.bottoms) > 0 {
				if b = c.between(b, c.x(i), standable); b.lo > b.hi {
					continue
				}
			}
			visit(row+i, b)
		}
	}
}

func (c *carver) setRamps(s *shape) {
	c.tops, c.bottoms, c.upright = c.tops[:0], c.bottoms[:0], c.upright[:0]
	for k := range s.slants {
		plane := &s.slants[k].Plane
		n := plane.Normal
		dist := plane.Dist + vec.Dot(n, s.offset) + float32(mgl32.Abs(n[0])*c.half[0]) + float32(mgl32.Abs(n[1])*c.half[1])
		const nearlyUpright = 1e-4
		if mgl32.Abs(n[2]) < nearlyUpright {
			c.upright = append(c.upright, ramp{dx: -n[0], dy: -n[1], z0: dist - float32(n[2]*(s.bounds.min[2]))})
			continue
		}
		r := ramp{dx: -n[0] / n[2], dy: -n[1] / n[2], z0: dist / n[2]}
		if n[2] < 0 {
			r.z0 -= c.player.CrouchedTop
			c.bottoms = append(c.bottoms, r)
			continue
		}
		r.z0 -= c.player.Bottom
		if n[2] >= steepest {
			r.walkable = 1
		}
		c.tops = append(c.tops, r)
	}
}

// startRow readies the ramps for row j, and narrows the row to the columns that
// are behind every upright plane.
func (c *carver) startRow(j, first, last int32) (int32, int32) {
	y := c.y(j)
	for _, ramps := range [...][]ramp{c.tops, c.bottoms} {
		for k := range ramps {
			ramps[k].inRow = float32(ramps[k].dy*y) + ramps[k].z0
		}
	}
	for k := range c.upright {
		r := &c.upright[k]
		inRow := float32(r.dy*y) + r.z0
		for first <= last && float32(r.dx*c.x(first))+inRow < 0 {
			first++
		}
		for first <= last && float32(r.dx*c.x(last))+inRow < 0 {
			last--
		}
	}
	return first, last
}

// between narrows b to the part that is under the tops and over the bottoms.
func (c *carver) between(b block, x float32, standable height) block {
	lo, hi := b.lo.inUnits(), (b.hi &^ 1).inUnits()
	walkable := standable
	for k := range c.tops {
		if z := float32(c.tops[k].dx*x) + c.tops[k].inRow; z < hi {
			hi, walkable = z, c.tops[k].walkable
		}
	}
	for k := range c.bottoms {
		if z := float32(c.bottoms[k].dx*x) + c.bottoms[k].inRow; z > lo {
			lo = z
		}
	}
	if lo > hi {
		return block{1, 0}
	}
	return block{toHeight(lo), toHeight(hi)&^1 | walkable&standable}
}

// freeSpans turns the gaps between the blocks into a tile, and clears the blocks.
func (c *carver) freeSpans() *tile {
	t := new(tile)
	spans := c.scratch[:0]
	for place, blocks := range &c.blocks {
		free := span{lo: c.bottom, surface: c.bottom, top: unreached, slice: noSlice, medium: grid.Air}
		for n, b := range blocks {
			if free.hi = b.lo; free.lo < free.hi && (n > 0 || !c.sealed) {
				spans = append(spans, free)
			}
			free.lo, free.surface, free.medium = b.hi&^1, b.hi&^1, grid.Air
			if b.hi&1 != 0 {
				free.medium = grid.Ground
			}
		}
		if free.hi = c.lid; free.lo < free.hi && !c.sealed {
			spans = append(spans, free)
		}
		t.first[place+1] = int32(len(spans))
		c.blocks[place] = blocks[:0]
	}
	t.spans, c.scratch = slices.Clone(spans), spans
	return t
}

// carry lets a liquid, ladder or mover hold up a player in a span. The player
// touches it at the heights in b.
func (c *carver) carry(free *span, s *shape, b block) {
	medium := grid.Ladder
	switch s.role {
	case water, lava:
		// A player swims once the waist is in.
		medium, b.hi = grid.Water, b.hi+toHeight(c.player.Bottom)
		if s.role == lava && !free.carries() {
			return
		}
	case deck:
		medium, b.lo = grid.Mover, toHeight(s.bounds.min[2]-c.player.Bottom)
		if b.hi > free.hi {
			b.hi = b.lo // it would crush its rider: a door, not a lift
		}
	case wall, sink, ladder:
	}
	switch {
	case b.lo > free.hi || b.hi <= free.surface:
		return
	case !free.carries() && s.role == deck:
		free.lo = max(free.lo, b.lo)
	case b.lo > free.surface+toHeight(c.player.RocketJumpHeight()+c.player.Step):
		return
	}
	free.surface, free.medium = min(b.hi, free.hi), medium
}
