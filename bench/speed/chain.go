//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/trace"
	"time"

	events "golang.org/x/exp/trace"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// printChains prints how much of each case's compile would be left if there were a thread for every job.
func (b *bench) printChains(cases []string) error {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1) // the collector has threads of its own
	fmt.Println("| map | one thread, s | longest chain, s | share |\n|---|--:|--:|--:|")
	var shares []float64
	for _, name := range cases {
		c, err := b.parseCase(name)
		if err != nil {
			return err
		}
		var alone, chain time.Duration = math.MaxInt64, math.MaxInt64
		err = b.repeat(func() error {
			one, err := traceCompile(c.path, 1)
			many, errOfMany := traceCompile(c.path, 16)
			alone, chain = min(alone, one.length), min(chain, many.chain)
			return cmp.Or(err, errOfMany)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		shares = append(shares, 100*chain.Seconds()/alone.Seconds())
		fmt.Printf("| %s | %.3f | %.3f | %.1f%% |\n", c.name, alone.Seconds(), chain.Seconds(), shares[len(shares)-1])
	}
	fmt.Printf("\nShare: geometric mean %.1f%%, from %.1f%% to %.1f%%.\n", stat.GeometricMean(shares, nil), floats.Min(shares), floats.Max(shares))
	return nil
}

// region is a stretch of one goroutine's trace.
type region struct {
	isFork bool
	start  events.Time
	length time.Duration
	// chain is the time that it would take with a thread for every job. Until the region ends, it is that of a
	// fork's longest job so far, or that of any other region's forks.
	chain time.Duration
	inner time.Duration // the time of the regions within it
}

const wholeCompile = "compile"

// traceCompile reads and compiles a map, with the work cut up as it is for so many threads. Only one can
// run, so each fork's jobs follow each other within it.
func traceCompile(path string, threads int) (region, error) {
	debug.FreeOSMemory()
	var recorded bytes.Buffer
	if err := trace.Start(&recorded); err != nil {
		return region{}, err
	}
	whole := trace.StartRegion(context.Background(), wholeCompile)
	m, err := bsp.Load(path, "")
	if err == nil {
		o := compile.DefaultOptions()
		o.Threads = threads
		_, err = compile.Compile(context.Background(), m, o, io.Discard)
	}
	whole.End()
	if trace.Stop(); err != nil {
		return region{}, err
	}
	return outermost(&recorded)
}

// outermost returns the region of a trace that holds all the others.
func outermost(recorded io.Reader) (region, error) {
	reader, err := events.NewReader(recorded)
	var open []region
	for err == nil {
		var e events.Event
		switch e, err = reader.ReadEvent(); e.Kind() {
		case events.EventRegionBegin:
			open = append(open, region{isFork: e.Region().Type == parallel.Fork, start: e.Time()})
		case events.EventRegionEnd:
			r := open[len(open)-1]
			r.length, open = e.Time().Sub(r.start), open[:len(open)-1]
			if r.chain += r.length - r.inner; len(open) == 0 {
				return r, nil
			}
			outer := &open[len(open)-1]
			if outer.inner += r.length; outer.isFork {
				outer.chain = max(outer.chain, r.chain)
			} else {
				outer.chain += r.chain
			}
		}
	}
	return region{}, errors.Join(errors.New("the trace has no compile"), err)
}
