package lookahead

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testgrid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// The example in docs/simulation.md: a corridor of six cells in which only cells
// 2 and 3 see each other. A, in cell 1, runs towards B, who stands in cell 4.
// After one step A's weights are 1, 1, 4 and B's are 1, 1, 1, so S = 4 / 18.
func TestPaperScoresTheWorkedExample(t *testing.T) {
	m := testmatrix.Spec{
		Grid:    testmatrix.Floor(grid.Square, 6, 1),
		Visible: func(a, b grid.CellID) bool { return a == 3 && b == 2 },
	}.Build(t)
	players := []Player{running(m, 1, 320, 0), running(m, 4, 0, 0)}
	for alpha, want := range map[float64]time.Duration{0.22: 0, 0.23: 200 * ms} {
		p := newPlanner(t, m, Paper, func(o *Options) { o.Alpha, o.Sleeps = alpha, []time.Duration{200 * ms} })
		if got := p.Decide(0, players)[0]; got != want {
			t.Errorf("alpha %g: slept %v, want %v", alpha, got, want)
		}
		if why := p.Explain(0); want == 0 && why != (Refusal{Risk, 1, 200 * ms, 200 * ms, 4.0 / 18}) {
			t.Errorf("refused because %+v", why)
		}
	}
}

func TestPaperMatchesALiteralDoubleLoop(t *testing.T) {
	outcomes := map[time.Duration]int{}
	for seed := range uint64(45) {
		random := rand.New(rand.NewPCG(seed, 0))
		m := randomMatrix(t, random, grid.Kind(seed%3))
		alpha := []float64{0, 0.001, 0.01, 0.05, 1}[seed%5]
		p := newPlanner(t, m, Paper, func(o *Options) { o.Alpha = alpha })
		var players []Player
		var cells []grid.CellID
		for range 2 + random.IntN(3) {
			cell := grid.CellID(random.IntN(len(m.Grid.Cells)))
			player := running(m, cell, 0, 0)
			if random.IntN(4) > 0 {
				player.Velocity = mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(600)
			}
			players, cells = append(players, player), append(cells, cell)
		}
		for i, got := range p.Decide(0, players) {
			var want time.Duration
			var worst [4]float64
			for steps := 1; steps <= 3; steps++ {
				mine := walkWeights(m.Grid, cells[i], players[i].Velocity, steps)
				for j := range players {
					if j != i {
						worst[steps] = max(worst[steps], equation1(m, mine, walkWeights(m.Grid, cells[j], players[j].Velocity, steps)))
					}
				}
				if worst[steps] <= alpha {
					want = time.Duration(steps) * 200 * ms
				}
			}
			outcomes[want]++
			if got != want {
				t.Fatalf("seed %d: player %d slept %v, want %v", seed, i, got, want)
			}
			if score, _ := p.Risk(i, want+200*ms); want < 600*ms && math.Abs(score-worst[want/(200*ms)+1]) > 1e-12 {
				t.Fatalf("seed %d: player %d: %v; want the scores %v", seed, i, score, worst)
			}
		}
	}
	if len(outcomes) < 4 {
		t.Errorf("the cases had only the outcomes %v", outcomes)
	}
}

// randomMatrix has holes in its grid, cells in no order, and a little sight.
func randomMatrix(t *testing.T, random *rand.Rand, kind grid.Kind) *matrix.Matrix {
	size := grid.Coord{X: 24, Y: 12}
	if kind == grid.Cube {
		size = grid.Coord{X: 20, Y: 5, Z: 4}
	}
	coords := testgrid.Block(size)
	random.Shuffle(len(coords), func(i, j int) { coords[i], coords[j] = coords[j], coords[i] })
	g := testgrid.New(grid.Lattice{Kind: kind, Pitch: 64}, coords[:len(coords)*4/5])
	reach := 1 + random.IntN(6)
	return testmatrix.Spec{Grid: g, Visible: func(a, b grid.CellID) bool {
		return g.Steps(coords[a], coords[b]) <= reach && (a*31+b*17)%3 > 0
	}}.Build(t)
}

// walkWeights tries every walk, and returns the weight of each cell.
func walkWeights(g *grid.Grid, start grid.CellID, velocity mgl32.Vec3, steps int) map[grid.CellID]float64 {
	direction := func(c grid.Coord) mgl32.Vec3 { return g.Centre(c).Sub(g.Centre(grid.Coord{})).Normalize() }
	forward := slices.MaxFunc(g.Neighbours(), func(a, b grid.Coord) int {
		return int(1e6 * (velocity.Dot(direction(a)) - velocity.Dot(direction(b))))
	})
	oneStep := map[grid.Coord]float64{{}: 1}
	for _, offset := range g.Neighbours() {
		oneStep[offset] = 1
		if degrees := math.Acos(min(1, float64(direction(offset).Dot(direction(forward))))) * 180 / math.Pi; velocity.Len() > 0 && degrees < 61 {
			oneStep[offset] = 2
		}
	}
	if velocity.Len() > 0 {
		oneStep[forward] = 4
	}
	ends := map[grid.Coord]float64{}
	var walk func(at grid.Coord, weight float64, left int)
	walk = func(at grid.Coord, weight float64, left int) {
		if left == 0 {
			ends[at] += weight
			return
		}
		for offset, w := range oneStep {
			walk(at.Add(offset), weight*w, left-1)
		}
	}
	walk(g.Cells[start].Coord, 1, steps)
	weights := map[grid.CellID]float64{}
	for id, cell := range g.Cells {
		if g.Steps(g.Cells[start].Coord, cell.Coord) <= steps {
			weights[grid.CellID(id)] = ends[cell.Coord]
		}
	}
	return weights
}

func equation1(m *matrix.Matrix, first, second map[grid.CellID]float64) float64 {
	var seen, all float64
	for l1, w1 := range first {
		for l2, w2 := range second {
			all += w1 * w2
			if m.Visible(l1, l2) {
				seen += w1 * w2
			}
		}
	}
	return seen / all
}
