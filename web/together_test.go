//go:build !js

package web_test

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
)

// hostMatches starts a server with the page. Its links have a name that is no
// secure context, and only a browser knows.
func hostMatches(t *testing.T, config server.Config) *server.Server {
	t.Helper()
	wasm := browsertest.Wasm(t)
	config.Page = web.NewLobby(config.Games, "isotick", func() (*web.Wasm, error) { return wasm, nil })
	for attempt := 0; ; attempt++ { // the port must be known beforehand, so another may take it
		free, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		must(t, free.Close())
		config.Addr = free.Addr().String()
		config.PublicURL = "http://" + strings.Replace(config.Addr, "127.0.0.1", browsertest.InsecureHost, 1)
		host, err := server.Listen(config)
		if err == nil || attempt > 3 {
			must(t, err)
			t.Cleanup(func() { _ = host.Shutdown(t.Context()) }) // the test may have
			return host
		}
	}
}

// openSmall opens a page that has few pixels to draw, since its match runs in real
// time, beside others, without a graphics card.
func openSmall(t *testing.T, address string, expected ...string) *browsertest.Page {
	t.Helper()
	p := browsertest.Open(t, address, expected...)
	if os.Getenv("ISOTICK_SCREENSHOTS") == "" {
		p.Do(chromedp.EmulateViewport(480, 360))
	}
	return p
}

// onLoopback returns a link as it is on the server's machine, in a secure context.
func onLoopback(link string) string {
	return strings.Replace(link, browsertest.InsecureHost, "127.0.0.1", 1)
}

// joinNatively has the autopilot play, and returns what awaits its last status.
func joinNatively(t *testing.T, game *isotick.Game, link string) func() netplay.ClientStatus {
	t.Helper()
	config := server.DialConfig{Games: []*isotick.Game{game}, Name: "Native", Transport: server.WebSocket}
	config.Client.Begin = func(run *netplay.Run) error {
		run.Pilot = game.Autopilots(run.Sim, run.Seat)
		return nil
	}
	conn, err := server.Dial(t.Context(), onLoopback(link), config)
	must(t, err)
	done := make(chan error, 1)
	go func() { done <- errors.Join(conn.Play(t.Context()), conn.Close()) }()
	return func() netplay.ClientStatus {
		must(t, <-done)
		return conn.Status()
	}
}

// onTheBoards says that a seat's car in Kickoff has been driven south.
const onTheBoards = `app.match.scene.record("car", %d).numbers[1] > 900`

func playing(p *browsertest.Page, seat int) {
	p.Wait(`app.match.info.seat === %d && app.match.frames > 0 && app.room.line.phase === "playing"`, seat)
}

func TestTwoBrowsersAndANativeClientFinishOnOneHash(t *testing.T) {
	t.Parallel()
	replays := t.TempDir()
	host := hostMatches(t, server.Config{Games: []*isotick.Game{frontier.Game, horde.Game, kickoff.Game}, Folder: replays})
	ada := openSmall(t, host.URL())
	ada.Click("[data-game=kickoff]")
	ada.Type("[name=name]", "<b>Ada</b>")
	ada.Type("[name=players]", "3")
	ada.Type("[name=goals]", "20")
	shoot(ada, "together-create")
	ada.Click("#create")
	ada.Find("#start")
	link := browsertest.Eval[string](ada, `document.querySelector("#link").value`)

	bob := openSmall(t, onLoopback(host.URL()))
	bob.Find("[data-match]")
	shoot(bob, "together-lobby")
	bob.Click("[data-match]")
	bob.Type("[name=name]", "Bob")
	shoot(bob, "together-invited")
	bob.Click("#join")
	bob.Type("#say", "<i>Hello</i>")
	bob.Click("#send")
	ada.Wait(`document.querySelector(".chat").innerText === "Bob <i>Hello</i>"`)
	bob.Wait(`document.querySelector("[data-seat='1'] b").innerText === "<b>Ada</b>" && !document.querySelector("#start")`)
	shoot(ada, "together-room")
	if browsertest.Eval[bool](ada, "isSecureContext") || !browsertest.Eval[bool](bob, "isSecureContext") {
		t.Error("only the second page should be a secure context")
	}
	native := joinNatively(t, kickoff.Game, link)
	ada.Wait(`document.querySelectorAll(".seats .connected").length === 3`)
	if metrics := browsertest.Eval[string](ada, `fetch("/metrics").then((r) => r.text())`); !strings.Contains(metrics, `links{transport="webtransport"} 1`) {
		t.Error("the page in a secure context does not use WebTransport")
	}
	ada.Click("#start")

	playing(ada, 1)
	playing(bob, 2)
	release := ada.Hold("KeyS")
	bob.Wait(onTheBoards+" && app.room.line.rollbacks > 0", 1)
	release()
	shoot(bob, "together-play")
	bob.Do(chromedp.Reload())
	playing(bob, 2)
	bob.Hold("KeyS")
	bob.Wait(onTheBoards, 2)
	ada.Click("#people")
	ada.Click("#halt")
	bob.Wait(`document.querySelector(".notice").innerText === "Paused"`)
	shoot(ada, "together-people")
	ada.Click("#end")

	end := native()
	ada.Click("#download")
	shoot(ada, "together-results")
	if want := end.Hash.String(); ada.Text("#hash") != want || bob.Text("#hash") != want || end.Seat != 3 || end.Tick < 30 {
		t.Errorf("the browsers end on %s and %s, and the native client with %+v", ada.Text("#hash"), bob.Text("#hash"), end)
	}
	verifyNatively(t, kickoff.Game, ada.Download(), end.Hash.String())
	bob.Do(chromedp.Reload())
	bob.Wait(`document.querySelector("#results").innerText.includes("The host ended the match") && app.room.info.result.desyncs === 0`)
	shoot(bob, "together-finished")
	verifyNatively(t, kickoff.Game, folder(replays).only(t), bob.Text("#hash"))
}

func TestLockstepOnAMapFromAFolderWithASpectator(t *testing.T) {
	t.Parallel()
	host := hostMatches(t, server.Config{Games: []*isotick.Game{frontier.Game}})
	options := sim.Options{"map": twoIslands(t), "players": "1", "bots": "3"}
	match, err := host.Create(server.MatchConfig{Game: "frontier", Options: options, StartWith: 1})
	must(t, err)
	player := openSmall(t, match.Link())
	player.Type("[name=name]", "Ada")
	player.Click("#join")
	playing(player, 1)
	player.ClickAt(tileOnScreen(player, "land && !owner"), "left")
	player.Click(".coach button")
	player.Wait("%s[2] > 0", me)
	player.ClickAt(tileOnScreen(player, "land"), "right") // which the room must not take for the page's menu
	player.Find(".orders header")
	shoot(player, "together-frontier")

	watcher := openSmall(t, match.Link())
	watcher.Wait(`document.querySelector("#status").innerText.includes("Every seat is taken") && !document.querySelector("#join")`)
	shoot(watcher, "together-full")
	watcher.Click("#spectate")
	playing(watcher, 0)
	watcher.Wait(`!app.match.info.playing && %s[2] > 0 && app.match.scene.record("player", 1).text === "Ada"`, me)
	shoot(watcher, "together-watch")
	match.End()
	<-match.Done()
	if result := match.Info().Result; player.Text("#hash") != result.Hash.String() || watcher.Text("#hash") != result.Hash.String() || result.Desyncs > 0 {
		t.Errorf("the player ends on %s, the spectator on %s, and the server with %+v", player.Text("#hash"), watcher.Text("#hash"), result)
	}
}

func TestAPageOutlivesARepairAndALostLinkButNotAKick(t *testing.T) {
	t.Parallel()
	games := changed(kickoff.Game, func(s *sim.Simulation) { // the referee's
		s.AddSystem(sim.Func("stray", 0, func(step *sim.Step) {
			if s.Tick() == 20 {
				step.Rand.IntN(2)
			}
		}))
	})
	host := hostMatches(t, server.Config{Games: games, Referee: true})
	match, err := host.Create(server.MatchConfig{Game: "kickoff", StartWith: sim.MaxSeats})
	must(t, err)
	address := strings.TrimPrefix(onLoopback(host.URL()), "http://")
	line := newCable(t, address)
	p := openSmall(t, "http://"+line.Addr().String()+"/m/aaaaaaaaaaaaaaaa", "status of 404", "net::ERR_", "WebTransport")
	p.Wait(`document.querySelector("h1").innerText === "No such match"`)
	shoot(p, "together-unknown")
	p.Click("#home")
	p.Click("[data-match]")
	p.Click("#join")
	p.Wait(`document.querySelector("#status").innerText.includes("starts when one more player is here") && !document.querySelector("#start")`)
	shoot(p, "together-waiting")
	p.Run(fmt.Sprintf(`window.before = true, location.hash += "&host=%s"`, match.HostToken()))
	p.Wait(`!window.before && document.querySelector("#start") && /^#pin=[\w-]+$/.test(location.hash)`)
	p.Run(`window.heard = [], app.link.on("line", ({phase}) => heard.push(phase)), app.link.on("problem", (text) => heard.push(text))`)
	p.Click("#start")
	p.Wait(`heard.some((text) => text.includes("was repaired"))`)
	playing(p, 1)

	p.Run("heard.length = 0")
	line.cut()
	p.Wait(`heard.includes("lost") && heard.at(-1) === "playing"`)
	p.Hold("KeyS")
	p.Wait(onTheBoards, 1)
	must(t, match.Kick(1))
	p.Wait(`document.querySelector("#results .problem").innerText === "Kicked by the host." && !document.querySelector("#return")`)
	shoot(p, "together-kicked")
}

func TestALobbyWithoutWasmSaysSo(t *testing.T) {
	t.Parallel()
	built := make(chan struct{})
	lobby := web.NewLobby(bundled, "arcade", func() (*web.Wasm, error) {
		<-built
		return nil, errors.New("/home/ada/arcade has moved")
	})
	site := httptest.NewServer(lobby)
	defer site.Close()
	p := openSmall(t, site.URL+"/m/aaaaaaaaaaaaaaaa", "status of 404", "status of 500")
	p.Wait(`document.querySelector("#loading").innerText.includes("The server is building")`)
	close(built)
	p.Wait(`document.querySelector("#loading").innerText.includes('"arcade join LINK"')`)
	shoot(p, "together-no-wasm")
	answer := httptest.NewRecorder()
	lobby.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/game.wasm.gzip", nil))
	if answer.Code != http.StatusInternalServerError || strings.Contains(answer.Body.String(), "/home") || lobby.Load() == nil {
		t.Errorf("the wasm's answer is %d: %s", answer.Code, answer.Body)
	}
}
