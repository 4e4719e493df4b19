package host

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// An Edition is what two builds of a game must share to play together.
type Edition struct {
	Rules    string `json:"rules"`    // every version
	Messages string `json:"messages"` // the layouts of the input and the commands
	State    string `json:"state"`    // a digest of a default match's layout and first state
}

// Editions describes each game, by its name. It sets each up.
func Editions(games []*isotick.Game) map[string]Edition {
	editions := map[string]Edition{}
	for _, game := range games {
		var e Edition
		for _, version := range game.Rules.Versions {
			e.Rules += fmt.Sprintf("%d (engine %d) ", version.Rules, version.Engine)
		}
		if s, err := game.Reopen(sim.Config{Seed: 1}); err == nil { // it may need a file, or an option
			schema := s.Schema()
			for _, message := range slices.Concat(schema.Input, schema.Commands) {
				e.Messages += fmt.Sprintf("%s(%s) ", message.Name, plain.TypeOf(message.Zero).Signature())
			}
			snapshot, _ := s.MarshalBinary() // it is between ticks
			e.State = fmt.Sprintf("%016x", xxh3.Hash(snapshot))
		}
		editions[game.Rules.Name] = e
	}
	return editions
}

// compare says how this build, which is the wasm, differs from the program's.
func (h *Host) compare(program map[string]Edition) (any, error) {
	own := Editions(slices.DeleteFunc(slices.Clone(h.Config.Games), func(game *isotick.Game) bool {
		_, asked := program[game.Rules.Name]
		return !asked
	}))
	for _, name := range slices.Sorted(maps.Keys(program)) {
		got, ok := own[name]
		difference := ""
		switch want := program[name]; {
		case !ok:
			difference = "lacks the game"
		case got.Rules != want.Rules:
			difference = "has other versions of the rules of"
		case got.Messages != want.Messages:
			difference = "has other inputs or commands in"
		case got.State != want.State:
			difference = "has another layout of state, or other tables, in"
		default:
			continue
		}
		return nil, fmt.Errorf("the wasm is not this program's: it %s %s; build both from the same source", difference, name)
	}
	return nil, nil
}
