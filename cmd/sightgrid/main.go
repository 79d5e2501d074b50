// Command sightgrid compiles Quake III maps into visibility matrices, and
// inspects, checks, draws and simulates them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/internal/say"
)

// Exit statuses.
const (
	statusDone    = 0
	statusFailed  = 1
	statusTrouble = 2 // wrong usage, or any error in a command that compares
)

// compares annotates a command for which status 1 is a finding, as "different" is for
// diff(1). The errors of such a command have status 2, so that a script can tell the
// two apart.
const compares = "compares"

// errCheckFailed ends a command with status 1 and no message, for one that has
// already printed its findings.
var errCheckFailed = errors.New("a check did not hold")

// usageError is a mistake on the command line.
type usageError struct{ error }

// usageErrorf returns an error that ends the command with status 2.
func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

func main() { os.Exit(execute(newRootCommand())) }

// execute runs the command line, reports any error and returns the exit status.
func execute(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C kills at once

	// Cobra's errors about wrong usage have no type of their own. But they all arise
	// before a command starts to run, and that tells them apart.
	started := false
	for _, cmd := range root.Commands() {
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				started = true
				makeInert(root)
				return interruptibly(ctx, moment, func() error { return run(cmd, args) })
			}
		}
	}

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return statusDone
	case errors.Is(err, errCheckFailed):
		return statusFailed
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	makeInert(root)
	root.PrintErrln("sightgrid:", say.PrintableLines(err.Error()))
	if !started || errors.As(err, new(usageError)) {
		root.PrintErrf("See '%s --help'.\n", cmd.CommandPath())
		return statusTrouble
	}
	if _, ok := cmd.Annotations[compares]; ok {
		return statusTrouble
	}
	return statusFailed
}

// moment is how long a command is given, after a signal, to stop and say how far it
// got.
const moment = 300 * time.Millisecond

// interruptibly returns at most grace after ctx ends, even if work is deep in a
// loop or blocked on a pipe. Once ctx has ended no output is replaced.
func interruptibly(ctx context.Context, grace time.Duration, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	atomicfile.Abandon()
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
		return ctx.Err()
	}
}
