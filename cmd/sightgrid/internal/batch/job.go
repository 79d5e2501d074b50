package batch

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/matrix"
)

// Job is one map, how to compile it, and its output.
type Job struct {
	Source *bsp.Source
	Output string
	Settings

	sharesFolder bool // Output was named after the map, in a folder where other maps may have theirs
}

// Settings is what may differ from map to map.
type Settings struct {
	Compile  compile.Options
	Force    bool  // compile even if the output is up to date
	Replace  bool  // replace even the matrix of another map with the same name
	MaxBytes int64 // a larger file fails; 0 is no budget
}

func (j Job) run(ctx context.Context, words *inputs.Words) Result {
	start := time.Now()
	r := Result{Job: j, Status: Unchanged}
	var m *bsp.Map
	if j.Force || !r.isCurrent() {
		r.Status, r.Summary = Compiled, compile.Summary{}
		if m, r.Err = r.load(); r.Err == nil {
			r.Err = r.compile(ctx, m)
		}
	} else {
		r.Err = r.named(j.checkBudgets(r.Summary))
	}
	words.Note(m, j.Compile.Rules())
	if r.Err != nil {
		r.Status = Failed
	}
	r.Elapsed = time.Since(start)
	return r
}

// isCurrent reports whether the output is whole, and what a compile would write.
func (r *Result) isCurrent() bool {
	if info, err := os.Stat(r.Output); err != nil || atomicfile.IsStream(r.Output) || mayBeFromOlderCode(info.ModTime()) {
		return false
	}
	var err error
	if r.Summary.Summary, err = matrix.ReadSummary(r.Output); err != nil {
		return false
	}
	fingerprint, err := r.Source.Fingerprint()
	return err == nil && r.Summary.InputsDigest == compile.Digest(fingerprint, r.Compile) &&
		r.Summary.MapName == string([]rune(r.Source.Name)) // the header holds valid UTF-8
}

// mayBeFromOlderCode reports whether a file may have been written before the last change
// to sightgrid's own code. A release knows from the version in the file. A program that
// was built from edited or untagged source has the same version as the build before it,
// so it distrusts every file that is older than itself.
func mayBeFromOlderCode(written time.Time) bool {
	if version := compile.Version(); strings.HasPrefix(version, "v") && !strings.HasSuffix(version, "+dirty") {
		return false
	}
	path, _ := os.Executable()
	program, err := os.Stat(path)
	return err != nil || written.Before(program.ModTime())
}

func (r *Result) load() (*bsp.Map, error) {
	// The game also skips an archive that it cannot read, so a map with no matrix yet is
	// compiled from the rest. But an existing matrix may have been made while that
	// archive was whole, and must not be replaced by a worse one.
	unread := r.Source.Unread()
	if _, err := os.Stat(r.Output); len(unread) > 0 && err == nil && !atomicfile.IsStream(r.Output) {
		return nil, r.named(fmt.Errorf("%s is left as it was, as it may depend on what could not be read: %w", r.Output, unread[0]))
	}
	m, err := r.Source.Load()
	if err != nil {
		return nil, err
	}
	r.Warnings, r.ScriptFlaws = m.Warnings, m.ScriptFlaws
	if len(unread) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("compiled without what could not be read: %v", unread[0]))
	}
	return m, nil
}

func (r *Result) compile(ctx context.Context, m *bsp.Map) error {
	warnings, err := r.checkReplacing(ctx, m)
	if err != nil {
		return r.named(err)
	}
	err = writeWhenReady(r.Output, func(w io.Writer) (err error) {
		r.Summary, err = compile.Compile(ctx, m, r.Compile, w)
		r.Warnings = slices.Concat(r.Warnings, r.Summary.Warnings)
		if tooMany, ok := errors.AsType[*compile.TooManyCellsError](err); ok {
			return r.explainTooMany(tooMany)
		}
		return cmp.Or(err, r.checkBudgets(r.Summary))
	})
	if err == nil {
		r.Warnings = append(r.Warnings, warnings...)
	}
	return r.named(err)
}

// writeWhenReady is atomicfile.Write that touches the disk only once fill has
// begun to write, so that a kill during the work leaves nothing behind.
func writeWhenReady(path string, fill func(io.Writer) error) error {
	from, to := io.Pipe()
	var filling sync.WaitGroup
	filling.Go(func() { to.CloseWithError(fill(to)) })
	defer filling.Wait()
	defer from.CloseWithError(nil)

	content := bufio.NewReader(from)
	if _, err := content.Peek(1); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := content.WriteTo(w)
		return err
	})
}

func (j Job) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", j.Source, err)
}

func (j Job) checkBudgets(s compile.Summary) error {
	switch {
	case j.Compile.MaxCells > 0 && s.Cells > j.Compile.MaxCells:
		return fmt.Errorf("%d cells, over the budget of %d: raise %s or --max-cells", s.Cells, j.Compile.MaxCells, j.pitchFlag())
	case j.MaxBytes > 0 && int64(s.Sizes.File) > j.MaxBytes:
		return fmt.Errorf("%d bytes, over the budget of %d: raise %s or --max-bytes", s.Sizes.File, j.MaxBytes, j.pitchFlag())
	}
	return nil
}

// explainTooMany adds the option to change.
func (j Job) explainTooMany(e *compile.TooManyCellsError) error {
	switch {
	case e.Limit == j.Compile.MaxCells:
		return fmt.Errorf("%w: raise %s or --max-cells", e, j.pitchFlag())
	case j.Compile.Pitch > 0:
		return fmt.Errorf("%w: raise --pitch, which is %v", e, j.Compile.Pitch)
	}
	return fmt.Errorf("%w: raise --beta, which is %v", e, j.Compile.Beta)
}

// pitchFlag returns the flag that decides the size of the job's cells.
func (j Job) pitchFlag() string {
	if j.Compile.Pitch > 0 {
		return "--pitch"
	}
	return "--beta"
}
