//go:build !js

package web_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
)

// hostKickoff opens a match on a server that is patient with busy browsers.
func hostKickoff(t *testing.T, config server.MatchConfig) (*server.Server, *server.Match) {
	t.Helper()
	host := hostMatches(t, server.Config{Games: []*isotick.Game{kickoff.Game}, Folder: t.TempDir(), Limits: server.Limits{Silence: time.Minute}})
	config.Game = "kickoff"
	match, err := host.Create(config)
	must(t, err)
	return host, match
}

// enter opens a link and takes a seat, with the keyboard.
func enter(t *testing.T, link, name string, expected ...string) *browsertest.Page {
	t.Helper()
	p := openSmall(t, link, expected...)
	p.Type("[name=name]", name)
	p.Press("Enter")
	p.Wait("app.room.line")
	return p
}

// through returns a cable to a server, and a match's link by way of it.
func through(t *testing.T, host *server.Server, match *server.Match) (*cable, string) {
	t.Helper()
	line := newCable(t, strings.TrimPrefix(onLoopback(host.URL()), "http://"))
	return line, "http://" + strings.Replace(line.Addr().String(), "127.0.0.1", browsertest.InsecureHost, 1) + "/m/" + match.Info().ID
}

func await(t *testing.T, match *server.Match, wanted func(server.MatchInfo) bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !wanted(match.Info()); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the match stays at %+v", match.Info())
		}
	}
}

func shows(p *browsertest.Page, selector, text string) {
	p.Wait("document.querySelector(%q).innerText.includes(%q)", selector, text)
}

func TestDoubleClicksActOnceAndTheRemovedStayOut(t *testing.T) {
	t.Parallel()
	_, match := hostKickoff(t, server.MatchConfig{Options: sim.Options{"players": "4"}})
	ada := openSmall(t, match.Link()+"&host="+match.HostToken())
	ada.Type("[name=name]", "Ada")
	ada.DoubleClick("#join", func() {})
	shows(ada, "[data-seat='1']", "host")
	shows(ada, "#status", "Start when you like")
	ada.Type("#say", "Hello")
	ada.DoubleClick("#send", func() {})
	ada.Type("#say", "Anybody?")
	ada.Press("Enter")
	ada.Press("Enter")
	shows(ada, ".chat", "Anybody?")
	if info := match.Info(); len(info.Chat) != 2 || !info.Seats[1].Free {
		t.Errorf("the chat is %+v, and the seats are %+v", info.Chat, info.Seats)
	}

	// The second spectator's button comes to lie where the first one's was.
	mal := openSmall(t, match.Link(), "status of 403")
	mal.Type("[name=name]", "Mal")
	mal.Click("#spectate")
	shows(mal, "[data-seat='1']", "host")
	shows(ada, "[data-seat='0']", "Mal")
	watcher, err := server.Dial(t.Context(), onLoopback(match.Link()), server.DialConfig{Games: []*isotick.Game{kickoff.Game}, Name: "Cy", Spectate: true})
	must(t, err)
	defer func() { _ = watcher.Close() }()
	ada.Find("[aria-label='Remove Cy']")
	shoot(ada, "room-people")
	ada.DoubleClick("[aria-label='Remove Mal']", func() { ada.Wait(`!document.querySelector("[aria-label='Remove Mal']")`) })
	shows(mal, ".problem", "Kicked")
	mal.Do(chromedp.Reload())
	mal.Type("[name=name]", "Somebody else")
	mal.Click("#join")
	shows(mal, ".problem", "has removed you")
	if info := match.Info(); len(info.Watchers) != 1 || !info.Seats[1].Free {
		t.Errorf("%+v watch, and the seats are %+v", info.Watchers, info.Seats)
	}
	ada.Click("#readmit")
	ada.Wait(`!document.querySelector("#readmit")`)
	mal.Click("#join")
	shows(ada, "[data-seat='2']", "Somebody else")
}

func TestAnotherPlayerLeadsWhenTheHostHasGone(t *testing.T) {
	t.Parallel()
	host, match := hostKickoff(t, server.MatchConfig{Options: sim.Options{"players": "3"}})
	ada := enter(t, match.Link()+"&host="+match.HostToken(), "Ada", "net::ERR_")
	bob := enter(t, match.Link(), "Bob", "net::ERR_")
	ada.Click("#leave")
	shows(bob, "[data-seat='2']", "host")
	ada.Click("[data-match]")
	ada.Click("#join")
	shows(bob, "[data-seat='1']", "host")
	ada.Click("#start")
	playing(ada, 1)
	playing(bob, 2)

	for _, key := range []string{"Enter", "KeyH", "KeyI", "Enter"} {
		ada.Press(key)
	}
	shows(bob, ".toasts", "Ada: hi")
	ada.Click("#halt")
	shows(bob, ".notice", "Paused")
	ada.Press("Escape")
	ada.Press("KeyH")
	ada.Click("#stop")
	shows(ada, "h1", "You left the match")
	ada.Find("#return")
	bob.Wait("app.room.leader")
	bob.Press("Enter")
	shoot(bob, "room-new-host")
	bob.Click("#unpause")
	playing(bob, 2)

	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	must(t, host.Shutdown(ctx))
	shows(bob, "#status", "The server was shut down")
	shoot(bob, "room-shutdown")
}

func TestEverybodyGetsTheSameResultAndTheWholeReplay(t *testing.T) {
	t.Parallel()
	host, match := hostKickoff(t, server.MatchConfig{Options: sim.Options{"players": "3", "seconds": "10"}, StartWith: 3})
	slow, slowLink := through(t, host, match)
	broken, brokenLink := through(t, host, match)
	ada := enter(t, match.Link(), "Ada")
	bob, cy := enter(t, slowLink, "Bob", "net::ERR_", "WebSocket"), enter(t, brokenLink, "Cy", "net::ERR_", "WebSocket", "status of 410")
	playing(cy, 3)
	playing(bob, 2)
	match.SetPaused(true)
	ada.Do(chromedp.Reload())
	ada.Wait(`app.match.frames > 0`)
	plugIn := broken.unplug()
	match.SetPaused(false)
	await(t, match, func(info server.MatchInfo) bool { return info.Tick > 500 })
	slow.stalled.Lock()
	await(t, match, func(info server.MatchInfo) bool { return info.Phase == "ending" })
	slow.stalled.Unlock()
	<-match.Done()
	plugIn()

	result := func(p *browsertest.Page) string {
		p.Wait(`document.querySelector("#results #hash") && document.querySelector("#watch")`)
		return p.Text("h1") + " " + p.Text("#results h1 + p") + " " + figure(p, "Time") + " " + p.Text("#hash")
	}
	want := result(ada)
	if !strings.HasPrefix(want, "Draw") && !strings.Contains(want, "wins") || !strings.HasSuffix(want, match.Info().Result.Hash.String()) {
		t.Errorf("the result is %q", want)
	}
	if late, offline := result(bob), result(cy); late != want || offline != want {
		t.Errorf("the results are %q, when catching up %q, and when offline %q", want, late, offline)
	}
	if teams := figure(ada, "Team") + figure(bob, "Team") + figure(cy, "Team"); teams != "BlueOrangeBlue" {
		t.Errorf("the players' own results name the teams %s", teams)
	}
	shoot(cy, "room-results")
	ada.Click("#download")
	got, _ := os.ReadFile(ada.Download())
	if whole, err := os.ReadFile(match.Info().Result.Replay); err != nil || !bytes.Equal(got, whole) || readReplay(t, ada.Download()).Header.Start != 0 {
		t.Errorf("the download has %d bytes, and the server's replay %d: %v", len(got), len(whole), err)
	}

	// A stranger has the same result from the link, and watches the match.
	bob.Run("sessionStorage.clear(), localStorage.clear()")
	bob.Do(chromedp.Reload())
	if later := result(bob); later != want || browsertest.Eval[bool](bob, `!!document.querySelector("#rematch")`) {
		t.Errorf("the link shows %q, or offers a stranger a rematch", later)
	}
	bob.Click("#watch")
	bob.Wait(`!app.covered && app.match.info.kind === "replay" && app.match.scene.tick > 30 && !app.match.ending`)
	shoot(bob, "room-watching")
	bob.Press("KeyH")
	bob.Click("#stop")
	if again := result(bob); again != want {
		t.Errorf("after part of the replay it shows %q", again)
	}

	cy.Type("#say", "Again?")
	cy.Press("Enter")
	shows(ada, ".chat", "Cy Again?")
	cy.Click("#rematch")
	shows(cy, "[data-seat='3']", "host") // the first to arrive leads
	shows(ada, "#rematch", "Join the rematch")
	ada.Click("#rematch")
	shows(ada, "#room .chat", "Cy Again?")
	shoot(cy, "room-rematch")
	cy.Click("#start")
	playing(ada, 1)
	playing(cy, 3)
	if next, err := match.Rematch(); err != nil || next.Info().Options["seconds"] != "10" || next.Info().Phase != "playing" {
		t.Errorf("the rematch is not under way: %v", err)
	}
}

// safariDatagrams gives a worker only the standard's way to send datagrams.
const safariDatagrams = `{
	const duplex = WebTransportDatagramDuplexStream.prototype, old = Object.getOwnPropertyDescriptor(duplex, "writable");
	duplex.createWritable = function () { return old.get.call(this) };
	delete duplex.writable;
}
`

func TestAPageOverTLSLoadsItsImagesAfterAnOutage(t *testing.T) {
	t.Parallel()
	wasm, games := browsertest.Wasm(t), []*isotick.Game{horde.Game}
	lobby := web.NewLobby(games, "isotick", func() (*web.Wasm, error) { return wasm, nil })
	var over atomic.Bool
	var refused atomic.Int32
	host, err := server.Listen(server.Config{Games: games, Addr: "127.0.0.1:0", Page: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".png") && !over.Load() {
			refused.Add(1)
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		if r.URL.Path != "/line.js" {
			lobby.ServeHTTP(w, r)
			return
		}
		script := httptest.NewRecorder()
		lobby.ServeHTTP(script, r)
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, safariDatagrams+script.Body.String())
	})})
	must(t, err)
	t.Cleanup(func() { _ = host.Shutdown(t.Context()) })
	match, err := host.Create(server.MatchConfig{Game: "horde", Options: sim.Options{"players": "1"}, StartWith: 1})
	must(t, err)

	// The page comes over TLS with the server's own certificate, as from another machine, and
	// has WebTransport as Safari does.
	p := openSmall(t, "about:blank", "status of 502")
	_, err = chromedp.Call(p.Context, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	must(t, err)
	p.Do(chromedp.Navigate(strings.Replace(match.Link(), "http://127.0.0.1", "https://"+browsertest.InsecureHost, 1)))
	p.Click("#join")
	playing(p, 1)
	if metrics := browsertest.Eval[string](p, `fetch("/metrics").then((r) => r.text())`); !strings.Contains(metrics, `links{transport="webtransport"} 1`) {
		t.Error("the page does not use WebTransport")
	}
	p.Run(`window.drawn = 0; {
		const draw = CanvasRenderingContext2D.prototype.drawImage;
		CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
			if (image instanceof HTMLImageElement) drawn++;
			draw.call(this, image, ...rest);
		};
	}`)
	await(t, match, func(server.MatchInfo) bool { return refused.Load() > 1 })
	if browsertest.Eval[int](p, "drawn") > 0 {
		t.Error("an image was drawn during the outage")
	}
	over.Store(true)
	p.Wait("drawn > 0")
}

func TestPlayersChooseTheirTeams(t *testing.T) {
	t.Parallel()
	_, match := hostKickoff(t, server.MatchConfig{StartWith: 2})
	choose := func(p *browsertest.Page, key string) {
		p.Find("[name=team]")
		p.Run(`document.querySelector("[name=team]").focus()`)
		p.Press(key)
	}
	ada := enter(t, match.Link(), "Ada")
	choose(ada, "KeyO")
	bob := openSmall(t, match.Link(), "status of 400")
	shows(bob, "[data-seat='1']", "Orange")
	choose(bob, "KeyO")
	bob.Click("#join")
	shows(bob, ".problem", "The orange team is full")
	shoot(bob, "room-choices")
	time.Sleep(1100 * time.Millisecond) // or the list takes the next letter for more of the same word
	choose(bob, "KeyB")
	bob.Click("#join")
	playing(ada, 1)
	playing(bob, 2)
	ada.Wait(`app.match.scene.tick > 10 && app.match.scene.record("car", 1).numbers[0] > 0`) // on the right, where orange starts
	match.End()
	<-match.Done()
	result := match.Info().Result
	if options := readReplay(t, result.Replay).Header.Options; options["team.1"] != "orange" || options["team.2"] != "blue" || result.Desyncs > 0 {
		t.Errorf("the replay has %v, and the result is %+v", options, result)
	}
	verifyNatively(t, kickoff.Game, result.Replay, ada.Text("#results #hash"))
}
