//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// patience bounds the repeats of one measurement.
const patience = 5 * time.Second

type bench struct {
	settings
	maps, scratch string
}

// timing is one whole `sightgrid compile` process.
type timing struct {
	seconds float64
	peakKiB int64

	Cells  int
	Stages struct{ Cells, Pairs float64 } `json:"stage_seconds"`
}

type result struct {
	name                               string
	peer                               float64 // seconds, as it reports them
	centre, cover, portable, oneThread timing
}

func newBench(s settings) (*bench, error) {
	maps, _, err := run("bench/get-maps")
	if err != nil {
		return nil, err
	}
	b := &bench{settings: s, maps: strings.TrimSpace(string(maps))}
	if b.scratch, err = os.MkdirTemp("", "speed"); err != nil {
		return nil, err
	}
	_, _, err = run("go", "build", "-o", b.file("native"), "./cmd/sightgrid")
	if err == nil && s.portable {
		_, _, err = run("go", "build", "-tags", "purego", "-o", b.file("portable"), "./cmd/sightgrid")
	}
	return b, err
}

func (b *bench) file(name string) string { return filepath.Join(b.scratch, name) }

func (b *bench) measure(name string) (result, error) {
	r, parts := result{name: name}, strings.Split(name, ":")
	if len(parts) != 3 {
		return r, errors.New("a case is map:grid:β")
	}
	path := filepath.Join(b.maps, parts[0]+".bsp")
	compile := func(best *timing, build, sampling string, threads int) error {
		return b.timeCompile(best, b.file(build), "compile", path, "-o", b.file("out.sgm"), "--force", "--json",
			"--grid", parts[1], "--beta", parts[2], "--sampling", sampling, "--threads", strconv.Itoa(threads))
	}
	if err := compile(&r.centre, "native", "centre", b.threads); err != nil {
		return r, err
	}
	if _, _, err := run(b.file("native"), "export", b.file("out.sgm"), "--cells", b.file("cells.csv")); err != nil {
		return r, err
	}
	err := b.timePeer(&r.peer, path)
	if err != nil || r.peer < b.peerAtLeast {
		return r, err
	}
	if b.portable {
		err = errors.Join(err, compile(&r.portable, "portable", "centre", b.threads))
	}
	if b.oneThread {
		err = errors.Join(err, compile(&r.oneThread, "native", "centre", 1))
	}
	if b.cover {
		err = errors.Join(err, compile(&r.cover, "native", "cover", b.threads))
	}
	return r, err
}

func (b *bench) timeCompile(best *timing, program string, args ...string) error {
	return b.repeat(func() error {
		start := time.Now()
		report, state, err := run(program, args...)
		seconds := time.Since(start).Seconds()
		if err != nil || best.seconds > 0 && best.seconds < seconds {
			return err
		}
		var maps struct{ Maps [1]timing }
		err = json.Unmarshal(report, &maps)
		*best = maps.Maps[0]
		best.seconds, best.peakKiB = seconds, state.SysUsage().(*syscall.Rusage).Maxrss
		return err
	})
}

func (b *bench) timePeer(best *float64, path string) error {
	return b.repeat(func() error {
		report, _, err := run("bench/peer/embree", path, b.file("cells.csv"), strconv.Itoa(b.threads))
		if err != nil {
			return err
		}
		var points, pairs, seconds float64
		if _, err = fmt.Sscan(string(report), &points, &pairs, &seconds); *best == 0 || seconds < *best {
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

func run(program string, args ...string) ([]byte, *os.ProcessState, error) {
	cmd := exec.Command(program, args...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", program, err, &complaints)
	}
	return out, cmd.ProcessState, err
}
