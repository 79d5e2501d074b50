//go:build linux

package main

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"gonum.org/v1/gonum/stat"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// outcome is what one way of making a matrix costs, and how it fares in matches.
type outcome struct {
	seconds                           float64
	sightings, missed, others, hidden int
}

func (o outcome) String() string {
	return fmt.Sprintf(" %.2f | %d | %.1f%% |", o.seconds, o.missed, 100*float64(o.hidden)/float64(o.others))
}

// compareSampled prints a table of sightgrid beside an Embree that tries so many lines for each pair of
// cells. Each trace is of a match on one of OpenArena's maps.
func (b *bench) compareSampled(traces, lines []string) error {
	if err := b.build(); err != nil {
		return err
	}
	fmt.Print("| map | sightings | sightgrid, s | missed | others hidden |")
	for _, count := range lines {
		fmt.Printf(" Embree × %s, s | missed | others hidden |", count)
	}
	fmt.Printf("\n|---|%s\n", strings.Repeat("--:|", 4+3*len(lines)))
	ratios, missed, sightings := make([][]float64, len(lines)), make([]int, len(lines)), 0
	for _, path := range traces {
		base := filepath.Base(path)
		name := base[:max(0, strings.LastIndexByte(base, '-'))]
		own, peers, err := b.measureSampled(b.Map(name), path, lines)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		fmt.Printf("| %s | %d |%v", name, own.sightings, own)
		for i, peer := range peers {
			ratios[i], missed[i] = append(ratios[i], peer.seconds/own.seconds), missed[i]+peer.missed
			fmt.Print(peer)
		}
		fmt.Println()
		sightings += own.sightings
	}
	fmt.Println()
	for i, count := range lines {
		fmt.Printf("Embree × %s ÷ sightgrid: geometric mean %.1f. It misses %d of %d sightings.\n", count, stat.GeometricMean(ratios[i], nil), missed[i], sightings)
	}
	return nil
}

func (b *bench) measureSampled(mapPath, tracePath string, lines []string) (own outcome, peers []outcome, err error) {
	match, err := trace.Load(tracePath)
	if err != nil {
		return own, nil, err
	}
	var t timing
	if err := b.timeCompile(&t, b.File("native"), mapPath, "--threads", strconv.Itoa(b.threads)); err != nil {
		return own, nil, err
	}
	file, err := matrix.Open(b.File("out.sgm"))
	if err != nil {
		return own, nil, err
	}
	if err := writePlaces(b.File("places.f32"), mapPath, file.Grid); err != nil {
		return own, nil, err
	}
	own = judge(match, file.Grid, t.seconds, file.Visible)
	for _, count := range lines {
		var seconds float64
		if err := b.timePeer(&seconds, mapPath, count, b.File("places.f32"), b.File("visible.bits")); err != nil {
			return own, nil, err
		}
		bits, err := os.ReadFile(b.File("visible.bits"))
		if err != nil {
			return own, nil, err
		}
		has := func(a, b grid.CellID) bool { return bits[int(a)*((t.Cells+7)/8)+int(b)/8]>>(b%8)&1 != 0 }
		peers = append(peers, judge(match, file.Grid, seconds, func(a, b grid.CellID) bool { return a == b || has(a, b) || has(b, a) }))
	}
	return own, peers, nil
}

// judge counts the pairs of living players. One who is in no cell is visible to everyone.
func judge(match *trace.Trace, g *grid.Grid, seconds float64, visible func(a, b grid.CellID) bool) outcome {
	o := outcome{seconds: seconds}
	for _, frame := range match.Frames {
		for i, row := range frame.Rows {
			for _, other := range frame.Rows[:i] {
				if !row.Alive || !other.Alive {
					continue
				}
				all, hidden := &o.others, &o.hidden
				if row.SeesBody>>other.Player&1 != 0 {
					all, hidden = &o.sightings, &o.missed
				}
				a, hasA := g.Locate(row.Origin).Best()
				b, hasB := g.Locate(other.Origin).Best()
				if *all++; hasA && hasB && !visible(a, b) {
					*hidden++
				}
			}
		}
	}
	return o
}

// places is where in one cell the peer's lines start and end. It is Places in embree_pairs.cpp.
type places struct{ Eyes, Bodies [32]mgl32.Vec3 }

// writePlaces gives the peer, free of charge, places at which a player fits in each cell.
func writePlaces(path, mapPath string, g *grid.Grid) error {
	m, err := bsp.Load(mapPath, "")
	if err != nil {
		return err
	}
	occluders, err := game.FindOccluders(m, compile.DefaultOptions().For(m).Rules())
	if err != nil {
		return err
	}
	world, random, body := raycast.NewScene(occluders.World), rand.New(rand.NewPCG(1, 1)), g.Player.Standing().Grown(-1)
	all := make([]places, len(g.Cells))
	for cell := range all {
		for i := range all[cell].Eyes {
			origin := originIn(g, grid.CellID(cell), world, &body, random)
			all[cell].Eyes[i], all[cell].Bodies[i] = origin.Add(mgl32.Vec3{2: g.Player.Eye}), origin.Add(pointIn(&body, random))
		}
	}
	data, err := binary.Append(nil, binary.NativeEndian, all)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// originIn returns a random origin in a cell from which a body's corners are in the open. Failing that, it
// returns the cell's own.
func originIn(g *grid.Grid, cell grid.CellID, world *raycast.Scene, body *geom.Box, random *rand.Rand) mgl32.Vec3 {
	low, high := g.Bounds(cell, grid.Whole)
	for range 16 {
		origin := pointIn(new(geom.Box{Min: low, Max: high}.Grown(-0.5)), random)
		found, fits := g.Locate(origin).Best()
		fits = fits && found == cell && world.Clear(g.Cells[cell].Eye, origin)
		for corner := 0; corner < 8 && fits; corner++ {
			ends := [2]mgl32.Vec3{body.Min, body.Max}
			fits = world.Clear(origin, origin.Add(mgl32.Vec3{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}))
		}
		if fits {
			return origin
		}
	}
	return g.Origin(cell)
}

// pointIn favours the corners, edges and sides of a box, from which most is seen.
func pointIn(b *geom.Box, random *rand.Rand) (p mgl32.Vec3) {
	for axis := range p {
		p[axis] = b.Min[axis] + (b.Max[axis]-b.Min[axis])*[...]float32{0, 1, random.Float32()}[random.IntN(3)]
	}
	return p
}
