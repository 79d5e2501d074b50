//go:build linux

// Package test plays matches in the real engine. Its networking is off, but for
// the tests with a real client, which run in a network namespace of their own.
package test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

// output runs a program, and returns what it printed on standard output.
func output(program string, arguments ...string) (string, error) {
	var complaints strings.Builder
	command := exec.Command(program, arguments...)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", command, err, &complaints)
	}
	return strings.TrimSpace(string(out)), err
}

var build = sync.OnceValues(func() (string, error) {
	folder, err := output("../programs")
	if err == nil {
		_, err = output("flock", folder, "make", "-C", "..", "OUT="+folder, "for-tests")
	}
	return folder, err
})

// built returns the path of one of the Makefile's products.
func built(tb testing.TB, name string) string {
	tb.Helper()
	folder, err := build()
	must(tb, err)
	return filepath.Join(folder, name)
}

// A server is an engine and its home folder.
type server struct {
	testing.TB
	engine, base, home string
	game, module       string   // the names of the game's folder, and of a native module in it
	cvars              []string // for the command line
	options            compile.Options
}

// emptyServer is Debian's, with nothing installed.
func emptyServer(tb testing.TB) *server {
	tb.Helper()
	if testing.Short() {
		tb.Skip("plays in the real engine")
	}
	s := &server{
		TB: tb, engine: realmaps.OpenArena(tb, "root", "usr", "lib", "ioquake3", "ioq3ded"), base: filepath.Dir(realmaps.GameFolder(tb)),
		home: tb.TempDir(), game: "baseoa", module: filepath.Base(realGame(tb)),
		cvars: []string{"+set", "vm_game", "0"}, options: compile.DefaultOptions(),
	}
	must(s, os.MkdirAll(s.path("maps"), 0o755))
	return s
}

func realGame(tb testing.TB) string {
	games, _ := filepath.Glob(filepath.Join(realmaps.OpenArena(tb, "root", "usr", "lib", "openarena-server", "baseoa"), "qagame*.so"))
	return games[0]
}

// newServer has our module installed.
func newServer(tb testing.TB) *server {
	tb.Helper()
	s := emptyServer(tb)
	must(s, os.Symlink(realGame(tb), s.path("qagame-real.so")))
	for from, to := range map[string]string{"libsightgrid.so": "libsightgrid.so", "sightgrid": "sightgrid", "qagame.so": s.module} {
		must(s, os.Symlink(built(tb, from), s.path(to)))
	}
	return s
}

// withPhones puts testdata/phones.c between the engine and our module.
func (s *server) withPhones() *server {
	must(s, os.Rename(s.path(s.module), s.path("module.so")))
	must(s, os.Symlink(built(s, "phones.so"), s.path(s.module)))
	return s
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// archive returns a .pk3 of one file.
func archive(tb testing.TB, name string, data []byte) []byte {
	var pk3 bytes.Buffer
	w := zip.NewWriter(&pk3)
	must(tb, w.AddFS(fstest.MapFS{name: {Data: data}}))
	must(tb, w.Close())
	return pk3.Bytes()
}

func (s *server) path(name string) string { return filepath.Join(s.home, s.game, name) }

func (s *server) write(name string, data []byte) { must(s, os.WriteFile(s.path(name), data, 0o644)) }

func (s *server) read(name string) []byte {
	s.Helper()
	data, err := os.ReadFile(s.path(name))
	must(s, err)
	return data
}

func (s *server) compile(m *bsp.Map, err error) []byte {
	s.Helper()
	must(s, err)
	var sgm bytes.Buffer
	_, err = compile.Compile(s.Context(), m, s.options, &sgm)
	must(s, err)
	return sgm.Bytes()
}

// compiled holds matrices of OpenArena's maps at the defaults, by name.
var compiled sync.Map

// addMatrices compiles some of OpenArena's maps.
func (s *server) addMatrices(names ...string) {
	for _, name := range names {
		sgm, known := compiled.Load(name)
		if !known {
			sgm = s.compile(bsp.Load(realmaps.GameFolder(s), name))
			compiled.Store(name, sgm)
		}
		s.write("maps/"+name+".sgm", sgm.([]byte))
	}
}

// addMap installs a map of our own, and its matrix.
func (s *server) addMap(name string, data []byte) {
	s.write("maps/"+name+".bsp", data)
	s.write("maps/"+name+".sgm", s.compile(bsp.Parse(name, data)))
}

// fast makes frames follow each other as fast as they can. `wait 20` is then a second of the game.
const fast = "set timedemo 1; set fixedtime 50"

// launch returns the engine, set to run console commands. Its bots play the same match every time.
func (s *server) launch(commands ...string) *exec.Cmd {
	const setUp = "set sv_maxclients 32; set fraglimit 0; set bot_nochat 1; set sightgrid_password 1\n"
	s.write("match.cfg", []byte(setUp+strings.Join(commands, "\n")+"\n"))
	ctx, cancel := context.WithTimeout(s.Context(), patience) // an engine with no map waits for ever
	s.Cleanup(cancel)
	command := exec.CommandContext(ctx, s.engine, slices.Concat(s.cvars, []string{
		"+set", "net_enabled", "0", "+set", "dedicated", "1", "+set", "com_hunkMegs", "256",
		"+set", "com_basegame", "baseoa", "+set", "com_standalone", "1",
		"+set", "fs_basepath", s.base, "+set", "fs_homepath", s.home, "+exec", "match.cfg",
	})...)
	command.Env = s.environment()
	return command
}

// environment returns the engine's. Under .ci/checks/sanitizers, it has their library.
func (s *server) environment() []string {
	preload := built(s, "bots.so")
	if sanitizer := os.Getenv("SIGHTGRID_SANITIZER"); sanitizer != "" {
		preload = strings.Join([]string{built(s, "origin.so"), sanitizer, preload}, " ")
	}
	return append(os.Environ(), "SIGHTGRID_SEED=1", "LD_PRELOAD="+preload, "HOME="+s.home)
}

// command returns the engine, set to run console commands fast, and quit.
func (s *server) command(commands ...string) *exec.Cmd {
	return s.launch(slices.Concat([]string{fast}, commands, []string{"quit"})...)
}

// start runs the commands in real time, and leaves the server running.
func (s *server) start(commands ...string) *program {
	s.Helper()
	p := start(s, s.launch(append(commands, "echo started")...))
	p.until(1, "started")
	return p
}

// script makes a running server run commands that are too long to type.
func (s *server) script(p *program, commands ...string) {
	s.Helper()
	s.write("script.cfg", []byte(strings.Join(commands, "\n")+"\n"))
	p.do("exec script.cfg")
}

// play runs the commands and returns the console.
func (s *server) play(commands ...string) console {
	s.Helper()
	out, err := s.command(commands...).CombinedOutput()
	if err != nil {
		s.Fatalf("%v:\n%s", err, out)
	}
	return console(out)
}

// addBots lets them join one by one, since a crowd overflows each other's queues of commands.
func addBots(count int) string {
	var commands strings.Builder
	for i := range count {
		character := []string{"Sarge", "Grism", "Major", "Merman", "Gargoyle", "Kyonshi", "Penguin", "Beret"}[i%8]
		fmt.Fprintf(&commands, "addbot %s 4 free 0 bot%d; wait 4\n", character, i)
	}
	return commands.String()
}

// A console is what the server printed.
type console string

// parts splits it at each `echo part`.
func (c console) parts() (parts []console) {
	for part := range strings.SplitSeq(string(c), "\npart") {
		parts = append(parts, console(part))
	}
	return parts
}

// numbers returns what the pattern's groups match, in every place that it does.
func (c console) numbers(pattern string) (numbers []float64) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(c), -1) {
		for _, group := range match[1:] {
			number, _ := strconv.ParseFloat(group, 64)
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// sleeps returns how many sleep commands a phone got.
func (c console) sleeps(phone int) int {
	return len(c.numbers(fmt.Sprintf(`phone %d hears "sleep (\d+)"`, phone)))
}

func (c console) want(tb testing.TB, text string) {
	tb.Helper()
	if !strings.Contains(string(c), text) {
		tb.Errorf("the console lacks %q:\n%s", text, c)
	}
}
