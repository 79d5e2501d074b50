package matrix_test

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// testdata/arena-KIND.sgm are version 1 files of the arena. They are never
// compiled again: every later reader must give these answers from these bytes.
var frozenKinds = []grid.Kind{grid.Square, grid.Hex, grid.Cube}

func openReleased(t *testing.T, name string) (*matrix.Matrix, []byte) {
	file, err := os.ReadFile("../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	m, err := matrix.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return m, file
}

func openFrozen(t *testing.T, kind grid.Kind) *matrix.Matrix {
	m, _ := openReleased(t, fmt.Sprintf("arena-%v.sgm", kind))
	if m.MapName != "arena" || m.Grid.Kind != kind || len(m.Doors) != 1 || len(m.Grid.Spawns) != 10 {
		t.Fatalf("the %v file has %+v", kind, m.Header)
	}
	return m
}

// arenaPairs is what the plan of the arena says of some pairs of origins: whether they see
// each other with its door open, and with it closed.
var arenaPairs = []struct {
	name         string
	a, b         mgl32.Vec3
	open, closed bool
}{
	{"across the courtyard", mgl32.Vec3{-400, -260, 24}, mgl32.Vec3{200, -300, 24}, true, true},
	{"through the glass", mgl32.Vec3{400, -128, 24}, mgl32.Vec3{660, -128, 24}, true, true},
	{"through the door", mgl32.Vec3{-300, 0, 24}, mgl32.Vec3{-720, 0, 24}, true, false},
	{"from the cellar to the gallery over it", mgl32.Vec3{288, 896, 24}, mgl32.Vec3{288, 896, 216}, false, false},
	{"between far corners", mgl32.Vec3{-1152, 896, 24}, mgl32.Vec3{700, -900, 24}, false, false},
}

func TestVersionOneFilesAnswerAsThePlanOfTheArenaSays(t *testing.T) {
	for _, kind := range frozenKinds {
		m := openFrozen(t, kind)
		for _, c := range arenaPairs {
			if open, closed := m.Sees(c.a, c.b, nil), m.Sees(c.a, c.b, closing(0)); open != c.open || closed != c.closed {
				t.Errorf("%v, %s: %v with the door open and %v with it closed", kind, c.name, open, closed)
			}
		}
	}
}

func TestOnlyFilesFromVersionThreeProveBoxesHidden(t *testing.T) {
	for _, name := range []string{"arena-square.sgm", "arena-square-v2.sgm", "arena-square-v3.sgm"} {
		m, _ := openReleased(t, name)
		for _, c := range arenaPairs {
			eyes, body := m.Grid.Player.Standing().Moved(c.a), m.Grid.Player.Standing().Moved(c.b)
			open, closed := !m.Hides(eyes, body, nil, nil), !m.Hides(eyes, body, closing(0), nil)
			if old := m.Version < 3; open != (c.open || old) || closed != (c.closed || old) {
				t.Errorf("%s, %s: %v with the door open and %v with it closed", name, c.name, open, closed)
			}
		}
	}
}

// describe spells out all that a reader gives of a file, part by part. It names
// each field, so that a field added by a later version changes nothing here.
func describe(m *matrix.Matrix, file []byte) map[string]string {
	parts := map[string]*strings.Builder{}
	note := func(part string, values ...any) {
		if parts[part] == nil {
			parts[part] = new(strings.Builder)
		}
		fmt.Fprintln(parts[part], values...)
	}
	g, p := m.Grid, m.Grid.Player
	note("header", m.MapName, m.MapSHA256, m.Compiler, m.InputsDigest, m.Beta, m.MaxSpeed, m.Sampling, m.Occluders, m.SeeThroughOption, m.SeeThrough)
	note("settings", g.Kind, g.Pitch, g.Speed, p.HalfWidth, p.Bottom, p.Top, p.CrouchedTop, p.Eye, p.CrouchedEye, p.Step, p.JumpSpeed, p.RocketSpeed, p.Gravity)
	for _, d := range m.Doors {
		note("doors", d.Name, d.Models, d.Min, d.Max, d.StartsOpen, d.OpensOnApproach, d.SecondsToOpen)
	}
	for _, s := range g.Spawns {
		note("spawn points", s.Origin, s.Cell)
	}
	for _, t := range g.Teleporters {
		note("teleporters", t.Min, t.Max, t.Destination, t.Velocity, t.To)
	}
	for _, pad := range g.Pads {
		note("pads", pad.Min, pad.Max, pad.Velocity, pad.To, pad.Millis)
	}
	for i, c := range g.Cells {
		id := grid.CellID(i)
		note("cells", c.Coord, c.Eye, c.Low, c.High, c.Top, c.Exits, c.Footprint, c.Medium)
		for _, move := range g.MovesFrom(id) {
			note("moves", id, move.To, move.Millis, move.Kind)
		}
		note("open", m.AppendRow(nil, id, nil))
		for door := range m.Doors {
			note("closed", m.AppendRow(nil, id, closing(door)))
		}
		for col := 0; i%matrix.BlockCells == 0 && col*matrix.BlockCells < len(g.Cells); col++ {
			note("eyes", m.EyeBlock(i/matrix.BlockCells, col))
		}
	}
	if m.Version >= 2 {
		note("header", m.MapFingerprint, m.Profile, m.ProfileWhy, m.Camera, m.PitchOption, m.OpaqueOption, m.SeeThroughWhy, m.SpawnSight)
		note("settings", g.Covering, g.AirCells)
		for _, e := range m.Entities {
			note("entities", e.Class, e.Origin, e.Kind, e.Team)
		}
		for _, c := range g.Cells {
			note("cells", c.Scale)
		}
	}
	if m.Version >= 3 {
		note("header", m.Movement.Friction, m.Movement.Acceleration, m.Movement.AirAcceleration, m.Movement.Burst, m.Movement.KeepsHeading)
		note("slants", m.Slants, m.Slants == nil)
		for _, e := range m.Entities {
			note("entities", e.Name, e.Suspended, e.Given)
		}
		for _, t := range m.Triggers {
			note("triggers", t.Target, t.At)
		}
		// What Hides proves from the scenery may grow, so its answers are not frozen.
		scenery, _ := matrix.SceneryOf(file)
		for _, s := range scenery.Shapes {
			note("scenery", s.Door, s.Planes, s.Corners)
		}
		for _, l := range scenery.Leaks {
			note("scenery", l.Plane, l.Bounds)
		}
		for _, p := range scenery.Portals {
			a, b := p.Surface, p.Shows
			note("scenery", a.Box, a.Normal, a.Tilt, a.Range, b.Box, b.Normal, b.Tilt, b.Range, p.Nests)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	somewhere := func() mgl32.Vec3 {
		offset := mgl32.Vec3{float32(random.IntN(96) - 48), float32(random.IntN(96) - 48), float32(random.IntN(200) - 30)}
		return g.Origin(grid.CellID(random.IntN(len(g.Cells)))).Add(offset)
	}
	for range 20_000 {
		a, b := somewhere(), somewhere()
		place := g.Locate(a)
		note("places", place.Cells(), place.Aloft)
		note("sees", m.Sees(a, b, nil), m.Sees(a, b, closing(0)))
	}
	digests := map[string]string{}
	for part, text := range parts {
		digests[part] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(text.String())))
	}
	return digests
}

// testdata/frozen.json has what the release that wrote each file read from it.
func TestReleasedFilesKeepEveryFieldAndAnswer(t *testing.T) {
	var released map[string]map[string]string
	text, err := os.ReadFile("testdata/frozen.json")
	if err = cmp.Or(err, json.Unmarshal(text, &released)); err != nil {
		t.Fatal(err)
	}
	for name, want := range released {
		m, file := openReleased(t, name)
		if m.HasOccluders() != (m.Version >= 3) {
			t.Errorf("%s is of version %d, and HasOccluders is %v", name, m.Version, m.HasOccluders())
		}
		if got := describe(m, file); !maps.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
	}
}

func TestOpenForRefusesTheMatrixOfAnotherMap(t *testing.T) {
	const path = "../testdata/arena-square-v2.sgm"
	arena, err := os.ReadFile("../testdata/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := matrix.OpenFor(path, arena); err != nil {
		t.Errorf("its own map: %v", err)
	}
	if m, err := matrix.OpenFor(path, arena[1:]); m != nil || !errors.Is(err, matrix.ErrWrongMap) || !strings.Contains(err.Error(), path) {
		t.Errorf("another map: %v", err)
	}
}
