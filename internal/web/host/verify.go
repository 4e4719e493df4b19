package host

import (
	"bytes"
	"errors"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// progressEvery is how many ticks lie between reports of a verification.
const progressEvery = 256

// verify re-simulates a replay, and reports how far it is with "verified".
func (h *Host) verify(file []byte) (any, error) {
	reader, err := replay.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	game, err := h.Game(reader.Header.Game)
	if err != nil {
		return nil, err
	}
	end, _ := reader.End()
	player, err := replay.NewPlayer(reader, game.Reopen)
	if err != nil {
		return nil, err
	}
	s := player.Sim
	player.Layers.Metadata = append(player.Layers.Metadata, func(*sim.TickResult) error {
		select {
		case <-h.Config.Gone:
			return errors.New("the page has gone")
		default:
		}
		if s.Tick()%progressEvery == 0 {
			h.Send("verified", map[string]sim.Tick{"tick": s.Tick(), "end": end})
		}
		return nil
	})
	if err := player.Verify(); err != nil {
		return nil, err
	}
	return map[string]any{
		"game": game.Rules.Name, "tick": s.Tick(), "seconds": s.Time().Milliseconds() / 1000,
		"hash": s.Hash(), "stats": statistics(s), "claims": reader.Claims() != nil,
	}, nil
}
