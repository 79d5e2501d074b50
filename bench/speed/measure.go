//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/sightgrid/sightgrid/bench/internal/rig"
)

// patience bounds the repeats of one measurement.
const patience = 5 * time.Second

var errTooLarge = errors.New("left out, for its number of cells")

type bench struct {
	settings
	rig.Rig
}

// timing is one whole `sightgrid compile` process.
type timing struct {
	seconds float64
	peakKiB int64

	Cells  int
	Stages struct{ Cells, Samples, Pairs float64 } `json:"stage_seconds"`
}

type result struct {
	benchCase
	peer                               float64 // seconds, as it reports them; 0 if it was not run
	native, other, portable, oneThread timing
}

func (b *bench) build() error {
	if b.portable {
		return errors.Join(b.Build("native"), b.Build("portable", "purego"))
	}
	return b.Build("native")
}

func (b *bench) measure(name string) (result, error) {
	c, err := b.parseCase(name)
	if err != nil {
		return result{}, err
	}
	r := result{benchCase: c}
	compile := func(best *timing, program string, threads int) error {
		return b.timeCompile(best, program, c.path, "--grid", c.grid, "--beta", c.beta, "--sampling", b.sampling, "--threads", strconv.Itoa(threads))
	}
	if err := compile(&r.native, b.File("native"), b.threads); err != nil {
		if strings.Contains(err.Error(), "raise --beta") {
			return r, errTooLarge
		}
		return r, err
	}
	if c.hasPeer {
		if err = b.timePeer(&r.peer, c.path); err != nil || r.peer < b.peerAtLeast {
			return r, err
		}
	}
	if b.portable {
		err = errors.Join(err, compile(&r.portable, b.File("portable"), b.threads))
	}
	if b.oneThread {
		err = errors.Join(err, compile(&r.oneThread, b.File("native"), 1))
	}
	if b.against != "" {
		err = errors.Join(err, compile(&r.other, b.against, b.threads))
	}
	return r, err
}

// timeCompile leaves the matrix in the scratch file out.sgm.
func (b *bench) timeCompile(best *timing, program string, args ...string) error {
	args = append([]string{"compile", "-o", b.File("out.sgm"), "--force", "--json", "--max-cells", strconv.Itoa(b.maxCells)}, args...)
	return b.repeat(func() error {
		start := time.Now()
		ran, err := rig.Run(program, args...)
		seconds := time.Since(start).Seconds()
		if b.processorTime && err == nil {
			seconds = ran.CPUSeconds()
		}
		if err != nil || best.seconds > 0 && best.seconds < seconds {
			return err
		}
		var maps struct{ Maps [1]timing }
		err = json.Unmarshal([]byte(ran.Output), &maps)
		*best = maps.Maps[0]
		best.seconds, best.peakKiB = seconds, ran.SysUsage().(*syscall.Rusage).Maxrss
		return err
	})
}

// timePeer takes the cells from the scratch file out.sgm.
func (b *bench) timePeer(best *float64, path string, more ...string) error {
	if _, err := rig.Run(b.File("native"), "export", b.File("out.sgm"), "--cells", b.File("cells.csv")); err != nil {
		return err
	}
	return b.repeat(func() error {
		ran, err := rig.Run("bench/peer/embree", append([]string{path, b.File("cells.csv"), strconv.Itoa(b.threads)}, more...)...)
		if err != nil {
			return err
		}
		var points, pairs, seconds float64
		if _, err = fmt.Sscan(ran.Output, &points, &pairs, &seconds); *best == 0 || seconds < *best {
			*best = seconds
		}
		return err
	})
}

func (b *bench) repeat(once func() error) (err error) {
	start := time.Now()
	for i := 0; i < max(1, b.runs) && err == nil && time.Since(start) < patience; i++ {
		err = once()
	}
	return err
}
