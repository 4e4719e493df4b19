// Package sir models an outbreak, a day a tick. Each person is susceptible,
// then perhaps infectious, and then recovered for good.
//
//isotick:deterministic
package sir

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

var (
	people     = sim.IntOption("people", 100_000, 100, 10_000_000, "how many there are")
	firstCases = sim.IntOption("first_cases", 100, 1, 10_000_000, "how many are infectious at the start")
	r0         = sim.NumOption("r0", fixed.Int(2), fixed.Int(0), fixed.Int(50), "how many contacts a case has while infectious")
	days       = sim.IntOption("days", 5, 1, 365, "how long a case is infectious")
	local      = sim.NumOption("local", fixed.Int(0), fixed.Int(0), fixed.Int(1), "the share of contacts that are neighbours; at 0 the people are well mixed")
)

// Rules builds the model.
var Rules = &sim.Rules{
	Name:    "epidemic",
	Rate:    sim.Rate{Ticks: 10, Seconds: 1},
	Options: []sim.AnyOption{people, firstCases, r0, days, local},
	Setup:   setUp,
}

const (
	neighbours  = 10 // on each side of a house, in one street that closes to a ring
	contactSalt = 1
)

type (
	// house is a person's place in the street.
	house int32
	// susceptible tags those who were never infected.
	susceptible struct{}
	// infection is how many days a person stays infectious.
	infection int32
	// peak is the worst day so far.
	peak struct{ Cases, Day int64 }
)

type outbreak struct {
	house       *ecs.Component[house]
	susceptible *ecs.Component[susceptible]
	infection   *ecs.Component[infection]
	street      *ecs.Grid[ecs.Entity]
	peak        *peak

	cases *ecs.Query2[house, infection]

	people        int
	days          infection
	contactsDaily fixed.Num
	local         fixed.Num
}

func setUp(s *sim.Simulation, c sim.Config) error {
	w := s.World
	o := &outbreak{
		house:       ecs.Register[house](w, "house"),
		susceptible: ecs.Register[susceptible](w, "susceptible"),
		infection:   ecs.Register[infection](w, "infection"),
		street:      ecs.RegisterGrid[ecs.Entity](w, "street", people.In(c.Options), 1),
		peak:        ecs.RegisterResource(w, "peak", peak{}).Get(),

		people:        people.In(c.Options),
		days:          infection(days.In(c.Options)),
		contactsDaily: r0.In(c.Options).DivInt(int64(days.In(c.Options))),
		local:         local.In(c.Options),
	}
	if first := firstCases.In(c.Options); first > o.people {
		return fmt.Errorf("first_cases is %d, but there are only %d people", first, o.people)
	}
	o.cases = ecs.NewQuery2(o.house, o.infection)
	o.populate(s.Rand, firstCases.In(c.Options))

	s.AddSystem(sim.Func("spread", 10, o.spread))
	s.AddSystem(sim.Func("tally", 20, o.tally))
	o.addStatistics(s)
	return nil
}

func (o *outbreak) populate(random *rng.Rand, firstCases int) {
	spawner := ecs.NewSpawner1(o.house, o.susceptible)
	for i := range o.people {
		o.street.Set(i, spawner.Spawn(house(i)))
	}
	for o.infection.Count() < firstCases {
		person := o.street.Get(random.IntN(o.people))
		o.infection.Add(person, o.days)
		o.susceptible.Remove(person)
	}
}

// spread has each case meet others, on all workers. Each draws from its own
// keyed stream and changes wait in a buffer, so the number of workers changes
// nothing.
func (o *outbreak) spread(step *sim.Step) {
	o.cases.Split(func(later *ecs.Buffer, cases []ecs.Entity, columns ecs.Columns2[house, infection]) {
		houses, daysLeft := columns.Get()
		for i, person := range cases {
			random := step.Keyed(person, contactSalt)
			for range random.Poisson(o.contactsDaily) {
				if other := o.contactOf(houses[i], &random); o.susceptible.Has(other) {
					o.infection.AddLater(later, other, o.days)
					o.susceptible.RemoveLater(later, other)
				}
			}
			if daysLeft[i]--; daysLeft[i] == 0 {
				o.infection.RemoveLater(later, person)
			}
		}
	})
}

func (o *outbreak) contactOf(home house, random *rng.Rand) ecs.Entity {
	if !random.Chance(o.local) {
		return o.street.Get(random.IntN(o.people))
	}
	doors := 1 + random.IntN(neighbours)
	if random.IntN(2) == 0 {
		doors = o.people - doors
	}
	return o.street.Get((int(home) + doors) % o.people)
}

func (o *outbreak) tally(step *sim.Step) {
	cases := int64(o.infection.Count())
	if cases > o.peak.Cases {
		*o.peak = peak{cases, int64(step.Tick) + 1}
	}
	if cases == 0 {
		step.End()
	}
}

func (o *outbreak) addStatistics(s *sim.Simulation) {
	sim.RegisterStatistic(s, "final_size", "the share of people who were ever infected", func() fixed.Num {
		return fixed.Ratio(int64(o.people-o.susceptible.Count()), int64(o.people))
	})
	sim.RegisterStatistic(s, "infectious", "cases now", func() int64 { return int64(o.infection.Count()) })
	sim.RegisterStatistic(s, "peak_cases", "cases on the worst day", func() int64 { return o.peak.Cases })
	sim.RegisterStatistic(s, "peak_day", "the worst day", func() int64 { return o.peak.Day })
}
