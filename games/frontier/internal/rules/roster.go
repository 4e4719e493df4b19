package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// The players are one list, and not entities, so that a number finds a player.
type roster struct {
	players *ecs.Lists[state.Player]
	ties    *ecs.Lists[state.Tie]
	units   *ecs.Lists[ecs.Entity]
	// onElimination removes what a player leaves behind.
	onElimination *sim.Hooks[func(*state.Player)]
}

// Player returns a player, or the free land's entry for Nobody. The pointer lasts
// until the running system or intent ends.
func (m *Match) Player(id state.PlayerID) *state.Player { return &m.players.Items(m.Players)[id] }

// Everyone returns all players, living or not. The slice lasts as a [Match.Player]
// does.
func (m *Match) Everyone() []state.Player { return m.players.Items(m.Players)[1:] }

// LastPlayer returns the highest number that a player has.
func (m *Match) LastPlayer() state.PlayerID { return state.PlayerID(m.players.Len(m.Players) - 1) }

func (m *Match) isDisconnected(p *state.Player) bool {
	return p.Kind == state.Human && !m.sim.Present(sim.Seat(p.ID))
}

func (m *Match) setUpRoster(options sim.Options) error {
	w := m.sim.World
	m.roster = roster{
		players:       state.PlayersKey.Register(w),
		ties:          state.TiesKey.Register(w),
		units:         state.UnitListsKey.Register(w),
		onElimination: sim.NewHooks[func(*state.Player)](m.sim, "elimination"),
	}
	m.Players = m.players.New(ecs.Entity{})
	m.players.Append(m.Players, state.Player{Tiles: m.Land})

	nations, err := m.chooseNations(nationsOption.In(options))
	if err != nil {
		return err
	}
	usual, mixed := difficultyIn(options)
	for range m.sim.Seats() {
		m.addPlayer(state.Player{Kind: state.Human, Difficulty: usual})
	}
	for i, nation := range nations {
		p := state.Player{Kind: state.Nation, Nation: nation, Difficulty: usual}
		if mixed {
			p.Difficulty = state.Difficulty((m.sim.Seed() + uint64(i)) % state.Difficulties)
		}
		m.addPlayer(p)
	}
	for range botsOption.In(options) {
		m.addPlayer(state.Player{Kind: state.Bot, Difficulty: usual})
	}
	if m.LastPlayer() == state.Nobody {
		return errors.New("nobody would play; set players, bots or nations above 0")
	}
	m.AddSystem("elimination", eliminationPriority, m.clearEliminated)
	return m.formTeams(teamsOption.In(options))
}

// chooseNations returns the indices of some of the map's nations, in order.
func (m *Match) chooseNations(count int) ([]int32, error) {
	nations := make([]int32, len(m.Map.Nations))
	for i := range nations {
		nations[i] = int32(i)
	}
	switch {
	case count == allNations:
		return nations, nil
	case count > len(nations):
		return nil, fmt.Errorf("option nations is %d, but the map has %d; lower it, or use \"all\"", count, len(nations))
	}
	m.Rand.Shuffle(len(nations), func(i, j int) { nations[i], nations[j] = nations[j], nations[i] })
	slices.Sort(nations[:count])
	return nations[:count], nil
}

func (m *Match) addPlayer(p state.Player) {
	p.ID, p.Troops = m.LastPlayer()+1, rulebook.ProfileOf(&p).Troops
	p.Ties, p.Structures = m.ties.New(ecs.Entity{}), m.units.New(ecs.Entity{})
	m.players.Append(m.Players, p)
}

// eliminate puts a player without land out of the match.
func (m *Match) eliminate(p, conqueror *state.Player) {
	loot := int64(0)
	if conqueror.ID != state.Nobody && (p.Kind != state.Human || p.HasAttacked) {
		loot = percent(p.Gold, rulebook.ProfileOf(p).LootPercent)
	}
	conqueror.Gold += loot
	m.noteElimination(p, conqueror)
	p.Life, p.Gold = state.Dead, 0
	event.EliminationKey.Emit(m.step, event.Elimination{Player: p.ID, By: conqueror.ID, Loot: loot})
}

func (m *Match) clearEliminated() {
	for _, e := range event.EliminationKey.Handle(m.sim).All() {
		p := m.Player(e.Player)
		for _, remove := range m.onElimination.All() {
			remove(p)
		}
		p.Troops, p.Gold = 0, 0
	}
}

func percent(amount, share int64) int64 { return amount * share / 100 }
