package host

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// save answers with the present state of the local match, as a file.
func (h *Host) save(struct{}) (any, error) {
	if h.Ended() || h.match.save == nil {
		return nil, errors.New("only a local match that is running can be saved")
	}
	var file bytes.Buffer
	err := h.match.save(&file)
	return map[string]any{"data": file.Bytes(), "tick": h.match.Sim.Tick()}, err
}

// A Load asks to go on from a save or a replay.
type Load struct {
	Data   []byte `json:"data"`   // empty for [Config.Saved]
	Latest bool   `json:"latest"` // migrates to the latest rules
	Watch  bool   `json:"watch"`  // leaves every seat to the autopilot
}

func (h *Host) openSave(data []byte) (*isotick.Game, *replay.Reader, error) {
	if len(data) == 0 {
		data = h.Config.Saved
	}
	return h.openReplay(data)
}

// describe says what a file holds, without setting its game up.
func (h *Host) describe(load Load) (any, error) {
	game, reader, err := h.openSave(load.Data)
	if err != nil {
		return nil, err
	}
	saved := reader.Header
	latest, _ := game.Rules.FindVersion(0) // there always is one
	outdated := saved.Version != latest && saved.Version.Rules <= latest.Rules && saved.Version.Engine <= latest.Engine
	_, missing := game.Rules.VersionFor(saved.Config())
	if missing != nil && !outdated {
		return nil, missing
	}
	end, _ := reader.End()
	return map[string]any{"game": saved.Game, "tick": max(end, saved.Start), "outdated": outdated, "mustUpdate": missing != nil}, nil
}

// load begins a local match from a file. The match before goes on if that fails.
func (h *Host) load(load Load) (any, error) {
	game, reader, err := h.openSave(load.Data)
	if err != nil {
		return nil, err
	}
	rules := replay.SavedRules
	if load.Latest {
		rules = replay.LatestRules
	}
	resumed, err := game.ResumeFrom(reader, rules, h.tellProgress(reader))
	if err != nil {
		return nil, err
	}
	if resumed.Sim.Over() {
		return nil, fmt.Errorf("that match ended at tick %d, so there is nothing left to play", resumed.Sim.Tick())
	}
	if load.Watch {
		return nil, h.BeginLocal(resumed, 0)
	}
	return nil, h.BeginLocal(resumed, sim.Seat(min(resumed.Sim.Seats(), 1)))
}
