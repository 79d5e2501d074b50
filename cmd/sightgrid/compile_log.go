package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/batch"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/internal/say"
)

const (
	barInterval = 200 * time.Millisecond // a quicker compile shows no bar
	barSteps    = 1000
)

// compileLog prints what the compile command does.
type compileLog struct {
	json, quiet bool

	cmd    *cobra.Command
	start  time.Time
	bar    *progressbar.ProgressBar
	warned map[string]bool // the maps of a game share its scripts, and so their flaws
	done   atomic.Int64    // maps; read by the command once it is interrupted
	of     int
}

// begin prints what went wrong in the search for maps, and makes the progress bar.
func (l *compileLog) begin(found inputs.Maps) {
	l.start, l.of, l.warned = time.Now(), len(found.Picked), map[string]bool{}
	l.warn(found.Warnings...)
	for _, problem := range found.Problems {
		fail(l.cmd, problem)
	}
	l.bar = progressbar.NewOptions(barSteps+1, progressbar.OptionSetWriter(os.Stderr), // a full bar would end its line
		progressbar.OptionSetWidth(20), progressbar.OptionThrottle(barInterval),
		progressbar.OptionSetVisibility(!l.quiet && term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"))
}

func (l *compileLog) progress(p batch.Progress) {
	label := fmt.Sprintf("%.20s: %s", say.Printable(p.Map), p.Stage)
	if l.of > 1 {
		label = fmt.Sprintf("%d/%d %s", l.done.Load(), l.of, label)
	}
	if p.Stage != "" && l.cmd.Context().Err() == nil && time.Since(l.start) > barInterval {
		_ = l.bar.Set(int(p.Fraction * barSteps))
		l.bar.Describe(label)
	}
}

func (l *compileLog) warn(texts ...string) {
	for _, text := range texts {
		if !l.quiet && !l.warned[text] {
			l.warned[text] = true
			warn(l.cmd, text)
		}
	}
}

// say prints a line of the plain log.
func (l *compileLog) say(format string, args ...any) {
	if !l.quiet && !l.json {
		fmt.Fprintln(l.cmd.OutOrStdout(), say.Printable(fmt.Sprintf(format, args...)))
	}
}

func (l *compileLog) finished(r batch.Result) {
	_ = l.bar.Clear()
	l.done.Add(1)
	for _, warning := range r.Warnings {
		l.warn(fmt.Sprintf("%s: %s", r.Source, warning))
	}
	l.warn(r.ScriptFlaws...)
	switch r.Status {
	case batch.Compiled:
		l.say("%s: %s cells, %s, in %v", r.Output, say.Thousands(r.Summary.Cells), say.Bytes(r.Summary.Sizes.File), r.Elapsed.Round(time.Millisecond))
	case batch.Unchanged:
		l.say("%s: up to date", r.Output)
	case batch.Failed:
		fail(l.cmd, r.Err)
	}
}

// compileReport is what --json prints.
type compileReport struct {
	Maps      []mapReport    `json:"maps"`
	Compiled  int            `json:"compiled"`
	Unchanged int            `json:"unchanged"`
	Failed    int            `json:"failed"`
	Seconds   float64        `json:"seconds"`
	Orphans   []batch.Orphan `json:"orphans,omitempty"`
}

// mapReport is the outcome for one map. For an input that could not be searched, it
// has only a Status and an Error.
type mapReport struct {
	Map       string             `json:"map,omitempty"`
	Source    string             `json:"source,omitempty"`
	Output    string             `json:"output,omitempty"`
	Status    batch.Status       `json:"status"`
	Cells     int                `json:"cells,omitempty"`
	FileBytes int                `json:"file_bytes,omitempty"`
	Seconds   float64            `json:"seconds,omitempty"`
	Stages    map[string]float64 `json:"stage_seconds,omitempty"`
	Warnings  []string           `json:"warnings,omitempty"`
	Error     string             `json:"error,omitempty"`
}

// end prints the summary, and returns an error if anything failed.
func (l *compileLog) end(problems []error, results []batch.Result, orphans []batch.Orphan) error {
	for _, orphan := range orphans {
		l.warn(fmt.Sprintf("%s: its map %q is not among the inputs: delete it if the map is gone", orphan.Path, orphan.Map))
	}
	elapsed := time.Since(l.start)
	report := compileReport{Seconds: elapsed.Seconds(), Orphans: orphans}
	var failures []string
	for _, problem := range problems {
		report.Maps = append(report.Maps, mapReport{Status: batch.Failed, Error: problem.Error()})
		input, _, _ := strings.Cut(problem.Error(), ": ")
		failures = append(failures, input)
	}
	for _, r := range results {
		m := mapReport{
			Map: r.Source.Name, Source: r.Source.String(), Output: r.Output, Status: r.Status,
			Cells: r.Summary.Cells, FileBytes: r.Summary.Sizes.File, Seconds: r.Elapsed.Seconds(),
			Warnings: slices.Concat(r.Warnings, r.ScriptFlaws),
		}
		switch r.Status {
		case batch.Compiled:
			report.Compiled++
			s := r.Summary.Stages
			m.Stages = map[string]float64{"cells": s.Cells.Seconds(), "samples": s.Samples.Seconds(), "pairs": s.Pairs.Seconds(), "write": s.Write.Seconds()}
		case batch.Unchanged:
			report.Unchanged++
		case batch.Failed:
			m.Error, failures = r.Err.Error(), append(failures, m.Source)
		}
		report.Maps = append(report.Maps, m)
	}
	report.Failed = len(failures)

	if l.json {
		if err := printJSON(l.cmd, report); err != nil {
			return err
		}
	}
	if len(report.Maps) > 1 {
		l.say("%d compiled, %d up to date, %d failed, in %v", report.Compiled, report.Unchanged, report.Failed, elapsed.Round(time.Millisecond))
	}
	switch {
	case report.Failed == 0:
		return nil
	case len(report.Maps) == 1:
		return errCheckFailed
	}
	return fmt.Errorf("failed: %s", strings.Join(failures, ", "))
}
