package grid_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

var kinds = []grid.Kind{grid.Square, grid.Hex, grid.Cube}

func TestAPointBelongsToTheNearestCentre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, kind := range kinds {
		for range 5000 {
			l := grid.Lattice{Kind: kind, Pitch: 5 + 100*random.Float32()}
			p := mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(4000)
			home := l.At(p)
			if kind != grid.Cube {
				p[2] = 0
			}
			for _, offset := range l.Neighbours() {
				if other := home.Add(offset); l.Centre(other).Sub(p).Len() < l.Centre(home).Sub(p).Len()-0.01 {
					t.Fatalf("%v: %v is at %v, but %v is nearer", l, p, home, other)
				}
			}
		}
	}
}

func TestCellsThatShareASideAreOnePitchApart(t *testing.T) {
	for kind, want := range map[grid.Kind]int{grid.Square: 4, grid.Hex: 6, grid.Cube: 6} {
		l, from, sides := grid.Lattice{Kind: kind, Pitch: 64}, grid.Coord{X: -3, Y: 5}, 0
		for _, offset := range l.Neighbours() {
			if mgl32.Abs(l.Centre(from.Add(offset)).Sub(l.Centre(from)).Len()-64) < 0.001 {
				sides++
			}
		}
		if sides != want {
			t.Errorf("%v has %d neighbours a pitch away, want %d", kind, sides, want)
		}
	}
}

func TestStepsCountsMovesToNeighbours(t *testing.T) {
	for _, kind := range kinds {
		l, start := grid.Lattice{Kind: kind, Pitch: 64}, grid.Coord{X: 2, Y: -7}
		seen := []grid.Coord{start}
		for steps := 1; steps <= 3; steps++ {
			for _, from := range seen {
				for _, offset := range l.Neighbours() {
					if to := from.Add(offset); !slices.Contains(seen, to) {
						if seen = append(seen, to); l.Steps(start, to) != steps {
							t.Fatalf("%v: %v is %d steps away, not %d", kind, to, steps, l.Steps(start, to))
						}
					}
				}
			}
		}
	}
}

func TestOutlinesTileThePlane(t *testing.T) {
	for _, kind := range kinds {
		l, c := grid.Lattice{Kind: kind, Pitch: 64}, grid.Coord{X: 1, Y: -3}
		corners, centre, area := l.Outline(c), l.Centre(c).Vec2(), float32(0)
		for n := range corners {
			a, b := corners[n].Sub(centre), corners[(n+1)%len(corners)].Sub(centre)
			area += (a[0]*b[1] - a[1]*b[0]) / 2
			if inside := centre.Add(a.Mul(0.99)); l.At(inside.Vec3(0)) != c {
				t.Errorf("%v: corner %d lies outside its cell", kind, n)
			}
		}
		if want := l.Pitch * l.RowPitch(); mgl32.Abs(area-want) > 0.1 {
			t.Errorf("%v: the outline's area is %v, want %v", kind, area, want)
		}
	}
}

func TestKindsAreReadAsTyped(t *testing.T) {
	for text, want := range map[string]grid.Kind{"square": grid.Square, "Hex": grid.Hex, "3D": grid.Cube} {
		var kind grid.Kind
		if err := kind.UnmarshalText([]byte(text)); err != nil || kind != want {
			t.Errorf("%q is %v, %v", text, kind, err)
		}
	}
	if err := new(grid.Kind).UnmarshalText([]byte("round")); err == nil || !strings.Contains(err.Error(), "square, hex or 3d") {
		t.Errorf("the error is %v", err)
	}
}

func TestAnImpossiblePlayerIsRefusedByName(t *testing.T) {
	if p := grid.QuakePlayer(); p.Validate() != nil || mgl32.Abs(p.JumpHeight()-45.6) > 0.1 {
		t.Fatalf("Quake III's player jumps %v: %v", p.JumpHeight(), p.Validate())
	}
	for want, spoil := range map[string]func(*grid.Player){
		"half width": func(p *grid.Player) { p.HalfWidth = 0 },
		"eye":        func(p *grid.Player) { p.Eye = p.Top + 1 },
		"gravity":    func(p *grid.Player) { p.Gravity = float32(math.NaN()) },
	} {
		p := grid.QuakePlayer()
		spoil(&p)
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error %v does not name the %s", err, want)
		}
	}
}
