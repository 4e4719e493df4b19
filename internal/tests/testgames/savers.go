package testgames

import (
	"os"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/stats"
)

// A Saver has a field of each kind that a table flattens.
type Saver struct {
	Wealth  double.Num
	Share   fixed.Num
	Cents   int64
	Key     uint64
	Name    ecs.Text
	Retired bool
	Heir    ecs.Entity
	Age     ecs.Maybe[uint8]
	Tick    int8
	Homes   [2]struct{ Rooms int16 }
}

// leaked is state that outlives a run.
var leaked int64

// Savers returns a model of people whose wealth grows at random. It stops for good after
// the tick that its option "end" gives, times the seed.
func Savers() *isotick.Game {
	var (
		people = sim.IntOption("people", 3, 1, 1_000_000, "how many there are")
		rate   = sim.DoubleOption("rate", double.Of(0.01), double.Num{}, double.Int(1), "of growth in a tick")
		share  = sim.NumOption("share", fixed.Ratio(1, 4), fixed.Num{}, fixed.Int(1), "shapes the first state")
		wage   = sim.CentsOption("wage", 0, 0, 1_000_000, "is kept in a resource")
		end    = sim.IntOption("end", 0, 0, 1000, "")
		fault  = sim.ChoiceOption("fault", "none", []string{"none", "leak", "exit"}, "")
		name   = sim.TextOption("name", "Zoë, \"Z\"", "of the first saver")
	)
	type terms struct{ Wage, Paid int64 }
	setUp := func(s *sim.Simulation, c sim.Config) error {
		savers, contract := ecs.Register[Saver](s.World, "saver"), ecs.RegisterResource(s.World, "terms", terms{}).Get()
		contract.Wage = wage.In(c.Options)
		text, err := ecs.NewText(name.In(c.Options))
		if err != nil {
			return err
		}
		spawner := ecs.NewSpawner1(savers)
		first := spawner.Spawn(Saver{Wealth: double.Of(-2.5e-7), Key: 1<<64 - 1, Name: text, Retired: true})
		for i := range people.In(c.Options) - 1 {
			spawner.Spawn(Saver{Wealth: double.Int(1), Share: share.In(c.Options), Heir: first, Age: ecs.Maybe[uint8]{Value: uint8(i), Given: true}})
		}
		all, growth, last, flaw := ecs.NewQuery1(savers), rate.In(c.Options), int64(end.In(c.Options))*int64(c.Seed), fault.In(c.Options)
		s.AddSystem(sim.Func("save", 0, func(step *sim.Step) {
			switch flaw {
			case "leak":
				leaked++
				contract.Paid += leaked
			case "exit":
				os.Exit(3)
			}
			for _, row := range all.All() {
				saver := row.Get()
				saver.Wealth = saver.Wealth.Add(saver.Wealth.Mul(step.Rand.ExponentialDouble(growth)))
				saver.Cents, contract.Paid = saver.Cents+contract.Wage, contract.Paid+contract.Wage
			}
			if int64(step.Tick)+1 == last {
				step.End()
			}
		}))
		sim.RegisterStatistic(s, "paid", "", func() int64 { return contract.Paid })
		sim.RegisterStatistic(s, "wealth", "", func() double.Num {
			var wealth stats.Summary
			for _, row := range all.All() {
				wealth.Add(row.Get().Wealth)
			}
			return wealth.Sum()
		})
		return nil
	}
	return &isotick.Game{Rules: &sim.Rules{Name: "savers", Options: []sim.AnyOption{people, rate, share, wage, end, fault, name}, Setup: setUp}}
}
