package game_test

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
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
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
		lines[i].clear[game.Sight], lines[i].clear[game.Solid] = row[6] == "1", row[7] == "1"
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

// withoutNames makes every material that has no script count as opaque,
// whatever it is called.
func withoutNames(m *bsp.Map) *bsp.Map {
	for i := range m.Materials {
		m.Materials[i].Script |= bsp.Scripted
	}
	return m
}

// The engine's answers take see-through materials from the map's flags alone,
// so they call some real grates opaque. A line through what the game's own
// scripts show to be a grate counts against the overall figure, and is excused
// from its map's. The engine also passes a whole brush that is not solid, or is
// flagged translucent, so a line that it calls clear is blocked if it crosses an opaque triangle.
func TestBothRulesAgreeWithTheEngine(t *testing.T) {
	if testing.Short() {
		t.Skip("reads many real maps")
	}
	paths := must(filepath.Glob(filepath.Join(realmaps.Reference(t, "sightlines"), "*.csv.gz")))(t)
	for _, rule := range []game.Rule{game.Sight, game.Solid} {
		scene := func(m *bsp.Map) *raycast.Scene {
			return raycast.NewScene(must(game.FindOccluders(m, game.Options{Rule: rule}))(t).World)
		}
		total, wrong := 0, 0
		for _, path := range paths {
			name := strings.TrimSuffix(filepath.Base(path), ".csv.gz")
			load := func(game ...string) *bsp.Map { return must(bsp.Load(realmaps.Map(t, name), "", game...))(t) }
			loose, byFlags, byScripts := scene(load()), scene(withoutNames(load())), scene(withoutNames(load(realmaps.GameFolder(t))))
			lines := readSightlines(t, path)
			drawn := must(game.FindOccluders(load(), game.Options{}))(t)
			differ, excused := 0, 0
			for _, l := range lines {
				got := loose.Clear(l.from, l.to)
				if got != l.clear[rule] && (got || rule == game.Solid || !crossesOpaqueTriangle(t, drawn, l.from, l.to)) {
					differ++
					if got && byScripts.Clear(l.from, l.to) && !byFlags.Clear(l.from, l.to) {
						excused++
					}
				}
			}
			t.Logf("%s, %s: %.2f%%; %d of %d lines differ, %d of them through scripted grates", rule, name, agreement(differ, len(lines)), differ, len(lines), excused)
			if agreement(differ-excused, len(lines)) < 99 {
				t.Errorf("%s, %s: want 99%%", rule, name)
			}
			total, wrong = total+len(lines), wrong+differ
		}
		t.Logf("%s: %.2f%% of %d lines", rule, agreement(wrong, total), total)
		if total == 0 || agreement(wrong, total) < 99.7 {
			t.Errorf("%s: want 99.7%% overall", rule)
		}
	}
}

func agreement(wrong, total int) float64 { return 100 - 100*float64(wrong)/float64(total) }

func BenchmarkLoadAndFind(b *testing.B) {
	path := realmaps.Map(b, "oa_dm3")
	b.ReportAllocs()
	for b.Loop() {
		m, err := bsp.Load(path, "")
		if err == nil {
			_, err = game.FindOccluders(m, game.Options{})
		}
		if err != nil {
			b.Fatal(err)
		}
		m.SHA256()
	}
}

func BenchmarkRules(b *testing.B) {
	m, err := bsp.Load(realmaps.Map(b, "ctf_compromise"), "")
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		p, _ := game.Detect(m)
		game.Landmarks(m)
		if _, err := game.FindTerrain(m, p.Name, p.Player); err != nil {
			b.Fatal(err)
		}
	}
}
