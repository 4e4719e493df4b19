package host

import (
	"time"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A rerunRequest is the body of "rerun".
type rerunRequest struct {
	Replay []byte   `json:"replay"`
	Seat   sim.Seat `json:"seat"` // whose view it is, or 0 for a spectator's
	// Skip goes to the end as fast as it can, and shows only that.
	Skip bool `json:"skip"`
}

// A rerun drives a replay of a finished match.
type rerun struct {
	player *replay.Player
	stage  *view.Stage
	skip   bool
}

func (h *Host) rerun(request rerunRequest) (any, error) {
	game, reader, err := h.openReplay(request.Replay)
	if err != nil {
		return nil, err
	}
	r, kind, progress := &rerun{skip: request.Skip}, "replay", h.tellProgress(reader)
	if r.player, err = replay.NewPlayer(reader, game.Reopen); err != nil {
		return nil, err
	}
	s := r.player.Sim
	if r.skip {
		kind, r.player.Layers.Metadata = "result", []sim.Layer{progress}
		if err := h.goOnFromOwnState(s, reader); err != nil {
			return nil, err
		}
	}
	if r.stage, err = view.NewStage(game.View, s.Reader(), view.Viewpoint{Seat: request.Seat, Names: reader.Header.Names}); err != nil {
		return nil, err
	}
	if !r.skip {
		r.stage.Attach(&r.player.Layers)
	}
	h.Close()
	h.Begin(&Match{Kind: kind, Game: game, Sim: s, Stage: r.stage, Driver: r})
	return nil, nil
}

// goOnFromOwnState spares a page the ticks that it has played itself, if the replay
// confirms where they led.
func (h *Host) goOnFromOwnState(s *sim.Simulation, reader *replay.Reader) error {
	own, start := h.Match(), reader.Header.Start
	if own == nil || !own.Shared || own.Sim.State() == sim.Failed {
		return nil
	}
	if reader.Seek(own.Sim.Tick()-1) == nil {
		if last, err := reader.Next(); err == nil && last.Hashed && last.Hash == own.Sim.Hash() {
			state, err := own.Sim.MarshalBinary()
			if err != nil {
				return err
			}
			return s.UnmarshalBinary(state)
		}
	}
	return reader.Seek(start)
}

func (r *rerun) Update(elapsed time.Duration) (frame sim.Frame, err error) {
	if !r.skip {
		return r.player.Update(elapsed)
	}
	for start := time.Now(); err == nil && frame.Status == sim.Ready && time.Since(start) < sharedBudget; {
		frame.Status, err = r.player.Step()
	}
	if frame.Blend = fixed.Int(1); err == nil && frame.Status == sim.Ended {
		err = r.stage.Refresh()
	}
	return frame, err
}

func (*rerun) Close() (*Recording, error) { return nil, nil }
