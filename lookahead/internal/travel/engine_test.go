package travel_test

import (
	"bytes"
	"cmp"
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

var (
	effort   = flag.Int("effort", 1, "how many times harder to search")
	realMaps = flag.String("maps", "oa_dm3,oa_dm5", "OpenArena's maps to search on, besides the courses")
)

// The engine's own Pmove plays random runs. Those that come nearest to each side of the
// bound are then bred, so that the search finds what a cunning player would.
func TestTheEnginesMovementStaysWithinTheBound(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	program, err := engine.Build(realmaps.Reference(t, "engines", "ioq3.tar.xz"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(courses)) {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "course.bsp")
			if err := os.WriteFile(path, course(name), 0o644); err != nil {
				t.Fatal(err)
			}
			attack(t, program, path, grid.Square)
			if name == "stairs" {
				attack(t, program, path, grid.Hex)
				attack(t, program, path, grid.Cube)
			}
		})
	}
	for _, name := range strings.Split(*realMaps, ",") {
		t.Run(name, func(t *testing.T) { attack(t, program, realmaps.Map(t, name), grid.Square) })
	}
}

// The sides of the bound.
const (
	across = iota
	up
	down
	sides
)

// A run is a start and what the player does from there. The bound is taken after the
// first move, so that it starts from a state that the engine can be in.
type run struct {
	start    engine.Player
	grapple  bool             // the hook starts to pull after the first move
	commands []engine.Command // they last for the search's time
	past     [sides]float32   // how far the run got beyond each side; negative if it stayed short
}

type search struct {
	*testing.T
	*rand.Rand
	engine *engine.Engine
	matrix *matrix.Matrix
	bound  *travel.Bound
	millis int32
}

func attack(t *testing.T, program, path string, kind grid.Kind) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	level, err := bsp.Parse("course", data)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	options := compile.DefaultOptions()
	options.Grid = kind
	if _, err := compile.Compile(t.Context(), level, options, &file); err != nil {
		t.Fatal(err)
	}
	s := search{T: t, Rand: rand.New(rand.NewPCG(1, 2))}
	if s.matrix, err = matrix.Parse(file.Bytes()); err != nil {
		t.Fatal(err)
	}
	s.bound = travel.NewBound(s.matrix)
	s.bound.Movement = s.matrix.Movement
	if s.engine, err = engine.Start(program, path); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.engine.Close() }()

	for _, s.millis = range []int32{50, 150, 400} {
		worst := s.breed()
		t.Logf("in %d ms: %+.1f across, %+.1f up, %+.1f down", s.millis, worst[across].past[across], worst[up].past[up], worst[down].past[down])
		for side, r := range worst {
			if r.past[side] > 0 {
				t.Errorf("in %d ms a run got %.1f units past side %d: %+v", s.millis, r.past[side], side, r)
			}
		}
		if s.millis == 50 && worst[across].past[across] < -2 {
			t.Errorf("in %d ms no run came near the bound, so either it or the search is slack", s.millis)
		}
	}
}

// breed returns the run that got furthest on each side.
func (s *search) breed() (worst [sides]run) {
	const kept, children, generations = 8, 6, 12
	var parents []run
	fresh := make([]run, 400**effort)
	for i := range fresh {
		fresh[i] = s.randomRun()
	}
	for range generations * *effort {
		s.play(fresh)
		all := slices.Concat(parents, fresh)
		parents, fresh = nil, nil
		for side := range sides {
			slices.SortStableFunc(all, func(a, b run) int { return cmp.Compare(b.past[side], a.past[side]) })
			worst[side], parents = all[0], append(parents, all[:kept]...)
		}
		for i := range children * len(parents) {
			fresh = append(fresh, s.mutated(parents[i/children]))
		}
	}
	return worst
}

func (s *search) spread(by float32) float32 { return by * float32(s.NormFloat64()) }

func (s *search) vector(by float32) mgl32.Vec3 {
	return mgl32.Vec3{s.spread(by), s.spread(by), s.spread(by)}
}

func pick[T any](s *search, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *search) randomCommand(yaw float32) engine.Command {
	return engine.Command{
		Yaw: yaw + s.spread(pick[float32](s, 0, 30, 180)), Pitch: s.spread(40), Forward: pick[int32](s, 127, 127, -128, 0),
		Up: pick[int32](s, 0, 0, 0, 127, -128), Millis: pick[int32](s, 1, 3, 8, 8, 16, 33, 66),
	}
}

func (s *search) randomRun() run {
	g, yaw := s.matrix.Grid, 360*s.Float32()
	sin, cos := math.Sincos(float64(mgl32.DegToRad(yaw)))
	r := run{grapple: s.IntN(16) == 0}
	r.start.Origin = g.Origin(grid.CellID(s.IntN(len(g.Floor())))).Add(mgl32.Vec3{s.spread(16), s.spread(16), pick(s, 0.125, 0.2, 60*s.Float32())})
	r.start.Velocity = mgl32.Vec3{float32(cos), float32(sin), 0}.Mul(pick[float32](s, 0, 150, 320, 320, 500, 900))
	r.start.Velocity[2] = pick[float32](s, 0, 0, 0, 270, -300, -900)
	r.start.Hook, r.start.Flying = r.start.Origin.Add(s.vector(500)), pick[int32](s, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)
	// A player who keeps to one command does what no run of random ones would.
	steady := s.IntN(2) == 0
	for command := s.randomCommand(yaw); len(r.commands) < mostCommands; r.commands = append(r.commands, command) {
		if !steady {
			command = s.randomCommand(yaw)
		}
	}
	return r
}

// mostCommands is how many a run has. It plays them again if they do not fill the time.
const mostCommands = 12

func (s *search) mutated(r run) run {
	r.commands = slices.Clone(r.commands)
	c := &r.commands[s.IntN(1+s.IntN(mostCommands))]
	switch s.IntN(5) {
	case 0:
		r.start.Origin = r.start.Origin.Add(mgl32.Vec3{s.spread(12), s.spread(12), s.spread(pick[float32](s, 0, 8))})
	case 1:
		r.start.Velocity = r.start.Velocity.Add(s.vector(60))
	case 2:
		c.Yaw += s.spread(20)
	case 3:
		*c = s.randomCommand(c.Yaw)
	default:
		for i, like := 0, s.randomCommand(c.Yaw); i < mostCommands; i++ {
			r.commands[i].Millis, r.commands[i].Yaw = like.Millis, r.commands[i].Yaw+(like.Yaw-c.Yaw)/4
		}
	}
	return r
}

// play fills in how far each run gets past the bound.
func (s *search) play(runs []run) {
	g := s.matrix.Grid
	players, legs := make([]engine.Player, len(runs)), make([][]travel.Leg, len(runs))
	confined := make([][]matrix.Box, len(runs))
	for i := range runs {
		players[i], runs[i].past = runs[i].start, [sides]float32{-1e9, -1e9, -1e9}
	}
	s.move(players)
	inWall := make([]bool, len(players))
	for i := range players {
		inWall[i], players[i].Millis = players[i].Ground == engine.InWall, 1
	}
	s.move(players)
	var playing, left []int32 // for each of players: its run, and its milliseconds
	started := players
	players = nil
	for i, p := range started {
		// Fog sends everyone to a player who is off the grid.
		if !g.Locate(p.Origin).Covered() || inWall[i] {
			continue
		}
		t := travel.Traveller{Origin: p.Origin, Velocity: p.Velocity, Running: 320, Flying: p.Flying != 0, Grappling: runs[i].grapple}
		legs[i] = s.bound.AppendLegs(nil, &t, float32(s.millis)/1000)
		for _, leg := range legs[i] {
			confined[i] = append(confined[i], s.matrix.Confine(leg.Box, leg.From, g.Player.Crouching()))
		}
		if runs[i].grapple {
			p.Flags |= engine.Pulled
		}
		players, playing, left = append(players, p), append(playing, int32(i)), append(left, s.millis)
	}
	for n := 0; len(players) > 0; n++ {
		for i := range players {
			players[i].Command = runs[playing[i]].commands[n%mostCommands]
			players[i].Millis = min(players[i].Millis, left[i])
		}
		s.move(players)
		count := 0
		for i, p := range players {
			r := &runs[playing[i]]
			if !slices.ContainsFunc(confined[playing[i]], func(b matrix.Box) bool { return b.Holds(p.Origin) }) {
				s.Fatalf("in %d ms a run got to %v, outside %v: %+v", s.millis, p.Origin, confined[playing[i]], *r)
			}
			for side, past := range s.beyond(legs[playing[i]], p.Origin) {
				r.past[side] = max(r.past[side], past)
			}
			if left[i] > p.Millis {
				players[count], playing[count], left[count] = p, playing[i], left[i]-p.Millis
				count++
			}
		}
		players = players[:count]
	}
}

func (s *search) move(players []engine.Player) {
	if err := s.engine.Move(players, s.matrix.Grid); err != nil {
		s.Fatal(err)
	}
}

// beyond returns how far an origin is past each side of the leg that holds it best.
func (s *search) beyond(legs []travel.Leg, origin mgl32.Vec3) (best [sides]float32) {
	for i, leg := range legs {
		core := leg.Padded(mgl32.Vec3{-leg.Rounding, -leg.Rounding, 0})
		x, y := max(core.Min[0]-origin[0], origin[0]-core.Max[0]), max(core.Min[1]-origin[1], origin[1]-core.Max[1])
		out := mgl32.Vec2{max(0, x), max(0, y)}.Len() + min(0, max(x, y))
		past := [sides]float32{out - leg.Rounding, origin[2] - leg.Max[2], leg.Min[2] - origin[2]}
		if i == 0 || slices.Max(past[:]) < slices.Max(best[:]) {
			best = past
		}
	}
	return best
}
