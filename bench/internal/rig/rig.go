// Package rig runs the programs that the benchmarks compare. They all start
// from the repository's root.
package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Ran is a program that has finished.
type Ran struct {
	Output string // without the white space round it
	*os.ProcessState
}

// CPUSeconds returns the processor time that the program took.
func (r Ran) CPUSeconds() float64 { return (r.UserTime() + r.SystemTime()).Seconds() }

// Run runs a program to its end. An error includes what it complained of.
func Run(program string, args ...string) (Ran, error) {
	cmd := exec.Command(program, args...)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, exit.Stderr)
	}
	return Ran{strings.TrimSpace(string(out)), cmd.ProcessState}, err
}

// Rig has OpenArena's maps and a scratch folder.
type Rig struct{ Maps, Scratch string }

// With sets up a Rig for as long as use runs.
func With(use func(Rig) error) error {
	maps, err := Run("bench/get-maps")
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "sightgrid-bench")
	if err != nil {
		return err
	}
	return errors.Join(use(Rig{maps.Output, scratch}), os.RemoveAll(scratch))
}

// Map returns the path of the map called name.
func (r Rig) Map(name string) string { return filepath.Join(r.Maps, name+".bsp") }

// File returns a path in the scratch folder.
func (r Rig) File(name string) string { return filepath.Join(r.Scratch, name) }

// Build builds the sightgrid command as File(name).
func (r Rig) Build(name string, tags ...string) error {
	_, err := Run("go", "build", "-tags", strings.Join(tags, ","), "-o", r.File(name), "./cmd/sightgrid")
	return err
}
