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
	output, err := command.StdoutPipe()
	must(tb, err)
	p.input, command.Stderr = input, command.Stdout
	must(tb, command.Start())
	tb.Cleanup(func() { _ = command.Wait() }) // the test's context has ended it
	go func() {
		lines := bufio.NewScanner(output)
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

// A match is a server and a real client, with a relay between them.
type match struct {
	home           *server
	server, client *program
	clientHome     string
	relay          *relay
}

const serverPort = 27960

// newMatch starts a server on a map of our own, with one phone in slot 0.
func newMatch(t *testing.T, bsp []byte, settings string) *match {
	// These programs open sockets, so there must be nobody else to hear them.
	if links, err := net.Interfaces(); err != nil || len(links) != 1 || os.Getenv("SIGHTGRID_CLIENT") == "" {
		t.Skip("needs the real client, and a network namespace of its own: run .ci/checks/real-client")
	}
	m := &match{home: newServer(t).withPhones(), clientHome: t.TempDir()}
	m.home.addMap("ours", bsp)
	// On a pure server, a client reads only the archives that the server has too.
	pk3 := archive(t, "maps/ours.bsp", bsp)
	m.home.write("ours.pk3", pk3)
	must(t, os.MkdirAll(m.clientPath("."), 0o755))
	must(t, os.WriteFile(m.clientPath("ours.pk3"), pk3, 0o644))

	m.server = start(t, engine(t, "ioq3ded", "openarena-server", m.home.home, serverPort, "dedicated", "1", "vm_game", "0"))
	m.server.do(settings, "devmap ours", "phone")
	return m
}

func (m *match) clientPath(name string) string { return filepath.Join(m.clientHome, "baseoa", name) }

// connect starts a client under Xvfb, and waits until it plays in slot 1.
func (m *match) connect(t *testing.T, latency time.Duration, cvars ...string) {
	screen := start(t, exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-nolisten", "unix"))
	var display []float64
	eventually(func() bool {
		printed, ended := screen.console()
		display = printed.numbers(`(?m)^(\d+)$`)
		return ended || len(display) > 0
	})
	if len(display) == 0 {
		t.Fatal(screen.console())
	}

	const small = "set r_mode -1; set r_customwidth 320; set r_customheight 240; set r_fullscreen 0; set r_picmip 3; " +
		"set r_fastsky 1; set cg_draw2D 0; set cg_drawGun 0; set in_nograb 1; set com_maxfps 125; set s_useOpenAL 0\n"
	file, err := os.OpenFile(m.clientPath("autoexec.cfg"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	must(t, err)
	_, err = file.WriteString(small)
	must(t, err)
	must(t, file.Close())

	command := engine(t, "ioquake3", "openarena", m.clientHome, serverPort+1, append(cvars, "cl_renderer", "opengl1", "com_introplayed", "1")...)
	command.Env = append(os.Environ(), fmt.Sprint("DISPLAY=:", display[0]), "LIBGL_ALWAYS_SOFTWARE=1", "LP_NUM_THREADS=0", "SDL_AUDIODRIVER=dummy")
	m.client = start(t, command)
	m.relay = newRelay(t, latency)
	m.client.until(1, "playing", `set activeAction "echo playing"`, "connect "+m.relay.address())
	m.server.until(1, "ClientBegin: 1")
}

// engine returns one of ioquake3's programs, with the settings that Debian's OpenArena gives it.
func engine(t *testing.T, name, game, home string, port int, cvars ...string) *exec.Cmd {
	lib := filepath.Join(os.Getenv("SIGHTGRID_CLIENT"), "usr", "lib")
	cvars = append(cvars, "com_basegame", "baseoa", "com_protocol", "71", "com_legacyprotocol", "71", "cl_motd", "0",
		"fs_basepath", filepath.Join(lib, game), "fs_homepath", home,
		"net_enabled", "1", "net_ip", "127.0.0.1", "net_port", fmt.Sprint(port))
	for master := 1; master <= 5; master++ {
		cvars = append(cvars, fmt.Sprint("sv_master", master), `""`)
	}
	command := exec.CommandContext(t.Context(), filepath.Join(lib, "ioquake3", name))
	for i := 0; i < len(cvars); i += 2 {
		command.Args = append(command.Args, "+set", cvars[i], cvars[i+1])
	}
	return command
}
