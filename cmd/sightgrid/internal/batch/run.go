// Package batch compiles many maps: it names their outputs, skips those that are
// up to date and runs the rest side by side.
package batch

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// maxSideBySide bounds memory. Each compile can use every thread, so a few at
// once are enough to fill the gaps in one another's work.
const maxSideBySide = 8

// Options says how to run jobs.
type Options struct {
	Threads int           // 0 is one for each processor
	Words   *inputs.Words // is told of each map's materials

	// Calls of these two, if they are not nil, do not overlap.
	Finished func(Result)
	Progress func(Progress)
}

// Progress is news from a Job at work.
type Progress struct {
	Map      string
	Stage    compile.Stage
	Fraction float64 // of all the jobs
}

// Status is how a Job ended.
type Status string

// The statuses, as --json prints them.
const (
	Compiled  Status = "compiled"
	Unchanged Status = "unchanged"
	Failed    Status = "failed"
)

// Result is the outcome of a Job. After a failure its output is as it was.
type Result struct {
	Job
	Status      Status
	Summary     compile.Summary
	Elapsed     time.Duration
	Warnings    []string
	ScriptFlaws []string // each names its script
	Err         error    // names the map
}

// Run does every job, whatever becomes of the others, and returns their results
// in order. It fails only if ctx ends first.
func Run(ctx context.Context, jobs []Job, o Options) ([]Result, error) {
	results := make([]Result, len(jobs))
	reports := reporter{Options: o, jobs: len(jobs)}
	var group errgroup.Group
	group.SetLimit(min(parallel.Threads(o.Threads), maxSideBySide))
	for i, job := range jobs {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			own := Progress{Map: job.Source.Name}
			job.Compile.OnStage = func(stage compile.Stage) { own.Stage = stage; reports.advance(&own, own.Fraction, nil) }
			job.Compile.Progress = func(done, total int64) { reports.advance(&own, float64(done)/float64(max(total, 1)), nil) }
			if results[i] = job.run(ctx, o.Words); results[i].Err != nil && ctx.Err() != nil {
				return ctx.Err()
			}
			reports.advance(&own, 1, &results[i])
			return nil
		})
	}
	return results, group.Wait()
}

// reporter passes on the jobs' news, one call at a time.
type reporter struct {
	Options
	mutex sync.Mutex
	jobs  int
	sum   float64 // of the jobs' fractions
}

// advance moves one job's own progress to fraction. result is nil until the job ends.
func (r *reporter) advance(own *Progress, fraction float64, result *Result) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.sum, own.Fraction = r.sum+(fraction-own.Fraction), fraction
	if result != nil && r.Finished != nil {
		r.Finished(*result)
	}
	if r.Progress != nil {
		r.Progress(Progress{own.Map, own.Stage, r.sum / float64(r.jobs)})
	}
}
