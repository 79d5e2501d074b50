package kernel

import (
	"math/bits"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// This file is the portable twin of the assembly that asm/ generates.
//
// A uint64 here is an 8×8 block of bits: bit 8i+j belongs to lane i of a group
// of rows and lane j of a group of columns.

// PointGroup is eight points, one to a lane. The assembly relies on its layout.
type PointGroup [3][Lanes]float32

// sumsBelowZero returns those of the wanted pairs whose row's and column's numbers sum
// to less than zero.
func sumsBelowZero(rows, cols *[Lanes]float32, wanted uint64) (below uint64) {
	for todo := wanted; todo != 0; {
		shift := bits.TrailingZeros64(todo) &^ 7
		row := rows[shift/Lanes%Lanes]
		below |= (belowZero(row+cols[0]) | belowZero(row+cols[1])<<1 | belowZero(row+cols[2])<<2 | belowZero(row+cols[3])<<3 |
			belowZero(row+cols[4])<<4 | belowZero(row+cols[5])<<5 | belowZero(row+cols[6])<<6 | belowZero(row+cols[7])<<7) << shift
		todo &^= 0xff << shift
	}
	return below & wanted
}

// belowZero compares, as the assembly does. The sign bit of a zero or a NaN differs between processors.
func belowZero(x float32) uint64 { return Bit[uint64](x < 0) }

// Span returns a plane's distance to the centre of one box, and by how much that
// varies within the box.
func (g *BoxGroup) Span(lane int, p *geom.Plane) (centre, reach float32) {
	return p.Distance(g.Centre[0][lane], g.Centre[1][lane], g.Centre[2][lane]), p.Reach(g.Half[0][lane], g.Half[1][lane], g.Half[2][lane])
}

// boxBearings bounds the bearings of the points in eight boxes.
type boxBearings struct {
	least, most [Lanes]float32 // slope
	// The boxes that may hold a point of each kind.
	above, beside, inside uint8
}

func (b *boxBearings) measure(w *Wedge, g *BoxGroup) {
	for lane := range Lanes {
		height, heightReach := g.Span(lane, &w.Face)
		overhang, overhangReach := g.Span(lane, &w.Rim)
		gate := geom.Abs(height) - heightReach
		sizes := [2]float32{geom.Abs(height) + heightReach, float32((gate+geom.Abs(gate))/2) + minHeight}
		least, most := overhang-overhangReach, overhang+overhangReach
		least, most = least/sizes[Bit[int](least < 0)], most/sizes[Bit[int](most > 0)]
		below := Bit[uint8](height <= heightReach)
		b.least[lane], b.most[lane] = least, most
		b.above |= Bit[uint8](height > -heightReach) << lane
		b.beside |= below & Bit[uint8](most > w.opening) << lane
		b.inside |= below & Bit[uint8](least <= w.opening) << lane
	}
}

// Verdict holds the pairs of boxes between which some line may hit a wedge, and
// among them those between which some line may miss it.
type Verdict struct{ MayHit, MayMiss uint64 }

// classifyGo gives a verdict on each doubt. To save work, a verdict may be wrong about
// pairs that are not wanted, and about pairs that have already missed another wedge of
// the same occluder. The caller ignores both.
func classifyGo(wedges []Wedge, doubts []Doubt, rows, cols *BoxGroup, wanted uint64, verdicts []Verdict) {
	var v Verdict
	for i, d := range doubts {
		if i == 0 || d.Occluder != doubts[i-1].Occluder {
			v.MayHit = wanted
		}
		if v.MayHit != 0 {
			v.MayHit, v.MayMiss = classifyWedge(&wedges[d.Wedge], rows, cols, v.MayHit)
		}
		verdicts[i] = v
	}
}

func classifyWedge(w *Wedge, rows, cols *BoxGroup, wanted uint64) (mayHit, mayMiss uint64) {
	var r, c boxBearings
	r.measure(w, rows)
	c.measure(w, cols)
	across, same := sides(&r, &c)
	mayHit = (bitblock.Rows(r.inside) | bitblock.Columns(c.inside)) & wanted
	mayHit |= sumsBelowZero(&r.least, &c.least, across&wanted&^mayHit)
	across &= mayHit &^ same
	return mayHit, same | across&^sumsBelowZero(&r.most, &c.most, across)
}

// sides returns the pairs that may have their ends outside a wedge on opposite
// sides of its first face, and those that may have them on the same side.
func sides(r, c *boxBearings) (across, same uint64) {
	rowAbove, colAbove := bitblock.Rows(r.above), bitblock.Columns(c.above)
	rowBeside, colBeside := bitblock.Rows(r.beside), bitblock.Columns(c.beside)
	return rowAbove&colBeside | rowBeside&colAbove, rowAbove&colAbove | rowBeside&colBeside
}

// RegionGroup is the regions of eight cells. The assembly relies on its layout.
type RegionGroup struct{ Eyes, Bodies BoxGroup }

// Stops records, for the pairs of a tile, how their lines have fared against the
// wedges of one occluder that have been tested so far. The assembly relies on its
// layout.
type Stops struct {
	All    Tile // every line hits every wedge
	Nearly Tile // those, and the pairs whose lines can escape only past one post
}

// Escapes records, for one wedge, the pairs whose lines hit all the occluder's earlier
// wedges and can miss this one only by passing its edge. For those pairs the edge
// serves as a post. The assembly relies on its layout.
type Escapes struct {
	Pairs    Tile
	RowAbove [Lanes]uint64 // by row of blocks: the pairs whose row is in front of the first face
}

// keepStopsGo tests one more wedge of an occluder against all the lines from each
// cell's eyes to the other's bodies, in the given blocks. It updates s and fills e. A
// block that is not yet begun starts from its pairs in live.
//
// isPost has all its bits set if the wedge's edge is a post, and none otherwise. The
// result is the blocks that have no pair left in s.nearly, for which this occluder is
// of no use.
func keepStopsGo(w *Wedge, rows, cols *[Lanes]RegionGroup, blocks, begun, isPost uint64, live *Tile, s *Stops, e *Escapes) (emptied uint64) {
	var r, c [Lanes]struct {
		eyes, bodies boxBearings
		measured     bool
	}
	for block := range EachBit(blocks) {
		row, col := &r[block/Lanes], &c[block%Lanes]
		if !row.measured {
			row.eyes.measure(w, &rows[block/Lanes].Eyes)
			row.bodies.measure(w, &rows[block/Lanes].Bodies)
		}
		if !col.measured {
			col.eyes.measure(w, &cols[block%Lanes].Eyes)
			col.bodies.measure(w, &cols[block%Lanes].Bodies)
		}
		row.measured, col.measured = true, true
		if begun>>block&1 == 0 {
			s.All[block], s.Nearly[block] = live[block], live[block]
		}
		acrossTo, sameTo := sides(&row.eyes, &col.bodies)
		acrossFrom, sameFrom := sides(&row.bodies, &col.eyes)
		same, wanted := sameTo|sameFrom, s.Nearly[block]
		mayMiss := same | acrossTo&^sumsBelowZero(&row.eyes.most, &col.bodies.most, acrossTo&wanted&^same) |
			acrossFrom&^sumsBelowZero(&row.bodies.most, &col.eyes.most, acrossFrom&wanted&^same)

		above, beside := row.eyes.above|row.bodies.above, row.eyes.beside|row.bodies.beside
		e.Pairs[block], e.RowAbove[block/Lanes] = s.All[block]&mayMiss&^same&^bitblock.Rows(above&beside)&isPost, bitblock.Rows(above)
		s.All[block], s.Nearly[block] = s.All[block]&^mayMiss, wanted&^mayMiss|e.Pairs[block]
		emptied |= Bit[uint64](s.Nearly[block] == 0) << block
	}
	return emptied
}

// headsBackGo returns those of the wanted pairs whose lines all head the wrong way to
// pass through a gate. The lines run from the row to the column, between the eyes of
// either cell and the bodies of the other.
func headsBackGo(g *Gate, rows, cols *RegionGroup, wanted uint64) uint64 {
	for _, ends := range [...][2]*BoxGroup{{&rows.Eyes, &cols.Bodies}, {&rows.Bodies, &cols.Eyes}} {
		// How far behind the plane a line may start, and how far in front it may end.
		var from, to [Lanes]float32
		for lane := range Lanes {
			start, reach := ends[0].Span(lane, &g.Plane)
			if from[lane] = g.Ends; reach-start < g.Ends {
				from[lane] = reach - start
			}
			end, reach := ends[1].Span(lane, &g.Plane)
			if to[lane] = g.Starts; end+reach < g.Starts {
				to[lane] = end + reach
			}
		}
		wanted = sumsBelowZero(&from, &to, wanted)
	}
	return wanted
}

// pointBearings holds the bearings of eight points.
type pointBearings struct {
	slope          [Lanes]float32
	above, outside uint8
}

func (b *pointBearings) measure(w *Wedge, g *PointGroup) {
	for lane := range Lanes {
		p := w.bearing(g[0][lane], g[1][lane], g[2][lane])
		b.slope[lane] = p.slope
		b.above |= Bit[uint8](p.above) << lane
		b.outside |= (Bit[uint8](p.above) | Bit[uint8](p.beside)) << lane
	}
}

// keepHitsGo leaves in each of the given blocks of hits the lines that hit the
// wedge, and returns the blocks that are left empty. It takes the lines from
// hits itself in the blocks already begun, and from lines in the others.
func keepHitsGo(w *Wedge, rows, cols *[Lanes]PointGroup, blocks, begun uint64, lines, hits *Tile) (emptied uint64) {
	var r, c [Lanes]pointBearings
	var haveRow, haveCol [Lanes]bool
	for block := range EachBit(blocks) {
		i, j := block/Lanes, block%Lanes
		if !haveRow[i] {
			r[i].measure(w, &rows[i])
		}
		if !haveCol[j] {
			c[j].measure(w, &cols[j])
		}
		haveRow[i], haveCol[j] = true, true
		if begun>>block&1 == 0 {
			hits[block] = lines[block]
		}
		outside := hits[block] & bitblock.Rows(r[i].outside) & bitblock.Columns(c[j].outside)
		across := outside & (bitblock.Rows(r[i].above) ^ bitblock.Columns(c[j].above))
		hits[block] &^= outside &^ sumsBelowZero(&r[i].slope, &c[j].slope, across)
		emptied |= Bit[uint64](hits[block] == 0) << block
	}
	return emptied
}

// touchedGo returns a bit for each box that the sweep may touch, by separating axes.
func touchedGo(g *BoxGroup, s *Sweep) (mask uint8) {
	tx, ty, tz := s.travel[0], s.travel[1], s.travel[2]
	ax, ay, az := geom.Abs(tx), geom.Abs(ty), geom.Abs(tz)
	for lane := range Lanes {
		x, y, z := g.Centre[0][lane]-s.centre[0], g.Centre[1][lane]-s.centre[1], g.Centre[2][lane]-s.centre[2]
		hx, hy, hz := g.Half[0][lane]+s.Half[0], g.Half[1][lane]+s.Half[1], g.Half[2][lane]+s.Half[2]
		apart := geom.Abs(x) > hx+ax || geom.Abs(y) > hy+ay || geom.Abs(z) > hz+az ||
			passesBy(x, y, hx, hy, tx, ty) || passesBy(y, z, hy, hz, ty, tz) || passesBy(z, x, hz, hx, tz, tx)
		mask |= Bit[uint8](!apart) << lane
	}
	return mask
}

// passesBy reports whether the line through the origin along (tu, tv) misses
// the rectangle round (u, v).
func passesBy(u, v, halfU, halfV, tu, tv float32) bool {
	return geom.Abs(float32(u*tv)-float32(v*tu)) > float32(halfU*geom.Abs(tv))+float32(halfV*geom.Abs(tu))
}

// Bit returns 1 for true and 0 for false. The compiler does this without a branch.
func Bit[T int | uint8 | uint64](b bool) T {
	if b {
		return 1
	}
	return 0
}

// Gate is the way between two posts. The assembly relies on its layout.
type Gate struct {
	Plane geom.Plane // through both; a line that passes between them heads towards its front
	// A line through the gate must also pass each post on its open side. If either
	// post's open side is in front of the plane, the line must end in front, and ends is
	// 0. If either is behind, the line must start behind, and starts is 0. A limit that
	// does not apply is too large to have any effect.
	Ends, Starts float32
}
