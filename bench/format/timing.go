//go:build linux

package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sightgrid/sightgrid/bench/internal/rig"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// Each time is the best of so many runs, in seconds of processor time.
const runs = 9

// cpuSeconds returns the processor time of all this process's threads.
func cpuSeconds() float64 {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t) // fails only for an unknown clock
	return time.Duration(t.Nano()).Seconds()
}

// timeOpening runs each program afresh on one thread, and leaves out its
// start-up. zstd is spared writing what it decompresses.
func timeOpening(sgm, zst string) (ours, zstd float64, err error) {
	self, err := os.Executable()
	timeZstd := func(args ...string) float64 {
		ran, failed := rig.Run("zstd", args...)
		if failed != nil {
			err = failed
			return 0
		}
		return ran.CPUSeconds()
	}
	ours, zstd = math.Inf(1), math.Inf(1)
	startUp := math.Inf(1)
	for i := 0; i < runs && err == nil; i++ {
		ran, failed := rig.Run("env", "GOMAXPROCS=1", self, "-open", sgm)
		seconds, unreadable := strconv.ParseFloat(ran.Output, 64)
		ours, err = min(ours, seconds), errors.Join(failed, unreadable)
		zstd, startUp = min(zstd, timeZstd("-d", "--test", zst)), min(startUp, timeZstd("--version"))
	}
	return ours, zstd - startUp, err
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
		start := cpuSeconds()
		visible := countInMatrix(m, pairs)
		middle := cpuSeconds()
		if countInFlat(bits, rowWords, pairs) != visible {
			return 0, 0, errors.New("the matrix and its flat copy disagree")
		}
		ours, flat = min(ours, middle-start), min(flat, cpuSeconds()-middle)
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
