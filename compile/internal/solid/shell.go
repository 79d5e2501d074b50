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
	Brush   int32 // the ID of the brush whose side it is, or NoBrush
}

// The Brush of a face that is no brush's side.
const (
	NoBrush = -1 // a gap, or a curve's facet
	Mouth   = -2 // it has no Corners
)

// Shell is the border between a scene's brushes and the air: those parts of their
// faces that have neither another brush nor the sealed outside in front of them.
// A convex volume that starts in a brush and crosses no such face is all solid,
// however many brushes it runs through.
type Shell struct {
	scene   *kernel.Scene
	Space   geom.Box // reaches well past every brush
	solids  *solidSet
	outside *outside
	faces   []Face
	index   kernel.Index // of faces
}

// NewShell does the part of the work that needs no cells. [Shell.FindFaces] does the rest.
func NewShell(scene *kernel.Scene, tree bsp.Tree) *Shell {
	s := &Shell{scene: scene, solids: newSolidSet(scene)}
	if len(scene.Occluders) > 0 {
		s.Space = scene.Bounds.Grown(1024)
	}
	s.outside = newOutside(mapTree(tree), s.solids, &s.Space)
	return s
}

// InVoid reports whether a point lies in the void round the map, and in no brush.
func (s *Shell) InVoid(at mgl32.Vec3) bool {
	o := s.outside
	return len(o.tree) > 0 && o.isVoid(o.tree.leafAt(&at)) && !s.solids.hold(geom.Widen(&at))
}

// Seals reports whether a point lies in the void, or in a part of the map's tree that no line
// from the air enters. The shell's faces must have been found.
func (s *Shell) Seals(at mgl32.Vec3) bool { return s.outside.seals(geom.Widen(&at)) }

// Gaps returns the holes in the map's outer walls. The shell's faces must have been found.
func (s *Shell) Gaps() []Face { return s.outside.gaps }

// FindFaces completes the shell of the air that holds some points.
func (s *Shell) FindFaces(inAir []mgl32.Vec3, threads int) {
	const batch = 64
	s.outside.flood(inAir)
	found := make([][]Face, (len(s.solids.solids)+batch-1)/batch)
	parallel.Do(threads, len(found), func() func(int) {
		f := s.newFinder()
		return func(n int) {
			for i := n * batch; i < min((n+1)*batch, len(s.solids.solids)); i++ {
				found[n] = f.appendFaces(found[n], &s.solids.solids[i], nil)
			}
		}
	})
	s.faces = slices.Concat(append(found, s.outside.gaps)...)
	s.index = kernel.NewIndex(len(s.faces), func(i int) *geom.Box { return &s.faces[i].Bounds })
}

// facesOf returns the parts of a closed door's sides that have air in front of them.
func (s *Shell) facesOf(door []solid) (faces []Face) {
	f := s.newFinder()
	for i := range door {
		faces = f.appendFaces(faces, &door[i], door)
	}
	return faces
}

// withDoor returns how the shell changes when a door is shut in it: which faces
// the door covers, and those that take their place.
func (s *Shell) withDoor(door []solid) (covered map[int32]bool, extra []Face) {
	f, covered, extra := s.newFinder(), map[int32]bool{}, s.facesOf(door)
	var near []int32
	for i := range door {
		around := door[i].bounds.Grown(geom.Skin)
		near = s.index.AppendNear(near, &around)
	}
	for _, i := range near {
		if !covered[i] {
			covered[i] = true
			f.Start(s.faces[i].Corners)
			for k := range door {
				f.subtract(&door[k], geom.Seam)
			}
			extra = f.appendPieces(extra, s.faces[i].Plane, s.faces[i].Brush)
		}
	}
	return covered, extra
}

// faceFinder finds the faces of a shell. Each thread has its own.
type faceFinder struct {
	clipper
	outside  *outside
	touching []int32
	kept     geom.Cutter // holds the corners of the faces found
}

func (s *Shell) newFinder() *faceFinder {
	return &faceFinder{clipper: clipper{solidSet: s.solids}, outside: s.outside}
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
		whole, f.Pieces = f.Moved(whole, plane.Normal.Times(geom.StandOff)), f.Pieces[:0]
		f.outside.keepOpen(&f.clipper, whole, 0)
		bounds := geom.BoundsOf(whole).Grown(geom.Seam)
		f.touching = f.touching[:0]
		for n := 0; n < len(f.near) && len(f.Pieces) > 0; n++ {
			if other := &f.solids[f.near[n]]; other != s && other.bounds.Touches(&bounds) {
				f.touching = append(f.touching, f.near[n])
			}
		}
		f.eachOf(f.touching, f.boundsOf, func(i int32) { f.subtract(&f.solids[i], geom.Seam) })
		for i := range others {
			f.subtract(&others[i], geom.Seam)
		}
		faces = f.appendPieces(faces, plane, s.id)
	}
	return faces
}

func (f *faceFinder) appendPieces(faces []Face, plane geom.HalfSpace, brush int32) []Face {
	for _, piece := range f.Pieces {
		faces = append(faces, Face{plane, f.kept.Moved(piece.Corners, geom.XYZ{}), piece.Bounds, brush})
	}
	return faces
}
