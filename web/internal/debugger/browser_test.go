//go:build !js

package debugger_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
	"github.com/isotick/isotick/web/internal/debugger"
)

// Package cli tests the rest of the page, through the commands.

// openInBrowser shows a replay at its start, once its keyframes are made.
func openInBrowser(t testing.TB, game *isotick.Game, file []byte) *browsertest.Page {
	t.Helper()
	local, err := web.Debug([]*isotick.Game{game}, web.File{Name: "match.isr", Data: file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	p := browsertest.Open(t, browsertest.ServeLocal(t, local)+"#tick=0")
	p.Wait("app.session.traced && app.match.frames > 0")
	for !browsertest.Eval[bool](p, `app.link.ask("debug.status").then((status) => status.done)`) {
		time.Sleep(50 * time.Millisecond)
	}
	return p
}

// timedSeek gives the milliseconds from asking for a tick until a frame of it
// is on the canvas. Reading a pixel back makes the browser finish drawing.
const timedSeek = `new Promise((done) => {
	const [tick, began, listening] = [%d, performance.now(), new AbortController()];
	app.match.on("frame", (context) => {
		if (app.match.scene.tick !== tick) return;
		listening.abort();
		context.getImageData(0, 0, 1, 1);
		done(performance.now() - began);
	}, listening.signal);
	app.session.seek(tick);
})`

func seekInBrowser(p *browsertest.Page, tick int) float64 {
	took := browsertest.Eval[float64](p, fmt.Sprintf(timedSeek, tick))
	p.Wait("app.session.traced")
	return took
}

func TestAMapIsDrawnAlikeAfterSeekingAndCanBeClicked(t *testing.T) {
	browsertest.Need(t)
	p := openInBrowser(t, frontier.Game, debugger.Record(t, frontier.Game, sim.Config{Seed: 2, Options: sim.Options{"bots": "20"}}, 400))
	seekInBrowser(p, 330)
	const picture = "app.match.canvas.toDataURL()"
	forward := browsertest.Eval[string](p, picture)
	seekInBrowser(p, 400)
	later := browsertest.Eval[string](p, picture)
	seekInBrowser(p, 330)
	if back := browsertest.Eval[string](p, picture); back != forward || back == later {
		t.Errorf("after going back, the picture is as before: %v; as at the later tick: %v", back == forward, back == later)
	}
	p.ClickAt(browsertest.Eval[browsertest.Point](p, "app.match.camera.toScreen({x: 1100, y: 500})"), "left")
	p.Wait(`document.querySelector("#place").textContent.startsWith("holdings[")`)
	if note := p.Text("#state .note"); !strings.HasPrefix(note, "x 1") {
		t.Errorf("the cell is at %q", note)
	}
}

// endlessHorde heals its players, whom the autopilot would not keep alive for half an hour.
func endlessHorde() *isotick.Game {
	game, rules := *horde.Game, *horde.Game.Rules
	game.Rules, rules.Setup = &rules, func(s *sim.Simulation, config sim.Config) error {
		err := horde.Game.Rules.Setup(s, config)
		get := reflect.ValueOf(ecs.Handle[any](s.World, "player")).MethodByName("Get")
		players, _ := s.World.Reader().Values("player")
		s.AddSystem(sim.Func("heal", -1, func(*sim.Step) {
			for key := range players {
				get.Call([]reflect.Value{reflect.ValueOf(key.Entity)})[0].Elem().FieldByName("Health").SetInt(10_000)
			}
		}))
		return err
	}
	return &game
}

// BenchmarkSeek times seeks to random ticks of half an hour of each game, in
// the browser. Frontier is on Earth with 400 bots. Run it with -benchtime 50x.
func BenchmarkSeek(b *testing.B) {
	browsertest.Need(b)
	seeds := map[string]uint64{"horde": 2, "frontier": 1} // with which nobody wins sooner
	for _, game := range []*isotick.Game{endlessHorde(), frontier.Game} {
		b.Run(game.Rules.Name, func(b *testing.B) {
			ticks := 30 * 60 * int(game.Rules.Rate.Ticks) / int(game.Rules.Rate.Seconds)
			file := debugger.Record(b, game, sim.Config{Seed: seeds[game.Rules.Name]}, ticks)
			began := time.Now()
			p, random := openInBrowser(b, game, file), rng.New(1)
			ready := time.Since(began)
			var times []float64
			for b.Loop() {
				times = append(times, seekInBrowser(p, 1+random.IntN(ticks)))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*9/10], "p90-ms")
			b.ReportMetric(times[len(times)-1], "worst-ms")
			b.ReportMetric(ready.Seconds(), "keyframes-s")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func TestALinkCarriesTheSelectionAndThePlot(t *testing.T) {
	browsertest.Need(t)
	// The keyframes stop at tick 5 until the page has asked for a later one.
	gate, file := make(chan struct{}), debugger.Record(t, debugger.Inn, sim.Config{}, 100)
	open := sync.OnceFunc(func() { close(gate) })
	defer open()
	game, rules := *debugger.Inn, *debugger.Inn.Rules
	game.Rules, rules.Setup = &rules, func(s *sim.Simulation, config sim.Config) error {
		s.AddSystem(sim.Func("wait", -1, func(step *sim.Step) {
			if step.Tick == 5 {
				select {
				case <-gate:
				case <-time.After(time.Second): // since the page's questions wait for each step
				}
			}
		}))
		return debugger.Inn.Rules.Setup(s, config)
	}
	local, err := web.Debug([]*isotick.Game{&game}, web.File{Name: "inn.isr", Data: file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	const link = "#tick=10&at=entity+0%3A1+guest.Coins&plot=entity+0%3A1+guest.Mood"
	p := browsertest.Open(t, browsertest.ServeLocal(t, local)+link)
	p.Wait(`app.session?.field.place === "entity 0:1 guest.Coins"`)
	open()
	for selector, want := range map[string]string{
		"#state .current .write": "arrive", "#state .note": "created in this tick", "#plot .note": "calm, glad", ".position .clock": "0:01.00 / 0:07",
	} {
		p.Wait("document.querySelector(%q)?.innerText.includes(%q)", selector, want)
	}
	p.Wait("app.session.link.endsWith(%q)", link)
	p.MoveTo(browsertest.Eval[browsertest.Point](p, `((r) => ({x: r.left + 0.3 * r.width, y: r.top + 9}))(document.querySelector("#plot canvas").getBoundingClientRect())`))
	p.Wait(`document.querySelector("#readout").textContent === "tick 30: glad"`)
	p.Screenshot("debugger-link")

	// Before the keyframes reach the slow motion, a count of ticks would promise 0:10.
	const early = `(app.session.progress = {...app.session.progress, reached: 20, done: false}, app.session.emit("move"), document.querySelector(".position .clock").innerText)`
	if clock := browsertest.Eval[string](p, early); clock != "0:01.00 / …" {
		t.Errorf("while keyframes are being made, the clock says %q", clock)
	}
}
