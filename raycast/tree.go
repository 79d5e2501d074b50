package raycast

// lanes is the number of children of a node, and of floats in a vector.
const lanes = 8

// boxGroup is eight boxes, one to a lane. The assembly relies on its layout.
type boxGroup struct{ centre, half [3][lanes]float32 }

// tree is a hierarchy of boxes in which each node covers an aligned run of
// items. Level 0 has the items' own boxes, eight to a group; lane i of group g
// on a higher level bounds group 8g+i of the level below. The top level has one
// group.
type tree struct {
	levels [][]boxGroup
	counts []int // of boxes on each level
}

// newTree builds a tree of at least minLevels levels. It overwrites items.
func newTree(items []box, minLevels int) tree {
	var t tree
	for len(items) > 0 && (len(items) > 1 || len(t.levels) < minLevels) {
		groups := make([]boxGroup, groupsOf(len(items)))
		for g := range groups {
			members := items[g*lanes : min(len(items), (g+1)*lanes)]
			whole := members[0]
			for _, b := range members[1:] {
				whole.add(b)
			}
			slack := whole.slack()
			for lane, b := range members {
				for axis := range b.lo {
					groups[g].centre[axis][lane] = (b.lo[axis] + b.hi[axis]) / 2
					groups[g].half[axis][lane] = float32((b.hi[axis]-b.lo[axis])/2) + slack
				}
			}
			items[g] = whole
		}
		t.levels, t.counts = append(t.levels, groups), append(t.counts, len(items))
		items = items[:len(groups)]
	}
	return t
}

// used returns a bit for each lane of a group that holds a box.
func (t *tree) used(level, group int) uint8 {
	return uint8(1<<uint(min(lanes, t.counts[level]-group*lanes)) - 1)
}

func groupsOf(items int) int { return (items + lanes - 1) / lanes }
