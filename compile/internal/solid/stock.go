package solid

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// stock is a list of occluders, made ready for the prover.
type stock struct {
	kernel.OccluderSet
	first  int32 // the number that its doubts give to its first occluder
	set    prover.Set
	doubts []kernel.Doubt
	has    map[likeness]bool
}

// likeness tells occluders apart. Many seeds grow into the very same solid.
type likeness struct {
	bounds geom.Box
	wedges int32
}

func likenessOf(o *kernel.Occluder) likeness { return likeness{o.Bounds, o.End - o.First} }

// addGrown adds the solid behind some planes, unless s or another stock, which may be nil, has its like.
// It returns its likeness.
func (s *stock) addGrown(g *grower, planes []geom.Plane, other *stock) (like likeness) {
	if len(planes) == 0 {
		return like
	}
	g.hull.Build(planes)
	g.shapes.Occluders, g.shapes.Wedges = g.shapes.Occluders[:0], g.shapes.Wedges[:0]
	if g.shapes.AddBrush(0, planes, &g.hull); len(g.shapes.Occluders) == 0 {
		return like
	}
	if like = likenessOf(&g.shapes.Occluders[0]); s.has[like] || other != nil && other.has[like] {
		return like
	}
	// The end of a wall has two edges. Lines that meet the wall square on may escape
	// past either, so neither counts as a post. A flat slice through the middle of the
	// wall has only one edge there, so it is added as an occluder too.
	if slice := g.middleSlice(); len(slice) == 4 {
		g.shapes.AddFacet(0, slice...)
	}
	for i := range g.shapes.Occluders {
		s.addCopy(&g.shapes, &g.shapes.Occluders[i])
	}
	return like
}

// addCopy adds one of a set's occluders.
func (s *stock) addCopy(from *kernel.OccluderSet, o *kernel.Occluder) {
	copied, number := *o, s.first+int32(len(s.Occluders))
	copied.First = int32(len(s.Wedges))
	s.Wedges = append(s.Wedges, from.Wedges[o.First:o.End]...)
	s.Add(&copied)
	s.doubts = copied.AppendDoubts(s.doubts, number)
	s.set.Wedges, s.set.Occluders = s.Wedges, int(number)+1
	for w := copied.First; w < copied.End; w++ {
		s.set.Posts = append(s.set.Posts, prover.PostOf(&s.Wedges[w]))
	}
	if s.has == nil {
		s.has = map[likeness]bool{}
	}
	s.has[likenessOf(o)] = true
}

// addAll adds all the occluders of another stock, and returns their doubts.
func (s *stock) addAll(from *stock) []kernel.Doubt {
	before := len(s.doubts)
	for i := range from.Occluders {
		s.addCopy(&from.OccluderSet, &from.Occluders[i])
	}
	return s.doubts[before:]
}

// addNew adds those whose like s does not have.
func (s *stock) addNew(from *stock) {
	for i := range from.Occluders {
		if o := &from.Occluders[i]; !s.has[likenessOf(o)] {
			s.addCopy(&from.OccluderSet, o)
		}
	}
}

// ranked returns some of the occluders, by falling worth.
func (s *stock) ranked(judge func(occluder int) (worth float32, isKept bool)) *stock {
	kept := &stock{OccluderSet: kernel.NewOccluderSet(len(s.Occluders), len(s.Wedges)), has: make(map[likeness]bool, len(s.Occluders))}
	kept.doubts, kept.set.Posts = make([]kernel.Doubt, 0, len(s.Wedges)), make([]prover.Post, 0, len(s.Wedges))
	for _, i := range kernel.LargestFirst(len(s.Occluders), func(i int) float32 { worth, _ := judge(i); return worth }) {
		if _, isKept := judge(int(i)); isKept {
			kept.addCopy(&s.OccluderSet, &s.Occluders[i])
		}
	}
	return kept
}
