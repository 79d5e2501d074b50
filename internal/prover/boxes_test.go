package prover_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
)

type v3 = mgl32.Vec3

func box(x0, y0, z0, x1, y1, z1 float32) geom.Box {
	return geom.Box{Min: v3{x0, y0, z0}, Max: v3{x1, y1, z1}}
}

// planesOf returns a box's sides in the order -x, +x, -y, +y, -z, +z.
func planesOf(b geom.Box) (planes []geom.Plane) {
	for axis := range 3 {
		var normal v3
		normal[axis] = 1
		planes = append(planes, geom.Plane{Normal: normal.Mul(-1), Dist: -b.Min[axis]}, geom.Plane{Normal: normal, Dist: b.Max[axis]})
	}
	return planes
}

func wall(b geom.Box) prover.Shape { return prover.Shape{Door: prover.NoDoor, Planes: planesOf(b)} }

func hides(s prover.Scenery, eyes, target geom.Box) bool {
	return prover.NewBoxProver(&s).Hides(new(prover.MaxWork), &eyes, &target, nil, new(prover.Hint))
}

// The worked examples have a viewer in the west, who looks east along the x axis.
var west, east = box(-210, -10, 0, -190, 10, 20), box(190, -10, 0, 210, 10, 20)

func TestWallsHideAloneOrTogether(t *testing.T) {
	for name, c := range map[string]struct {
		walls  []prover.Shape
		hidden bool
	}{
		"nothing":            {nil, false},
		"a wide wall":        {[]prover.Shape{wall(box(0, -11, -1, 8, 11, 21))}, true},
		"one a unit too low": {[]prover.Shape{wall(box(0, -11, -1, 8, 11, 19))}, false},
		"one behind":         {[]prover.Shape{wall(box(220, -99, -99, 228, 99, 99))}, false},
		"a facet":            {[]prover.Shape{{Door: prover.NoDoor, Corners: []v3{{0, -99, -9}, {0, 99, -9}, {0, 0, 99}}}}, true},
		"a gate that is shut": {[]prover.Shape{
			{Door: prover.NoDoor, Corners: []v3{{-5, -99, -99}, {-5, 4, -99}, {-5, 4, 99}, {-5, -99, 99}}},
			{Door: prover.NoDoor, Corners: []v3{{5, 3, -99}, {5, 99, -99}, {5, 99, 99}, {5, 3, 99}}},
		}, true},
		"a gate with a crack": {[]prover.Shape{
			{Door: prover.NoDoor, Corners: []v3{{-5, -99, -99}, {-5, 3.25, -99}, {-5, 3.25, 99}, {-5, -99, 99}}},
			{Door: prover.NoDoor, Corners: []v3{{5, 3, -99}, {5, 99, -99}, {5, 99, 99}, {5, 3, 99}}},
		}, false},
	} {
		if got := hides(prover.Scenery{Shapes: c.walls}, west, east); got != c.hidden {
			t.Errorf("%s: hidden is %v", name, got)
		}
	}
}

func TestADoorHidesOnlyWhileClosed(t *testing.T) {
	s := prover.Scenery{Shapes: []prover.Shape{{Door: 65, Planes: planesOf(box(0, -99, -99, 8, 99, 99))}}}
	p, hint := prover.NewBoxProver(&s), new(prover.Hint)
	for _, c := range []struct {
		closed []uint64
		hidden bool
	}{{[]uint64{0, 2}, true}, {nil, false}, {[]uint64{0, 2}, true}, {[]uint64{2, 1}, false}} {
		if got := p.Hides(new(prover.MaxWork), &west, &east, c.closed, hint); got != c.hidden {
			t.Errorf("with %v closed, hidden is %v", c.closed, got)
		}
	}
}

func TestALeakCountsOnlyWhereTheEyesCanLookThroughIt(t *testing.T) {
	facing := func(normal, x, y0, y1 float32) prover.Leak {
		return prover.Leak{Plane: geom.Plane{Normal: v3{normal}, Dist: normal * x}, Bounds: box(x, y0, 0, x, y1, 20)}
	}
	screen, pillar := wall(box(0.1, -99, -99, 8, 99, 99)), wall(box(-20, 3, -99, -10, 30, 99))
	for name, c := range map[string]struct {
		leak   prover.Leak
		hidden bool
	}{
		"in the wall's face":                        {facing(-1, 0, -2, -1), false},
		"in its back":                               {facing(1, 8, -9, 9), true},
		"beside the lines":                          {facing(-1, 0, -40, -11), true},
		"beyond the wall":                           {facing(-1, 50, -9, 9), true},
		"behind a pillar":                           {facing(-1, 0, 6, 9), true},
		"behind a pillar where the lines pass it":   {facing(-1, 0, 6, 99), true},
		"behind a pillar, but for a corner's lines": {facing(-1, 0, 3.5, 9), false},
	} {
		if got := hides(prover.Scenery{Shapes: []prover.Shape{screen, pillar}, Leaks: []prover.Leak{c.leak}}, west, east); got != c.hidden {
			t.Errorf("a leak %s: hidden is %v", name, got)
		}
	}
}

// The lines to the north half of a wide target hit a screen near the eye. Some of those to
// the south half run beside a long block, and enter its side far along.
func TestALeakInTheSideOfAnOccluderCounts(t *testing.T) {
	eye, target := box(-200, 40, 10, -200, 40, 10), box(200, -80, 10, 200, 80, 10)
	s := prover.Scenery{Shapes: []prover.Shape{wall(box(-150, 34, -99, -149, 99, 99)), wall(box(-100, -99, -99, 199, 2, 99))}}
	if !hides(s, eye, target) {
		t.Error("the screen and the block do not hide the target")
	}
	s.Leaks = []prover.Leak{{Plane: geom.Plane{Normal: v3{0, 1, 0}, Dist: 2.1}, Bounds: box(80, 2.1, 0, 90, 2.1, 20)}}
	if hides(s, eye, target) {
		t.Error("the leak is overlooked")
	}
}

func TestPortalsShowWhatTheWallHides(t *testing.T) {
	// The wall has three rooms behind it. Each window is in a room's floor, and looks up.
	walls := []prover.Shape{wall(box(0, -9999, -999, 8, 9999, 999)), wall(box(400, -9999, -999, 408, 9999, 999)), wall(box(800, -9999, -999, 808, 9999, 999))}
	at := func(x, y float32) prover.Window {
		return prover.Window{Box: box(x-8, y-8, -200, x+8, y+8, -198), Normal: v3{0, 0, 1}}
	}
	near := at(-200, 0)
	near.Range = 100
	for name, c := range map[string]struct {
		portals []prover.Portal
		hidden  bool
	}{
		"from here to there":  {[]prover.Portal{{Surface: at(-200, 0), Shows: at(200, 0)}}, false},
		"the other way":       {[]prover.Portal{{Surface: at(200, 0), Shows: at(-200, 0)}}, true},
		"at another angle":    {[]prover.Portal{{Surface: at(-200, 0), Shows: at(200, 400)}}, true},
		"out of range":        {[]prover.Portal{{Surface: near, Shows: at(200, 0)}}, true},
		"in two steps":        {[]prover.Portal{{Surface: at(-200, 0), Shows: at(600, 0)}, {Surface: at(600, 0), Shows: at(200, 0)}}, true},
		"in two that nest":    {[]prover.Portal{{Surface: at(-200, 0), Shows: at(600, 0), Nests: true}, {Surface: at(600, 0), Shows: at(200, 0), Nests: true}}, false},
		"nested, but unseen":  {[]prover.Portal{{Surface: at(900, 0), Shows: at(600, 0), Nests: true}, {Surface: at(600, 0), Shows: at(200, 0), Nests: true}}, true},
		"nested, but distant": {[]prover.Portal{{Surface: at(-200, 0), Shows: at(600, 0), Nests: true}, {Surface: at(600, 0), Shows: at(900, 0), Nests: true}}, true},
	} {
		if got := hides(prover.Scenery{Shapes: walls, Portals: c.portals}, west, east); got != c.hidden {
			t.Errorf("%s: hidden is %v", name, got)
		}
	}
}

func TestBoxesThatMakeNoSenseAreNotHidden(t *testing.T) {
	s, nan := prover.Scenery{Shapes: []prover.Shape{wall(box(0, -99, -99, 8, 99, 99))}}, float32(math.NaN())
	for _, bad := range []geom.Box{geom.EmptyBox(), box(190, nan, 0, 210, 10, 20), box(190, 0, 0, 1e30, 0, 0), box(190, 0, 0, 210, 0, nan)} {
		if hides(s, west, bad) || hides(s, bad, west) {
			t.Errorf("%v is hidden", bad)
		}
	}
}

// Each of many leaks lies behind a pillar, which takes a proof of its own to show.
func TestAProofThatRunsOutOfWorkHidesNothing(t *testing.T) {
	leak := prover.Leak{Plane: geom.Plane{Normal: v3{-1}}, Bounds: box(0, 6, 0, 0, 9, 20)}
	s := prover.Scenery{Shapes: []prover.Shape{wall(box(0.1, -99, -99, 8, 99, 99)), wall(box(-20, 3, -99, -10, 30, 99))}}
	s.Leaks = slices.Repeat([]prover.Leak{leak}, 3)
	p, plenty := prover.NewBoxProver(&s), 10*prover.MaxWork
	if !p.Hides(&plenty, &west, &east, nil, new(prover.Hint)) {
		t.Fatal("three leaks are not proven harmless")
	}
	needed := 10*prover.MaxWork - plenty
	for allowed := range needed + 1 {
		if left := allowed; p.Hides(&left, &west, &east, nil, new(prover.Hint)) != (allowed == needed) || left != 0 {
			t.Fatalf("with %d steps of %d, the answer is wrong, or %d are left", allowed, needed, left)
		}
	}
	s.Leaks, plenty = slices.Repeat([]prover.Leak{leak}, int(prover.MaxWork)), 10*prover.MaxWork
	if prover.NewBoxProver(&s).Hides(&plenty, &west, &east, nil, new(prover.Hint)) || plenty != 9*prover.MaxWork {
		t.Errorf("a call on too many leaks hides, or leaves %d steps", plenty)
	}
}

// brush is a solid in a random world. Its undrawn sides are leaks.
type brush struct {
	bounds  geom.Box
	planes  []geom.Plane
	undrawn []bool
}

// meet returns whether a line starts in the brush, and whether it enters by a drawn side.
func (b *brush) meet(from, to v3) (inside, stopped bool) {
	enter, leave, side := 0.0, 1.0, -1
	for i := range b.planes {
		plane := geom.HalfSpaceOf(&b.planes[i])
		switch start, end := plane.Distance(geom.Widen(&from)), plane.Distance(geom.Widen(&to)); {
		case start > 0 && end > 0:
			return false, false
		case start > 0 && start/(start-end) > enter:
			enter, side = start/(start-end), i
		case end > 0:
			leave = min(leave, start/(start-end))
		}
	}
	return side < 0, side >= 0 && enter <= leave && !b.undrawn[side]
}

// world makes random brushes, boxes and points round a centre.
type world struct {
	*rand.Rand
	centre v3
}

func (w world) between(low, high float32) float32 { return low + w.Float32()*(high-low) }

func (w world) box(spread, least, most float32) (b geom.Box) {
	for axis := range 3 {
		middle, half := w.centre[axis]+w.between(-spread, spread), w.between(least, most)
		b.Min[axis], b.Max[axis] = middle-half, middle+half
	}
	return b
}

// point is mostly on a box's surface, where a faulty proof would show.
func (w world) point(b geom.Box) (p v3) {
	for axis := range p {
		p[axis] = mgl32.Clamp(w.between(2*b.Min[axis]-b.Max[axis], 2*b.Max[axis]-b.Min[axis]), b.Min[axis], b.Max[axis])
	}
	return p
}

func (w world) brush() brush {
	b := brush{bounds: w.box(300, 40, 250)}
	thin := w.IntN(3)
	b.bounds.Min[thin] = b.bounds.Max[thin] - w.between(1, 40)
	b.planes = planesOf(b.bounds)
	for range w.IntN(3) {
		normal := v3{w.between(-1, 1), w.between(-1, 1), w.between(-1, 1) * float32(w.IntN(2))}.Normalize()
		b.planes = append(b.planes, geom.Plane{Normal: normal, Dist: normal.Dot(b.bounds.Centre()) + w.between(10, 100)})
	}
	for range b.planes {
		b.undrawn = append(b.undrawn, w.IntN(5) == 0)
	}
	return b
}

// sceneryOf draws each brush back, as the compiler does with the solids that it grows.
func sceneryOf(brushes []brush) *prover.Scenery {
	s := new(prover.Scenery)
	for _, b := range brushes {
		shape := prover.Shape{Door: prover.NoDoor}
		for i, plane := range b.planes {
			shape.Planes = append(shape.Planes, geom.Plane{Normal: plane.Normal, Dist: plane.Dist - geom.Margin})
			if b.undrawn[i] {
				s.Leaks = append(s.Leaks, prover.Leak{Plane: plane, Bounds: b.bounds})
			}
		}
		s.Shapes = append(s.Shapes, shape)
	}
	return s
}

func isOnScreen(brushes []brush, eye, point v3) bool {
	for i := range brushes {
		if inside, stopped := brushes[i].meet(eye, point); inside || stopped {
			return false
		}
	}
	return true
}

func TestNoLineIsOnScreenBetweenBoxesThatAreHidden(t *testing.T) {
	var hint prover.Hint // left over from another pair, and often from another world
	var hidden, unseen int
	for seed := range uint64(60) {
		w := world{rand.New(rand.NewPCG(seed, 1)), v3{30_000 * float32(seed%3)}}
		brushes := make([]brush, 4+seed/2)
		for i := range brushes {
			brushes[i] = w.brush()
		}
		p := prover.NewBoxProver(sceneryOf(brushes))
		for range 300 {
			eyes, target := w.box(350, 0, 30), w.box(350, 0, 50)
			seen := false
			for line := 0; line < 100 && !seen; line++ {
				seen = isOnScreen(brushes, w.point(eyes), w.point(target))
			}
			switch proven := p.Hides(new(prover.MaxWork), &eyes, &target, nil, &hint); {
			case proven && seen:
				t.Fatalf("seed %d: %v sees %v", seed, eyes, target)
			case proven:
				hidden++
			}
			if !seen {
				unseen++
			}
		}
	}
	t.Logf("%d of %d", hidden, unseen)
	if hidden < unseen/2 {
		t.Errorf("only %d of %d unseen pairs were proven hidden", hidden, unseen)
	}
}
