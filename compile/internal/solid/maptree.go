package solid

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// mapTree is a map's BSP tree, which divides all of space into convex leaves. It may
// be empty.
type mapTree bsp.Tree

// A leaf is known by its parent and its side: 2×node + 0 in front, or + 1 behind.
type leaf = int32

func (t mapTree) isOpaque(l leaf) bool { return t[l/2].Children[l%2] == bsp.OpaqueLeaf }

// leafAt returns the leaf that holds a point. t must not be empty.
func (t mapTree) leafAt(p *mgl32.Vec3) leaf {
	for node := int32(0); ; {
		side := kernel.Bit[int](t[node].Plane.Distance(p[0], p[1], p[2]) <= 0)
		if t[node].Children[side] < 0 {
			return 2*node + int32(side)
		}
		node = t[node].Children[side]
	}
}

// plane returns the plane at which a node divides its space.
func (t mapTree) plane(node int32) geom.HalfSpace { return geom.HalfSpaceOf(&t[node].Plane) }

// around returns a node's plane, turned so that the child on one side lies behind it.
func (t mapTree) around(node int32, side int) geom.HalfSpace {
	plane := t.plane(node)
	if side == 0 {
		return plane.Turned()
	}
	return plane
}
