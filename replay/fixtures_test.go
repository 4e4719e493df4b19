package replay_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

var orchard = testgames.Orchard(testgames.Edition{})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A live run is the autopilot playing, and being recorded.
type live struct {
	sim.Runner
	recorder *replay.Recorder
}

func startLive(game *isotick.Game, config sim.Config, to io.Writer) *live {
	config, carried, err := game.Prepare(config)
	s := must(game.Rules.New(must(config, err)))
	return recordFrom(game, s, must(replay.NewHeader(s, carried)), to)
}

func recordFrom(game *isotick.Game, s *sim.Simulation, h *replay.Header, to io.Writer) *live {
	l := &live{sim.Runner{Sim: s, Provider: game.Autopilots(s)}, must(replay.NewRecorder(to, s, h))}
	l.Layers.Record = []sim.Layer{l.recorder.Record}
	return l
}

func (l *live) play(ticks int) *live {
	for range ticks {
		must(l.Step())
	}
	return l
}

func (l *live) finish() *sim.Simulation { return must(l.Sim, l.recorder.Close()) }

func record(options sim.Options, ticks int) ([]byte, *sim.Simulation) {
	var file bytes.Buffer
	s := startLive(orchard, sim.Config{Seed: 7, Options: options}, &file).play(ticks).finish()
	return file.Bytes(), s
}

func openPlayer(game *isotick.Game, file []byte) (*replay.Player, error) {
	r, err := replay.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return replay.NewPlayer(r, game.Reopen)
}

func verify(game *isotick.Game, file []byte) (*sim.Simulation, error) {
	p, err := openPlayer(game, file)
	if err != nil {
		return nil, err
	}
	return p.Sim, p.Verify()
}

// rewrite copies a finished replay through a reader and a writer. Edit gets
// the header, each tick and the claims, and a writer to flush.
func rewrite(file []byte, edit func(piece any, w *replay.Writer)) []byte {
	var out bytes.Buffer
	r := must(replay.NewReader(bytes.NewReader(file)))
	header := *r.Header
	edit(&header, nil)
	w := must(replay.NewWriter(&out, &header))
	for tick, err := r.Next(); err == nil; tick, err = r.Next() {
		edit(tick, w)
		must(0, w.Write(tick))
	}
	edit(r.Claims(), w)
	must(0, w.Finish(r.Claims()))
	return out.Bytes()
}

func inChunksOf(n sim.Tick, file []byte) []byte {
	return rewrite(file, func(piece any, w *replay.Writer) {
		if tick, ok := piece.(*replay.Tick); ok && tick.Index%n == 0 {
			must(0, w.Flush())
		}
	})
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(err), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}
