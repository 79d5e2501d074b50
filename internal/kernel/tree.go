package kernel

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// Lanes is the number of children of a node, and of floats in a vector.
const Lanes = 8

// BoxGroup is eight boxes, one to a lane. The assembly relies on its layout.
type BoxGroup struct{ Centre, Half [3][Lanes]float32 }

// Set puts b, grown by slack, in a lane.
func (g *BoxGroup) Set(lane int, b *geom.Box, slack float32) {
	for axis := range b.Min {
		g.Centre[axis][lane] = (b.Min[axis] + b.Max[axis]) / 2
		g.Half[axis][lane] = float32((b.Max[axis]-b.Min[axis])/2) + slack
	}
}

// Tree is a hierarchy of boxes in which each node covers an aligned run of
// items. Level 0 has the items' own boxes, eight to a group; lane i of group g
// on a higher level bounds group 8g+i of the level below. The top level has one
// group.
type Tree struct {
	Levels [][]BoxGroup
	Counts []int // of boxes on each level
}

// NewTree builds a tree of at least minLevels levels, with every box grown by
// slack. It overwrites items.
func NewTree(items []geom.Box, minLevels int, slack float32) Tree {
	var t Tree
	for len(items) > 0 && (len(items) > 1 || len(t.Levels) < minLevels) {
		groups := make([]BoxGroup, GroupsOf(len(items)))
		for g := range groups {
			members := items[g*Lanes : min(len(items), (g+1)*Lanes)]
			whole := geom.EmptyBox()
			for lane := range members {
				whole.Add(&members[lane])
				groups[g].Set(lane, &members[lane], slack)
			}
			items[g] = whole
		}
		t.Levels, t.Counts = append(t.Levels, groups), append(t.Counts, len(items))
		items = items[:len(groups)]
	}
	return t
}

// used returns a bit for each lane of a group that holds a box.
func (t *Tree) used(level, group int) uint8 {
	return uint8(1<<uint(min(Lanes, max(0, t.Counts[level]-group*Lanes))) - 1)
}

// GroupsOf returns how many groups of eight hold so many items.
func GroupsOf(items int) int { return (items + Lanes - 1) / Lanes }

// Sweep is a box that moves from centre-travel to centre+travel. The assembly
// relies on its layout.
type Sweep struct{ centre, travel, Half mgl32.Vec3 }

// NewSweep returns the path of a box with these half sizes, with room for rounding.
func NewSweep(from, to, half *mgl32.Vec3) (s Sweep) {
	var reach float32
	for axis := range from {
		s.centre[axis], s.travel[axis] = (from[axis]+to[axis])/2, (to[axis]-from[axis])/2
		reach += geom.Abs(from[axis]) + geom.Abs(to[axis])
	}
	for axis := range half {
		s.Half[axis] = half[axis] + float32(reach*geom.RoundingError)
	}
	return s
}

// AnyTouched calls found on the items that the sweep may touch, until it returns true.
func (t *Tree) AnyTouched(path *Sweep, found func(item int) bool) bool {
	return t.anyTouchedWithin(new(math.MaxInt), path, found)
}

func (t *Tree) anyTouchedWithin(steps *int, path *Sweep, found func(item int) bool) bool {
	top := len(t.Levels) - 1
	if top < 0 {
		return false
	}
	// pending has a byte for each level above this one: the lanes still to visit.
	level, group, pending := top, 0, uint64(0)
	for {
		if *steps--; *steps < 0 {
			return true
		}
		todo := touched(&t.Levels[level][group], path) & t.used(level, group)
		for ; level == 0 && todo != 0; todo &= todo - 1 {
			if found(group*Lanes + bits.TrailingZeros8(todo)) {
				return true
			}
		}
		for todo == 0 {
			if pending == 0 {
				return false
			}
			level, group, todo, pending = level+1, group/Lanes, uint8(pending), pending>>Lanes
		}
		level, group = level-1, group*Lanes+bits.TrailingZeros8(todo)
		pending = pending<<Lanes | uint64(todo&(todo-1))
	}
}

// Set puts p in a lane.
func (g *PointGroup) Set(lane int, p mgl32.Vec3) {
	g[0][lane], g[1][lane], g[2][lane] = p[0], p[1], p[2]
}

// Eight returns the i-th run of eight groups.
func Eight[G any](groups []G, i int) *[Lanes]G {
	return (*[Lanes]G)(groups[i*Lanes:])
}

// Node is a pair of groups on one level of the tree, with col ≤ row.
type Node struct{ Level, Row, Col int }

// Child returns the node below n for one of its 64 pairs of boxes.
func (n Node) Child(pair int) Node {
	return Node{n.Level - 1, n.Row*Lanes + pair/Lanes, n.Col*Lanes + pair%Lanes}
}

// Side returns the number of tiles along each side of n.
func (n Node) Side() int { return 1 << (3 * (n.Level - TileLevel)) }

// PairsOf returns the pairs of boxes under n that need working out. It leaves out
// unused lanes, and the tiles and sheets above the diagonal.
func (t *Tree) PairsOf(n Node) uint64 {
	pairs := bitblock.Rows(t.used(n.Level, n.Row)) & bitblock.Columns(t.used(n.Level, n.Col))
	if n.Row == n.Col && n.Level > TileLevel {
		pairs &= LowerTriangle
	}
	return pairs
}

// Levels of the tree of cells, named for what a pair of their groups covers.
const (
	BlockLevel = iota
	TileLevel
	SheetLevel
)

// Set puts a region, grown by slack, in a lane.
func (g *RegionGroup) Set(lane int, eyes, bodies *geom.Box, slack float32) {
	g.Eyes.Set(lane, eyes, slack)
	g.Bodies.Set(lane, bodies, slack)
}
