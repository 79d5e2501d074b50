// Package browser_test opens pages that the built command wrote in headless Chromium,
// and uses them as a person would. The main tests also run in Firefox. All tests share one
// build, and one tab of each browser.
//
// The command is built from outside this module, so Go's test cache does not notice
// when it changes: run the tests with -count=1.
package browser_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// root is the repository's top folder.
const root = "../.."

// shared is what the tests have in common. The first test that needs it starts it.
var shared struct {
	once     sync.Once
	err      error
	programs string          // the folder that holds the command
	tab      context.Context // nil until Chromium runs
	stop     func()
	firefox  *firefox // nil until it runs

	mutex    sync.Mutex
	messages []string // from the console, since the last test ended
}

func TestMain(m *testing.M) {
	status := m.Run()
	if shared.stop != nil {
		shared.stop()
	}
	if shared.firefox != nil {
		shared.firefox.stop()
	}
	if err := os.RemoveAll(shared.programs); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(status)
}

// start builds the command and starts Chromium.
func start(chromium string) (err error) {
	if shared.programs, err = os.MkdirTemp("", "sightgrid-browser"); err != nil {
		return err
	}
	if out, err := exec.Command("go", "build", "-C", root, "-o", shared.programs, "./cmd/sightgrid").CombinedOutput(); err != nil {
		return fmt.Errorf("building the command: %w\n%s", err, out)
	}
	// The defaults turn background networking off, and the sandbox only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	allocator, stopChromium := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(allocator)
	shared.tab, shared.stop = tab, func() { closeTab(); stopChromium() }

	messages := chromedp.Console(tab)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			noteMessage(fmt.Sprint(message))
		}
	}()
	return chromedp.Do(tab)
}

// noteMessage records what a page wrote to a browser's console.
func noteMessage(message string) {
	shared.mutex.Lock()
	defer shared.mutex.Unlock()
	shared.messages = append(shared.messages, message)
}

// findProgram returns the path of a browser. Outside CI, a test skips if it is missing.
func findProgram(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("SIGHTGRID_REAL_MAPS") != "required" {
		tb.Skip(err)
	} else if err != nil {
		tb.Fatal(err)
	}
	return path
}

// useShared returns the tab's context. Any message on its console fails the test.
func useShared(tb testing.TB) context.Context {
	tb.Helper()
	if testing.Short() {
		tb.Skip("Chromium is slow to start")
	}
	chromium := findProgram(tb, "chromium")
	if shared.once.Do(func() { shared.err = start(chromium) }); shared.err != nil {
		tb.Fatal(shared.err)
	}
	ctx, cancel := context.WithTimeout(shared.tab, 4*time.Minute)
	tb.Cleanup(func() {
		cancel()
		shared.mutex.Lock()
		defer shared.mutex.Unlock()
		for _, message := range shared.messages {
			tb.Errorf("console: %s", message)
		}
		shared.messages = nil
	})
	return ctx
}

// shell runs a line as a user would, in the test's folder and with the command on the path.
func (b browser) shell(line string) string {
	b.Helper()
	cmd := exec.CommandContext(b.ctx, "sh", "-c", line)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "PATH="+shared.programs+string(filepath.ListSeparator)+os.Getenv("PATH"))
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		b.Fatalf("%s: %v\n%s", line, err, &stderr)
	}
	return string(out)
}

// write puts a file in the test's folder.
func (b browser) write(name string, data []byte) {
	b.Helper()
	if err := os.WriteFile(filepath.Join(b.dir, name), data, 0o600); err != nil {
		b.Fatal(err)
	}
}

// copyIn copies a file to the test's folder.
func (b browser) copyIn(path string) {
	b.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	b.write(filepath.Base(path), data)
}
