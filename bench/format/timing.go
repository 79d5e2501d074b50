package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// Each time is the best of so many runs, in seconds.
const runs = 9

type opening struct{ all, oneThread, zstd float64 }

// timeOpening runs each program afresh, and leaves out its start-up. zstd is
// spared writing what it decompresses.
func timeOpening(sgm, zst string) (opening, error) {
	self, err := os.Executable()
	open := func(best *float64, env ...string) {
		cmd := exec.Command(self, "-open", sgm)
		cmd.Env = append(os.Environ(), env...)
		text, failed := output(cmd)
		nanoseconds, _ := strconv.ParseFloat(text, 64)
		*best, err = min(*best, nanoseconds/1e9), errors.Join(err, failed)
	}
	zstd := func(best *float64, args ...string) {
		start := time.Now()
		_, failed := output(exec.Command("zstd", args...))
		*best, err = min(*best, time.Since(start).Seconds()), errors.Join(err, failed)
	}
	never := math.Inf(1)
	o, startUp := opening{never, never, never}, never
	for i := 0; i < runs && err == nil; i++ {
		open(&o.all)
		open(&o.oneThread, "GOMAXPROCS=1")
		zstd(&o.zstd, "-d", "--test", zst)
		zstd(&startUp, "--version")
	}
	o.zstd -= startUp
	return o, err
}

// timeLookups asks the matrix and a flat array of its bits about the same random pairs.
func timeLookups(m *matrix.Matrix) (ours, flat float64, err error) {
	cells := len(m.Grid.Cells)
	rowWords := matrix.Tiles(cells)
	bits := make([]uint64, 0, cells*rowWords)
	for cell := range grid.CellID(cells) {
		bits = m.AppendRow(bits, cell, nil)
	}
	random, pairs := rand.New(rand.NewPCG(1, 1)), make([][2]grid.CellID, 1<<20)
	for i := range pairs {
		pairs[i] = [2]grid.CellID{grid.CellID(random.IntN(cells)), grid.CellID(random.IntN(cells))}
	}

	ours, flat = math.Inf(1), math.Inf(1)
	for range runs {
		start := time.Now()
		visible := countInMatrix(m, pairs)
		middle := time.Now()
		if countInFlat(bits, rowWords, pairs) != visible {
			return 0, 0, errors.New("the matrix and its flat copy disagree")
		}
		ours, flat = min(ours, middle.Sub(start).Seconds()), min(flat, time.Since(middle).Seconds())
	}
	return ours / float64(len(pairs)), flat / float64(len(pairs)), nil
}

func countInMatrix(m *matrix.Matrix, pairs [][2]grid.CellID) (visible int) {
	for _, p := range pairs {
		n := 0
		if m.Visible(p[0], p[1]) {
			n = 1
		}
		visible += n
	}
	return visible
}

func countInFlat(bits []uint64, rowWords int, pairs [][2]grid.CellID) (visible int) {
	for _, p := range pairs {
		visible += int(bits[int(p[0])*rowWords+int(p[1]>>6)] >> (p[1] & 63) & 1)
	}
	return visible
}
