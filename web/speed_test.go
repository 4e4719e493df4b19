//go:build !js

package web_test

import (
	"testing"

	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/web"
)

// rates watches a match for five seconds.
const rates = `new Promise((done) => {
	const {frames, scene: {tick}} = app.match, start = performance.now();
	setTimeout(() => done([app.match.scene.tick - tick, app.match.frames - frames].map((n) => 1000 * n / (performance.now() - start))), 5000);
})`

// crowdedAfter is in seconds of game time. By then Frontier has no free land, and most of its bots are at war.
var crowdedAfter = map[string]int{"frontier": 150, "horde": 60}

// BenchmarkInTheBrowser has the autopilot play each game with its defaults, in
// wasm: first as fast as it can until the match is crowded, then at its own pace.
func BenchmarkInTheBrowser(b *testing.B) {
	address := browsertest.Serve(b, web.Site{Games: bundled, Seed: "1", Wasm: browsertest.Wasm(b)})
	for _, game := range bundled {
		b.Run(game.Rules.Name, func(b *testing.B) {
			p := browsertest.Open(b, address)
			p.Click("[data-game=" + game.Rules.Name + "]")
			p.Click("#watch")
			p.Wait("app.match.frames > 0")
			p.Run("app.match.setPace({speed: 64}), window.began = performance.now()")
			for second := 1; second <= crowdedAfter[game.Rules.Name]; second++ {
				p.Wait("app.match.scene.tick * app.match.scene.period >= %d", second)
			}
			b.ReportMetric(browsertest.Eval[float64](p, "1000 * app.match.scene.tick / (performance.now() - began)"), "top-ticks/s")
			p.Run("app.match.setPace({speed: 1}), new Promise((done) => setTimeout(done, 1000))")
			measured := browsertest.Eval[[]float64](p, rates)
			b.ReportMetric(measured[0], "ticks/s")
			b.ReportMetric(measured[1], "frames/s")
			b.ReportMetric(0, "ns/op")
			p.Screenshot("watch-" + game.Rules.Name)
		})
	}
}
