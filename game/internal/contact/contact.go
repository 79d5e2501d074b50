// Package contact finds the faces that a moving player can run into.
//
// The engine moves a player's box by growing each solid by that box, and moving a point, the
// origin, among the grown solids. This package grows them likewise. It then cuts from each face
// the parts that are buried in another solid, such as the top of a brick under the next brick,
// or a carving behind a clip brush. What is left is where an origin can be at a collision.
package contact

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

const (
	// The engine stops an origin 1/8 unit short of a face. So a face is buried only where the
	// points this far in front of it are. Two floors at one level then do not bury each other.
	clearance = 1.0 / 16
	// tolerance is how far apart two planes may be and count as one.
	tolerance = 1.0 / 32
	// mostCuts caps the work on one face. What is left of it by then is kept.
	mostCuts = 400
)

// Solids are the convex solids of a map that never move.
type Solids struct {
	player grid.Player
	solids []solid
}

type solid struct {
	// The planes are grown by a crouching player, who fits in more places than a standing one.
	planes []geom.HalfSpace
	bounds geom.Box
	faces  int // how many of the planes a player can hit
	// porous says that a player can be inside it, so it buries nothing.
	porous bool
}

// NewSolids returns an empty set, for a player of some size.
func NewSolids(player grid.Player) *Solids { return &Solids{player: player} }

// AddBrush adds a brush, moved by an offset. A porous one stops only some players.
func (s *Solids) AddBrush(b *bsp.Brush, offset mgl32.Vec3, porous bool) {
	planes := make([]geom.HalfSpace, len(b.Sides))
	for i := range b.Sides {
		normal := geom.Widen(&b.Sides[i].Plane.Normal)
		planes[i] = geom.HalfSpace{Normal: normal, Dist: float64(b.Sides[i].Plane.Dist) + normal.Dot(geom.Widen(&offset))}
	}
	s.add(solid{planes, geom.Box{Min: b.Min, Max: b.Max}.Moved(offset), len(planes), porous})
}

// add grows a solid, and keeps it.
func (s *Solids) add(one solid) {
	body := s.player.Crouching()
	for i := range one.planes {
		plane := one.planes[i].Narrow()
		one.planes[i].Dist -= float64(plane.Least(&body))
	}
	one.bounds = s.player.Touching(one.bounds).Grown(2 * clearance)
	s.solids = append(s.solids, one)
}

// Faces returns what is not buried of each face. It leaves out level ceilings, which only
// ever hold a player back.
func (s *Solids) Faces(threads int) []grid.Surface {
	const batch = 64
	index := kernel.NewIndex(len(s.solids), func(i int) *geom.Box { return &s.solids[i].bounds })
	found := make([][]grid.Surface, (len(s.solids)+batch-1)/batch)
	parallel.Do(threads, len(found), func() func(int) {
		f := faceFinder{Solids: s}
		return func(n int) {
			for i := n * batch; i < min((n+1)*batch, len(s.solids)); i++ {
				f.near = index.AppendNear(f.near[:0], &s.solids[i].bounds)
				found[n] = f.appendFaces(found[n], &s.solids[i])
			}
		}
	})
	return slices.Concat(found...)
}

// faceFinder finds the faces of one solid at a time. Each thread has its own.
type faceFinder struct {
	*Solids
	near []int32 // the solids that may touch it

	geom.Remains
	standing []geom.HalfSpace
	corners  []geom.XYZ
	touching []*solid
}

func (s *faceFinder) appendFaces(faces []grid.Surface, own *solid) []grid.Surface {
	s.standing = append(s.standing[:0], own.planes...)
	for i := range s.standing {
		s.standing[i].Dist -= float64(min(0, s.standing[i].Normal.Z) * float64(s.player.Top-s.player.CrouchedTop))
	}
	for side, plane := range own.planes[:own.faces] {
		if plane.Normal.Z == -1 {
			continue
		}
		// A crouching player meets a roof higher up. They meet any other face within the
		// part that a standing player does.
		if s.corners = s.appendBare(s.corners[:0], own, s.standing, side); plane.Normal.Z < 0 {
			s.corners = s.appendBare(s.corners, own, own.planes, side)
		}
		if len(s.corners) == 0 {
			continue
		}
		face := grid.NewFace(plane.Normal, s.corners)
		if isBox := len(own.planes) == 6; isBox && !own.porous && plane.Normal.Z == 1 {
			face.Kind = grid.Slab
		}
		faces = append(faces, face)
	}
	return faces
}

// appendBare appends the corners of the parts of one side of a solid that are not buried.
func (s *faceFinder) appendBare(corners []geom.XYZ, own *solid, planes []geom.HalfSpace, side int) []geom.XYZ {
	s.Reset()
	face := s.Within(s.Across(&planes[side], &own.bounds), planes, tolerance/8)
	if face == nil {
		return corners
	}
	lift := planes[side].Normal.Times(clearance)
	face = s.Moved(face, lift)
	bounds := geom.BoundsOf(face)
	s.touching = s.touching[:0]
	for _, i := range s.near {
		if other := &s.solids[i]; other.bounds.Touches(&bounds) && other != own && !other.porous {
			// Most faces are buried in one solid, which takes no cutting to see.
			if other.bounds.Contains(&bounds) && other.holds(face) {
				return corners
			}
			s.touching = append(s.touching, other)
		}
	}
	s.Start(face)
	for i, cuts := 0, 0; i < len(s.touching) && len(s.Pieces) > 0 && cuts < mostCuts; i++ {
		cuts += len(s.Pieces)
		s.Subtract(s.touching[i].planes, &s.touching[i].bounds, tolerance)
	}
	for _, piece := range s.Pieces {
		for _, corner := range piece.Corners {
			corners = append(corners, corner.Minus(lift))
		}
	}
	return corners
}

// holds reports whether all of a polygon lies within s.
func (s *solid) holds(p geom.Polygon) bool {
	for i := range s.planes {
		if inFront, _ := s.planes[i].Sides(p, tolerance); inFront {
			return false
		}
	}
	return true
}
