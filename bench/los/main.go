//go:build linux

// Command los times `sightgrid los` beside the game's engine, on a million lines
// between random places where players can be, and prints a table.
//
//	bench/run los                  the usual maps
//	bench/run los oa_dm4 suspended maps of your own
//
// Run it from the repository's root. It needs gcc and what bench/get-maps needs.
// Times are processor time on one thread.
package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bench/internal/rig"
	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/raycast"
)

const (
	usualMaps = "oa_dm3 kaos2 oa_shouse oasago2 ctf_compromise wrackdm17 islandctf pul1ctf"
	lineCount = 1_000_000
)

type line [2]mgl32.Vec3

func main() {
	log.SetFlags(0)
	names := os.Args[1:]
	if len(names) == 0 {
		names = strings.Fields(usualMaps)
	}
	if err := rig.With(func(r rig.Rig) error { return compare(r, names) }); err != nil {
		log.Fatal(err)
	}
}

func compare(r rig.Rig, names []string) error {
	if err := r.Build("sightgrid"); err != nil {
		return err
	}
	fmt.Println("| map | engine, s | tracing, s | engine ÷ tracing | whole command, s | engine ÷ command | same answer, % |")
	fmt.Println("|---|" + strings.Repeat("--:|", 6))
	for _, name := range names {
		if err := measure(r.Map(name), r.Scratch); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func measure(path, scratch string) error {
	m, err := bsp.Load(path, "")
	if err != nil {
		return err
	}
	lines, err := randomLines(m)
	if err != nil {
		return err
	}
	tracing, err := timeTracing(m, lines)
	if err != nil {
		return err
	}
	engine, theirs, err := askEngine(path, scratch, lines)
	if err != nil {
		return err
	}
	command, ours, err := askCommand(path, scratch, lines)
	if err != nil {
		return err
	}
	same := 0
	for i, isClear := range theirs {
		if ours[2*i] == '0'+isClear {
			same++
		}
	}
	fmt.Printf("| %s | %.2f | %.2f | %.1f | %.2f | %.1f | %.2f |\n",
		m.Name, engine, tracing, engine/tracing, command, engine/command, 100*float64(same)/lineCount)
	return nil
}

func randomLines(m *bsp.Map) ([]line, error) {
	o := compile.DefaultOptions()
	o.Beta /= 2
	g, err := compile.Cells(context.Background(), m, o)
	if err != nil {
		return nil, err
	}
	random, cells, lines := rand.New(rand.NewPCG(1, 1)), g.Cells, make([]line, lineCount)
	// Players do not stand on a lattice, whose lines would graze the map's edges.
	nudge := func() float32 { return float32(random.IntN(161)-80) / 10 }
	for i := range lines {
		for end := range lines[i] {
			eye := cells[random.IntN(len(cells))].Eye
			for axis := range eye {
				lines[i][end][axis] = mgl32.Round(eye[axis]+nudge(), 1)
			}
		}
	}
	return lines, nil
}

// timeTracing times what the command does besides reading and writing.
func timeTracing(m *bsp.Map, lines []line) (seconds float64, err error) {
	var before, after syscall.Rusage
	err = syscall.Getrusage(syscall.RUSAGE_SELF, &before)
	set, failed := game.FindOccluders(m, game.Options{Rule: game.Solid})
	if failed != nil {
		return 0, failed
	}
	scene := raycast.NewScene(set.World)
	for _, l := range lines {
		scene.Clear(l[0], l[1])
	}
	err = errors.Join(err, syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	return time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()).Seconds(), err
}

func askEngine(path, scratch string, lines []line) (seconds float64, answers []byte, err error) {
	in, out := filepath.Join(scratch, "lines.f32"), filepath.Join(scratch, "answers.u8")
	floats, err := binary.Append(nil, binary.LittleEndian, lines)
	if err = errors.Join(err, os.WriteFile(in, floats, 0o600)); err != nil {
		return 0, nil, err
	}
	report, err := rig.Run("bench/referee/referee", "lines", path, in, out)
	if err != nil {
		return 0, nil, err
	}
	if _, err := fmt.Sscanf(report.Output, "referee: %d lines in %f s", new(int), &seconds); err != nil {
		return 0, nil, err
	}
	answers, err = os.ReadFile(out)
	return seconds, answers, err
}

func askCommand(path, scratch string, lines []line) (seconds float64, answers []byte, err error) {
	var table bytes.Buffer
	for _, l := range lines {
		fmt.Fprintf(&table, "%g,%g,%g,%g,%g,%g\n", l[0][0], l[0][1], l[0][2], l[1][0], l[1][1], l[1][2])
	}
	in := filepath.Join(scratch, "lines.csv")
	if err := os.WriteFile(in, table.Bytes(), 0o600); err != nil {
		return 0, nil, err
	}
	ran, err := rig.Run(filepath.Join(scratch, "sightgrid"), "los", path, in, "--occluders", "solid", "--threads", "1")
	if err != nil {
		return 0, nil, err
	}
	return ran.CPUSeconds(), []byte(ran.Output), nil
}
