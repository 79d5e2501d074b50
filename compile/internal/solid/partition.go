package solid

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// node is a convex space. The nodes form a tree that divides space into chambers: leaves that no
// face of the shell passes through, so that each is all air or all solid. Few chambers are ever asked
// for, so a node is split only when a polygon comes to it. Whichever thread does that, the result is the same.
type node struct {
	parent   *node
	children *[2]node // in front of the plane, and behind it; nil for a chamber
	plane    geom.HalfSpace
	once     sync.Once

	faces []fragment // the parts of the shell that lie in it, until it is split
	eyes  []geom.XYZ // likewise

	chamber *chamber // nil until a flood comes to it
}

// fragment is part of a face.
type fragment struct {
	*Face
	corners geom.Polygon
}

// newPartition returns the node that is all of space.
func newPartition(eyes []mgl32.Vec3, faces, facets []Face) *node {
	root := &node{eyes: make([]geom.XYZ, len(eyes)), faces: make([]fragment, 0, len(faces)+len(facets))}
	for _, list := range [...][]Face{faces, facets} {
		for i := range list {
			root.faces = append(root.faces, fragment{&list[i], list[i].Corners})
		}
	}
	for i := range eyes {
		root.eyes[i] = geom.Widen(&eyes[i])
	}
	return root
}

// divider takes polygons down the tree. Each thread has its own.
type divider struct {
	kept    geom.Cutter // holds the corners of the nodes' faces
	scratch geom.Cutter
	front   []fragment
}

// visit calls found with each part of a polygon that lies in one chamber, under a node.
func (d *divider) visit(n *node, polygon geom.Polygon, found func(leaf *node, part geom.Polygon)) {
	for {
		if n.once.Do(func() { d.split(n) }); n.children == nil {
			found(n, polygon)
			return
		}
		front, back := d.scratch.Split(polygon, &n.plane, geom.Seam)
		if back == nil {
			n, polygon = &n.children[0], front
			continue
		}
		if front != nil {
			d.visit(&n.children[0], front, found)
		}
		n, polygon = &n.children[1], back
	}
}

// split gives a node two children, unless it has no faces. A face that lies in the plane between
// them goes to neither.
func (d *divider) split(n *node) {
	if len(n.faces) == 0 {
		return
	}
	n.plane, d.front = dividingPlane(n.faces), d.front[:0]
	back := n.faces[:0]
	for _, f := range n.faces {
		switch inFront, behind := n.plane.Sides(f.corners, geom.Skin); {
		case !inFront && !behind:
		case !behind:
			d.front = append(d.front, f)
		case !inFront:
			back = append(back, f)
		default:
			before, behind := d.kept.Split(f.corners, &n.plane, geom.Skin)
			d.front, back = append(d.front, fragment{f.Face, before}), append(back, fragment{f.Face, behind})
		}
	}
	// The faces in front go in the rest of the node's own memory, if they fit.
	front := n.faces[len(back):len(back)]
	front = append(front, d.front...)
	inFront := 0
	for i, eye := range n.eyes {
		if n.plane.Distance(eye) > 0 {
			n.eyes[i], n.eyes[inFront] = n.eyes[inFront], eye
			inFront++
		}
	}
	n.children = &[2]node{{parent: n, faces: front, eyes: n.eyes[:inFront]}, {parent: n, faces: slices.Clip(back), eyes: n.eyes[inFront:]}}
	n.faces, n.eyes = nil, nil
}

// dividingPlane returns a plane along an axis that halves many faces, or else the plane of
// the largest. The choice affects only how long the flood takes.
func dividingPlane(faces []fragment) geom.HalfSpace {
	const sampled = 16
	if len(faces) >= 2*sampled {
		var sample [sampled]geom.Polygon
		var corners [sampled]geom.XYZ
		for i := range sample {
			sample[i] = faces[i*len(faces)/sampled].corners
			corners[i] = sample[i][0]
		}
		size := geom.BoundsOf(corners[:]).Size()
		normal := geom.BoxNormals[1+2*slices.Index(size[:], slices.Max(size[:]))]
		slices.SortFunc(corners[:], func(a, b geom.XYZ) int { return cmp.Compare(normal.Dot(a), normal.Dot(b)) })
		plane, before, behind := geom.HalfSpace{Normal: normal, Dist: normal.Dot(corners[sampled/2])}, 0, 0
		for _, polygon := range sample {
			inFront, inBack := plane.Sides(polygon, geom.Skin)
			before, behind = before+kernel.Bit[int](!inBack), behind+kernel.Bit[int](!inFront)
		}
		if min(before, behind) >= sampled/4 {
			return plane
		}
	}
	return slices.MaxFunc(faces, func(a, b fragment) int { return cmp.Compare(a.Bounds.Broadside(), b.Bounds.Broadside()) }).Plane
}

// buildHull makes h the hull of a chamber, with every side moved out by a margin. Its
// faces then lie in the chambers next to it, even if it has no volume itself. It appends to
// beyond the node that lies past each side, and the side's Plane is its index there.
func (n *node) buildHull(h *geom.Hull, space *geom.Box, beyond []*node) []*node {
	h.Start(space)
	for ; n.parent != nil; n = n.parent {
		plane, other := n.parent.plane, &n.parent.children[0]
		if n == other {
			plane, other = plane.Turned(), &n.parent.children[1]
		}
		plane.Dist += geom.Margin
		h.Cut(geom.Side{HalfSpace: plane, Plane: len(beyond)})
		beyond = append(beyond, other)
	}
	return beyond
}
