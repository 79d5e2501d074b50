// Package parallel decides how many threads a job gets, and shares work out
// among them.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"runtime/trace"
	"sync"
	"sync/atomic"
)

// Threads returns the number of threads to use when the user asked for so many.
// 0 means one for each processor.
func Threads(asked int) int {
	if asked > 0 {
		return asked
	}
	return runtime.GOMAXPROCS(0)
}

// The names of the regions in an execution trace.
const (
	Fork = "fork"
	Job  = "job"
)

// Do runs jobs 0 to count-1 on [Threads](threads) threads, or on as many as can run at once. Each
// thread calls start once, for a worker that may keep scratch space of its own.
//
// Go's execution trace shows the call as a region named Fork, and each job as one named Job.
func Do(threads, count int, start func() func(job int)) {
	defer trace.StartRegion(context.Background(), Fork).End()
	var next atomic.Int64
	work := func() {
		do := start()
		for job := int(next.Add(1)) - 1; job < count; job = int(next.Add(1)) - 1 {
			region := trace.StartRegion(context.Background(), Job)
			do(job)
			region.End()
		}
	}
	var others sync.WaitGroup
	for range min(Threads(threads), count, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// All runs some jobs as [Do] does, and returns the error of the first in the list that failed.
// Once one has failed, those after it are not started.
func All(threads int, jobs ...func() error) error {
	errs := make([]error, len(jobs))
	var failed atomic.Int64 // one more than the number of a job that has
	Do(threads, len(jobs), func() func(int) {
		return func(i int) {
			if earlier := int(failed.Load()); earlier > 0 && earlier <= i {
				return
			}
			if errs[i] = jobs[i](); errs[i] != nil {
				failed.Store(int64(i + 1))
			}
		}
	})
	return cmp.Or(errs...)
}
