//go:build linux

// Package test plays matches in the real engine. Its networking is off, but for
// the tests with a real client, which run in a network namespace of their own.
package test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

// built holds the module, the library and the phones, once a test has needed them.
var built string

func TestMain(m *testing.M) {
	m.Run()
	_ = os.RemoveAll(built)
}

var build = sync.OnceValue(func() (err error) {
	if built, err = os.MkdirTemp("", "module"); err != nil {
		return err
	}
	out, err := exec.Command("make", "-C", "..", "OUT="+built, "module", "phones", "heap").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})

// A server is a home folder for the engine, with our module installed.
type server struct {
	testing.TB
	home, module string
	cvars        []string // for the command line
	options      compile.Options
}

// emptyServer has nothing installed.
func emptyServer(tb testing.TB) *server {
	tb.Helper()
	if testing.Short() {
		tb.Skip("plays in the real engine")
	}
	s := &server{TB: tb, home: tb.TempDir(), module: filepath.Base(realGame(tb)), cvars: []string{"+set", "vm_game", "0"}, options: compile.DefaultOptions()}
	must(s, os.MkdirAll(s.path("maps"), 0o755))
	return s
}

func realGame(tb testing.TB) string {
	games, _ := filepath.Glob(filepath.Join(realmaps.OpenArena(tb, "root", "usr", "lib", "openarena-server", "baseoa"), "qagame*.so"))
	return games[0]
}

func newServer(tb testing.TB) *server {
	tb.Helper()
	s := emptyServer(tb)
	must(s, build())
	must(s, os.Symlink(realGame(tb), s.path("qagame-real.so")))
	must(s, os.Symlink(filepath.Join(built, "libsightgrid.so"), s.path("libsightgrid.so")))
	must(s, os.Symlink(filepath.Join(built, s.module), s.path(s.module)))
	return s
}

// withPhones puts testdata/phones.c between the engine and our module.
func (s *server) withPhones() *server {
	must(s, os.Rename(s.path(s.module), s.path("module.so")))
	must(s, os.Symlink(filepath.Join(built, "phones.so"), s.path(s.module)))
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

func (s *server) path(name string) string { return filepath.Join(s.home, "baseoa", name) }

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

// addMatrices compiles some of OpenArena's maps.
func (s *server) addMatrices(names ...string) {
	for _, name := range names {
		s.write("maps/"+name+".sgm", s.compile(bsp.Load(realmaps.GameFolder(s), name)))
	}
}

// addMap installs a map of our own, and its matrix.
func (s *server) addMap(name string, data []byte) {
	s.write("maps/"+name+".bsp", data)
	s.write("maps/"+name+".sgm", s.compile(bsp.Parse(name, data)))
}

// command returns the engine, set to run console commands and quit. `wait 20`
// is a second of the game, whose frames follow each other as fast as they can.
func (s *server) command(commands ...string) *exec.Cmd {
	const setUp = "set timedemo 1; set fixedtime 50; set sv_maxclients 32; set fraglimit 0; set bot_nochat 1; set sightgrid_password 1\n"
	s.write("match.cfg", []byte(setUp+strings.Join(commands, "\n")+"\nquit\n"))
	return exec.CommandContext(s.Context(), realmaps.OpenArena(s, "root", "usr", "lib", "ioquake3", "ioq3ded"), append(s.cvars,
		"+set", "net_enabled", "0", "+set", "dedicated", "1", "+set", "com_hunkMegs", "256",
		"+set", "com_basegame", "baseoa", "+set", "com_standalone", "1",
		"+set", "fs_basepath", filepath.Dir(realmaps.GameFolder(s)), "+set", "fs_homepath", s.home, "+exec", "match.cfg")...)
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
