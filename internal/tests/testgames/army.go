package testgames

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// The unit of Army as each patch has it.
type (
	firstUnit     struct{ HP, Cool int32 }
	reorderedUnit struct{ Cool, HP int32 }
	renamedUnit   struct{ Health, Cool int32 }
	armouredUnit  struct{ Armour, HP, Cool int32 }
	calmUnit      struct{ HP int32 }
	taggedUnit    struct {
		HP     int32
		Cool   int32 `isotick:"removed=3"`
		Armour int32 `isotick:"since=2"`
		Rage   int32 `isotick:"since=3"`
	}
)

// The order that heals a unit, before and after its fields change places.
type (
	heal          struct{ Unit, Amount int32 }
	reorderedHeal struct{ Amount, Unit int32 }
)

// Army returns a small game as it is after a patch. The empty patch is its first
// release. "reordered", "renamed", "added", "removed" and "command" change a type in
// place. "versions" has rules 1 to 3 with their migrations, "careless" forgets to drop
// a field there, and "retired" keeps only rules 3.
func Army(patch string) *isotick.Game {
	game := &isotick.Game{Rules: &sim.Rules{Name: "army", Options: []sim.AnyOption{armySize}}}
	switch patch {
	case "versions", "careless":
		game.Rules.Versions = []sim.Version{{Rules: 1}, {Rules: 2}, {Rules: 3}}
	case "retired":
		game.Rules.Versions = []sim.Version{{Rules: 3}}
	}
	game.Autopilot = func(sim.Reader, sim.Seat) isotick.Pilot {
		return func(c *isotick.Controls) {
			if order := (heal{Unit: int32(c.Rand.IntN(3)), Amount: 5}); patch == "command" {
				c.Command(reorderedHeal{Unit: order.Unit, Amount: order.Amount})
			} else {
				c.Command(order)
			}
		}
	}
	game.Rules.Setup = func(s *sim.Simulation, c sim.Config) error {
		var spare int32
		switch patch {
		case "", "command":
			setUpArmy(s, c, patch, func(u *firstUnit) (_, _ *int32) { return &u.HP, &u.Cool })
		case "reordered":
			setUpArmy(s, c, patch, func(u *reorderedUnit) (_, _ *int32) { return &u.HP, &u.Cool })
		case "renamed":
			setUpArmy(s, c, patch, func(u *renamedUnit) (_, _ *int32) { return &u.Health, &u.Cool })
		case "added":
			setUpArmy(s, c, patch, func(u *armouredUnit) (_, _ *int32) { return &u.HP, &u.Cool })
		case "removed":
			setUpArmy(s, c, patch, func(u *calmUnit) (_, _ *int32) { return &u.HP, &spare })
		default:
			setUpVersionedArmy(s, c, patch)
		}
		return nil
	}
	return game
}

var armySize = sim.IntOption("units", 5, 3, 100, "how many units there are")

// setUpArmy gets a function that finds a unit's health and its timer.
func setUpArmy[U any](s *sim.Simulation, c sim.Config, patch string, fields func(*U) (hp, timer *int32)) *ecs.Component[U] {
	s.SetSeats(1)
	units, all := ecs.Register[U](s.World, "unit"), make([]ecs.Entity, armySize.In(c.Options))
	wear := []int32{1}
	if c.Version >= 2 {
		wear = []int32{2}
	}
	ecs.RegisterAsset(s.World, "wear", wear)
	for i := range all {
		var unit U
		hp, _ := fields(&unit)
		*hp, all[i] = 1000, s.World.Spawn()
		units.Add(all[i], unit)
	}
	apply := func(unit, amount int32) {
		hp, _ := fields(units.Get(all[uint32(unit)%uint32(len(all))]))
		*hp += amount
	}
	if patch == "command" {
		sim.RegisterCommand(s, sim.CommandKind[reorderedHeal]{Name: "heal", Apply: func(_ *sim.Step, _ sim.Seat, h reorderedHeal) { apply(h.Unit, h.Amount) }})
	} else {
		sim.RegisterCommand(s, sim.CommandKind[heal]{Name: "heal", Apply: func(_ *sim.Step, _ sim.Seat, h heal) { apply(h.Unit, h.Amount) }})
	}
	s.AddSystem(sim.Func("wear", 0, func(*sim.Step) {
		for _, e := range all {
			hp, timer := fields(units.Get(e))
			*hp, *timer = *hp-wear[0], *timer+1
		}
	}))
	sum := func(name string, pick func(hp, timer int32) int32) {
		sim.RegisterStatistic(s, name, "", func() (total int32) {
			for _, e := range all {
				unit, _ := units.Read(e)
				hp, timer := fields(&unit)
				total += pick(*hp, *timer)
			}
			return total
		})
	}
	sum("health", func(hp, _ int32) int32 { return hp })
	sum("timers", func(_, timer int32) int32 { return timer })
	return units
}

// setUpVersionedArmy gives units armour in rules 2, and in rules 3 turns their
// cooldown and their armour into rage.
func setUpVersionedArmy(s *sim.Simulation, c sim.Config, patch string) {
	units := setUpArmy(s, c, patch, func(u *taggedUnit) (_, _ *int32) {
		if c.Version >= 3 {
			return &u.HP, &u.Rage
		}
		return &u.HP, &u.Cool
	})
	s.AddMigration(sim.Migration{Rules: 2, Run: func(old *ecs.Saved) error {
		for e := range ecs.SavedComponent[struct{ HP, Cool int32 }](old, "unit") {
			units.Get(e).Armour = 7
		}
		return nil
	}})
	if patch == "careless" {
		return
	}
	s.AddMigration(sim.Migration{Rules: 3, Drop: []string{"unit.Cool"}, Run: func(old *ecs.Saved) error {
		for e, was := range ecs.SavedComponent[struct{ Cool int32 }](old, "unit") {
			unit := units.Get(e)
			unit.Rage = 10*was.Cool + unit.Armour
		}
		return nil
	}})
}
