package replay

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// A Header is all that a run started from.
type Header struct {
	Game    string
	Version sim.Version
	Seed    uint64
	Rate    sim.Rate
	Options sim.Options
	// Names are the players' display names, by seat less one. They never reach
	// the rules, and some or all may be missing.
	Names []string

	Input    string // the layout of an input, such as "i8 i8 bool"
	Commands []CommandLayout
	Assets   []Asset
	// Layouts name the fields of the input, the commands and the parts. They only
	// explain why a replay does not verify, and format 1 has none.
	Layouts []NamedLayout

	// Start is the first tick, and Hash is that of the state it begins with.
	Start sim.Tick
	Hash  ecs.Hash
	// Snapshot is that state in portable form. Without one, it is the state
	// that setup makes, and Start is 0.
	Snapshot []byte
	// From is the save that this state was migrated from, or nil.
	From *Origin
	// Parent is the state that the match branched from, or nil.
	Parent *Parent

	// Reported says that the hashes and claims come from a match's clients,
	// and that whoever wrote the file did not simulate it.
	Reported bool
}

// A Parent names the state that a match went on from with a new seed or new options.
type Parent struct {
	Tick sim.Tick `json:"tick"`
	Hash ecs.Hash `json:"hash"`
	// Seed and Options are those that the match had until then.
	Seed    uint64      `json:"seed,string"`
	Options sim.Options `json:"options"`
}

// A CommandLayout gives the scalars of one kind of command, as [Header.Input]
// does for an input.
type CommandLayout struct{ Kind, Layout string }

// An Asset is a table of constants that the run depended on.
type Asset struct {
	Name   string
	Digest [32]byte
	Data   []byte // nil unless the replay carries it
}

// NewHeader describes a simulation as it is now, with a snapshot if it is past
// tick 0. Carried holds the assets that are not built into the program.
func NewHeader(s *sim.Simulation, carried map[string][]byte) (*Header, error) {
	h := describe(s)
	if h.Game == "" {
		return nil, errors.New("replay: only a simulation made by sim.Rules can be set up again, and so recorded")
	}
	for _, name := range slices.Sorted(maps.Keys(carried)) {
		asset := h.asset(name)
		if asset == nil {
			return nil, fmt.Errorf("replay: the world has no asset %q to carry", name)
		}
		if asset.Data = carried[name]; asset.Data == nil {
			asset.Data = []byte{}
		}
	}
	eachType(s, func(l NamedLayout, _ *plain.Layout, _ bool) { h.Layouts = append(h.Layouts, l) })
	var err error
	if h.Start > 0 {
		h.Snapshot, err = s.MarshalBinary()
	}
	return h, err
}

func describe(s *sim.Simulation) *Header {
	h := &Header{
		Game: s.Game(), Version: s.Version(), Seed: s.Seed(), Rate: s.Rate(), Options: s.Reader().Options(),
		Start: s.Tick(), Hash: s.Hash(),
	}
	schema := s.Schema()
	for _, input := range schema.Input {
		h.Input = plain.TypeOf(input.Zero).Signature()
	}
	for _, command := range schema.Commands {
		h.Commands = append(h.Commands, CommandLayout{command.Name, plain.TypeOf(command.Zero).Signature()})
	}
	for _, part := range s.World.Reader().Parts() {
		if part.Kind == ecs.KindAsset {
			h.Assets = append(h.Assets, Asset{Name: part.Name, Digest: part.Digest})
		}
	}
	return h
}

func (h *Header) asset(name string) *Asset {
	if i := slices.IndexFunc(h.Assets, func(a Asset) bool { return a.Name == name }); i >= 0 {
		return &h.Assets[i]
	}
	return nil
}

// command returns the place of a kind among the commands, or -1.
func (h *Header) command(kind string) int {
	return slices.IndexFunc(h.Commands, func(c CommandLayout) bool { return c.Kind == kind })
}

// Config returns what setup needs. Its assets are those that are carried.
func (h *Header) Config() sim.Config {
	config := sim.Config{Version: h.Version.Rules, Engine: h.Version.Engine, Seed: h.Seed, Options: h.Options, Assets: map[string][]byte{}}
	for _, asset := range h.Assets {
		if asset.Data != nil {
			config.Assets[asset.Name] = asset.Data
		}
	}
	return config
}

// An Opener sets a simulation up, as the methods Game.Reopen and [sim.Rules.New] do.
type Opener func(sim.Config) (*sim.Simulation, error)

// Open returns a simulation in the state that the run started from. It says so
// if the game, rules, assets or layouts are not those recorded; if only the
// state differs, the error is a *[Divergence].
func (h *Header) Open(open Opener) (*sim.Simulation, error) {
	s, err := open(h.Config())
	if err != nil {
		return nil, err
	}
	if err := h.match(s); err != nil {
		return nil, err
	}
	if h.Snapshot != nil {
		if err := s.UnmarshalBinary(h.Snapshot); err != nil {
			return nil, err
		}
	}
	if err := h.matchState(s); err != nil {
		return nil, err
	}
	return s, nil
}

func (h *Header) matchStart(s *sim.Simulation) error {
	if s.Tick() != h.Start || s.Seed() != h.Seed {
		return fmt.Errorf("its header says seed %d and tick %d, but its snapshot has seed %d and tick %d", h.Seed, h.Start, s.Seed(), s.Tick())
	}
	return nil
}

func (h *Header) matchState(s *sim.Simulation) error {
	if err := h.matchStart(s); err != nil || s.Hash() == h.Hash {
		return err
	}
	return h.Explain(&Divergence{Tick: h.Start, AtStart: true, Expected: h.Hash.String(), Actual: s.Hash().String()}, s)
}

const changedRules = "use the build that recorded it, and give changed rules a new version"

// match says why a build cannot play what the header describes.
func (h *Header) match(s *sim.Simulation) error {
	build := describe(s)
	switch {
	case h.Game != build.Game:
		return fmt.Errorf("it is a replay of %s, not of %s", h.Game, build.Game)
	case h.Version != build.Version:
		return fmt.Errorf("it was recorded with %s rules %d on engine %d, but this build has rules %d on engine %d; %s",
			h.Game, h.Version.Rules, h.Version.Engine, build.Version.Rules, build.Version.Engine, changedRules)
	case h.Rate != build.Rate:
		return fmt.Errorf("it was recorded at the tick rate %s, but this build has %s; %s", h.Rate, build.Rate, changedRules)
	case h.Input != build.Input:
		return fmt.Errorf("it was recorded with inputs of %.200q, but this build has %q%s; %s",
			h.Input, build.Input, h.changeIn(s, inputKind, ""), changedRules)
	}
	for _, c := range h.Commands {
		switch i := build.command(c.Kind); {
		case i < 0:
			return fmt.Errorf("it was recorded with the command %q, which this build lacks; %s", c.Kind, changedRules)
		case build.Commands[i] != c:
			return fmt.Errorf("it was recorded with the command %q as %.200q, but this build has %q%s; %s",
				c.Kind, c.Layout, build.Commands[i].Layout, h.changeIn(s, commandKind, c.Kind), changedRules)
		}
	}
	return h.matchAssets(build)
}

func (h *Header) matchAssets(build *Header) error {
	for _, recorded := range h.Assets {
		switch have := build.asset(recorded.Name); {
		case have == nil:
			return fmt.Errorf("it was recorded with the asset %q, which this build lacks; %s", recorded.Name, changedRules)
		case have.Digest != recorded.Digest && recorded.Data != nil:
			return fmt.Errorf("the asset %q that it carries has changed since it was recorded: its digest was %.8x and is %.8x",
				recorded.Name, recorded.Digest, have.Digest)
		case have.Digest != recorded.Digest:
			return fmt.Errorf("the asset %q has changed since it was recorded: its digest was %.8x, and in this build is %.8x; %s",
				recorded.Name, recorded.Digest, have.Digest, changedRules)
		}
	}
	for _, have := range build.Assets {
		if h.asset(have.Name) == nil {
			return fmt.Errorf("it was recorded without the asset %q, which this build has; %s", have.Name, changedRules)
		}
	}
	return nil
}
