package faulty

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// RealmTicks is the length of a match of Realm.
const RealmTicks = 10_000

const (
	realmSeats, realmSide  = 4, 64
	unitCount, shrineCount = 320, 12
	bridgeCount, lastAge   = 3, 3
	fullHealth             = 100
)

type (
	unit    struct{ Tile, Goal, HP, Owner int32 }
	shrine  struct{ Tile, Owner, Wakes int32 }
	bridge  struct{ ID, HP int32 }
	caravan struct{ Arrives, Cargo, Owner int64 }
	hero    struct{ Name int64 }
	player  struct {
		Gold, Food  int64
		Age, Relief int32 // Relief is the first tick at which it can be had again
	}
	economy struct {
		Players     [realmSeats + 1]player
		Heroes, Tax int64
		Patient     ecs.Entity
	}

	// An order is a command, and the event that it becomes for the systems of its tick.
	order struct{ Seat, Target int32 }
	// Each kind of command needs a type of its own.
	sendCaravan order
	advanceAge  order
	decree      order
	sack        struct{ Winner, Loser int32 }
)

// A realm is a strategy game: units march and fight over land, and seats trade,
// starve, sack towns and advance in age. Its systems are sound but for one fault.
type realm struct {
	fault  string
	strike func(sim.Tick)
	seen   *int32 // shared with the view

	world           *ecs.World
	techCost, siege int64
	eco             *economy
	land            *ecs.Grid[uint8]
	unit            *ecs.Component[unit]
	units, roll     *ecs.Query1[unit] // roll is read-only
	shrines         *ecs.Query1[shrine]
	bridges         *ecs.Query1[bridge]
	caravans        *ecs.Query1[caravan]
	newCaravan      *ecs.Spawner1[caravan]
	newHero         *ecs.Spawner1[hero]

	caravanOrdered, ageOrdered, decreed *sim.Events[order]
	bridgeFell                          *sim.Events[bridge]
	townSacked                          *sim.Events[sack]

	outside
}

var (
	techCostOption = sim.IntOption("tech-cost", 100, 10, 400, "the price of the last age, as a percentage")
	siegeOption    = sim.IntOption("siege", 40, 1, 90, "the harm that a siege does")
)

// Realm returns the game "realm-FAULT". Strike, if not nil, hears of each tick in
// which the fault can give a wrong result.
func Realm(fault string, strike func(sim.Tick)) *isotick.Game {
	seen := new(int32)
	return &isotick.Game{
		Rules: &sim.Rules{
			Name: "realm-" + fault, Rate: sim.Rate{Ticks: 10, Seconds: 1}, Options: []sim.AnyOption{techCostOption, siegeOption},
			Setup: func(s *sim.Simulation, config sim.Config) error {
				g := &realm{fault: fault, strike: strike, seen: seen, world: s.World}
				g.techCost, g.siege = int64(techCostOption.In(config.Options)), int64(siegeOption.In(config.Options))
				g.register(s)
				g.populate(s)
				g.addSystems(s)
				return nil
			},
		},
		Autopilot: realmPilot,
		View: &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
			return func(*view.Frame) { *seen = int32(r.Tick()) }
		}},
	}
}

func realmPilot(r sim.Reader, seat sim.Seat) isotick.Pilot {
	return func(c *isotick.Controls) {
		switch tick := int(r.Tick()) + 37*int(seat); {
		case tick%660 == 0:
			c.Command(sendCaravan{Target: int32(c.Rand.IntN(12))})
		case tick%2750 == 0:
			c.Command(advanceAge{})
		case tick%4111 == 0 && seat == 2:
			c.Command(decree{Target: int32(1 + c.Rand.IntN(9))})
		}
	}
}

func addOrder[T ~struct{ Seat, Target int32 }](s *sim.Simulation, name string) *sim.Events[order] {
	events := sim.RegisterEvents[order](s, name+"-ordered")
	sim.RegisterCommand(s, sim.CommandKind[T]{Name: name, Apply: func(step *sim.Step, seat sim.Seat, c T) {
		events.Emit(step, order{int32(seat), order(c).Target})
	}})
	return events
}

func (g *realm) register(s *sim.Simulation) {
	w := s.World
	s.SetSeats(realmSeats)
	g.eco, g.land = ecs.RegisterResource(w, "economy", economy{}).Get(), ecs.RegisterGrid[uint8](w, "land", realmSide, realmSide)
	g.unit = ecs.Register[unit](w, "unit")
	g.units, g.roll = ecs.NewQuery1(g.unit), ecs.NewQuery1(g.unit, ecs.ReadOnly(g.unit))
	caravans := ecs.Register[caravan](w, "caravan")
	g.caravans, g.newCaravan, g.newHero = ecs.NewQuery1(caravans), ecs.NewSpawner1(caravans), ecs.NewSpawner1(ecs.Register[hero](w, "hero"))
	g.caravanOrdered, g.ageOrdered, g.decreed = addOrder[sendCaravan](s, "caravan"), addOrder[advanceAge](s, "age"), addOrder[decree](s, "decree")
	g.bridgeFell, g.townSacked = sim.RegisterEvents[bridge](s, "bridge-fell"), sim.RegisterEvents[sack](s, "town-sacked")
}

func (g *realm) populate(s *sim.Simulation) {
	tile := func() int32 { return int32(s.Rand.IntN(realmSide * realmSide)) }
	shrines, bridges := ecs.Register[shrine](s.World, "shrine"), ecs.Register[bridge](s.World, "bridge")
	g.shrines, g.bridges = ecs.NewQuery1(shrines), ecs.NewQuery1(bridges)
	ecs.NewSpawner1(g.unit).SpawnMany(unitCount, func(i int) unit { return unit{tile(), tile(), fullHealth, int32(1 + i%realmSeats)} })
	ecs.NewSpawner1(shrines).SpawnMany(shrineCount, func(i int) shrine { return shrine{Tile: tile(), Wakes: int32(1000 + 700*i)} })
	ecs.NewSpawner1(bridges).SpawnMany(bridgeCount, func(i int) bridge { return bridge{int32(i), int32(4200 + 9000*i)} })
	for seat := 1; seat <= realmSeats; seat++ {
		g.eco.Players[seat].Food = int64(seat) * 1700
	}
}

func (g *realm) addSystems(s *sim.Simulation) {
	g.prepareOutside()
	for i, system := range []struct {
		name string
		run  func(*sim.Step)
	}{
		{"march", g.march}, {"harvest", g.harvest}, {"wear-bridges", g.wearBridges}, {"raid", g.raid},
		{"advance-age", g.advanceAge}, {"claim-shrines", g.claimShrines}, {"dispatch-caravans", g.dispatchCaravans},
		{"unload-caravans", g.unloadCaravans}, {"plunder", g.plunder}, {"famine-relief", g.famineRelief},
		{"heal", g.heal}, {"levy-tax", g.levyTax}, {"name-heroes", g.nameHeroes}, {"besiege", g.besiege},
		{"omen", g.omen}, {"plague", g.plague}, {"muster", g.muster}, {"pay-wages", g.payWages},
	} {
		s.AddSystem(sim.Func(system.name, i, system.run))
	}
}

func toward(from, to int32) int32 { return from + min(max(to-from, -1), 1) }

func distance(a, b int32) int32 {
	dx, dy := a%realmSide-b%realmSide, a/realmSide-b/realmSide
	return max(dx, -dx, dy, -dy)
}

// march moves an eighth of the units. Foreign land costs them health.
func (g *realm) march(step *sim.Step) {
	for e, row := range g.units.All() {
		if (int64(e.Index())+int64(step.Tick))%8 != 0 {
			continue
		}
		u := row.Get()
		u.Tile = toward(u.Tile/realmSide, u.Goal/realmSide)*realmSide + toward(u.Tile%realmSide, u.Goal%realmSide)
		if int32(g.land.Get(int(u.Tile))) != u.Owner {
			g.land.Set(int(u.Tile), uint8(u.Owner))
			u.HP--
		}
		if u.Tile == u.Goal || u.HP <= 0 {
			u.Goal, u.HP = int32(step.Rand.IntN(realmSide*realmSide)), max(u.HP, fullHealth/2)
		}
	}
}

func (g *realm) harvest(*sim.Step) {
	for seat := 1; seat <= realmSeats; seat++ {
		p := &g.eco.Players[seat]
		p.Gold += 60 + 30*int64(p.Age) + g.eco.Tax
		if p.Relief == 0 { // a seat that has starved once has learnt to store its grain
			p.Food--
		}
	}
	for _, row := range g.shrines.All() {
		g.eco.Players[row.Get().Owner].Gold++
	}
}

func (g *realm) wearBridges(step *sim.Step) {
	for _, row := range g.bridges.All() {
		if b := row.Get(); b.HP > 0 {
			if b.HP--; b.HP == 0 {
				g.bridgeFell.Emit(step, *b)
			}
		}
	}
}

func (g *realm) raid(step *sim.Step) {
	if step.Rand.IntN(1500) == 0 {
		winner := int32(step.Rand.IntN(realmSeats))
		g.townSacked.Emit(step, sack{1 + winner, 1 + (winner+1)%realmSeats})
	}
}

func (g *realm) unloadCaravans(step *sim.Step) {
	for e, row := range g.caravans.All() {
		if c := row.Get(); c.Arrives <= int64(step.Tick) {
			g.eco.Players[c.Owner].Gold += c.Cargo
			g.world.Destroy(e)
		}
	}
}
