package host

import (
	"bytes"
	"errors"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// progressEvery is how many ticks lie between reports of a verification.
const progressEvery = 256

func (h *Host) openReplay(file []byte) (*isotick.Game, *replay.Reader, error) {
	reader, err := replay.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, nil, err
	}
	game, err := h.Game(reader.Header.Game)
	return game, reader, err
}

// tellProgress returns a layer that says with "verified" how far a replay has been played.
func (h *Host) tellProgress(reader *replay.Reader) sim.Layer {
	end, _ := reader.End()
	return func(result *sim.TickResult) error {
		select {
		case <-h.Config.Gone:
			return errors.New("the page has gone")
		default:
		}
		if tick := result.Source.Index + 1; tick%progressEvery == 0 {
			h.Send("verified", map[string]sim.Tick{"tick": tick, "end": end})
		}
		return nil
	}
}

// verify re-simulates a replay.
func (h *Host) verify(file []byte) (any, error) {
	game, reader, err := h.openReplay(file)
	if err != nil {
		return nil, err
	}
	progress := h.tellProgress(reader)
	player, err := replay.NewPlayer(reader, game.Reopen)
	if err != nil {
		return nil, err
	}
	s := player.Sim
	player.Layers.Metadata = append(player.Layers.Metadata, progress)
	if err := player.Verify(); err != nil {
		return nil, err
	}
	players, err := game.View.Results(s.Reader(), reader.Header.Names)
	return map[string]any{
		"players": players, "names": reader.Header.Names, "figures": game.Terms.Figures(s.Statistics()),
		"game": game.Rules.Name, "tick": s.Tick(), "seconds": s.Time().Milliseconds() / 1000,
		"hash": s.Hash(), "stats": statistics(s), "claims": reader.Claims() != nil,
	}, err
}
