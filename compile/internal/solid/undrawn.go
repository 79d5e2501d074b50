package solid

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/raycast"
)

// Players is where a map's players can be.
type Players struct {
	Regions []prover.Region // of each cell
	Eyes    []mgl32.Vec3    // one for each cell that is not in the void
	Reach   Reach
}

// Undrawn returns faces of which sight must pass one to enter the solids, or the closed doors,
// where nothing opaque is drawn.
func (s *Shell) Undrawn(ctx context.Context, look *game.Look, doors []*kernel.Scene, players Players, threads int) (leaks []Face) {
	bare := s.uncovered(s.faces, look.World, look, threads)
	for i, door := range doors {
		bare = append(bare, s.uncovered(s.facesOf(newSolidSet(door).solids), look.Doors[i], look, 1)...)
	}
	bare = append(bare, s.antiportalFaces(look)...)
	bare = append(bare, s.uncovered(s.facesOf(solidsOf(look.Panes)), look.World, look, threads)...)

	// A face with nobody behind it, as most of a sky, costs nothing where it is.
	bodies, isOpen := geom.EmptyBox(), make([]bool, len(bare))
	for i := range players.Regions {
		bodies.Add(&players.Regions[i].Bodies)
	}
	for i := range bare {
		plane := bare[i].Plane.Narrow()
		isOpen[i] = plane.Least(&bodies) > plane.Dist
	}
	// A face is out of sight only if it is so however the curves are cut.
	for i, curves := range look.Curves {
		if (i == 0 || len(curves) > 0) && slices.Contains(isOpen, false) {
			leaks = append(leaks, s.newAir(curves, &players, threads).findOpen(ctx, bare, isOpen)...)
		}
	}
	for i := range bare {
		if isOpen[i] {
			leaks = append(leaks, bare[i])
		}
	}
	return leaks
}

// findOpen marks the faces that lie neither in a hollow nor behind mouths, and returns the mouths.
func (a *air) findOpen(ctx context.Context, faces []Face, isOpen []bool) []Face {
	m, ways := mouthFinder{air: a}, make([][]way, len(faces))
	a.each(ctx, len(faces), func(s *scout, i int) {
		if !isOpen[i] {
			ways[i] = s.waysFrom(&faces[i])
		}
	})
	a.floodHollows(ctx, ways)
	for i := range faces {
		switch {
		case inHollow(ways[i]):
			ways[i] = nil
		case faces[i].Brush == NoBrush: // lines through a gap miss the brushes too, so it must stay
			isOpen[i] = true
		default:
			m.supply(ways[i])
		}
	}
	m.drain(ctx)
	for i := range faces {
		isOpen[i] = isOpen[i] || !m.isDark(ways[i])
	}
	return m.mouths()
}

func solidsOf(g raycast.Geometry) []solid {
	return newSolidSet((*kernel.Scene)(raycast.NewScene(g))).solids
}

// antiportalFaces returns the sides of the antiportals, facing out and facing in. Past one,
// as past an undrawn face, no wall is sure to be drawn.
func (s *Shell) antiportalFaces(look *game.Look) (faces []Face) {
	brushes := solidsOf(look.Antiportals)
	for i := range brushes {
		for _, f := range s.facesOf(brushes[i : i+1]) {
			back := f
			back.Plane = f.Plane.Turned()
			faces = append(faces, f, back)
		}
	}
	return faces
}
