//go:build !js

package web_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
)

// briefHorde ends by itself as soon as there is a score.
var briefHorde = changed(horde.Game, func(s *sim.Simulation) {
	s.AddSystem(sim.Func("brief", 0, func(step *sim.Step) {
		if s.Tick() > 60 && !slices.Contains(s.Statistics(), sim.Statistic{Name: "score", Value: "0"}) {
			step.End()
		}
	}))
})[0]

// hostWithoutWasm starts a server that fails its test if a browser wants the game's code.
func hostWithoutWasm(t *testing.T, failover server.Failover) *server.Server {
	games := []*isotick.Game{testgames.Cards, frontier.Game, briefHorde}
	page := web.NewLobby(games, "isotick", func() (*web.Wasm, error) {
		t.Error("the page asked for wasm")
		return nil, errors.New("there is none")
	})
	host, err := server.Listen(server.Config{Games: games, Addr: "127.0.0.1:0", Page: page, Failover: failover})
	must(t, err)
	t.Cleanup(func() { _ = host.Shutdown(t.Context()) })
	return host
}

// knockAndDraw presses two keys some times, and waits until the view shows their totals.
func knockAndDraw(p *browsertest.Page, times, total int) {
	playing(p, 1)
	for range times {
		p.Hold("KeyK")()
		p.Hold("KeyN")()
	}
	p.Wait(`app.match.scene.hud.slice(1).every(({text}) => text === "%d")`, total)
}

func TestABrowserPlaysAnAuthoritativeMatchWithoutWasm(t *testing.T) {
	t.Parallel()
	match, err := hostWithoutWasm(t, nil).Create(server.MatchConfig{Game: "cards", StartWith: 1})
	must(t, err)
	p := openSmall(t, match.Link())
	p.Wait(`document.querySelector("#join") && !document.querySelector("#spectate")`)
	p.Click("#join")
	knockAndDraw(p, 12, 12)
	shoot(p, "authoritative")
	browsertest.Eval[bool](p, `app.match.command("draw", {cards: [9]}), app.match.command("draw", {cords: []}), true`)
	p.Wait(`/no such card/i.test(document.body.innerText) && /unknown field "cords"/.test(document.body.innerText)`)
	match.End()
	p.Find("#results")
	if result := match.Info().Result; result.Stats["knocks"] != "12" || browsertest.Eval[string](p, `document.querySelector("#hash").innerText`) != result.Hash.String() {
		t.Errorf("the page does not show the result %+v", result)
	}
}

func TestTheBundledGamesPlayWithOnlyTheServerSimulating(t *testing.T) {
	t.Parallel()
	host := hostWithoutWasm(t, nil)
	p := openSmall(t, "about:blank")
	join := func(game, shown string) *server.Match {
		config := server.MatchConfig{Game: game, Options: sim.Options{"players": "2"}, Mode: netplay.Authoritative, StartWith: 1, Autopilot: true}
		match, err := host.Create(config)
		must(t, err)
		p.Do(chromedp.Navigate(match.Link()))
		p.Click("#join")
		p.Wait("app.match.info.seat === 1 && app.match.frames > 0")
		p.Hold("KeyD")
		p.Wait(`app.match.scene.%s.length > 0 && app.match.scene.tick > 60 && app.room.info.seats[1].autopilot`, shown)
		shoot(p, "authoritative-"+game)
		return match
	}
	join("frontier", "tiles").End() // a map comes in many parts
	p.Wait(`app.match.ending.hash && !app.match.ending.error`)

	// Horde remembers the score and the time, although the page has only the server's word for them.
	match := join("horde", "items")
	p.Wait(`app.match.ending.hash && !app.match.ending.error`)
	want := match.Info().Result.Stats["score"] + "\n" + figure(p, "Time") + "\nThis match"
	if got := p.Text("#scores .own"); got != want {
		t.Errorf("the high score is %q, want %q", got, want)
	}
}

// A shelf is a store in memory for one match, which passes from one server to the next.
type shelf struct {
	sync.Mutex
	addresses []string
	id        string
	records   [][]byte
	released  bool
}

func (s *shelf) with(f func()) error {
	s.Lock()
	defer s.Unlock()
	f()
	return nil
}

func (s *shelf) Join(_, address string) server.Store {
	_ = s.with(func() { s.addresses = append(s.addresses, address) })
	return s
}

func (s *shelf) Addresses() (addresses []string) {
	_ = s.with(func() { addresses = slices.Clone(s.addresses) })
	return addresses
}

func (s *shelf) Create(id string) server.Journal {
	_ = s.with(func() { s.id = id })
	return s
}

func (s *shelf) Claim(_ context.Context, _ func(string) bool, take func(string, server.Journal, [][]byte)) error {
	var records [][]byte
	_ = s.with(func() {
		if s.released {
			records, s.released = s.records, false
		}
	})
	if records != nil {
		take(s.id, s, records)
	}
	return nil
}

func (s *shelf) Append(_ context.Context, record []byte) error {
	return s.with(func() { s.records = append(s.records, record) })
}

func (s *shelf) Heartbeat() time.Duration { return 0 }
func (s *shelf) Release() error           { return s.with(func() { s.released = true }) }
func (s *shelf) Remove() error            { return nil }

func TestABrowserFollowsItsMatchToAnotherServer(t *testing.T) {
	t.Parallel()
	shared := &shelf{}
	first, second := hostWithoutWasm(t, shared), hostWithoutWasm(t, shared)
	match, err := first.Create(server.MatchConfig{Game: "cards", StartWith: 1})
	must(t, err)
	p := openSmall(t, match.Link(), "ERR_", "404", "WebTransport", "WebSocket")
	p.Click("#join")
	knockAndDraw(p, 3, 3)
	p.Wait(`app.room.info.fallbacks.length === 2`)
	must(t, first.Shutdown(t.Context()))
	p.Wait(`location.origin === %q && !location.hash.includes("token")`, second.URL())
	knockAndDraw(p, 2, 5)
}
