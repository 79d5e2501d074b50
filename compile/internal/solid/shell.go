package solid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// Face is a flat piece of the border between solid and air.
type Face struct {
	Plane   geom.HalfSpace // with the air in front
	Corners geom.Polygon   // StandOff in front of it
	Bounds  geom.Box
}

// Shell is the border between a scene's brushes and the air: those parts of their
// faces that have neither another brush nor the sealed outside in front of them.
// A convex volume that starts in a brush and crosses no such face is all solid,
// however many brushes it runs through.
type Shell struct {
	Scene   *kernel.Scene
	Space   geom.Box // reaches well past every brush
	solids  *solidSet
	Outside *outside
	Faces   []Face
	index   kernel.Index // of faces
}

// NewShell does the part of the work that needs no cells. [NewProof] does the rest.
func NewShell(scene *kernel.Scene, tree bsp.Tree) *Shell {
	s := &Shell{Scene: scene, solids: newSolidSet(scene)}
	if len(scene.Occluders) > 0 {
		s.Space = scene.Bounds.Grown(1024)
	}
	s.Outside = newOutside(mapTree(tree), s.solids, &s.Space)
	return s
}

// FindFaces completes the shell of the air that holds some points.
func (s *Shell) FindFaces(inAir []mgl32.Vec3, threads int) {
	const batch = 64
	s.Outside.flood(inAir, &s.Space)
	found := make([][]Face, (len(s.solids.solids)+batch-1)/batch)
	parallel.Do(threads, len(found), func() func(int) {
		f := s.newFinder()
		return func(n int) {
			for i := n * batch; i < min((n+1)*batch, len(s.solids.solids)); i++ {
				found[n] = f.appendFaces(found[n], &s.solids.solids[i], nil)
			}
		}
	})
	s.Faces = slices.Concat(append(found, s.Outside.Gaps)...)
	s.index = kernel.NewIndex(len(s.Faces), func(i int) *geom.Box { return &s.Faces[i].Bounds })
}

// withDoor returns how the shell changes when a door is shut in it: which faces
// the door covers, and those that take their place.
func (s *Shell) withDoor(door []solid) (covered map[int32]bool, extra []Face) {
	f, covered := s.newFinder(), map[int32]bool{}
	var near []int32
	for i := range door {
		around := door[i].bounds.Grown(geom.Skin)
		near, extra = s.index.AppendNear(near, &around), f.appendFaces(extra, &door[i], door)
	}
	for _, i := range near {
		if !covered[i] {
			covered[i], f.pieces = true, append(f.pieces[:0], s.Faces[i].Corners)
			for k := range door {
				f.subtract(&door[k], geom.Seam)
			}
			extra = f.appendPieces(extra, s.Faces[i].Plane)
		}
	}
	return covered, extra
}

// faceFinder finds the faces of a shell. Each thread has its own.
type faceFinder struct {
	clipper
	outside *outside
	kept    geom.Cutter // holds the corners of the faces found
}

func (s *Shell) newFinder() *faceFinder {
	return &faceFinder{clipper: clipper{solidSet: s.solids}, outside: s.Outside}
}

// appendFaces appends those parts of a solid's sides that have air in front of them.
// What may cover them is the sealed outside, the scene's solids, and the others given.
func (f *faceFinder) appendFaces(faces []Face, s *solid, others []solid) []Face {
	around := s.bounds.Grown(geom.Skin)
	f.near = f.index.AppendNear(f.near[:0], &around)
	for _, plane := range s.sides {
		f.Reset()
		whole := f.Within(f.Across(&plane, &s.bounds), s.sides, geom.OnPlane/8)
		if whole == nil {
			continue
		}
		whole, f.pieces = f.Moved(whole, plane.Normal.Times(geom.StandOff)), f.pieces[:0]
		f.outside.keepOpen(&f.clipper, whole, 0)
		bounds := geom.BoundsOf(whole).Grown(geom.Seam)
		for i := 0; i < len(f.near) && len(f.pieces) > 0; i++ {
			if other := &f.solids[f.near[i]]; other != s && other.bounds.Touches(&bounds) {
				f.subtract(other, geom.Seam)
			}
		}
		for i := range others {
			f.subtract(&others[i], geom.Seam)
		}
		faces = f.appendPieces(faces, plane)
	}
	return faces
}

func (f *faceFinder) appendPieces(faces []Face, plane geom.HalfSpace) []Face {
	for _, piece := range f.pieces {
		faces = append(faces, Face{plane, f.kept.Moved(piece, geom.XYZ{}), geom.BoundsOf(piece)})
	}
	return faces
}
