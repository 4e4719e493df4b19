//go:build !js

// Package browsertest drives the page in a real headless Chromium, as a player
// would: by clicks and keys.
package browsertest

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick/web"
)

// InsecureHost is a name for 127.0.0.1 whose pages are no secure context.
const InsecureHost = "isotick.test"

// patience is how long anything may take on a busy machine.
const patience = 60 * time.Second

// Serve serves a site until the test ends, and returns its address.
func Serve(t testing.TB, site web.Site) string {
	t.Helper()
	local, err := site.Local()
	if err != nil {
		t.Fatal(err)
	}
	return ServeLocal(t, local)
}

// ServeLocal is Serve for a site that has been readied.
func ServeLocal(t testing.TB, local *web.Local) string {
	t.Helper()
	t.Cleanup(local.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- local.Serve(t.Context(), listener, InsecureHost) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String() + "/"
}

// Need returns the path of Chromium, which $CHROMIUM may give. Without one it
// skips the test, except under CI. It also skips a short run.
func Need(t testing.TB) string {
	t.Helper()
	return need(t, "Chromium", "CHROMIUM", "chromium", "chromium-browser", "google-chrome")
}

func need(t testing.TB, browser, variable string, programs ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("a short run starts no browser")
	}
	for _, name := range append([]string{os.Getenv(variable)}, programs...) {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing := fmt.Sprintf("%s is not on the PATH; install it, or set %s to its path", browser, variable)
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

// A Page is one tab of a browser of its own, 1280 by 720 at first. Its methods
// fail the test, and so does an error on its console.
type Page struct {
	// Context serves chromedp's own functions.
	Context   context.Context
	t         testing.TB
	downloads string
	tapped    Point
	tappedAt  time.Time
}

// Open starts a browser at an address. Errors on its console that contain one of
// the expected texts do not fail the test.
func Open(t testing.TB, address string, expected ...string) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(Need(t)), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it does not start as root otherwise
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+InsecureHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
	p := &Page{t: t, downloads: t.TempDir()}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p.Context = ctx
	messages, listened := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(listened)
		for m, err := range messages {
			if err != nil {
				return
			}
			known := slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(m.Text, text) })
			if !known && (m.Type == chromedp.ConsoleException || m.Type == "error") {
				t.Errorf("the browser's console: %s %v", m.Text, m.Stack)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		<-listened
	})
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: p.downloads})
	p.must("starting the browser", err)
	p.Do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate(address))
	return p
}

func (p *Page) must(what string, err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
}

// Do runs actions of chromedp.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.Context, patience)
	defer cancel()
	p.must("the browser", chromedp.Do(ctx, actions...))
}

// Phone makes the screen a phone's, with touch.
func (p *Page) Phone() {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Eval returns the value of JavaScript, in which "app" is the page's App. It
// awaits a promise.
func Eval[T any](p *Page, script string) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.Context, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	p.must(script, err)
	return value
}

// Run runs JavaScript.
func (p *Page) Run(script string) {
	p.t.Helper()
	Eval[chromedp.Void](p, script)
}

// Wait waits until a JavaScript expression is true. Until then it may throw.
func (p *Page) Wait(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	script := "(() => { try { return !!(" + condition + ") } catch { return false } })()"
	for start := time.Now(); !p.holds(script); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			p.Screenshot("failed")
			p.t.Fatalf("%s never came true; the page says:\n%s", condition, p.Text("body"))
		}
	}
}

// holds evaluates a condition, which is false while the page is being replaced.
func (p *Page) holds(script string) bool {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.Context, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[bool](script))
	if err != nil && !strings.Contains(err.Error(), "target navigated") {
		p.must(script, err)
	}
	return value
}

// Text returns the text of the first element that a selector finds, once there is one.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	p.Wait("document.querySelector(%q)", selector)
	return Eval[string](p, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Download waits for the browser's only download, and returns its path.
func (p *Page) Download() string {
	p.t.Helper()
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if names, _ := filepath.Glob(filepath.Join(p.downloads, "[^.]*")); len(names) == 1 && filepath.Ext(names[0]) != ".crdownload" {
			return names[0]
		}
	}
	p.t.Fatal("nothing was downloaded")
	return ""
}

// Screenshot saves NAME.png in the folder $ISOTICK_SCREENSHOTS, if that is set.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	folder := os.Getenv("ISOTICK_SCREENSHOTS")
	if folder == "" {
		return
	}
	picture, err := chromedp.Run(p.Context, chromedp.CaptureScreenshot())
	p.must("screenshot", cmp.Or(err, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o666)))
}
