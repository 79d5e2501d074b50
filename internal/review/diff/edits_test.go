package diff_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/review/diff"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

type V = testmap.V

// hall compiles a room of 3,072 by 2,048 units, with a spawn point at each end and whatever edit adds.
func hall(t *testing.T, edit func(*testmap.Builder)) *matrix.Matrix {
	t.Helper()
	b := testmap.New()
	b.Room(V{}, V{3072, 2048, 512}, testmap.Stone)
	b.Entity("team_CTF_redspawn", "origin", "100 1000 24")
	b.Entity("team_CTF_bluespawn", "origin", "2972 1000 24")
	edit(b)
	path := filepath.Join(t.TempDir(), "hall.bsp")
	if err := os.WriteFile(path, b.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	m, err := bsp.Load(path, "")
	if err != nil {
		t.Fatal(err)
	}
	o := compile.DefaultOptions()
	o.Sampling = compile.Centre
	var file bytes.Buffer
	if _, err := compile.Compile(t.Context(), m, o, &file); err != nil {
		t.Fatal(err)
	}
	compiled, err := matrix.Parse(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func compareHalls(t *testing.T, before, after func(*testmap.Builder)) *diff.Result {
	t.Helper()
	r, err := diff.Compare(t.Context(), hall(t, before), hall(t, after))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func boxes(corners ...V) func(*testmap.Builder) {
	return func(b *testmap.Builder) {
		for i := 0; i < len(corners); i += 2 {
			b.Box(corners[i], corners[i+1], testmap.Stone)
		}
	}
}

func TestEachEditIsOnePlace(t *testing.T) {
	sill := func(b *testmap.Builder) { b.Box(V{1000, 0, 0}, V{1016, 2048, 512}, testmap.Glass) }
	for name, c := range map[string]struct {
		before, after func(*testmap.Builder)
		want          []V
	}{
		"a long wall":     {boxes(), boxes(V{1500, 300, 0}, V{1516, 1700, 512}), []V{{1508, 1000}}},
		"a wall removed":  {boxes(V{800, 600, 0}, V{1400, 664, 128}), boxes(), []V{{1100, 632}}},
		"two pillars":     {boxes(), boxes(V{500, 500, 0}, V{700, 700, 512}, V{2400, 1500, 0}, V{2464, 1564, 512}), []V{{600, 600}, {2432, 1532}}},
		"glass made wall": {sill, boxes(V{1000, 0, 0}, V{1016, 2048, 512}), []V{{1008, 1024}}},
	} {
		r := compareHalls(t, c.before, c.after)
		if len(r.Places) != len(c.want) {
			t.Fatalf("%s: the places are %+v", name, r.Places)
		}
		var lines int64
		for i, p := range r.Places {
			if lines += p.LinesOpened + p.LinesClosed; p.Origin.Sub(c.want[i]).Vec2().Len() > 128 {
				t.Errorf("%s: a place is at %v, want %v", name, p.Origin, c.want[i])
			}
		}
		if lines == 0 || lines != r.LinesOpened+r.LinesClosed {
			t.Errorf("%s: the places have %d lines, and the map %+v", name, lines, r.Counts)
		}
	}
}

func TestTheReportSaysWhatAnEditMeans(t *testing.T) {
	furnished := func(exit V, more ...V) func(*testmap.Builder) {
		return func(b *testmap.Builder) {
			b.Entity("weapon_railgun", "origin", "600 1000 16")
			b.Teleporter(V{1500, 0, 0}, V{1564, 64, 96}, exit, 0)
			boxes(more...)(b)
		}
	}
	r := compareHalls(t, furnished(V{1500, 1900, 0}), furnished(V{1700, 1900, 0}, V{300, 0, 0}, V{316, 1800, 512}))
	var text strings.Builder
	for _, topic := range r.Topics() {
		text.WriteString(topic.Label + ": " + strings.Join(topic.Lines, " | ") + "\n")
	}
	for _, want := range []string{
		`^Teleporters, pads: teleporter at 1532,32,48 with target \w+ led to 1500,1900,25, and now leads to 1700,1900,25$`,
		`^Spawns out of sight: team_CTF_redspawn at 100,1000,24 and team_CTF_bluespawn at 2972,1000,24, 2,872 units apart`,
		`^Exposure: team_CTF_redspawn at 100,1000,24: exposure was 100.0%, now 10\.\d%`,
		`^Places: at 3\d\d,9\d\d,24: [\d,]+ lines closed, \d+ cells reshaped, \d+ moves removed \| at 15\d\d,\d+,24: \d+ moves added`,
		`^Longest line closed: 3,6\d\d units`,
		`^Travel time: .*from red to weapon_railgun at 600,1000,16: was 1.6 s, now 6.0 s`,
		`^Teams: exposure of its spawn points: blue was 100.0%, now 9\d.\d%; red was 100.0%, now 10\.\d%`,
	} {
		if !regexp.MustCompile("(?m)" + want).MatchString(text.String()) {
			t.Errorf("no line matches %s in:\n%s", want, &text)
		}
	}
}

func TestRemovingAWallClosesNoLine(t *testing.T) {
	// The wall pushes the eyes beside it off their cells' centres, and the pillar is there to cut their lines.
	pillar := []V{{1400, 900, 0}, {1500, 1100, 512}}
	r := compareHalls(t, boxes(append(pillar, V{980, 300, 0}, V{990, 1700, 512})...), boxes(pillar...))
	if r.LinesOpened == 0 || r.CellsReshaped == 0 || r.LinesClosed > 0 || r.LongestClosed != nil || len(r.Places) != 1 {
		t.Errorf("got %+v, the closed line %v and the places %+v", r.Counts, r.LongestClosed, r.Places)
	}
}

func TestAnyChangeToAnEntityIsADifference(t *testing.T) {
	with := func(class string, keys ...string) func(*testmap.Builder) {
		return func(b *testmap.Builder) { b.Entity(class, append(keys, "origin", "600 1000 16")...) }
	}
	long := strings.Repeat("x", 300)
	for want, edit := range map[string][2]func(*testmap.Builder){
		"team_CTF_redflag at 600,1000,16 now has gametype=ctf":               {with("team_CTF_redflag"), with("team_CTF_redflag", "gametype", "ctf")},
		"info_player_start at 600,1000,16 had angle=0, and now has angle=90": {with("info_player_start", "angle", "0"), with("info_player_start", "angle", "90")},
		"item_quad at 600,1000,16 no longer has wait=30":                     {with("item_quad", "wait", "30", "team", "a"), with("item_quad", "team", "a")},
		"item_quad at 600,1000,16 had message=xxx":                           {with("item_quad", "message", long+"a"), with("item_quad", "message", long+"b")},
		"func_timer: some were added, removed, moved or edited":              {with("func_timer", "wait", "1"), with("func_timer", "wait", "2")},
		"light: all removed": {with("light"), boxes()},
	} {
		r := compareHalls(t, edit[0], edit[1])
		if !r.Different || len(r.Places) > 0 || !strings.HasPrefix(r.Topics()[0].Lines[0], want) {
			t.Errorf("got %v, want %q", r.Topics(), want)
		}
	}
	if r := compareHalls(t, with("item_quad", "wait", "30", "team", "a"), with("item_quad", "team", "a", "wait", "30")); r.Different {
		t.Errorf("the order of keys made a difference: %v", r.Topics())
	}
}
