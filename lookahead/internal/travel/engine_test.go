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
	seed     = flag.Uint64("seed", 2, "of the search")
	realMaps = flag.String("maps", "oa_dm3,dm4ish", "OpenArena's maps to search on, besides the courses")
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
			attack(t, program, path)
		})
	}
	for _, name := range []string{"ladder4.bsp", "roof.bsp", "padwall.bsp"} {
		t.Run(name, func(t *testing.T) { attack(t, program, realmaps.Reference(t, "cases", "late", name)) })
	}
	for _, name := range strings.Split(*realMaps, ",") {
		t.Run(name, func(t *testing.T) { attack(t, program, realmaps.Map(t, name)) })
	}
}

// sides are those of the bound's box: -x, +x, -y, +y, down and up.
const sides = 6

// A run is a start and what the player does from there. The bound is taken after the
// first move, so that it starts from a state that the engine can be in.
type run struct {
	start    engine.Player
	grapple  bool             // the hook starts to pull after the first move
	longest  int32            // no move lasts more milliseconds
	commands []engine.Command // they last for the search's time
	past     [sides]float32   // how far beyond each side the run ended; negative if it stayed short
	gained   [sides]float32   // how much further towards each side than its first velocity would take it
}

// unplayed is the result of a run that starts in a wall or off the grid.
const unplayed = -1e9

type search struct {
	*testing.T
	*rand.Rand
	engine *engine.Engine
	matrix *matrix.Matrix
	bound  *travel.Bound
	millis int32
}

func attack(t *testing.T, program, path string) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	s := search{T: t, Rand: rand.New(rand.NewPCG(1, *seed)), matrix: compiled(t, data)}
	s.bound = travel.NewBound(s.matrix)
	if s.engine, err = engine.Start(program, path); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.engine.Close() }()

	for _, s.millis = range []int32{10, 50, 150, 400} {
		nearest := s.breed()
		t.Logf("in %d ms: %+.1f", s.millis, nearest)
		if s.millis == 50 && slices.Max(nearest[:4]) < -1 {
			t.Errorf("in %d ms no run came near the bound, so either it or the search is slack", s.millis)
		}
	}
}

// breed improves each of many runs by itself, so that every part of the map is tried. Each
// aims at one side. Half try to end near it, and half to gain most on a player who coasts.
// It returns how near to each side any run has ended.
func (s *search) breed() (nearest [sides]float32) {
	best := make([]run, 150**effort)
	for i := range best {
		best[i] = s.randomRun()
	}
	s.play(best)
	tries := make([]run, len(best))
	for range 16 * *effort {
		for i := range tries {
			if tries[i] = s.mutated(best[i]); best[i].past[0] == unplayed {
				tries[i] = s.randomRun()
			}
		}
		s.play(tries)
		for i, try := range tries {
			side, better := i%sides, try.past[i%sides] > best[i].past[i%sides]
			if i/sides%2 == 0 {
				better = try.gained[side] > best[i].gained[side]
			}
			if better {
				best[i] = try
			}
		}
	}
	for side := range nearest {
		nearest[side] = slices.MaxFunc(best, func(a, b run) int { return cmp.Compare(a.past[side], b.past[side]) }).past[side]
	}
	return nearest
}

func (s *search) spread(by float32) float32 { return by * float32(s.NormFloat64()) }

func (s *search) vector(by float32) mgl32.Vec3 {
	return mgl32.Vec3{s.spread(by), s.spread(by), s.spread(by)}
}

func pick[T any](s *search, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *search) randomCommand(yaw float32) engine.Command {
	return engine.Command{
		Yaw: yaw + s.spread(pick[float32](s, 0, 30, 180)), Pitch: s.spread(40), Forward: pick[int32](s, 127, 127, -128, 0), Right: pick[int32](s, 0, 0, 0, -128),
		Up: pick[int32](s, 0, 0, 0, 127, -128), Millis: pick[int32](s, 1, 2, 3, 8, 8, 16, 33, 66),
	}
}

func (s *search) randomRun() run {
	g, yaw := s.matrix.Grid, 360*s.Float32()
	sin, cos := math.Sincos(float64(mgl32.DegToRad(yaw)))
	r := run{grapple: s.IntN(16) == 0, longest: pick[int32](s, 1, 8, 17, 17, 66, 66)}
	p := &r.start
	p.Origin = g.Origin(grid.CellID(s.IntN(len(g.Floor())))).Add(mgl32.Vec3{s.spread(16), s.spread(16), pick(s, 0.125, 0.2, 60*s.Float32())})
	p.Velocity = mgl32.Vec3{float32(cos), float32(sin), 0}.Mul(pick[float32](s, 0, 150, 320, 320, 500, 900))
	p.Velocity[2] = pick[float32](s, 0, 0, 0, 270, -300, -900)
	p.Hook, p.Flying = p.Origin.Add(s.vector(500)), pick[int32](s, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)
	p.Gravity, p.ProMode = pick[int32](s, 800, 800, 800, 752, 100, 1600), pick[int32](s, 0, 0, 0, 0, 6, 8)
	// For a while after a hard landing, a collision does not cost a player any speed.
	p.Timer = pick[int32](s, 0, 0, 0, 250)
	if s.IntN(8) == 0 {
		headForAStep := mgl32.Vec3{40 * float32(cos), 40 * float32(sin), -40}
		p.Neighbour = p.Origin.Add(pick(s, s.vector(48), headForAStep))
	}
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

// play fails if a run leaves the bound, and fills in how near to it each one ends.
func (s *search) play(runs []run) {
	players := make([]engine.Player, len(runs))
	for i := range runs {
		players[i], runs[i].past = runs[i].start, [sides]float32(slices.Repeat([]float32{unplayed}, sides))
		runs[i].gained = runs[i].past
	}
	s.move(players)
	inWall := make([]bool, len(players))
	for i := range players {
		inWall[i], players[i].Millis = players[i].Ground == engine.InWall, 1
	}
	s.move(players)

	type progress struct {
		*run
		from          engine.Player
		box, confined matrix.Box
		left          int32 // milliseconds
	}
	var playing []progress // one for each of players
	started := players
	players = nil
	for i, p := range started {
		// Fog sends everyone to a player who is off the grid.
		if !s.matrix.Grid.Locate(p.Origin).Covered() || inWall[i] {
			continue
		}
		leg := s.legOf(&p, &runs[i])
		playing = append(playing, progress{&runs[i], p, leg.Box, s.matrix.Confine(leg.Box, leg.From, s.matrix.Grid.Player.Crouching()), s.millis})
		if runs[i].grapple {
			p.Flags |= engine.Pulled
		}
		players = append(players, p)
	}
	// A client does not draw a player across a teleport.
	noTeleporters := grid.Grid{Player: s.matrix.Grid.Player, Pads: s.matrix.Grid.Pads}
	for n := 0; len(players) > 0; n++ {
		for i, r := range playing {
			players[i].Command = r.commands[n%mostCommands]
			players[i].Millis = min(players[i].Millis, r.longest, r.left)
		}
		if err := s.engine.Move(players, &noTeleporters); err != nil {
			s.Fatal(err)
		}
		count := 0
		for i, p := range players {
			r := playing[i]
			if !r.confined.Holds(p.Origin) {
				s.Fatalf("in %d ms of %d a run got from %v at %v to %v, outside %v (%v before walls): %+v",
					s.millis-r.left+p.Millis, s.millis, r.from.Origin, r.from.Velocity, p.Origin, r.confined, r.box, *r.run)
			}
			for axis, at := range p.Origin {
				r.past[2*axis], r.past[2*axis+1] = r.box.Min[axis]-at, at-r.box.Max[axis]
				gained := at - r.from.Origin[axis] - r.from.Velocity[axis]*float32(s.millis)/1000
				r.gained[2*axis], r.gained[2*axis+1] = -gained, gained
			}
			if r.left -= p.Millis; r.left > 0 {
				players[count], playing[count] = p, r
				count++
			}
		}
		players, playing = players[:count], playing[:count]
	}
}

func (s *search) legOf(p *engine.Player, r *run) travel.Leg {
	s.bound.Gravity, s.bound.Movement = float32(p.Gravity), grid.QuakeMovement()
	if p.ProMode != 0 {
		s.bound.Movement = grid.ProMovement()
	}
	t := travel.Traveller{
		Origin: p.Origin, Velocity: p.Velocity, Running: 320, Flying: p.Flying != 0, Grappling: r.grapple, LongestMove: float32(r.longest) / 1000,
	}
	if p.Neighbour != (mgl32.Vec3{}) {
		t.Others = []travel.Body{{Origin: p.Neighbour}}
	}
	return s.bound.AppendLegs(nil, new(matrix.MaxWork), &t, float32(s.millis)/1000)[0]
}

func (s *search) move(players []engine.Player) {
	if err := s.engine.Move(players, s.matrix.Grid); err != nil {
		s.Fatal(err)
	}
}

func compiled(t *testing.T, data []byte) *matrix.Matrix {
	level, err := bsp.Parse("course", data)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if _, err := compile.Compile(t.Context(), level, compile.DefaultOptions(), &file); err != nil {
		t.Fatal(err)
	}
	m, err := matrix.Parse(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return m
}
