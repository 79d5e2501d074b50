package batch

import (
	"archive/zip"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, data, 0o644))
}

func room() *testmap.Builder {
	b := testmap.New()
	b.Room(testmap.V{}, testmap.V{512, 256, 128}, testmap.Stone)
	b.Spawn(testmap.V{128, 128, 0}, 0)
	return b
}

func defaults() Settings { return Settings{Compile: compile.DefaultOptions()} }

func plan(t *testing.T, input string, d Destination, s Settings) []Job {
	t.Helper()
	finder := inputs.Finder{GameOf: func(string) inputs.Game { return inputs.Game{} }}
	found := finder.Maps([]string{input}, nil)
	jobs, err := d.Jobs(found.Picked, func(string) Settings { return s })
	check(t, errors.Join(append(found.Problems, err)...))
	return jobs
}

func run(t *testing.T, input string, d Destination, s Settings) []Result {
	t.Helper()
	results, err := Run(t.Context(), plan(t, input, d, s), Options{Words: new(inputs.Words)})
	check(t, err)
	return results
}

func TestEveryMapGetsAPlainNameOfItsOwn(t *testing.T) {
	var sources []*bsp.Source
	var want []string
	for _, c := range [][4]string{
		{"dm1", "game/maps/dm1.bsp", "", "dm1"},
		{"dm2", "old/maps/dm2.bsp", "", "dm2@old"},
		{"DM2", "new/maps/DM2.bsp", "", "DM2@new"},
		{"dm3", "a.pk3", "maps/dm3.bsp", "dm3@top"},
		{"dm3", "a.pk3", "maps/mp/dm3.bsp", "dm3@mp"},
		{"dm4", "a.pk3", "maps/dm4.bsp", "dm4@a.pk3"},
		{"dm4", "b.pk3", "maps/dm4.bsp", "dm4@b.pk3"},
		{"a b", "a b.bsp", "", "a_b@top"},
		{"a_b", "a_b.bsp", "", "a_b@top~2"},
		{"..", "a.pk3", "...bsp", "_."},
		{"", "a.pk3", ".bsp", "_"},
		{"-rf\x1b$(x)", "a.pk3", "x.bsp", "_rf___x_"},
		{"NUL", "a.pk3", "NUL.bsp", "_NUL"},
		{"café", "café.bsp", "", "café"},
		{strings.Repeat("x", 300), "a.pk3", "long.bsp", strings.Repeat("x", 100)},
	} {
		sources, want = append(sources, &bsp.Source{Name: c[0], Path: c[1], Member: c[2]}), append(want, c[3]+".sgm")
	}
	if got := fileNames(sources); !slices.Equal(got, want) {
		t.Errorf("the names are\n%q, want\n%q", got, want)
	}
}

func TestNoNameInAnArchiveLeadsOutOfTheOutputFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	file, err := os.Create("odd.pk3")
	check(t, err)
	archive := zip.NewWriter(file)
	members := []string{"../../a.bsp", `..\..\b.bsp`, "/tmp/c.bsp", "C:d.bsp", "maps/../../e.bsp", "../x/a.bsp"}
	for _, name := range members {
		w, err := archive.Create(name)
		check(t, err)
		_, err = w.Write(room().Bytes())
		check(t, err)
	}
	check(t, errors.Join(archive.Close(), file.Close()))
	run(t, "odd.pk3", Destination{Output: "out"}, defaults())
	if written, _ := filepath.Glob("out/*.sgm"); len(written) != len(members) {
		t.Errorf("the folder holds %q", written)
	}
}

func TestAMatrixBesideItsMapHasTheMapsPathInTheGame(t *testing.T) {
	for _, c := range [][5]string{ // a map's name, path and member; the folder; the matrix
		{"a b", "base/maps/mp/a b.bsp", "", "", "base/maps/mp/a b.sgm"},
		{"a", "base/maps/mp/a.bsp", "", "out", "out/maps/mp/a.sgm"},
		{"a", "/home/maps/work/old/a.bsp", "", "out", "out/maps/a.sgm"},
		{"a", "base/x.pk3", `Maps\mp\a.bsp`, "", "base/maps/mp/a.sgm"},
		{"a", "base/x.pk3", "wrapper/maps/a.bsp", "out", "out/maps/a.sgm"},
		{"a", "base/x.pk3", "../../maps/../../a.bsp", "out", "out/maps/a.sgm"},
	} {
		got, err := pathsBeside([]*bsp.Source{{Name: c[0], Path: c[1], Member: c[2]}}, c[3])
		if err != nil || filepath.ToSlash(got[0]) != c[4] {
			t.Errorf("%q: got %q, %v", c, got, err)
		}
	}
	namesakes := []*bsp.Source{{Name: "a", Path: "x.pk3", Member: "maps/a.bsp"}, {Name: "A", Path: "y.pk3", Member: "maps/A.bsp"}}
	if got, err := pathsBeside(namesakes, ""); err == nil {
		t.Errorf("two maps share %q", got)
	}
}

func TestOnlyAChangeCausesARebuild(t *testing.T) {
	t.Chdir(t.TempDir())
	b, o := room(), defaults()
	save := func() { write(t, "game/maps/a.bsp", b.Bytes()) }
	script := func(text string) func() { return func() { write(t, "game/scripts/a.shader", []byte(text)) } }
	for _, step := range []struct {
		what   string
		change func()
		want   Status
	}{
		{"a new map", save, Compiled},
		{"the same bytes saved again", save, Unchanged},
		{"a brush", func() { b.Box(testmap.V{256, 0, 0}, testmap.V{288, 128, 128}, testmap.Stone); save() }, Compiled},
		{"an entity", func() { b.Spawn(testmap.V{400, 128, 0}, 0); save() }, Compiled},
		{"another map's shader", script("textures/other { { blendFunc add } }"), Unchanged},
		{"its own shader", script("textures/test/stone { { blendFunc add } }"), Compiled},
		{"an option", func() { o.Compile.Beta = 300 * time.Millisecond }, Compiled},
		{"the player", func() { o.Compile.Player.Eye = 28 }, Compiled},
		{"the threads", func() { o.Compile.Threads = 3 }, Unchanged},
		{"an output cut short", func() { check(t, os.Truncate("out/a.sgm", 300)) }, Compiled},
		{"an output older than this unversioned build", func() { check(t, os.Chtimes("out/a.sgm", time.Time{}, time.Unix(1, 0))) }, Compiled},
		{"a tighter budget", func() { o.MaxBytes = 10 }, Failed},
		{"no budget", func() { o.MaxBytes = 0 }, Unchanged},
		{"force", func() { o.Force = true }, Compiled},
	} {
		step.change()
		if r := run(t, "game", Destination{Output: "out"}, o)[0]; r.Status != step.want {
			t.Errorf("after %s it is %s (%v)", step.what, r.Status, r.Err)
		}
	}
}

func TestProgressRisesToOne(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.bsp", testmap.BigRoom().Bytes())
	write(t, "b.bsp", []byte("broken"))
	var seen []float64
	o := Options{Words: new(inputs.Words), Progress: func(p Progress) { seen = append(seen, p.Fraction) }}
	_, err := Run(t.Context(), plan(t, "*.bsp", Destination{}, defaults()), o)
	check(t, err)
	if len(seen) < 3 || !slices.IsSorted(seen) || seen[len(seen)-1] < 0.999 {
		t.Errorf("progress went %v", seen)
	}
}

func TestAnInterruptedRunWritesNothingMore(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.bsp", room().Bytes())
	write(t, "b.bsp", room().Bytes())
	ctx, cancel := context.WithCancel(t.Context())
	o := Options{Threads: 1, Words: new(inputs.Words), Finished: func(Result) { cancel() }}
	_, err := Run(ctx, plan(t, ".", Destination{Output: "out"}, defaults()), o)
	if written, _ := os.ReadDir("out"); !errors.Is(err, context.Canceled) || len(written) != 1 {
		t.Errorf("the error is %v, and the folder holds %v", err, written)
	}
}
