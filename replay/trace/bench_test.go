package trace_test

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/trace"
	"github.com/isotick/isotick/sim"
)

// BenchmarkRecord reports how many times as long tracing a replay takes as verifying it.
func BenchmarkRecord(b *testing.B) {
	for _, c := range []struct {
		game  *isotick.Game
		ticks sim.Tick
	}{{frontier.Game, 600}, {horde.Game, 20_000}, {kickoff.Game, 6000}} {
		b.Run(c.game.Rules.Name, func(b *testing.B) {
			file := recordReplay(b, c.game, c.ticks)
			var verifying, tracing time.Duration
			for b.Loop() {
				verifying += timePlaying(b, c.game, file, false)
				tracing += timePlaying(b, c.game, file, true)
			}
			b.ReportMetric(tracing.Seconds()/verifying.Seconds(), "x-verify")
		})
	}
}

func recordReplay(b *testing.B, game *isotick.Game, ticks sim.Tick) []byte {
	s, err := game.New(sim.Config{Seed: 1})
	must(b, err)
	header, err := replay.NewHeader(s, nil)
	must(b, err)
	var file bytes.Buffer
	recorder, err := replay.NewRecorder(&file, s, header)
	must(b, err)
	runner := sim.Runner{Sim: s, Provider: game.Autopilots(s), Layers: sim.Layers{Record: []sim.Layer{recorder.Record}}}
	for s.Tick() < ticks && !s.Over() {
		_, err := runner.Step()
		must(b, err)
	}
	must(b, recorder.Close())
	return file.Bytes()
}

func timePlaying(b *testing.B, game *isotick.Game, file []byte, traced bool) time.Duration {
	start := time.Now()
	reader, err := replay.NewReader(bytes.NewReader(file))
	must(b, err)
	player, err := replay.NewPlayer(reader, game.Reopen)
	must(b, err)
	if !traced {
		must(b, player.Verify())
		return time.Since(start)
	}
	recorder, err := trace.NewRecorder(io.Discard, player.Sim, "", trace.Selection{})
	must(b, err)
	player.Layers.Record = []sim.Layer{recorder.Record}
	must(b, player.Verify())
	_, err = recorder.Close()
	must(b, err)
	return time.Since(start)
}
