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

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	statusDone   = 0
	statusFailed = 1
	statusUsage  = 2
)

// errCheckFailed ends a command with status 1 and no message, for one that has
// already printed its findings.
var errCheckFailed = errors.New("a check did not hold")

// usageError is a mistake on the command line.
type usageError struct{ error }

// usageErrorf returns an error that ends the command with status 2.
func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C kills at once
	os.Exit(execute(ctx, newRootCommand()))
}

// execute runs the command line, reports any error and returns the exit status.
func execute(ctx context.Context, root *cobra.Command) int {
	// Cobra's errors have no type, but all of them come before a command runs.
	started := false
	for _, cmd := range root.Commands() {
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				started = true
				return run(cmd, args)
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
	root.PrintErrln("sightgrid:", printableLines(err.Error()))
	if !started || errors.As(err, new(usageError)) {
		root.PrintErrf("See '%s --help'.\n", cmd.CommandPath())
		return statusUsage
	}
	return statusFailed
}
