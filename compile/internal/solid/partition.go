package solid

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// partition divides space into convex chambers that no face of the shell passes through,
// so each is all air or all solid. Few chambers are ever asked for, so a node is split
// only when a polygon comes to it.
type partition struct {
	nodes   []node
	kept    geom.Cutter // holds the corners of the nodes' faces
	scratch geom.Cutter
}

// node is a convex space. One that has neither children nor faces is a chamber.
type node struct {
	parent int32
	front  int32 // the child in front of the plane, with the other after it; or 0
	plane  geom.HalfSpace

	faces []fragment // the parts of the shell that lie in it, until it is split
	eyes  []geom.XYZ // likewise

	// Of a chamber.
	state  state
	ways   []way
	isLeft bool // its ways have been found
}

// fragment is part of a face.
type fragment struct {
	*Face
	corners geom.Polygon
}

func newPartition(eyes []mgl32.Vec3, lists ...[]Face) partition {
	root := node{eyes: make([]geom.XYZ, len(eyes))}
	for _, faces := range lists {
		for i := range faces {
			root.faces = append(root.faces, fragment{&faces[i], faces[i].Corners})
		}
	}
	for i := range eyes {
		root.eyes[i] = geom.Widen(&eyes[i])
	}
	return partition{nodes: []node{root}}
}

// visit calls found with each part of a polygon that lies in one chamber, under a node.
func (p *partition) visit(at int32, polygon geom.Polygon, found func(chamber int32, part geom.Polygon)) {
	for {
		if len(p.nodes[at].faces) > 0 {
			p.split(at)
		}
		n := &p.nodes[at]
		if n.front == 0 {
			found(at, polygon)
			return
		}
		front, back := p.scratch.Split(polygon, &n.plane, geom.Seam)
		if at, polygon = n.front+1, back; back == nil {
			at, polygon = n.front, front
		} else if front != nil {
			p.visit(n.front, front, found)
		}
	}
}

// split gives a node two children. A face that lies in the plane between them goes to
// neither.
func (p *partition) split(at int32) {
	n := &p.nodes[at]
	n.plane = dividingPlane(n.faces)
	front, back := node{parent: at}, node{parent: at, faces: n.faces[:0]}
	for _, f := range n.faces {
		switch inFront, behind := n.plane.Sides(f.corners, geom.Skin); {
		case !inFront && !behind:
		case !behind:
			front.faces = append(front.faces, f)
		case !inFront:
			back.faces = append(back.faces, f)
		default:
			before, behind := p.kept.Split(f.corners, &n.plane, geom.Skin)
			front.faces, back.faces = append(front.faces, fragment{f.Face, before}), append(back.faces, fragment{f.Face, behind})
		}
	}
	inFront := 0
	for i, eye := range n.eyes {
		if n.plane.Distance(eye) > 0 {
			n.eyes[i], n.eyes[inFront] = n.eyes[inFront], eye
			inFront++
		}
	}
	front.eyes, back.eyes = n.eyes[:inFront], n.eyes[inFront:]
	n.faces, n.eyes, n.front = nil, nil, int32(len(p.nodes))
	p.nodes = append(p.nodes, front, back)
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
// faces then lie in the chambers next to it, even if it has no volume itself. The Plane of each
// side is the node that lies beyond it.
func (p *partition) buildHull(h *geom.Hull, chamber int32, space *geom.Box) {
	h.Start(space)
	for at := chamber; at != 0; at = p.nodes[at].parent {
		parent := &p.nodes[p.nodes[at].parent]
		plane := parent.plane
		if at == parent.front {
			plane = plane.Turned()
		}
		plane.Dist += geom.Margin
		h.Cut(geom.Side{HalfSpace: plane, Plane: int(2*parent.front + 1 - at)})
	}
}
