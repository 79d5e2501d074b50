package library

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

const bots = 16

// BenchmarkCalls replays a new match of bots through each call, from Go and then from C.
func BenchmarkCalls(b *testing.B) {
	b.Chdir("../..")
	onEachMap(b, func(b *testing.B, name string, file []byte) {
		out := b.TempDir()
		run(b, "server/run", name, fmt.Sprint(bots), "60", out)
		sgm, csv := filepath.Join(out, "timed.sgm"), filepath.Join(out, "trace.csv")
		if err := os.WriteFile(sgm, file, 0o600); err != nil {
			b.Fatal(err)
		}
		b.Run("Go", func(b *testing.B) { fromGo(b, sgm, realmaps.Map(b, name), must(trace.Load(csv))) })
		b.Run("C", func(b *testing.B) {
			run(b, "make", "-s", "-C", "cmd/libsightgrid", "OUT="+out)
			run(b, "cc", "-O2", "-Wall", "-Wextra", "-Werror", "-Icmd/libsightgrid", "bench/library/testdata/in-c.c",
				"-o", out+"/in-c", "-L"+out, "-lsightgrid", "-lm", "-Wl,-rpath,"+out)
			// The program keeps its own time, and prints a line of Go's benchmark format for each call.
			for line := range strings.Lines(run(b, out+"/in-c", sgm, realmaps.Map(b, name), csv, fmt.Sprint(bots))) {
				fmt.Print(b.Name(), "/", line)
			}
			b.SkipNow()
		})
	})
}

func run(b *testing.B, program string, args ...string) string {
	output, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

// fromGo makes the calls that testdata/in-c.c does.
func fromGo(b *testing.B, sgm, bsp string, match *trace.Trace) {
	var players []lookahead.Player
	for _, frame := range match.Frames {
		for i := range frame.Rows {
			players = append(players, simulate.Player(&frame.Rows[i], 0))
		}
	}
	rows, mapBytes := len(players), must(os.ReadFile(bsp))
	// Each row is paired with the next player's in its frame.
	other := func(row int) int { return row - row%bots + (row+1)%bots }

	m := must(matrix.Open(sgm))
	each(b, "open", 1, func() { must(matrix.OpenFor(sgm, mapBytes)) })
	places, answers := make([]grid.Place, rows), make([]bool, max(rows, bots*bots))
	locate := func() {
		for i := range players {
			places[i] = m.Grid.Locate(players[i].Origin)
		}
	}
	locate()
	each(b, "locate", rows, locate)
	each(b, "visible", rows, func() {
		for i := range places {
			answers[i] = m.PlacesSee(places[i], places[other(i)], nil)
		}
	})
	around := func(row int) matrix.Box {
		return matrix.Box{Min: players[row].Origin, Max: players[row].Origin}.Padded(mgl32.Vec3{32, 32, 32})
	}
	var hints [bots]matrix.Hint
	each(b, "hides", rows, func() {
		for i := range players {
			answers[i] = m.Hides(around(i), around(other(i)), nil, &hints[i%bots])
		}
	})
	planner := must(lookahead.New(m, lookahead.DefaultOptions(lookahead.Predict)))
	each(b, "decide", len(match.Frames), func() {
		for i, frame := range match.Frames {
			planner.Decide(frame.Time, players[i*bots:][:bots])
		}
	})
	interest := lookahead.NewInterest(m)
	for i := range bots {
		interest.SetClient(i, lookahead.ClientFor(50*time.Millisecond, 20))
	}
	each(b, "fog", len(match.Frames), func() {
		for i := range match.Frames {
			interest.Update(players[i*bots:][:bots])
			for pair := range bots * bots {
				answers[pair] = interest.Wants(pair/bots, pair%bots)
			}
		}
	})
}
