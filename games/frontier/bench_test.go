package frontier

import (
	"testing"

	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/sim"
)

// BenchmarkConquest shows that a tile costs about the same on a map of four times
// the size. It plays the 1,800 ticks after the spawn phase, each with its hash.
func BenchmarkConquest(b *testing.B) {
	for _, name := range []string{"world", "giantworldmap"} {
		b.Run(name, func(b *testing.B) {
			var tiles int64
			for b.Loop() {
				b.StopTimer()
				m := start(b, sim.Config{Seed: 1, Options: sim.Options{"map": refdata.Path(b, "maps/"+name)}})
				m.play(300)
				b.StartTimer()
				for range 1800 {
					m.play(1)
					m.Hash()
				}
				tiles += m.statistic("tiles_conquered")
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(tiles), "ns/tile")
		})
	}
}
