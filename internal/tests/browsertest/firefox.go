//go:build !js

package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefoxSettings keep it off the network: it resolves no name, and has nothing to ask for.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.update.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
`

// A Firefox is a tab of a headless Firefox, driven through WebDriver BiDi. Its methods
// fail the test, and so does an error on its console.
type Firefox struct {
	Version string

	t      testing.TB
	socket *websocket.Conn
	tab    string
	asked  int
}

type object = map[string]any

// OpenFirefox starts a Firefox at an address, and skips as [Need] does. $FIREFOX may give its path.
func OpenFirefox(t testing.TB, address string) *Firefox {
	t.Helper()
	f, profile := &Firefox{t: t}, t.TempDir()
	program := need(t, "Firefox", "FIREFOX", "firefox-esr", "firefox")
	f.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o666))
	browser := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--window-size", "640,600", "about:blank")
	browser.Env = append(os.Environ(), "HOME="+profile)
	f.must(browser.Start())
	t.Cleanup(func() {
		stubborn := time.AfterFunc(patience, func() { _ = browser.Process.Kill() })
		defer stubborn.Stop()
		if f.socket == nil || wsjson.Write(context.Background(), f.socket, object{"id": 0, "method": "browser.close", "params": object{}}) != nil {
			_ = browser.Process.Kill()
		} else {
			f.socket.CloseRead(context.Background())
		}
		_ = browser.Wait()
	})
	var server struct {
		Port int `json:"ws_port"`
	}
	for start := time.Now(); server.Port == 0; time.Sleep(50 * time.Millisecond) {
		if data, _ := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json")); json.Unmarshal(data, &server) != nil && time.Since(start) > 2*patience {
			t.Fatal("Firefox did not start")
		}
	}
	socket, _, err := websocket.Dial(t.Context(), fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), nil) //nolint:bodyclose // the socket owns it
	f.must(err)
	f.socket = socket
	socket.SetReadLimit(-1)
	f.Version = f.ask("session.new", object{"capabilities": object{}}).Capabilities.BrowserVersion
	f.ask("session.subscribe", object{"events": []string{"log.entryAdded"}})
	f.tab = f.ask("browsingContext.getTree", object{}).Contexts[0].Context
	f.ask("browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "interactive"})
	return f
}

func (f *Firefox) must(err error) {
	if f.t.Helper(); err != nil {
		f.t.Fatalf("Firefox: %v", err)
	}
}

// An answer has those fields of all results that are used here.
type answer struct {
	Capabilities     struct{ BrowserVersion string }
	Contexts         []struct{ Context string }
	Result           struct{ Value string }
	ExceptionDetails struct{ Text string }
}

func (f *Firefox) ask(method string, params object) answer {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	defer cancel()
	f.asked++
	f.must(wsjson.Write(ctx, f.socket, object{"id": f.asked, "method": method, "params": params}))
	for {
		var m struct {
			ID      int
			Message string
			Result  answer
			Params  struct{ Level, Text string }
		}
		f.must(wsjson.Read(ctx, f.socket, &m))
		switch {
		case m.Params.Level == "error":
			f.t.Errorf("Firefox's console: %s", m.Params.Text)
		case m.Message != "":
			f.t.Fatalf("Firefox: %s: %s", method, m.Message)
		case m.ID == f.asked:
			return m.Result
		}
	}
}

// Wait waits until a JavaScript expression is true, and returns its value as text. Until then it may throw.
func (f *Firefox) Wait(format string, args ...any) string {
	f.t.Helper()
	condition := fmt.Sprintf(format, args...)
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		got := f.ask("script.evaluate", object{"expression": "String((" + condition + `) || "")`, "target": object{"context": f.tab}, "awaitPromise": false})
		if got.Result.Value != "" {
			return got.Result.Value
		} else if time.Since(start) > patience {
			f.t.Fatalf("%s never came true in Firefox: %s", condition, got.ExceptionDetails.Text)
		}
	}
}

// Click clicks on an element, once it is there and uncovered.
func (f *Firefox) Click(selector string) {
	f.t.Helper()
	var at Point
	f.must(json.Unmarshal([]byte(f.Wait("%s && JSON.stringify(found)", centreOf(selector))), &at))
	f.act("pointer", object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// Hold holds down the key that types a character, until release is called.
func (f *Firefox) Hold(character string) (release func()) {
	f.t.Helper()
	f.act("key", object{"type": "keyDown", "value": character})
	return func() { f.act("key", object{"type": "keyUp", "value": character}) }
}

func (f *Firefox) act(device string, actions ...object) {
	f.t.Helper()
	f.ask("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}})
}
