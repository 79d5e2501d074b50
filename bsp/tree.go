package bsp

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// Tree is the map's binary space partition. Node 0 is the root, and every other node
// is the child of one earlier node. It is empty if the file's tree is damaged or too
// large.
type Tree []Node

// Node divides the space that its ancestors leave it.
type Node struct {
	Plane    Plane
	Children [2]int32 // in front of the plane and behind it: nodes, or the leaves below
}

// The leaves of a Tree.
const (
	OpenLeaf   = -1
	OpaqueLeaf = -2 // the compiler took it for solid, or for the void round the map
)

// The largest tree that is read. Released maps have under a tenth of either.
const (
	maxNodes = 1 << 19
	maxDepth = 1 << 11
)

// readTree returns nil for a damaged tree, and never refuses the map. Without a tree
// the proof hides fewer pairs, but is still right.
func (p *parser) readTree(planes []Plane) Tree {
	nodes, leaves := p.lumps[lumpNodes], p.lumps[lumpLeaves]
	if nodes.count > maxNodes || leaves.count > 2*maxNodes {
		return nil
	}
	kinds := make([]int32, leaves.count)
	for i := range kinds {
		if kinds[i] = OpenLeaf; int32At(p.record(leaves, i), 0) < 0 { // it is in no cluster
			kinds[i] = OpaqueLeaf
		}
	}
	tree, depths := make(Tree, nodes.count), make([]int16, nodes.count)
	for i := range tree {
		record := p.record(nodes, i)
		plane := int32At(record, 0)
		if plane < 0 || plane >= len(planes) || !isValid(planes[plane]) || i > 0 && depths[i] == 0 || depths[i] > maxDepth {
			return nil
		}
		tree[i].Plane = planes[plane]
		for side := range tree[i].Children {
			switch child := int32At(record, 4+4*side); {
			case child < 0 && ^child < len(kinds):
				tree[i].Children[side] = kinds[^child]
			case child > i && child < len(tree) && depths[child] == 0:
				tree[i].Children[side], depths[child] = int32(child), depths[i]+1
			default:
				return nil
			}
		}
	}
	return tree
}

// IsOpaque reports whether a point lies in an [OpaqueLeaf], where no player can be.
func (t Tree) IsOpaque(at mgl32.Vec3) bool {
	node := int32(0)
	for node >= 0 && len(t) > 0 {
		if n := &t[node]; vec.Dot(n.Plane.Normal, at) >= n.Plane.Dist {
			node = n.Children[0]
		} else {
			node = n.Children[1]
		}
	}
	return node == OpaqueLeaf
}
