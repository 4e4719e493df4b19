package rules

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/games/frontier/internal/territory"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// A Match is the handles to a match's state, and the caches beside it. Computer
// players read it freely, and change it only through its Intents.
type Match struct {
	*state.Match
	Map       *terrain.Map
	Territory *territory.Index
	Rand      *rng.Rand
	Intents   Intents

	sim     *sim.Simulation
	step    *sim.Step
	tally   *state.Tally
	careers *state.Careers // nil if none are kept
	revised bool           // whether the rules are version 2 or later

	roster
	land
	war
	diplomacy
	estate
	sea
	ports
	navy
	railway
	arsenal
	blasts
}

// New sets a match up in a simulation.
func New(s *sim.Simulation, config sim.Config) (*Match, error) {
	board, err := terrain.Decode(config.Assets[state.MapAsset])
	if err != nil {
		return nil, fmt.Errorf("the map: %w", err)
	}
	m := &Match{
		Match: state.MatchKey.Register(s.World, state.Match{Land: int32(board.LandTiles())}).Get(),
		Map:   board, Rand: s.Rand, sim: s, revised: s.Version().Rules >= 2,
		tally: state.TallyKey.Register(s.World, state.Tally{}).Get(),
	}
	event.Register(s)
	rulebook.Register(s.World, m.revised)
	if err := m.setUpRoster(config.Options); err != nil {
		return nil, err
	}
	m.setUpLand()
	m.setUpSpawning(config.Options)
	m.setUpEconomy()
	m.setUpAttacks()
	m.setUpEncirclement()
	m.setUpStructures()
	m.setUpPurchases()
	if err := errors.Join(m.setUpSea(), m.setUpRail()); err != nil {
		return nil, err
	}
	m.setUpTransports()
	m.setUpTrade()
	m.setUpNavy()
	m.setUpTrains()
	m.setUpBombs()
	m.setUpSAMs()
	m.setUpBlasts()
	m.setUpAlliances()
	m.setUpDealings()
	m.setUpVictory()
	m.setUpCareers()
	m.setUpStatistics()
	return m, nil
}

// Now returns the running tick.
func (m *Match) Now() sim.Tick { return m.step.Tick }

// Started reports whether the spawn phase is over.
func (m *Match) Started() bool { return m.Now() >= m.Start }

// enter begins each task of a tick. Territory is read too often to be asked
// for each time.
func (m *Match) enter(step *sim.Step) {
	m.step = step
	m.mirror.Get()
}

// AddSystem adds a system that works on the match.
func (m *Match) AddSystem(name string, priority int, run func()) {
	m.sim.AddSystem(sim.Func(name, priority, func(step *sim.Step) {
		m.enter(step)
		run()
	}))
}
