package compile

import (
	"context"
	"io"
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
	c := &compiler{m: m, asked: o, o: o.For(m), lap: stopwatch()}
	if err := c.o.Validate(); err != nil {
		return c.Summary, err
	}
	c.o.begin(FindingCells)
	// Nothing needs the surfaces until the end, so they fill the time in which threads would be idle.
	var surfaces matrix.Surfaces
	err := parallel.All(o.Threads, func() error { return c.findSight(ctx) }, func() (err error) {
		surfaces, err = findSurfaces(m, c.o)
		return err
	})
	if err != nil {
		return c.Summary, err
	}
	c.o.begin(Writing)
	c.Surfaces = surfaces
	c.Sizes, err = c.file.Finish(out, c.Header)
	c.Stages.Write = c.lap()
	return c.Summary, err
}

// compiler is one compile.
type compiler struct {
	Summary
	m        *bsp.Map
	asked, o Options // as the caller gave them, and as they apply to the map
	lap      func() time.Duration
	file     *matrix.Writer
}

// findSight fills c.file and c.Header.
func (c *compiler) findSight(ctx context.Context) error {
	l, err := loadLevel(ctx, c.m, c.o)
	if err != nil {
		return err
	}
	c.Cells, c.Stages.Cells, c.file = len(l.space.Grid.Cells), c.lap(), matrix.NewWriter(l.space.Grid)
	c.o.begin(FindingSight)
	return parallel.All(c.o.Threads, func() error {
		pairs, err := l.preparePairs(ctx, c.o, c.file)
		if err != nil {
			return err
		}
		c.Stages.Samples = c.lap()
		err = pairs(ctx, newSink(c.file, c.Cells, c.o.Progress))
		c.Stages.Pairs = c.lap()
		return err
	}, func() error {
		l.space.Connect()
		c.file.EndGrid()
		c.Header, c.Warnings = l.header(c.m, c.asked), l.warnings()
		return nil
	})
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
