package attack

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// Screen looks for players whom a file calls hidden on each other's screens. It finds up
// to so many pairs who are on screen, and returns their number and the hidden ones among
// them. They are the same on every run.
//
// A player is on screen if the server sends them, and the front of no opaque triangle
// covers some point of their box, seen directly or in one mirror. Surfaces outside the
// viewer's PVS are not drawn. Players stand anywhere in their cells,
// doors are closed at random, and curves are cut coarsely or finely. The
// views from cameras and through warpzones are not followed.
func Screen(ctx context.Context, m *bsp.Map, file *matrix.Matrix, pairs int) (onScreen int, hidden []*Sighting, err error) {
	t, err := newTarget(m, file)
	if err != nil || t.hidesNothing() {
		return 0, nil, err
	}
	triangles, err := draw(t.occluders.Map, file)
	if err != nil {
		return 0, nil, err
	}
	pvs, err := m.PVS()
	if err != nil {
		return 0, nil, err
	}
	drawn, relays := newBranch(triangles), relaysOf(t.occluders.Map)
	results := make([]findings, (pairs+jobSize-1)/jobSize)
	parallel.Do(t.options.Threads, len(results), func() func(int) {
		w := watcher{placer: newPlacer(t), drawn: &drawn, culler: culler{pvs: pvs, relays: relays}}
		return func(job int) {
			w.Rand, w.findings = rand.New(rand.NewPCG(2, uint64(job))), findings{wanted: min(jobSize, pairs-job*jobSize)}
			for looks := 0; looks < patience+8*w.onScreen && w.onScreen < w.wanted && ctx.Err() == nil; looks++ {
				w.look()
			}
			results[job] = w.findings
		}
	})
	for _, r := range results {
		onScreen, hidden = onScreen+r.onScreen, append(hidden, r.hidden...)
	}
	return onScreen, hidden, ctx.Err()
}

// findings is what one job of a search of the screen has found.
type findings struct {
	wanted, onScreen int
	hidden           []*Sighting
}

// watcher is one thread of a search of the screen.
type watcher struct {
	placer
	findings
	culler
	drawn *branch
}

// look sends one line of sight from a random viewer, and puts other players along it.
func (w *watcher) look() {
	aimedAt := w.closeDoors()
	from, towards, ok := w.acrossCells()
	if w.IntN(2) == 0 && len(aimedAt.Brushes) > 0 {
		from, towards, ok = w.atBrush(aimedAt.Brushes[w.IntN(len(aimedAt.Brushes))])
	}
	if !ok || towards == from.end {
		return
	}
	w.lookFrom(from.eye, from.end)
	detail := cut(w.IntN(int(fine) + 1))
	r := ray{from: from.end, way: towards.Sub(from.end).Normalize(), counts: func(f *finish) bool {
		return (f.cut == flat || f.cut == detail) && (f.door == noDoor || slices.Contains(w.closed, int(f.door))) && w.renders(f.bounds)
	}}
	w.follow(from, &r)
	if r.hit != nil && r.hit.mirror {
		w.rendered = nil // a mirror's view has a PVS of its own
		normal := r.hit.normal()
		r.from, r.way = r.from.Add(r.way.Mul(r.length-geom.Skin)), r.way.Sub(normal.Mul(2*r.way.Dot(normal)))
		w.follow(from, &r)
	}
}

// acrossCells returns a viewer anywhere in one cell, and a point of a player in another.
func (w *watcher) acrossCells() (from pose, towards mgl32.Vec3, ok bool) {
	anywhere := func(r role) mgl32.Vec3 {
		var origins geom.Box
		origins.Min, origins.Max = w.file.Grid.Bounds(grid.CellID(w.IntN(len(w.file.Grid.Cells))), grid.Whole)
		_, ends := w.stance(r, false)
		return w.evenlyIn(origins).Add(w.within(ends))
	}
	from, ok = w.poseAt(anywhere(viewer), viewer)
	return from, anywhere(seen), ok
}

// atBrush returns a point on a side of a brush, and a viewer in front of it. A small side
// gets as many lines as a large one, since either may be left undrawn.
func (w *watcher) atBrush(brush raycast.Brush) (from pose, towards mgl32.Vec3, ok bool) {
	const tries = 8
	side, towards := brush.Planes[w.IntN(len(brush.Planes))], w.evenlyIn(game.BoundsOf(brush))
	towards = towards.Sub(side.Normal.Mul(side.Normal.Dot(towards) - side.Dist))
	for try := 0; try < tries && !ok; try++ {
		way := w.step(2048)
		if way.Dot(side.Normal) < 0 {
			way = way.Mul(-1)
		}
		from, ok = w.poseAt(towards.Add(way), viewer)
	}
	return from, towards, ok
}

// follow traces a ray, and tries players along it whom the server sends. A
// ray that goes on past a solid is the likeliest to show a fault, so it gets more tries.
func (w *watcher) follow(from pose, r *ray) {
	const inTheOpen, pastASolid = 3, 32
	r.hit, r.length = nil, w.drawn.bounds.Size().Len()
	w.drawn.shorten(r)
	r.length = min(r.length, 2*grid.MaxCoordinate) // where nothing at all is drawn
	at := func(length float32) mgl32.Vec3 { return r.from.Add(r.way.Mul(length)) }
	tries, end := inTheOpen, max(r.length-1, 0)
	if r.hit != nil && !w.clear(r.from, at(end)) || r.hit == nil && w.IntN(4) == 0 {
		tries = pastASolid
	}
	for found := 0; tries > 0 && found < 2*inTheOpen && w.onScreen < w.wanted; tries-- {
		length := end * w.Float32()
		if r.hit == nil { // most of such a ray is far outside the map
			length *= w.Float32()
		}
		other, ok := w.poseAt(at(length), seen)
		body := w.file.Grid.Player.Crouching().Moved(other.origin)
		if body.AddPoint(&other.end); !ok || !w.sends(body) {
			continue
		}
		isHidden := !w.file.Sees(from.origin, other.origin, &w.closedSet) || w.hidesEnds(sightline{from, other})
		if isHidden && (w.isThroughCrack(r, length) || !w.canBe(from, from.eye) || w.isBehindCurve(from) || !w.canBe(other, other.end)) {
			continue
		}
		if found, w.onScreen = found+1, w.onScreen+1; isHidden {
			s := w.sighting(sightline{from, other})
			if s.Undrawn = true; r.from != from.end {
				s.Mirror = new(r.from)
			}
			w.hidden = append(w.hidden, s)
		}
	}
}

// isThroughCrack reports whether a ray gets so far only through a crack between two
// triangles. Map compilers round corners, which leaves cracks of up to a geom.Snap. Those
// show as a stray pixel at most, and the proof takes them for closed.
func (w *watcher) isThroughCrack(r *ray, length float32) bool {
	aside := r.way.Cross(w.heading()).Normalize().Mul(geom.Snap)
	up := r.way.Cross(aside)
	return slices.ContainsFunc([]mgl32.Vec3{aside, up, aside.Mul(-1), up.Mul(-1)}, func(by mgl32.Vec3) bool {
		beside := ray{from: r.from.Add(by), way: r.way, length: length, counts: r.counts}
		w.drawn.shorten(&beside)
		return beside.hit != nil
	})
}

// canBe reports whether a player can be in a pose, and be tall enough to hold a point. It
// is slow, so only the players of a hidden pair are put to it.
func (w *watcher) canBe(at pose, holding mgl32.Vec3) bool {
	body := w.file.Grid.Player.Crouching().Moved(at.origin)
	if holding[2] > body.Max[2] {
		body = w.file.Grid.Player.Standing().Moved(at.origin)
	}
	ends := [...]mgl32.Vec3{body.Min, body.Max}
	corner := func(n int) mgl32.Vec3 { return mgl32.Vec3{ends[n&1][0], ends[n>>1&1][1], ends[n>>2][2]} }
	for from := range 8 {
		for to := range from {
			if w.crosses(corner(from), corner(to), func(c cut) bool { return c == colliding }) {
				return false
			}
		}
	}
	return w.clear(at.origin, at.origin) && w.clear(holding, holding) && w.isInPlay(at)
}

// isBehindCurve reports whether a viewer's camera has gone through a curve, however that is
// cut. The proof takes it as given that none does. An engine stops a camera at coarse facets,
// so a real one can get a few units behind the curve that is drawn.
func (w *watcher) isBehindCurve(viewer pose) bool {
	return viewer.eye != viewer.end && w.crosses(viewer.eye, viewer.end, func(c cut) bool { return c != flat })
}

// crosses reports whether a line meets a curve of the world, under any of some cuts.
func (w *watcher) crosses(from, to mgl32.Vec3, under func(cut) bool) bool {
	way := to.Sub(from)
	r := ray{from: from, way: way.Normalize(), length: way.Len(), counts: func(f *finish) bool { return under(f.cut) && f.door == noDoor }}
	w.drawn.shorten(&r)
	return r.hit != nil
}
