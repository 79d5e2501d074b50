package kernel

import (
	"cmp"
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// slab is a box made of one or more box brushes. Each of its wedges is one of
// theirs, so it blocks exactly the lines that they do.
type slab struct {
	dist   [geom.BoxSides]float32 // of each side's plane, skin included
	wedges [geom.BoxEdges]int32
}

// listDoubts lists the wedges that Pairs starts with, the largest occluder first.
//
// Mappers cut walls into many boxes to texture them. No one piece hides a whole
// tile, and every seam stays in doubt, so the pieces are joined again here.
func (s *OccluderSet) listDoubts() []Doubt {
	slabs, others := make([]*slab, 0, len(s.Occluders)), make([]*Occluder, 0, len(s.Occluders))
	for i := range s.Occluders {
		if o := &s.Occluders[i]; o.IsBox {
			slabs = append(slabs, s.slabOf(o))
		} else {
			others = append(others, o)
		}
	}
	// Joining along one axis can make pieces fit along another.
	for _, axis := range [...]int{0, 1, 2, 0, 1} {
		slabs = joinAlong(axis, slabs)
	}

	list := make([]Doubt, 0, len(s.Wedges))
	area := func(i int) float32 {
		if i < len(slabs) {
			return slabs[i].area()
		}
		return others[i-len(slabs)].Area
	}
	for _, i := range LargestFirst(len(slabs)+len(others), area) {
		if int(i) < len(slabs) {
			for _, w := range slabs[i].wedges {
				list = append(list, Doubt{w, i})
			}
			continue
		}
		list = others[int(i)-len(slabs)].AppendDoubts(list, i)
	}
	return list
}

func (s *OccluderSet) slabOf(o *Occluder) *slab {
	b := new(slab)
	for edge, sides := range geom.SidesOfEdge {
		b.wedges[edge] = o.First + int32(edge)
		w := &s.Wedges[b.wedges[edge]]
		b.dist[sides[0]], b.dist[sides[1]] = w.Face.Dist, w.Rim.Dist
	}
	return b
}

func (b *slab) area() float32 {
	x, y, z := b.dist[0]+b.dist[1], b.dist[2]+b.dist[3], b.dist[4]+b.dist[5]
	return max(x*y, y*z, z*x)
}

// joinAlong joins the slabs that have the same cross-section and meet end to end.
func joinAlong(axis int, slabs []*slab) []*slab {
	low, high := 2*axis, 2*axis+1
	compareSections := func(a, b *slab) int {
		for side := range a.dist {
			if side/2 != axis && a.dist[side] != b.dist[side] {
				return cmp.Compare(a.dist[side], b.dist[side])
			}
		}
		return 0
	}
	slices.SortFunc(slabs, func(a, b *slab) int {
		if order := compareSections(a, b); order != 0 {
			return order
		}
		return cmp.Compare(b.dist[low], a.dist[low])
	})

	joined := slabs[:0]
	for _, next := range slabs {
		if len(joined) == 0 {
			joined = append(joined, next)
			continue
		}
		switch last := joined[len(joined)-1]; {
		case compareSections(last, next) != 0 || last.dist[high]+next.dist[low] < geom.Skin:
			joined = append(joined, next)
		case next.dist[high] > last.dist[high]:
			last.takeSide(int32(high), next)
		}
	}
	return joined
}

// takeSide moves one of b's sides to where it is in other.
func (b *slab) takeSide(side int32, other *slab) {
	b.dist[side] = other.dist[side]
	for edge, sides := range geom.SidesOfEdge {
		if sides[0] == side || sides[1] == side {
			b.wedges[edge] = other.wedges[edge]
		}
	}
}
