package cells

import "github.com/sightgrid/sightgrid/grid"

// segment is the part of a span in one layer of cubes. On a flat lattice it is the
// whole span, in layer 0.
type segment struct {
	*span
	member *member
	layer  int32
}

// groupSpan is a span of a group. Its segments follow each other, from the bottom up.
type groupSpan struct {
	*span
	first, last int32 // layers
	origin      int32 // spanGroup.segments[origin+layer] is its segment in that layer
}

// spanGroup is the spans of all the columns in one square or hexagon, at every
// height. Each thread has its own.
type spanGroup struct {
	*Space
	coord    grid.Coord
	base     column
	pattern  *pattern
	segments []segment
	parents  forest // of the segments; each set is a draft
	spans    []groupSpan
	starts   []int32 // per member and one more, into spans
}

func (s *Space) layerAt(z height) int32 {
	if s.layersPerHeight == 0 {
		return 0
	}
	// The half keeps a height on a layer's floor from rounding into the one below.
	return int32((int64(2*z+1) * s.layersPerHeight) >> (layerBits + 1))
}

// layerBits is the fixed point of Space.layersPerHeight.
const layerBits = 40

// hasCells reports whether a span is part of any cell.
func (s *Space) hasCells(free *span) bool { return free.firstSegment != noSegments }

// entry returns where the cell of a span's segment is noted.
func (s *Space) entry(free *span, layer int32) *int32 { return &s.cellOf[free.firstSegment+layer] }

// load lists the segments at a coordinate, and reports whether there are any.
func (k *spanGroup) load(x, y int32) bool {
	k.coord = grid.Coord{X: x, Y: y}
	k.base, k.pattern = k.field.base(k.coord), &k.field.patterns[y&1]
	segments, parents, grouped, starts := k.segments[:0], k.parents[:0], k.spans[:0], k.starts[:0]
	starts = append(starts, 0)
	for m := range k.pattern.members {
		member := &k.pattern.members[m]
		spans := k.field.known(k.base.plus(member.offset))
		for n := range spans {
			if free := &spans[n]; k.hasCells(free) {
				first, last := k.layerAt(free.lo), k.layerAt(free.top)
				grouped = append(grouped, groupSpan{free, first, last, int32(len(segments)) - first})
				for layer := first; layer <= last; layer++ {
					parents = append(parents, int32(len(segments)))
					segments = append(segments, segment{free, member, layer})
				}
			}
		}
		starts = append(starts, int32(len(grouped)))
	}
	k.segments, k.parents, k.spans, k.starts = segments, parents, grouped, starts
	return len(segments) > 0
}

// join unites the segments that touch into drafts, and leaves each with its
// draft's first segment as parent. On a flat lattice the top and the foot of a
// ledge touch but must be two cells, so such pairs are appended to ledges instead.
func (k *spanGroup) join(ledges [][2]int32) [][2]int32 {
	for m := range k.pattern.members {
		here := k.spans[k.starts[m]:k.starts[m+1]]
		for _, other := range k.pattern.members[m].joins {
			there := k.spans[k.starts[other]:k.starts[other+1]]
			for i := range here {
				for j := range there {
					a, b := &here[i], &there[j]
					switch {
					case a.lo > b.hi || b.lo > a.hi:
					case k.Grid.Kind == grid.Cube:
						for layer := max(a.first, b.first); layer <= min(a.last, b.last); layer++ {
							k.parents.unite(a.origin+layer, b.origin+layer)
						}
					case a.lo <= b.surface+k.stair && b.lo <= a.surface+k.stair:
						k.parents.unite(a.origin, b.origin)
					default:
						ledges = append(ledges, [2]int32{a.origin, b.origin})
					}
				}
			}
		}
	}
	k.parents.flatten()
	return ledges
}

// extent returns the origins that a segment covers, and the top of the air over them.
func (k *spanGroup) extent(s *segment) (low, high, top height) {
	if k.Grid.Kind != grid.Cube {
		return s.lo, min(s.surface+k.headroom, s.hi), s.hi
	}
	high = min(k.layerFloor(s.layer+1), s.hi)
	return min(max(k.layerFloor(s.layer), s.lo), high), high, high
}

func (s *Space) layerFloor(layer int32) height {
	return height((int64(layer)*s.heightsPerLayer + 1<<15) >> 16)
}

// eye returns the height of the eye that stands for a segment.
func (k *spanGroup) eye(s *segment) height {
	origin, high, _ := k.extent(s)
	if k.Grid.Kind == grid.Cube && (origin > s.lo || !s.carries()) {
		origin = min(max((k.layerFloor(s.layer)+k.layerFloor(s.layer+1))/2, origin), high)
	}
	return min(origin+k.standingEye, s.hi+k.crouchedEye)
}

func (s *segment) mediumAt(low height) grid.Medium {
	if low > s.surface {
		return grid.Air
	}
	return s.medium
}
