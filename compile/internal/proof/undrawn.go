package proof

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/compile/internal/solid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/vec"
	"github.com/sightgrid/sightgrid/raycast"
)

// findLeaks returns the undrawn faces through which one player may see another whom the
// proof hides. Sight enters a solid where nothing is drawn on it, as with sky, caulk
// and the backs of meshes. s and eyes are those that the proof was made from, and
// sends reports whether a server may tell the players in one cell of those in another.
//
// Most undrawn faces show nobody. They lie behind a curve or a model, or in a hollow
// that is closed on the screen but has cracks in its geometry, or what lies past them
// is drawn. No proof could rule those out, and each would cost many hidden pairs. So a
// face counts only once a line through it is found to join two players. The lines are
// drawn at random, more for a larger face, and the same on every run. If ctx ends it
// returns early, with too few.
func (p *Proof) findLeaks(ctx context.Context, s *solid.Shell, look raycast.Look, eyes []mgl32.Vec3, sends func(to, of int) bool, threads int) []Leak {
	const batch = 64
	if len(eyes) == 0 {
		return nil
	}
	drawn := newDrawing(look.Triangles)
	faces := s.Faces
	count := len(faces) + len(look.Bare)
	found := make([][]Leak, (count+batch-1)/batch)
	parallel.Do(threads, len(found), func() func(int) {
		w := watcher{Proof: p, shell: s, sends: sends, prover: prover.Prover{Set: &p.set}, drawn: drawn, eyes: eyes}
		return func(n int) {
			w.random.Seed(1, uint64(n))
			for i := n * batch; i < min((n+1)*batch, count) && ctx.Err() == nil; i++ {
				var f solid.Face
				least := 0
				if i >= len(faces) {
					f = w.faceOf(&look.Bare[i-len(faces)])
				} else if !w.isDrawn(&look, &faces[i]) {
					f, least = faces[i], leastLines
				}
				if f.Corners != nil && w.leaks(&f, least) {
					found[n] = append(found[n], Leak{f.Plane.Narrow(), f.Bounds})
				}
			}
		}
	})
	return slices.Concat(found...)
}

// isDrawn reports whether a face of the shell lies on a side of a brush that is drawn.
func (w *watcher) isDrawn(look *raycast.Look, f *solid.Face) bool {
	var middle geom.XYZ
	for _, corner := range f.Corners {
		middle = middle.Plus(corner)
	}
	at, normal, paint := middle.Times(1/float64(len(f.Corners))).Narrow(), f.Plane.Normal.Narrow(), raycast.Unpainted
	w.shell.Scene.AnyNear(kernel.NewSweep(&at, &at, &mgl32.Vec3{}), func(o *kernel.Occluder) bool {
		most := paint
		for side := range o.Planes {
			height := o.Planes[side].Distance(at[0], at[1], at[2])
			if height > geom.Skin {
				return false
			}
			if height > -geom.Skin && o.Planes[side].Normal == normal {
				most = max(most, look.Side(o.ID, side))
			}
		}
		paint = most
		return paint != raycast.Unpainted
	})
	return paint == raycast.Vouched || paint == raycast.Painted && w.drawn.reach(at.Add(normal), at.Sub(normal)) != at.Sub(normal)
}

// watcher looks for a line between two players through a face. Each thread has its own.
type watcher struct {
	*Proof
	shell   *solid.Shell
	sends   func(to, of int) bool
	drawn   *drawing
	eyes    []mgl32.Vec3
	random  rand.PCG
	corners [3]geom.XYZ

	prover prover.Prover
	strips [2]prover.OwnStrip
	met    []prover.Region
}

const (
	// areaPerLine is how much of a face, in square units, gets one line.
	areaPerLine = 512
	mostLines   = 256

	// leastLines is added to the lines for a brush's face, since even a small one may be
	// the only way through. A mesh's triangles get no such minimum, because a line that
	// one misses is likely to be found by its neighbours.
	leastLines = 6

	// A face that lets a line through is worth a closer look. It gets persistence more
	// lines for each that passes, up to persistence times as many as it began with.
	persistence = 12

	// leastDepth is less than any player's width. If something is drawn within that
	// distance behind a face, no player fits between them, and the face leaks nothing
	// there.
	leastDepth = 8
)

// faceOf returns a face that is valid until the next call. It has no corners if
// the triangle has no area.
func (w *watcher) faceOf(t *geom.Triangle) solid.Face {
	w.corners = [...]geom.XYZ{geom.Widen(&t[0]), geom.Widen(&t[1]), geom.Widen(&t[2])}
	normal := w.corners[1].Minus(w.corners[0]).Cross(w.corners[2].Minus(w.corners[0]))
	if normal.Length() == 0 {
		return solid.Face{}
	}
	normal = normal.Times(1 / normal.Length())
	return solid.Face{Plane: geom.HalfSpace{Normal: normal, Dist: normal.Dot(w.corners[0])}, Corners: w.corners[:], Bounds: geom.BoundsOf(w.corners[:])}
}

// leaks reports whether a line through a face is found to join two hidden players.
func (w *watcher) leaks(f *solid.Face, least int) bool {
	plane, first := f.Plane.Narrow(), f.Corners[0]
	var area float64
	for i := 2; i < len(f.Corners); i++ {
		area += float64(f.Corners[i-1].Minus(first).Cross(f.Corners[i].Minus(first)).Length() / 2)
	}
	lines := least + int(math.Min(float64(area/areaPerLine)+w.fraction(), mostLines))
	if lines > 2*leastLines && !slices.ContainsFunc(w.eyes, func(eye mgl32.Vec3) bool { return plane.Distance(eye[0], eye[1], eye[2]) < 0 }) {
		return false // as with most of a sky
	}
	for most := persistence * (lines + 1); lines > 0 && most > 0; lines, most = lines-1, most-1 {
		// Any point between a corner and a side is in a convex polygon.
		side := w.below(len(f.Corners))
		from, to := f.Corners[side], f.Corners[(side+1)%len(f.Corners)]
		on, across := from.Plus(to.Minus(from).Times(w.fraction())), f.Corners[(side+2+w.below(len(f.Corners)-2))%len(f.Corners)]
		point := across.Plus(on.Minus(across).Times(math.Sqrt(w.fraction()))).Narrow()
		if w.shell.Outside.Seals(geom.Widen(&point).Plus(f.Plane.Normal.Times(geom.Skin))) {
			continue
		}
		cell, found := w.cellNear(&point, &plane, 1<<(2*w.below(4)))
		if !found {
			continue
		}
		if way, length := w.lookThrough(cell, point, &plane); length > leastDepth {
			if w.meetsHidden(cell, point, way, length) {
				return true
			}
			lines += persistence
		}
	}
	return false
}

// cellNear returns, of so many cells at random, the nearest to a point that is in
// front of its plane.
func (w *watcher) cellNear(point *mgl32.Vec3, plane *geom.Plane, among int) (nearest int, found bool) {
	var least float32
	for cell, stride := w.below(len(w.eyes)), w.below(len(w.eyes)); among > 0; among-- {
		if cell += stride; cell >= len(w.eyes) {
			cell -= len(w.eyes)
		}
		eye := &w.eyes[cell]
		x, y, z := eye[0]-point[0], eye[1]-point[1], eye[2]-point[2]
		if distance := float32(x*x) + float32(y*y) + float32(z*z); (!found || distance < least) && plane.Distance(eye[0], eye[1], eye[2]) > 1 {
			nearest, least, found = cell, distance, true
		}
	}
	return nearest, found
}

// lookThrough returns the direction from an eye somewhere in a cell to a point of a
// face, and how far past the point that eye sees.
func (w *watcher) lookThrough(cell int, point mgl32.Vec3, plane *geom.Plane) (way mgl32.Vec3, length float32) {
	scene, region := w.shell.Scene, w.Region(cell)
	var eye mgl32.Vec3
	for axis := range eye {
		eye[axis] = region.Eyes.Min[axis] + float32(float32(w.fraction())*(region.Eyes.Max[axis]-region.Eyes.Min[axis]))
	}
	if plane.Distance(eye[0], eye[1], eye[2]) <= 1 || !scene.Clear(eye, point.Add(vec.Scale(plane.Normal, 2*geom.Skin))) || !scene.Clear(eye, w.eyes[cell]) {
		return way, 0
	}
	way = point.Sub(eye)
	way = vec.Scale(way, 1/vec.Length(way))
	// Most lines end soon, and a short one meets few triangles.
	end := eye
	for stretch := float32(leastDepth + 1); ; stretch *= 16 {
		to := point.Add(vec.Scale(way, stretch))
		if end = w.drawn.reach(end, to); end != to || !scene.Bounds.Touches(&geom.Box{Min: to, Max: to}) {
			break
		}
	}
	return way, vec.Dot(end.Sub(point), way)
}

// meetsHidden reports whether a line meets a player who is sent to those in a cell,
// and whom the proof hides from them.
func (w *watcher) meetsHidden(cell int, point, way mgl32.Vec3, length float32) bool {
	end := point.Add(vec.Scale(way, length))
	path := kernel.NewSweep(&point, &end, &mgl32.Vec3{})
	w.met = w.met[:0]
	w.tree.AnyTouched(&path, func(other int) bool {
		// A coarse cell reaches into walls and the void, where it holds nobody.
		at := point.Add(vec.Scale(way, min(max(vec.Dot(w.eyes[other].Sub(point), way), 1), length-1)))
		if w.shell.Scene.Clear(at, w.eyes[other]) && !w.shell.Scene.Clear(w.eyes[cell], w.eyes[other]) && w.sends(cell, other) {
			w.met = append(w.met, w.Region(other))
		}
		return len(w.met) == kernel.TileSize
	})
	if len(w.met) == 0 {
		return false
	}
	w.strips[0].Load([]prover.Region{w.Region(cell)}, w.slack)
	w.strips[1].Load(w.met, w.slack)
	pairs := kernel.AllPairs(1, len(w.met))
	return w.prover.MaySee(w.world, &w.strips[0], &w.strips[1], pairs) != pairs
}

func (w *watcher) below(n int) int   { return int(w.random.Uint64() >> 32 * uint64(n) >> 32) }
func (w *watcher) fraction() float64 { return float64(float64(w.random.Uint64()>>11) / (1 << 53)) }
