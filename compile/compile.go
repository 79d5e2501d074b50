package compile

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/matrix"
)

// Summary describes a finished compile.
type Summary struct {
	matrix.Summary
	Stages   Stages
	Warnings []string // of what in the map is likely a mistake, or had to be guessed at
}

// Stages is where a compile's time went.
type Stages struct {
	Cells   time.Duration // the cells and the occluders
	Samples time.Duration // for cover: the cells' regions, the proof's occluders, mirrors and cameras
	Pairs   time.Duration // the matrix, the doors, their compression and the moves
	Write   time.Duration
}

// Compile writes the .sgm file of a map to out. It writes nothing before all the
// work is done, and stops soon after ctx ends. Its errors do not name the map.
func Compile(ctx context.Context, m *bsp.Map, o Options, out io.Writer) (Summary, error) {
	var s Summary
	lap := stopwatch()
	asked, o := o, o.For(m)
	o.begin(FindingCells)
	l, err := loadLevel(ctx, m, o)
	if err != nil {
		return s, err
	}
	s.Cells, s.Stages.Cells = len(l.space.Grid.Cells), lap()

	// Moves take one thread, so they are found alongside the work that takes all.
	file := matrix.NewWriter(l.space.Grid)
	connected := sync.OnceFunc(func() {
		l.space.Connect()
		file.EndGrid()
	})
	if parallel.Threads(o.Threads) > 1 {
		go connected()
		defer connected()
	}

	o.begin(FindingSight)
	pairs, err := l.preparePairs(ctx, o, file)
	if err != nil {
		return s, err
	}
	s.Stages.Samples = lap()

	if err := pairs(ctx, newSink(file, s.Cells, o.Progress)); err != nil {
		return s, err
	}
	s.Stages.Pairs = lap()

	o.begin(Writing)
	connected()
	s.Header, s.Warnings = l.header(m, asked), l.warnings()
	s.Sizes, err = file.Finish(out, s.Header)
	s.Stages.Write = lap()
	return s, err
}

// stopwatch returns a function that gives the time since its last call.
func stopwatch() func() time.Duration {
	last := time.Now()
	return func() time.Duration {
		start := last
		last = time.Now()
		return last.Sub(start)
	}
}
