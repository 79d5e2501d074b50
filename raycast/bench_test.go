package raycast_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/raycast"
)

// BenchmarkClear traces a million lines between places where players can be, and gives the
// same lines to the game's engine. Our time includes building the scene. It needs gcc.
func BenchmarkClear(b *testing.B) {
	for _, name := range []string{"oa_dm4", "pul1ctf"} {
		b.Run(name, func(b *testing.B) {
			path := realmaps.Map(b, name)
			m, err := bsp.Load(path, "")
			if err != nil {
				b.Fatal(err)
			}
			lines := linesBetweenPlayers(b, m, 1_000_000)
			isClear := make([]bool, len(lines))
			for b.Loop() {
				occluders, err := game.FindOccluders(m, game.Options{Rule: game.Solid})
				if err != nil {
					b.Fatal(err)
				}
				scene := raycast.NewScene(occluders.World)
				for i, l := range lines {
					isClear[i] = scene.Clear(l[0], l[1])
				}
			}
			ours, same := b.Elapsed().Seconds()/float64(b.N), 0
			theirs, answers := askEngine(b, path, lines)
			for i, answer := range answers {
				if isClear[i] == (answer == 1) {
					same++
				}
			}
			b.ReportMetric(theirs/ours, "engine÷ours")
			b.ReportMetric(100*float64(same)/float64(len(lines)), "%same")
		})
	}
}

func linesBetweenPlayers(b *testing.B, m *bsp.Map, count int) [][2]mgl32.Vec3 {
	o := compile.DefaultOptions()
	o.Beta /= 2
	g, err := compile.Cells(b.Context(), m, o)
	if err != nil {
		b.Fatal(err)
	}
	random, lines := rand.New(rand.NewPCG(1, 1)), make([][2]mgl32.Vec3, count)
	// Players do not stand on a lattice, whose lines would graze the map's edges.
	nudge := func() float32 { return 16*random.Float32() - 8 }
	for i := range lines {
		for end := range lines[i] {
			lines[i][end] = g.Cells[random.IntN(len(g.Cells))].Eye.Add(mgl32.Vec3{nudge(), nudge(), nudge()})
		}
	}
	return lines
}

// askEngine returns the seconds that the engine took, and a 1 for each line that it finds clear.
func askEngine(b *testing.B, path string, lines [][2]mgl32.Vec3) (seconds float64, answers []byte) {
	in, out := filepath.Join(b.TempDir(), "lines"), filepath.Join(b.TempDir(), "answers")
	floats, encodeErr := binary.Append(nil, binary.LittleEndian, lines)
	writeErr := os.WriteFile(in, floats, 0o600)
	said, runErr := exec.Command("../bench/referee/referee", "lines", path, in, out).CombinedOutput()
	_, scanErr := fmt.Sscanf(string(said), "referee: %d lines in %f s", new(int), &seconds)
	answers, readErr := os.ReadFile(out)
	if err := errors.Join(encodeErr, writeErr, runErr, scanErr, readErr); err != nil {
		b.Fatalf("%v\n%s", err, said)
	}
	return seconds, answers
}
