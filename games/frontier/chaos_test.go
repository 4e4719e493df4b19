package frontier

import (
	"slices"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/computer"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/rules"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// A gremlin sends random intents, most of them nearly right.
type gremlin struct {
	*state.Reader
	*rng.Rand
	seat  sim.Seat
	aimed bool
}

func (g *gremlin) pick(choices ...int64) int64 { return choices[g.IntN(len(choices))] }

func (g *gremlin) amount() int64 {
	return g.pick(0, 0, g.Range(1, 50), g.Range(1, 90_000), -1, int64(g.Uint64()))
}

func (g *gremlin) target() state.PlayerID {
	return state.PlayerID(g.pick(0, g.Range(1, 5), g.Range(1, 5), g.Range(0, int64(g.LastPlayer())+2)))
}

func (g *gremlin) place() (x, y int32) {
	width, height := g.Holdings.Size()
	area := state.Box{Min: state.Point{X: -1, Y: -1}, Max: state.Point{X: int16(width), Y: int16(height)}}
	if p := g.Player(state.PlayerID(g.seat)); p.Alive() && g.IntN(2) == 0 {
		area = p.Bounds
	}
	return int32(g.Range(int64(area.Min.X), int64(area.Max.X)+1)), int32(g.Range(int64(area.Min.Y), int64(area.Max.Y)+1))
}

func anyOf[T any](g *gremlin, units ecs.ComponentReader[T]) (chosen ecs.Entity) {
	seen := 0
	for e := range units.All() {
		if seen++; g.IntN(seen) == 0 {
			chosen = e
		}
	}
	return chosen
}

// fleetOrder sends any warship to a place, or if aimed, one of the seat's own to its patrol.
func (g *gremlin) fleetOrder(x, y int32) intent.MoveWarships {
	ships := state.WarshipKey.In(g.World)
	order := intent.MoveWarships{X: x, Y: y, Units: [intent.MaxFleet]ecs.Entity{anyOf(g, ships)}}
	for e, w := range ships.All() {
		if g.aimed && w.Owner == state.PlayerID(g.seat) {
			order.Units[0], order.X, order.Y = e, int32(w.Patrol.X), int32(w.Patrol.Y)
		}
	}
	return order
}

func (g *gremlin) intent() any {
	x, y := g.place()
	target, amount, build := g.target(), g.amount(), intent.Build{X: x, Y: y, Item: state.Item(g.IntN(int(state.WarshipItem) + 1))}
	if g.IntN(40) == 0 {
		build.Item, build.Arc = state.Item(g.IntN(state.Items+1)), state.Arc(g.IntN(3))
	}
	troops := ecs.Maybe[int64]{Value: amount, Given: g.IntN(3) > 0}
	all := []any{
		intent.Spawn{X: x, Y: y}, intent.Attack{Target: target, Troops: troops}, intent.CancelAttack{Attack: anyOf(g, state.AttackKey.In(g.World))},
		intent.Boat{X: x, Y: y, Troops: troops}, intent.CancelBoat{Unit: anyOf(g, state.TransportKey.In(g.World))},
		g.fleetOrder(x, y),
		build, build, intent.Upgrade{Unit: anyOf(g, state.StructureKey.In(g.World))}, intent.Delete{Unit: anyOf(g, state.StructureKey.In(g.World))},
		intent.RequestAlliance{Target: target}, intent.RequestAlliance{Target: target}, intent.RejectAlliance{Target: target},
		intent.ExtendAlliance{Target: target}, intent.BreakAlliance{Target: target}, intent.TargetPlayer{Target: target},
		intent.Emoji{Target: target, Emoji: state.Emoji(g.IntN(state.Emojis + 1))},
		intent.QuickChat{Target: target, Phrase: state.Phrase(g.IntN(state.Phrases + 1))},
		intent.DonateGold{Target: target, Gold: amount}, intent.DonateTroops{Target: target, Troops: troops},
		intent.Embargo{Target: target, Stop: g.IntN(4) > 0}, intent.EmbargoAll{Stop: g.IntN(4) > 0},
	}
	return all[g.IntN(len(all))]
}

// variant returns the game with something more done to each match at setup.
func variant(adjust func(*rules.Match)) *isotick.Game {
	recipe, game := *Game.Rules, *Game
	game.Rules, recipe.Setup = &recipe, func(s *sim.Simulation, config sim.Config) error {
		m, err := rules.New(s, config)
		if err == nil {
			adjust(m)
			computer.Register(s, m)
		}
		return err
	}
	return &game
}

// rich is the game with its late stage brought forward.
var rich = variant(func(m *rules.Match) {
	for i := range m.Everyone() {
		if p := &m.Everyone()[i]; p.Kind != state.Bot {
			p.Gold = 4 * rulebook.Items[state.MIRV].Price
		}
	}
})

// chaos returns a match whose seats are played by gremlins as well as by pilots.
func chaos(t testing.TB, seed uint64, teams string) (m *match, accepted map[string]int) {
	return chaosOn(t, sim.Version{}, seed, teams)
}

func chaosOn(t testing.TB, version sim.Version, seed uint64, teams string) (m *match, accepted map[string]int) {
	options := sim.Options{"players": "4", "bots": "6", "difficulty": "mixed", "teams": teams}
	config := smallMatch(t, seed, 360, 220, options)
	config.Version, config.Engine = version.Rules, version.Engine
	m, accepted = startGame(t, rich, config), map[string]int{}
	pilots, queue, reader := m.runner.Provider, sim.NewQueue(m.Simulation), state.NewReader(m.Reader().World)
	m.runner.Provider = providerFunc(func(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
		r := rng.Keyed(seed, uint64(tick), 0, 0)
		g := gremlin{reader, &r, sim.Seat(1 + r.IntN(4)), tick > busyTicks && tick%2 == 0}
		if err := queue.Command(tick, g.seat, g.intent()); err != nil {
			t.Fatal(err)
		}
		random, _, _ := queue.Next(tick)
		next, status, err := pilots.Next(tick)
		if next.Commands = append(next.Commands, random.Commands...); r.IntN(100) == 0 {
			next.Seats = append(next.Seats, sim.SeatChange{Seat: g.seat, Present: r.IntN(5) > 0})
		}
		return next, status, err
	})
	m.runner.Layers.Metadata = []sim.Layer{func(result *sim.TickResult) error {
		for _, c := range result.Accepted {
			accepted[c.Kind]++
		}
		return nil
	}}
	return m, accepted
}

type providerFunc func(sim.Tick) (*sim.ResolvedTick, sim.Status, error)

func (f providerFunc) Next(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) { return f(tick) }

func TestRandomIntentsKeepTheInvariants(t *testing.T) {
	seeds, tried := scaled(1, 3, 100), map[string]int{}
	var kinds []sim.Declaration
	for seed := range uint64(seeds) {
		m, accepted := chaos(t, seed, []string{"none", "3"}[seed%2])
		audit := newAudit(m.Reader())
		for range scaled(20, 80, 80) {
			if m.play(37); audit.run() != nil {
				t.Fatalf("seed %d, tick %d: %v", seed, m.Tick(), audit.run())
			}
		}
		for _, kind := range m.Schema().Commands {
			tried[kind.Name] += accepted[kind.Name]
		}
		kinds = m.Schema().Commands
	}
	if i := slices.IndexFunc(kinds, func(kind sim.Declaration) bool { return tried[kind.Name] == 0 }); i >= 0 && !testing.Short() {
		t.Errorf("no %s was ever accepted: %v", kinds[i].Name, tried)
	}
}
