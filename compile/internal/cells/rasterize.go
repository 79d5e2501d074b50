package cells

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// solidSpan is a range of heights at which a solid leaves no room for an origin.
// The lowest bit of hi is set if a player can stand on it.
type solidSpan struct{ lo, hi height }

// ramp is a slanted side of a shape, pushed outwards by the size of a column's box
// so that only the column's centre need be tested. It lies at z = dx·x + dy·y + z0.
// An upright side has no such z, and there the sum is how far (x, y) is behind it.
type ramp struct {
	dx, dy, z0 float32
	inRow      float32 // dy·y + z0
	walkable   height  // 1 or 0
}

// rasterizer makes tiles from shapes. Each thread has its own.
type rasterizer struct {
	*heightfield
	area                   area
	solids                 [tileArea][]solidSpan
	tops, bottoms, upright []ramp
	carriers               []*shape
	runs                   []run
	scratch                []span
}

// steepest is the least z of a normal on which a player can stand.
const steepest = 0.7

// rasterize makes tile n: it cuts the solids out of each column, and then lets
// liquids, ladders and movers hold players up in what is left.
func (c *rasterizer) rasterize(n int32) *tile {
	corner := c.corner(n)
	c.area = area{corner, corner.plus(column{tileSide - 1, tileSide - 1})}
	if c.solids[0] == nil {
		const usual = 6
		room := make([]solidSpan, usual*tileArea)
		for slot := range c.solids {
			c.solids[slot] = room[usual*slot:][:0:usual]
		}
	}
	c.carriers = c.carriers[:0]
	for _, index := range c.bins[c.firstInBin[n]:c.firstInBin[n+1]] {
		switch s := &c.shapes[index]; {
		case s.Role > game.Void:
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
		for _, r := range c.cover(s) {
			for k := t.first[r.first]; k < t.first[r.end]; k++ {
				c.carry(&t.spans[k], s, r.solidSpan)
			}
		}
	}
	for k := range c.triggers {
		if trigger := &c.triggers[k]; !c.under(trigger.Touch).within(c.area).empty() {
			t.triggers = append(t.triggers, trigger)
		}
	}
	c.tiles[n] = t
	return t
}

// cut takes a solid out of the tile's columns.
func (c *rasterizer) cut(s *shape) {
	for _, r := range c.cover(s) {
		b := r.solidSpan
		row := c.solids[r.first:r.end]
		for slot, solids := range row {
			if last := len(solids) - 1; last < 0 || b.lo > solids[last].hi {
				row[slot] = append(solids, b)
			} else if b.lo >= solids[last].lo {
				solids[last].hi = max(solids[last].hi, b.hi)
			} else {
				row[slot] = merged(solids, b)
			}
		}
	}
}

// merged adds b to solids, which are in order and apart.
func merged(solids []solidSpan, b solidSpan) []solidSpan {
	end := len(solids)
	for end > 0 && solids[end-1].lo > b.hi {
		end--
	}
	start := end
	for ; start > 0 && solids[start-1].hi >= b.lo; start-- {
		b = solidSpan{min(b.lo, solids[start-1].lo), max(b.hi, solids[start-1].hi)}
	}
	if end == start+1 {
		solids[start] = b
		return solids
	}
	return slices.Replace(solids, start, end, b)
}

// run is some adjacent columns of a tile, in all of which a crouching player
// touches a shape at the same heights.
type run struct {
	first, end int32
	solidSpan
}

// cover returns the runs of s, which last until the next call.
func (c *rasterizer) cover(s *shape) []run {
	a := s.area.within(c.area)
	if a.empty() {
		return nil
	}
	runs := c.runs[:0]
	var standable height
	if s.Role == game.Wall {
		standable = 1
	}
	whole := solidSpan{toHeight(s.Bounds.Min[2] - c.player.CrouchedTop), toHeight(s.Bounds.Max[2]-c.player.Bottom)&^1 | standable}
	c.setRamps(s)
	for j := a.min.j; j <= a.max.j; j++ {
		first, last := a.min.i, a.max.i
		if len(s.Slants) > 0 {
			first, last = c.startRow(j, first, last)
		}
		row := (j-c.area.min.j)<<tileShift - c.area.min.i
		if len(c.tops)+len(c.bottoms) == 0 {
			runs = append(runs, run{row + first, row + last + 1, whole})
			continue
		}
		for i := first; i <= last; i++ {
			if b := c.between(whole, c.x(i), standable); b.lo <= b.hi {
				runs = append(runs, run{row + i, row + i + 1, b})
			}
		}
	}
	c.runs = runs
	return runs
}

func (c *rasterizer) setRamps(s *shape) {
	c.tops, c.bottoms, c.upright = c.tops[:0], c.bottoms[:0], c.upright[:0]
	for k := range s.Slants {
		plane := &s.Slants[k].Plane
		n := &plane.Normal
		dist := plane.Dist + float32(mgl32.Abs(n[0])*c.half[0]) + float32(mgl32.Abs(n[1])*c.half[1])
		if s.Offset != (mgl32.Vec3{}) {
			dist += vec.Dot(*n, s.Offset)
		}
		const nearlyUpright = 1e-4
		if mgl32.Abs(n[2]) < nearlyUpright {
			c.upright = append(c.upright, ramp{dx: -n[0], dy: -n[1], z0: dist - float32(n[2]*(s.Bounds.Min[2]))})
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
func (c *rasterizer) startRow(j, first, last int32) (int32, int32) {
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
func (c *rasterizer) between(b solidSpan, x float32, standable height) solidSpan {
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
		return solidSpan{1, 0}
	}
	return solidSpan{toHeight(lo), toHeight(hi)&^1 | walkable&standable}
}

// freeSpans turns the space between the solids into a tile, and clears the solids.
func (c *rasterizer) freeSpans() *tile {
	t := new(tile)
	spans := c.scratch[:0]
	add := func(under solidSpan, ceiling height) {
		if lo := under.hi &^ 1; lo < ceiling {
			spans = append(spans, span{})
			s := &spans[len(spans)-1]
			s.lo, s.hi, s.surface, s.firstSegment = lo, ceiling, lo, noSegments
			s.platform, s.top, s.usualTop = unreached, unreached, unreached
			if under.hi&1 == 0 {
				s.medium = grid.Air
			}
		}
	}
	for slot, solids := range &c.solids {
		if !c.sealed {
			solids = merged(merged(solids, solidSpan{unreached, c.bottom &^ 1}), solidSpan{c.lid, math.MaxInt32})
		}
		for n := 1; n < len(solids); n++ {
			add(solids[n-1], solids[n].lo)
		}
		t.first[slot+1] = int32(len(spans))
		c.solids[slot] = solids[:0]
	}
	t.spans, c.scratch = slices.Clone(spans), spans
	return t
}

// carry lets a liquid, ladder or mover hold up a player in a span, or a zone lighten
// them. The player touches it at the heights in b.
func (c *rasterizer) carry(free *span, s *shape, b solidSpan) {
	medium := grid.Ladder
	switch s.Role {
	case game.Water, game.Lava:
		// A player swims once the waist is in.
		medium, b.hi = grid.Water, b.hi+toHeight(c.player.Bottom)
		if s.Role == game.Lava && !free.carries() {
			return
		}
	case game.Platform:
		medium, b.lo = grid.Mover, toHeight(s.Bounds.Min[2]-c.player.Bottom)
		if b.hi > free.hi {
			b.hi = b.lo // it would crush its rider: a door, not a lift
		}
	case game.Light:
		if b.lo <= free.hi && b.hi >= free.lo {
			free.lightness = max(free.lightness, uint8(min(ceil(float32((1-s.Weight)*256)), math.MaxUint8)))
		}
		return
	case game.Wall, game.Void, game.Ladder:
	}
	switch {
	case b.lo > free.hi || b.hi <= free.surface:
		return
	case !free.carries() && s.Role == game.Platform:
		free.lo = max(free.lo, b.lo)
	case b.lo > free.surface+toHeight(c.player.RocketJumpHeight()+c.player.Step):
		if s.Role == game.Platform {
			free.platform = b.hi
		}
		return
	}
	free.surface, free.medium = min(b.hi, free.hi), medium
}
