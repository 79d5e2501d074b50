package browser_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefox drives one tab of headless Firefox by WebDriver BiDi: https://www.w3.org/TR/webdriver-bidi/.
type firefox struct {
	process *exec.Cmd
	socket  *websocket.Conn
	tab     string // its browsing context
	calls   int
}

type object = map[string]any

// firefoxPreferences keep Firefox off the network. Without DNS it can reach none of its services.
// The last two keep a busy machine from turning a tap into a long press.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("apz.max_tap_time", 600000);
user_pref("ui.click_hold_context_menus.delay", 600000);
`

var (
	firefoxOnce sync.Once
	errFirefox  error
)

// useFirefox returns the shared Firefox, which the first test that needs it starts.
func useFirefox(ctx context.Context, tb testing.TB) *firefox {
	tb.Helper()
	program := findProgram(tb, "firefox-esr")
	if firefoxOnce.Do(func() { errFirefox = startFirefox(ctx, program) }); errFirefox != nil {
		tb.Fatal(errFirefox)
	}
	return shared.firefox
}

func startFirefox(ctx context.Context, program string) error {
	profile := filepath.Join(shared.programs, "firefox")
	if err := errors.Join(os.Mkdir(profile, 0o700), os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600)); err != nil {
		return err
	}
	f := &firefox{process: exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "about:blank")}
	f.process.Env = append(os.Environ(), "HOME="+profile)
	log, err := f.process.StderrPipe()
	if err != nil {
		return err
	}
	if err := f.process.Start(); err != nil {
		return err
	}
	shared.firefox = f
	defer context.AfterFunc(ctx, func() { _ = log.Close() })() // in case Firefox never says where it listens
	address, err := listeningAddress(log)
	if err != nil {
		return err
	}
	if f.socket, _, err = websocket.Dial(ctx, address+"/session", nil); err != nil {
		return err
	}
	f.socket.SetReadLimit(-1)
	var tab struct{ Context string }
	err = errors.Join(
		f.call(ctx, "session.new", object{"capabilities": object{}}, nil),
		f.call(ctx, "session.subscribe", object{"events": []string{"log.entryAdded"}}, nil),
		f.call(ctx, "browsingContext.create", object{"type": "tab"}, &tab),
	)
	f.tab = tab.Context
	return err
}

// listeningAddress reads Firefox's log until it names its socket, and discards the rest.
func listeningAddress(log io.Reader) (string, error) {
	var said strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address, nil
		}
		fmt.Fprintln(&said, lines.Text())
	}
	return "", fmt.Errorf("firefox did not start:\n%s", &said)
}

// stop ends Firefox. Its profile is thrown away, so it has nothing to save.
func (f *firefox) stop() {
	_ = f.process.Process.Kill()
	_ = f.process.Wait()
}

// call sends a command and waits for its result. The console's messages arrive in between.
func (f *firefox) call(ctx context.Context, method string, params object, result any) error {
	f.calls++
	if err := wsjson.Write(ctx, f.socket, object{"id": f.calls, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var message struct {
			Type, Error, Message string
			Params               struct{ Text string }
			Result               json.RawMessage
		}
		switch err := wsjson.Read(ctx, f.socket, &message); {
		case err != nil:
			return err
		case message.Type == "event":
			noteMessage("Firefox: " + message.Params.Text)
		case message.Type == "error":
			return fmt.Errorf("%s: %s: %s", method, message.Error, message.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(message.Result, result)
		}
	}
}

func (f *firefox) navigate(ctx context.Context, address string) error {
	return f.call(ctx, "browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"}, nil)
}

func (f *firefox) resize(ctx context.Context, width, height int64, _ bool) error {
	return f.call(ctx, "browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}}, nil)
}

// evaluate leaves it to Firefox to turn an object into JSON, since BiDi has a form of its own.
func (f *firefox) evaluate(ctx context.Context, script string) ([]byte, error) {
	var outcome struct {
		Result struct {
			Value  json.RawMessage
			Handle string // of an object
		}
		ExceptionDetails *struct{ Text string }
	}
	target := object{"context": f.tab}
	err := f.call(ctx, "script.evaluate", object{"expression": script, "target": target, "awaitPromise": true, "resultOwnership": "root"}, &outcome)
	switch {
	case err != nil:
		return nil, err
	case outcome.ExceptionDetails != nil:
		return nil, errors.New(outcome.ExceptionDetails.Text)
	case outcome.Result.Handle == "":
		return outcome.Result.Value, nil
	}
	var text struct{ Result struct{ Value string } }
	arguments := []object{{"handle": outcome.Result.Handle}}
	err = f.call(ctx, "script.callFunction", object{"functionDeclaration": "JSON.stringify", "arguments": arguments, "target": target, "awaitPromise": false}, &text)
	return []byte(text.Result.Value), err
}

// webDriverKeys has WebDriver's codes for the keys that are not characters.
var webDriverKeys = map[string]string{
	kb.Tab: "\uE004", kb.Enter: "\uE006", kb.Shift: "\uE008", kb.Escape: "\uE00C", kb.PageUp: "\uE00E", kb.PageDown: "\uE00F", kb.Home: "\uE011",
	kb.ArrowLeft: "\uE012", kb.ArrowUp: "\uE013", kb.ArrowRight: "\uE014", kb.ArrowDown: "\uE015",
}

// press knows only one modifier, which is Shift.
func (f *firefox) press(ctx context.Context, key rune, modifiers ...chromedp.Modifier) error {
	hold := func(key string, meanwhile ...object) []object {
		if code, found := webDriverKeys[key]; found {
			key = code
		}
		return slices.Concat([]object{{"type": "keyDown", "value": key}}, meanwhile, []object{{"type": "keyUp", "value": key}})
	}
	actions := hold(string(key))
	if slices.Contains(modifiers, chromedp.ModifierShift) {
		actions = hold(kb.Shift, actions...)
	}
	return f.perform(ctx, object{"type": "key", "id": "keys", "actions": actions})
}

func (f *firefox) click(ctx context.Context, x, y float64) error { return f.point(ctx, "mouse", x, y) }

func (f *firefox) tap(ctx context.Context, x, y float64) error { return f.point(ctx, "touch", x, y) }

func (f *firefox) point(ctx context.Context, pointer string, x, y float64) error {
	return f.perform(ctx, object{"type": "pointer", "id": pointer, "parameters": object{"pointerType": pointer}, "actions": []object{
		{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}})
}

func (f *firefox) perform(ctx context.Context, source object) error {
	return f.call(ctx, "input.performActions", object{"context": f.tab, "actions": []object{source}}, nil)
}
