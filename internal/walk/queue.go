package walk

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/sightgrid/sightgrid/internal/kernel"
)

// fork is a classified node whose live children any worker may take.
type fork struct {
	kernel.Node
	kernel.Frame
	untaken uint64
	nextRow int          // of the first untaken child, if that is shared among several tasks
	unread  atomic.Int32 // tasks that have yet to copy their doubts
}

// task is one child of a fork. The root has no parent.
type task struct {
	kernel.Node
	parent           *fork
	pair             int
	firstRow, endRow int // the rows of tiles to do, if the node is a sheet
}

// queue hands out the children of the newest fork first. That walks the tree
// depth first, so few frames are alive and bands end early.
type queue struct {
	mu       sync.Mutex
	changed  sync.Cond
	root     *kernel.Node
	forks    []*fork
	spare    []*fork
	taskRows int // rows of tiles in each task on a sheet
	busy     int // workers that may yet push a fork
}

func (q *queue) start(root kernel.Node, taskRows int) {
	q.changed.L, q.root, q.taskRows = &q.mu, &root, taskRows
}

// rowsPerTask returns how much of one of f's children a task takes.
func (q *queue) rowsPerTask(f *fork) int {
	if f.Level-1 == kernel.SheetLevel {
		return q.taskRows
	}
	return kernel.Lanes
}

// next ends the worker's previous task, if it had one, and waits for another.
// It fails when the walk is over.
func (q *queue) next(hadTask bool) (task, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.busy -= kernel.Bit[int](hadTask)
	if root := q.root; root != nil {
		q.root, q.busy = nil, 1
		return task{Node: *root}, true
	}
	for len(q.forks) == 0 {
		if q.busy == 0 {
			q.changed.Broadcast()
			return task{}, false
		}
		q.changed.Wait()
	}
	f := q.forks[len(q.forks)-1]
	pair := bits.Len64(f.untaken) - 1 // the longest bands first
	t := task{f.Child(pair), f, pair, f.nextRow, f.nextRow + q.rowsPerTask(f)}
	if f.nextRow = t.endRow % kernel.Lanes; f.nextRow == 0 {
		f.untaken &^= 1 << pair
	}
	if f.untaken == 0 {
		q.forks = q.forks[:len(q.forks)-1]
	}
	q.busy++
	return t, true
}

// push offers the live children of n to all workers. To save copying, it takes over
// the buffers of classified and leaves spare ones in their place.
func (q *queue) push(n kernel.Node, classified *kernel.Frame) {
	q.mu.Lock()
	defer q.mu.Unlock()
	f := new(fork)
	if last := len(q.spare) - 1; last >= 0 {
		f, q.spare = q.spare[last], q.spare[:last]
	}
	f.Node, f.Frame, *classified = n, *classified, f.Frame
	f.untaken = f.Live
	f.unread.Store(int32(bits.OnesCount64(f.Live) * kernel.Lanes / q.rowsPerTask(f)))
	q.forks = append(q.forks, f)
	q.changed.Broadcast()
}

// release says that one task has copied its doubts from f. After the last, f is
// reused.
func (q *queue) release(f *fork) {
	if f.unread.Add(-1) == 0 {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.spare = append(q.spare, f)
	}
}
