package compile

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// trickyRooms is two rooms on two storeys, parted by thin walls and floors with
// small holes in them. It returns a point in or at the edge of each hole.
func trickyRooms(random *rand.Rand) (b *testmap.Builder, holes []v3) {
	between := func(low, high float32) float32 { return low + random.Float32()*(high-low) }
	b = testmap.New()
	b.Room(v3{-400, -400, 0}, v3{400, 400, 400}, testmap.Stone)
	for _, at := range []v3{{-300, -300, 0}, {300, 300, 0}, {-300, -300, 208}, {300, 300, 208}} {
		b.Spawn(at, 0)
	}
	x, thick := between(-40, 40), between(1, 16)
	for y := float32(-400); y < 400; y += 200 {
		from, width, bottom, height := y+between(20, 150), between(0.25, 6), between(0, 300), between(0.25, 6)
		switch random.IntN(4) {
		case 0: // a slit
			bottom, height = 0, 400
		case 1: // a seam, which is closed
			width = 0
		}
		b.Wall(v3{x, y, 0}, v3{x + thick, y + 200, 400}, testmap.Stone, testmap.Gap{From: from, To: from + width, Bottom: bottom, Top: bottom + height})
		holes = append(holes, v3{x + thick/2, from + width/2, bottom + min(height/2, 40)})
	}
	crack := between(-300, 300)
	b.Box(v3{-400, -400, 200}, v3{400, crack, 208}, testmap.Stone)
	b.Box(v3{-400, crack + 2, 200}, v3{400, 400, 208}, testmap.Stone)
	holes = append(holes, v3{-200, crack + 1, 204}, v3{200, crack + 1, 204})

	slant, through := v3{between(0.3, 1), 1, between(-0.2, 0.2)}.Normalize(), v3{-200, between(-100, 200), 100}
	b.Box(v3{-330, -400, 0}, v3{-100, 400, 200}, testmap.Stone).Cut(slant, through.Add(slant.Mul(2))).Cut(slant.Mul(-1), through)
	b.Ramp(v3{100, -380, 0}, v3{380, -250, between(40, 140)}, testmap.East, testmap.Stone)
	end := v3{between(280, 340), between(0, 100)}
	b.CurvedWall([]v3{{100, -150}, {between(100, 300), between(-150, 100)}, end}, between(40, 200), testmap.Stone)
	return b, append(holes, through.Add(v3{100, -100 * slant[0] / slant[1]}), end.Add(v3{0, 0, 40}))
}

// fits is the engine's test of a player's box against each brush.
func fits(m *bsp.Map, p grid.Player, origin v3, top float32) bool {
	return !slices.ContainsFunc(m.Models[0].Brushes, func(b bsp.Brush) bool {
		return !slices.ContainsFunc(b.Sides, func(s bsp.Side) bool {
			n := s.Plane.Normal
			nearest := n.Dot(origin) - p.HalfWidth*(max(n[0], -n[0])+max(n[1], -n[1])) + min(n[2]*p.Bottom, n[2]*top)
			return nearest >= s.Plane.Dist
		})
	})
}

// attack aims lines through the holes, puts an eye at one end of each and a body
// at the other, and counts the clear ones. The file must call them all visible.
func attack(t *testing.T, random *rand.Rand, m *bsp.Map, world *raycast.Scene, file *matrix.Matrix, holes []v3) (sightings int) {
	t.Helper()
	p := file.Grid.Player
	signed := func() float32 { return 2*random.Float32() - 1 }
	extreme := func() float32 { return [...]float32{-1, 1, signed()}[random.IntN(3)] }
	for range 40_000 {
		way := v3{signed(), signed(), signed() * signed()}
		way[random.IntN(3)] *= 8
		hole := holes[random.IntN(len(holes))].Add(v3{signed(), signed(), signed()}.Mul(random.Float32() * random.Float32() * 2))
		view, target := hole.Add(way.Normalize().Mul(400*random.Float32())), hole.Sub(way.Normalize().Mul(400*random.Float32()))
		eye := view.Add(v3{signed(), signed(), signed()}.Mul(file.Camera / 2))

		crouches := random.IntN(2)
		height, top := [...]float32{p.Eye, p.CrouchedEye}[crouches], [...]float32{p.Top, p.CrouchedTop}[crouches]
		viewer := eye.Sub(v3{0, 0, height})
		seen := target.Sub(v3{extreme() * p.HalfWidth, extreme() * p.HalfWidth, p.Bottom + (extreme()+1)/2*(top-p.Bottom)})
		if fits(m, p, viewer, top) && fits(m, p, seen, top) && world.Clear(eye, view) && world.Clear(view, target) {
			if !file.Sees(viewer, seen, nil) {
				t.Fatalf("%v: the players at %v and %v are hidden, but %v sees %v", file.Grid.Lattice, viewer, seen, view, target)
			}
			if file.Grid.Locate(viewer).Covered() && file.Grid.Locate(seen).Covered() {
				sightings++
			}
		}
	}
	return sightings
}

func TestNoHoleIsTooSmallToBeSeenThrough(t *testing.T) {
	worlds := uint64(18)
	if testing.Short() {
		worlds = 3
	}
	for seed := range worlds {
		random := rand.New(rand.NewPCG(seed, 1))
		b, holes := trickyRooms(random)
		m, o := parse(t, b), options(kinds[seed%3], Cover)
		o.Pitch, o.Camera = [...]float32{64, 40, 100}[seed/3%3], float32(seed%2*40)
		l, err := loadLevel(t.Context(), m, o.For(m))
		if err != nil {
			t.Fatal(err)
		}
		file := compileMatrix(t, m, o)
		cells := int64(len(file.Grid.Cells))
		if sightings := attack(t, random, m, l.world, file, holes); sightings < 500 || file.VisiblePairs() > cells*cells/2*9/10 {
			t.Errorf("seed %d shows little: %d sightings, and %d pairs of %d cells visible", seed, sightings, file.VisiblePairs(), cells)
		}
	}
}

func TestEveryOriginInTheAirHasACell(t *testing.T) {
	b := testmap.New()
	b.Room(v3{-600, -300, -1500}, v3{600, 300, 600}, testmap.Sky)
	b.Box(v3{-600, -300, -16}, v3{-200, 300, 0}, testmap.Stone)
	b.Box(v3{200, -300, -16}, v3{600, 300, 0}, testmap.Stone)
	b.Spawn(v3{-400, 0, 0}, 0)
	m, random := parse(t, b), rand.New(rand.NewPCG(1, 1))
	for _, kind := range kinds {
		g := compileMatrix(t, m, options(kind, Cover)).Grid
		for range 5000 {
			overFloor := v3{-580 + 380*random.Float32(), -280 + 560*random.Float32(), 24.125 + 250*random.Float32()*random.Float32()}
			inPit := v3{-180 + 360*random.Float32(), overFloor[1], 100 - 1500*random.Float32()}
			for _, origin := range []v3{overFloor, inPit} {
				cell, found := g.Locate(origin).Best()
				// Beside a wall, the corner of a hexagon may have no column of its own.
				if !found && kind == grid.Hex && (origin[0] < -568 || max(origin[1], -origin[1]) > 268) {
					continue
				}
				if !found || !slices.Contains(g.AppendWithin(nil, origin, origin), cell) {
					t.Fatalf("%v: %v has the cell %d, %v", kind, origin, cell, found)
				}
			}
		}
		standing, _ := g.Locate(v3{-400, 0, 24.125}).Best()
		jumping, _ := g.Locate(v3{-400, 0, 60}).Best()
		if above, found := g.Above(standing); kind != grid.Cube && (!found || above != jumping || g.MovesFrom(above)[0].To != standing) {
			t.Errorf("%v: cell %d is over %d, not %d", kind, jumping, standing, above)
		}
	}
}
