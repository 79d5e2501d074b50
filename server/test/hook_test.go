//go:build linux

package test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

var buildEngines = sync.OnceValues(func() (string, error) {
	return output("./get-engines", filepath.Join(os.Getenv("SIGHTGRID_REFERENCE"), "engines"))
})

// bytecodeServer has an engine from build-engine, ioq3 or quake3e, and plays Quake III as bytecode.
// Without the hook's library beside it, the engine is as good as a stock one.
func bytecodeServer(tb testing.TB, name string, withHook bool) *server {
	s := emptyServer(tb)
	realmaps.Reference(tb, "engines", name+".tar.xz")
	cache, err := buildEngines()
	must(tb, err)
	programs, _ := filepath.Glob(filepath.Join(cache, name, "*ded*"))
	folder := tb.TempDir()
	s.engine = filepath.Join(folder, name)
	_, err = output("cp", programs[0], s.engine)
	must(tb, err)
	if withHook {
		for _, file := range []string{"sightgrid-hook.so", "libsightgrid.so", "sightgrid"} {
			must(tb, os.Symlink(built(tb, file), filepath.Join(folder, file)))
		}
	}

	s.game, s.cvars = "bytecode", []string{"+set", "fs_game", "bytecode", "+set", "fs_basegame", "baseoa", "+set", "sv_maxclients", "64"}
	must(tb, os.MkdirAll(s.path("maps"), 0o755))
	must(tb, os.Symlink(filepath.Join(cache, "game.pk3"), s.path("game.pk3")))
	return s
}

func TestEachEngineWithTheHookPlaysBytecodeWith40BotsUnderFog(t *testing.T) {
	for _, name := range []string{"ioq3", "quake3e"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel() // Quake3e cannot be hurried
			s := bytecodeServer(t, name, true)
			p := s.start("set sv_maxclients 64; devmap oa_dm4")
			p.wantFog()
			s.script(p, fast, addBots(40), "map_restart 0; wait 20; set sightgrid_record 1; wait 100")
			got := p.do("set sightgrid_record 0", "wait 2", "sightgrid json").status(t)
			if !got.Fog || got.Players != 40 {
				t.Errorf("%+v", got)
			}
			p.quit()
			console(s.read("games.log")).want(t, "sightgrid: oa_dm4 has ended: fog withheld")

			recorded, err := trace.Load(s.path("traces/oa_dm4-0001.csv"))
			must(t, err)
			var fromHighSlots uint64
			for _, frame := range recorded.Frames {
				for _, row := range frame.Rows {
					if row.SeesEye&^row.Sent != 0 {
						t.Fatalf("somebody in sight was withheld: %+v", row)
					}
					if row.Player >= 32 {
						fromHighSlots |= row.InPVS &^ row.Sent
					}
				}
			}
			if fromHighSlots>>32 == 0 {
				t.Error("nobody above slot 31 was withheld from another")
			}
		})
	}
}

// openArenaCvars make either engine play OpenArena's native game. 71-compat is Quake3e's name for its protocol.
var openArenaCvars = []string{"+set", "fs_basegame", "baseoa", "+set", "vm_game", "0", "+set", "protocol", "71-compat"}

// hookedOpenArena plays the native game, which the phones can stand in front of.
func hookedOpenArena(tb testing.TB, name string) *server {
	s := bytecodeServer(tb, name, true)
	s.game, s.cvars = "baseoa", append([]string{"+set", "sv_maxclients", "64"}, openArenaCvars...)
	must(tb, os.Symlink(realGame(tb), s.path(s.module)))
	return s
}

func TestTheHookLeavesAPlayerOutOfSnapshotsInAnySlot(t *testing.T) {
	for _, name := range []string{"ioq3", "quake3e"} {
		s := hookedOpenArena(t, name)
		var crowd string
		for phone := 2; phone < 39; phone++ {
			crowd += fmt.Sprintf("phone; forceteam %d spectator; wait 1\n", phone)
		}
		parts := s.withPhones().hiding("set sv_maxclients 64", crowd,
			"phone; place 39 -300 -400 24.125 0; wait 1; phone; place 40 300 -600 24.125 0; wait 10",
			"event 40 1; wait 1; snapshot 39; echo part", "place 40 -300 -600 24.125 0; wait 2; snapshot 39").parts()
		if parts[0].has(40) || !strings.Contains(string(parts[0]), " type 14 ") || !parts[1].has(40) {
			t.Errorf("%s:\n%s", name, parts)
		}
	}
}

func TestInstallingOnAStockQuake3eLeavesABytecodeModAsItWas(t *testing.T) {
	s := bytecodeServer(t, "quake3e", false)
	install(t, "--base", debiansBase(t), s.home)
	s.base = debiansBase(t)
	out := s.play("map oa_dm1; wait 10; echo part; gamename")
	out.want(t, "no fog: the module is not installed in bytecode")
	out.parts()[1].want(t, "baseq3")

	// The base game has fog, but a module cannot keep this engine from sending to sleepers.
	mod := s.cvars
	s.game, s.cvars = "baseoa", []string{"+set", "fs_basegame", "baseoa"}
	p := s.start("map oa_dm1")
	p.wantFog()
	p.do("sightgrid").want(t, "nobody sleeps: a stock Quake3e")
	p.quit()
	console(s.read("q3config_server.cfg")).want(t, `seta vm_game "0"`)

	// With no configuration of its own, the mod reads the base game's.
	install(t, "--undo", s.home)
	s.game, s.cvars = "bytecode", mod
	must(t, os.Remove(s.path("q3config_server.cfg")))
	s.play("map oa_dm1; wait 2; echo part; gamename").parts()[1].want(t, "baseq3")
}
