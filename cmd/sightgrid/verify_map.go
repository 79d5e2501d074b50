package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/compile/attack"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/internal/review/diff"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// checkAgainstShelf passes a file that is true to any of the maps with its name, as
// when a mod has its own version of a map.
func (v *verifier) checkAgainstShelf(ctx context.Context, shelf *mapShelf, file *matrix.Matrix) (findings string, err error) {
	candidates := shelf.byName[mapname.Key(file.MapName)]
	if shelf.only != nil {
		candidates = []*bsp.Source{shelf.only}
	}
	var failures []error
	for _, source := range candidates {
		findings, err := v.checkAgainst(ctx, source, file)
		if err == nil {
			return findings, nil
		}
		failures = append(failures, err)
	}
	return "", cmp.Or(errors.Join(failures...), fmt.Errorf("its map is gone: %s has no map called %q", shelf.path, file.MapName))
}

func (v *verifier) checkAgainst(ctx context.Context, source *bsp.Source, file *matrix.Matrix) (findings string, err error) {
	m, err := source.Load()
	if err != nil {
		return "", err
	}
	if sum := matrix.Digest(m.SHA256()); sum != file.MapSHA256 {
		return "", fmt.Errorf("compiled from another map or version: %s with SHA-256 %.12s, but %s has %.12s", file.MapName, file.MapSHA256, source, sum)
	}
	switch err = v.checkOptions(m, file); {
	case err != nil:
		return "", err
	case file.Compiler != "sightgrid "+compile.Version() || file.MapFingerprint == matrix.Digest{}:
		findings, err = "its lines between eyes the same as in a fresh compile", checkByCompiling(ctx, m, file)
	case file.MapFingerprint != m.Fingerprint():
		return "", fmt.Errorf("the map now has other entities or shader scripts than it was compiled with: %s", inputsAdvice)
	default:
		findings, err = say.Count(int64(v.pairs), "pair")+" traced again and the same", v.traceAgain(ctx, m, file)
	}
	if err != nil || !file.ProvesSight() {
		return findings, err
	}
	traced, err := attack.Run(ctx, m, file, int(v.lines))
	if err != nil {
		return "", err
	}
	onScreen, hidden, err := attack.Screen(ctx, m, file, int(v.lines))
	if len(hidden) > 0 {
		return "", hidden[0]
	}
	return fmt.Sprintf("%s, %s on screen and none hidden, %s between hidden players and none clear",
		findings, say.Count(onScreen, "pair"), say.Count(traced, "line")), err
}

const inputsAdvice = "give the --game that the compile had, or compile it again"

func (v *verifier) traceAgain(ctx context.Context, m *bsp.Map, file *matrix.Matrix) error {
	wrong, err := compile.Check(ctx, m, file, int(v.pairs))
	if err != nil || len(wrong) == 0 {
		return err
	}
	first := wrong[0]
	return fmt.Errorf("%s of %s differ from the plain tracer, such as the cells with eyes at %s and %s (visible in the file: %t)",
		say.Thousands(len(wrong)), say.Count(int64(v.pairs), "pair"), say.Position(file.Grid.Cells[first.A].Eye), say.Position(file.Grid.Cells[first.B].Eye), first.Visible)
}

// checkOptions compares a file's options with those that a compile would now have,
// if a file or a flag gives any. m is nil if the map is not at hand.
func (v *verifier) checkOptions(m *bsp.Map, file *matrix.Matrix) error {
	if !v.hasOptions() {
		return nil
	}
	has, err := compile.OptionsOf(file)
	if err != nil {
		return err
	}
	wanted := v.optionsOf(file.MapName).Compile
	if m == nil || file.Profile == "" { // only the map could tell its profile, and older files had none
		wanted.Profile = cmp.Or(wanted.Profile, has.Profile)
	}
	wanted = wanted.For(m)
	if m == nil || m.Entities[0].Float("gravity", 0) > 0 { // a map's own gravity wins over the option
		wanted.Player.Gravity = has.Player.Gravity
	}
	var others []string
	for _, c := range survey.ChangedOptions(has, wanted) {
		others = append(others, fmt.Sprintf("%s is %s, not %s", c.Option, c.From, c.To))
	}
	if len(others) == 0 {
		return nil
	}
	return fmt.Errorf("compiled with other options than %s: %s", cmp.Or(v.file.Path, "these"), strings.Join(others, "; "))
}

// checkByCompiling is for a file from another version of sightgrid, whose fingerprint
// says nothing and whose cells and "may see" are its own. What no version may differ
// on is compared with a fresh compile: the lines between eyes, and the entities.
func checkByCompiling(ctx context.Context, m *bsp.Map, file *matrix.Matrix) error {
	o, err := compile.OptionsOf(file)
	if err != nil {
		return err
	}
	o.Sampling = compile.Centre
	var again bytes.Buffer
	if _, err := compile.Compile(ctx, m, o, &again); err != nil {
		return err
	}
	fresh, err := matrix.Parse(again.Bytes())
	if err != nil {
		return err
	}
	changes, err := diff.Compare(ctx, file, fresh)
	if err != nil {
		return err
	}
	sameWay := func(a, b grid.Teleporter) bool { return a.Destination == b.Destination }
	if changes.SightChanged || len(changes.Entities) > 0 || len(file.Doors) != len(fresh.Doors) || len(file.Grid.Pads) != len(fresh.Grid.Pads) ||
		!slices.EqualFunc(file.Grid.Teleporters, fresh.Grid.Teleporters, sameWay) {
		return fmt.Errorf("a compile now gives another matrix than %s did, from other entities or shader scripts or by other rules: %s", file.Compiler, inputsAdvice)
	}
	return nil
}
