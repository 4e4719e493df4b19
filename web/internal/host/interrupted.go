package host

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// recorded answers with the local match's replay from some byte on. The page keeps
// it, so that the match outlasts a reload. There is no answer once the match has ended.
func (h *Host) recorded(from int) (any, error) {
	if h.Ended() || h.local == nil || h.local.match != h.match.Match {
		return nil, nil
	}
	data := h.local.Recorded()
	return map[string]any{"data": data[min(max(from, 0), len(data)):], "elapsed_ms": h.local.Sim.Time().Milliseconds()}, nil
}

// An interruption is the body of "continue".
type interruption struct {
	Replay []byte   `json:"replay"`
	Seat   sim.Seat `json:"seat"`
}

// continueMatch plays an unfinished replay into a new recording, and goes on from its
// end. So that recording has the whole match, unlike one that starts from a save.
func (h *Host) continueMatch(kept interruption) (any, error) {
	game, reader, err := h.openReplay(kept.Replay)
	if err != nil {
		return nil, err
	}
	var session *isotick.Session
	player, err := replay.NewPlayer(reader, func(config sim.Config) (_ *sim.Simulation, err error) {
		if session, err = game.StartWithoutFiles(config); err != nil {
			return nil, err
		}
		return session.Sim, nil
	})
	if err != nil {
		return nil, err
	}
	if session.Names = reader.Header.Names; reader.Header.Snapshot != nil {
		session = game.Continue(reader.Header, &replay.Resumed{Sim: player.Sim, From: reader.Header.From})
	}
	local, err := h.NewLocal(session, kept.Seat, func() error {
		player.Layers.Record, player.Layers.Metadata = session.Layers.Record, []sim.Layer{h.tellProgress(reader)}
		if err := player.Verify(); err != nil && !errors.Is(err, replay.ErrIncomplete) {
			return fmt.Errorf("it no longer plays as it did: %w", err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	h.ShowLocal(local)
	return nil, h.SetPace(Pace{Paused: !session.Sim.Over(), Speed: 1})
}
