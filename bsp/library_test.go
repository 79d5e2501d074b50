package bsp_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
)

const glassyStone = "textures/test/stone { { map a blendFunc add } }"

func hasGlassyStone(m *bsp.Map) bool { return m.Materials[1].Script&bsp.SeeThrough != 0 }

func TestScriptsAreFoundWhereverPeopleLeaveThem(t *testing.T) {
	room := roomFile("")
	dir := folder(t,
		"wrapped.pk3", zipped(t, "My Map/maps/a.bsp", room, "My Map/scripts/a.shader", glassyStone),
		"flat.pk3", zipped(t, "v2/a.bsp", room, "v2/scripts/a.shader", glassyStone),
		"dot.pk3", zipped(t, "./maps/a.bsp", room, "./scripts/a.shader", glassyStone),
		"file.dpk", zipped(t, "maps/a.bsp", room, "scripts/a.shader", link+"../b", "b", link+"c/d.txt", "c/d.txt", glassyStone),
		"folder.dpk", zipped(t, "maps/a.bsp", room, "scripts", link+"common", "common/", "", "common/a.shader", glassyStone),
		"map.dpk", zipped(t, "maps/a.bsp", link+"../a.dat", "a.dat", room, "scripts/a.shader", glassyStone),
		"game/maps/mp/a.bsp", room, "game/pak0.pk3", zipped(t, "scripts/a.shader", glassyStone),
		"shortcut", link+"game/maps",
		"two/base/scripts/a.shader", glassyStone, "two/mod/maps/a.bsp", room, "two/mod/scripts", link+"../base/scripts")
	for _, input := range strings.Fields("wrapped.pk3 flat.pk3 dot.pk3 file.dpk folder.dpk map.dpk game/maps game/maps/mp shortcut two") {
		if m := load(t, filepath.Join(dir, input), ""); !hasGlassyStone(m) || !m.HasScripts || m.Name != "a" {
			t.Errorf("%s gives %s with %+v", input, m.Name, m.Materials[1])
		}
	}
}

func TestACopyOfTheScriptsInAnotherFolderCountsForNothing(t *testing.T) {
	dir := folder(t, "a.bsp", roomFile(""), "a.pk3", zipped(t, "maps/a.bsp", roomFile(""),
		"scripts/a.shader", glassyStone, "old/scripts/a.shader", "textures/test/stone { { map a } }"))
	loose, err := bsp.Load(filepath.Join(dir, "a.bsp"), "", filepath.Join(dir, "a.pk3"))
	check(t, err)
	if !hasGlassyStone(loose) || !hasGlassyStone(load(t, filepath.Join(dir, "a.pk3"), "")) {
		t.Error("the old script won")
	}
}

func TestALinkInAnArchiveThatLeadsNowhereIsNamed(t *testing.T) {
	for _, links := range [][]string{
		{"scripts/a.shader", link + "../../../etc/absent"},
		{"scripts/a.shader", link + "a.shader"},
		{"scripts", link + "absent"},
	} {
		dir := folder(t, "a.dpk", zipped(t, append(links, "maps/a.bsp", roomFile(""))...))
		_, err := bsp.Load(filepath.Join(dir, "a.dpk"), "")
		wantError(t, err, "a.dpk:"+links[0], "symbolic link")
	}
}

func TestOnlyMapsOfTheSameGameDependOnWhatCouldNotBeRead(t *testing.T) {
	sources, _ := bsp.Find(folder(t, "base/pak0.pk3", zipped(t, "maps/a.bsp", roomFile("")), "base/pak1.pk3", "PK", "mod/maps/b.bsp", roomFile("")), nil)
	if len(sources) != 2 || len(sources[0].Unread()) != 1 || len(sources[1].Unread()) != 0 {
		t.Errorf("found %v", sources)
	}
}

func TestTheFingerprintFollowsTheBytesAndNotTheRecordedChecksum(t *testing.T) {
	path := withField(t, crcField, 1)
	sources, _ := bsp.Find(path, nil)
	if quick, err := sources[0].Fingerprint(); err != nil || quick != load(t, path, "").Fingerprint() {
		t.Errorf("the fingerprints differ (%v)", err)
	}
}

func TestAnEntityFileCountsHoweverItsPackageIsNamed(t *testing.T) {
	t.Chdir(filepath.Join(folder(t, "m.dpkdir/maps/a.bsp", roomFile("inside"), "m.dpkdir/maps/a.ent", "{ message beside }"), "m.dpkdir"))
	for _, input := range []string{"../m.dpkdir", ".", "maps", "maps/a.bsp"} {
		if got := message(load(t, input, "")); got != "beside" {
			t.Errorf("%s gives %q", input, got)
		}
	}
}

func TestElsewhereAnEntityFileCountsOnRequest(t *testing.T) {
	m := load(t, folder(t, "a.pk3", zipped(t, "maps/a.bsp", roomFile("inside"), "maps/a.ent", "{ message beside }")), "")
	replaced, err := m.WithEntityFile()
	check(t, err)
	if message(m) != "inside" || message(replaced) != "beside" || m.Fingerprint() != replaced.Fingerprint() {
		t.Errorf("the messages are %q and %q", message(m), message(replaced))
	}
}

func TestTheLoadOrderSaysWhetherALooseFileWins(t *testing.T) {
	dir := folder(t, "maps/a.bsp", roomFile("loose"), "pak0.pk3", zipped(t, "maps/a.bsp", roomFile("packed")))
	for order, want := range map[bsp.LoadOrder]string{bsp.LooseFirst: "loose", bsp.ArchivesFirst: "packed"} {
		game, err := order.OpenGame()
		check(t, err)
		sources, _ := bsp.Find(dir, game)
		m, err := bsp.LoadOnly(dir, sources)
		if check(t, err); message(m) != want {
			t.Errorf("got %s, want %s", message(m), want)
		}
	}
}

func TestAPackageGetsTheScriptsOfThoseThatItNeeds(t *testing.T) {
	const opaque = "textures/test/stone { { map a } }"
	dir := folder(t,
		"map-a_1.dpk", zipped(t, "maps/a.bsp", roomFile(""), "DEPS", "\r\nRes-A\r\n", "scripts/a.shader", opaque),
		"map-b_1.dpkdir/maps/b.bsp", roomFile(""), "map-b_1.dpkdir/DEPS", "tex-a 2",
		"map-c_1.dpk", zipped(t, "maps/c.bsp", roomFile(""), "DEPS", "tex-a 1\nabsent"),
		"res-a_1.dpkdir/DEPS", "tex-a\nmap-a",
		"tex-a_1.dpk", zipped(t, "scripts/a.shader", opaque),
		"tex-a_2_0a1b2c3d.dpk", zipped(t, "scripts/a.shader", glassyStone),
		"tex-z_1.dpk", zipped(t, "scripts/a.shader", opaque))
	for _, input := range []string{"map-a_1.dpk", "map-b_1.dpkdir", "map-b_1.dpkdir/maps/b.bsp"} {
		if !hasGlassyStone(load(t, filepath.Join(dir, input), "")) {
			t.Errorf("%s lacks the script", input)
		}
	}
	if !hasGlassyStone(load(t, dir, "a")) {
		t.Error("a package that the map does not need has replaced the script")
	}
	if m := load(t, filepath.Join(dir, "map-c_1.dpk"), ""); hasGlassyStone(m) || len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], `"absent"`) {
		t.Errorf("the other version gives %+v and the warnings %q", m.Materials[1], m.Warnings)
	}
}
