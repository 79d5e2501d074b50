//go:build linux

package test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience is how long a test waits for anything. Only a failure takes that long.
const patience = 3 * time.Minute

// eventually waits for something to come true, and reports whether it did.
func eventually(done func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if done() {
			return true
		}
	}
	return false
}

// A program is a running server or client, with its console.
type program struct {
	testing.TB
	input io.Writer

	mutex   sync.Mutex
	printed strings.Builder
	ended   bool
}

func start(tb testing.TB, command *exec.Cmd) *program {
	p := &program{TB: tb}
	input, err := command.StdinPipe()
	must(tb, err)
	printed, err := command.StdoutPipe()
	must(tb, err)
	p.input, command.Stderr = input, command.Stdout
	must(tb, command.Start())
	tb.Cleanup(func() { _ = command.Wait() }) // the test's context has ended it
	go func() {
		lines := bufio.NewScanner(printed)
		for more := true; more; {
			more = lines.Scan()
			p.mutex.Lock()
			p.printed.WriteString(lines.Text() + "\n")
			p.ended = !more
			p.mutex.Unlock()
		}
	}()
	return p
}

// console returns all that the program has printed, and whether it has ended.
func (p *program) console() (console, bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return console(p.printed.String()), p.ended
}

// until types commands, and returns what is printed from then until a text has been so many times.
func (p *program) until(times int, text string, commands ...string) console {
	p.Helper()
	var before console
	if len(commands) > 0 {
		before, _ = p.console()
		_, err := fmt.Fprintln(p.input, strings.Join(commands, "; "))
		must(p, err)
	}
	var since console
	eventually(func() bool {
		all, ended := p.console()
		since = all[len(before):]
		return ended || strings.Count(string(since), text) >= times
	})
	if strings.Count(string(since), text) < times {
		p.Fatalf("waited for %q, after %q:\n%s", text, commands, since)
	}
	return since
}

// do types commands and waits until they have run.
func (p *program) do(commands ...string) console {
	p.Helper()
	return p.until(1, "finished", append(commands, "echo finished")...)
}

// quit ends the program, as an operator would.
func (p *program) quit() {
	p.Helper()
	_, err := fmt.Fprintln(p.input, "quit")
	must(p, err)
	if !eventually(func() bool { _, ended := p.console(); return ended }) {
		p.Fatal("it did not quit")
	}
}

// A match is a server and a real client, with a relay between them.
type match struct {
	home           *server
	server, client *program
	clientHome     string
	relay          *relay
	follows        bool // the client is a spectator
}

const serverPort = 27960

// needsRealClient skips a test that is not where it can run. These programs open sockets, so there must be nobody else to hear them.
func needsRealClient(tb testing.TB) {
	if links, err := net.Interfaces(); err != nil || len(links) != 1 || os.Getenv("SIGHTGRID_CLIENT") == "" {
		tb.Skip("needs the real client, and a network namespace of its own: see server/test/with-client")
	}
}

// listen starts a server on loopback.
func (s *server) listen() *program {
	command := engine(s, "ioq3ded", "openarena-server", s.home, serverPort, "dedicated", "1", "com_hunkMegs", "256")
	command.Path, command.Args = s.engine, append(command.Args, s.cvars...)
	return start(s, command)
}

// addSharedMap installs a map of our own, and also an archive of it, which it returns.
// On a pure server, a client reads only the archives that the server has too.
func (s *server) addSharedMap(name string, bsp []byte) []byte {
	s.addMap(name, bsp)
	pk3 := archive(s, "maps/"+name+".bsp", bsp)
	s.write(name+".pk3", pk3)
	return pk3
}

// newMatch starts a server on a map of our own, with one phone in slot 0.
func newMatch(t *testing.T, s *server, bsp []byte, settings string) *match {
	m := &match{home: s.withPhones(), clientHome: t.TempDir()}
	must(t, os.MkdirAll(m.clientPath("."), 0o755))
	must(t, os.WriteFile(m.clientPath("ours.pk3"), s.addSharedMap("ours", bsp), 0o644))

	m.server = m.home.listen()
	m.server.do(settings, "devmap ours", "phone")
	return m
}

func (m *match) clientPath(name string) string { return filepath.Join(m.clientHome, m.home.game, name) }

// connect starts a client, and waits until it plays.
func (m *match) connect(tb testing.TB, latency time.Duration, cvars ...string) {
	m.client = start(tb, client(tb, m.clientHome, cvars...))
	m.relay = newRelay(tb, latency)
	m.client.until(1, "playing", `set activeAction "echo playing"`, "connect "+m.relay.address())
}

var clientsStarted int

// client returns Debian's client, on a small screen of its own under Xvfb.
func client(tb testing.TB, home string, cvars ...string) *exec.Cmd {
	screen := start(tb, exec.CommandContext(tb.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-nolisten", "unix"))
	var display []float64
	eventually(func() bool {
		printed, ended := screen.console()
		display = printed.numbers(`(?m)^(\d+)$`)
		return ended || len(display) > 0
	})
	if len(display) == 0 {
		tb.Fatal(screen.console())
	}

	const small = "set r_mode -1; set r_customwidth 320; set r_customheight 240; set r_fullscreen 0; set r_picmip 3; " +
		"set r_fastsky 1; set cg_draw2D 0; set cg_drawGun 0; set in_nograb 1; set com_maxfps 125; set s_useOpenAL 0\n"
	must(tb, os.MkdirAll(filepath.Join(home, "baseoa"), 0o755))
	file, err := os.OpenFile(filepath.Join(home, "baseoa", "autoexec.cfg"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	must(tb, err)
	_, err = file.WriteString(small)
	must(tb, err)
	must(tb, file.Close())

	clientsStarted++
	command := engine(tb, "ioquake3", "openarena", home, serverPort+clientsStarted, append(cvars, "cl_renderer", "opengl1", "com_introplayed", "1")...)
	command.Dir = home
	command.Env = append(os.Environ(), fmt.Sprint("DISPLAY=:", display[0]), "LIBGL_ALWAYS_SOFTWARE=1", "LP_NUM_THREADS=0", "SDL_AUDIODRIVER=dummy")
	return command
}

// engine returns one of ioquake3's programs, with the settings that Debian's OpenArena gives it.
func engine(tb testing.TB, name, game, home string, port int, cvars ...string) *exec.Cmd {
	lib := filepath.Join(os.Getenv("SIGHTGRID_CLIENT"), "usr", "lib")
	cvars = append(cvars, "com_basegame", "baseoa", "com_protocol", "71", "com_legacyprotocol", "71", "cl_motd", "0",
		"fs_basepath", filepath.Join(lib, game), "fs_homepath", home,
		"net_enabled", "1", "net_ip", "127.0.0.1", "net_port", fmt.Sprint(port))
	for master := 1; master <= 5; master++ {
		cvars = append(cvars, fmt.Sprint("sv_master", master), `""`)
	}
	command := exec.CommandContext(tb.Context(), filepath.Join(lib, "ioquake3", name))
	for i := 0; i < len(cvars); i += 2 {
		command.Args = append(command.Args, "+set", cvars[i], cvars[i+1])
	}
	return command
}
