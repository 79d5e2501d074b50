package blockers_test

import (
	"compress/gzip"
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/blockers"
	"github.com/sightgrid/sightgrid/internal/realmaps"
	"github.com/sightgrid/sightgrid/raycast"
)

// sightline is a segment with the engine's answer under each rule.
type sightline struct {
	from, to mgl32.Vec3
	clear    [2]bool
}

func readSightlines(t *testing.T, path string) []sightline {
	t.Helper()
	file := must(os.Open(path))(t)
	defer func() { _ = file.Close() }()
	rows := must(csv.NewReader(must(gzip.NewReader(file))(t)).ReadAll())(t)
	lines := make([]sightline, len(rows)-1)
	for i, row := range rows[1:] {
		for axis := range 3 {
			lines[i].from[axis] = float32(must(strconv.ParseFloat(row[axis], 32))(t))
			lines[i].to[axis] = float32(must(strconv.ParseFloat(row[3+axis], 32))(t))
		}
		lines[i].clear[blockers.Sight], lines[i].clear[blockers.Solid] = row[6] == "1", row[7] == "1"
	}
	return lines
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestBothRulesAgreeWithTheEngine(t *testing.T) {
	paths := must(filepath.Glob(filepath.Join(realmaps.Reference(t, "sightlines"), "*.csv.gz")))(t)
	for _, rule := range []blockers.Rule{blockers.Sight, blockers.Solid} {
		total, wrong, worst := 0, 0, 100.0
		for _, path := range paths {
			name := strings.TrimSuffix(filepath.Base(path), ".csv.gz")
			m := must(bsp.Load(realmaps.Map(t, name), ""))(t)
			scene := raycast.NewScene(must(blockers.Find(m, blockers.Options{Rule: rule}))(t).World)
			lines := readSightlines(t, path)
			opened, hidden := 0, 0
			for _, line := range lines {
				switch got := scene.Clear(line.from, line.to); {
				case got && !line.clear[rule]:
					opened++
				case !got && line.clear[rule]:
					hidden++
				}
			}
			agreement := 100 - 100*float64(opened+hidden)/float64(len(lines))
			t.Logf("%s, %s: %.2f%%; of %d lines, %d are clear only here and %d only in the engine", rule, name, agreement, len(lines), opened, hidden)
			total, wrong, worst = total+len(lines), wrong+opened+hidden, min(worst, agreement)
		}
		overall := 100 - 100*float64(wrong)/float64(total)
		t.Logf("%s: %.2f%% of %d lines, and %.2f%% on the worst map", rule, overall, total, worst)
		if total == 0 || overall < 99.7 || worst < 99 {
			t.Errorf("%s: want 99.7%% overall and 99%% on each map", rule)
		}
	}
}
