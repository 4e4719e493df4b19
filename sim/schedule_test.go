package sim_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A meeting proves that two pieces of code run at the same time: neither gets
// past it alone.
type meeting chan struct{}

func (m meeting) attend() {
	if m == nil {
		return
	}
	select {
	case m <- struct{}{}:
	case <-m:
	case <-time.After(time.Minute):
		panic("nobody came")
	}
}

// herd has two independent systems, one that depends on both, and a split loop
// that spawns and destroys. With several workers, each pair has to overlap.
func herd(t *testing.T, workers int, check bool) *sim.Simulation {
	s := sim.New(3)
	var systems, spans meeting
	if workers > 1 && !check {
		systems, spans = make(meeting), make(meeting)
	}
	age, weight := ecs.Register[int32](s.World, "age"), ecs.Register[int64](s.World, "weight")
	total := ecs.RegisterResource(s.World, "total", int64(0))
	aged, fed := sim.RegisterEvents[int32](s, "aged"), sim.RegisterEvents[int64](s, "fed")
	calves, ages, weights, both := ecs.NewSpawner2(age, weight), ecs.NewQuery1(age), ecs.NewQuery1(weight), ecs.NewQuery2(age, weight)
	calves.SpawnMany(300, func(i int) (int32, int64) { return int32(i % 9), 0 })

	s.AddSystem(sim.System{Name: "age", Writes: []sim.Access{age, aged}, Run: func(step *sim.Step) {
		systems.attend()
		for _, row := range ages.All() {
			*row.Get()++
		}
		aged.Emit(step, int32(ages.Count()))
	}})
	s.AddSystem(sim.System{Name: "feed", Writes: []sim.Access{weight, fed, sim.Random}, Run: func(step *sim.Step) {
		ration := step.Rand.Range(1, 100)
		fed.Emit(step, ration)
		systems.attend()
		weights.Split(func(_ *ecs.Buffer, _ []ecs.Entity, columns ecs.Columns1[int64]) {
			for i := range columns.Get() {
				columns.Get()[i] += ration
			}
		})
	}})
	s.AddSystem(sim.System{Name: "weigh", Reads: []sim.Access{age, weight, fed}, Writes: []sim.Access{total}, Run: func(*sim.Step) {
		for _, row := range both.All() {
			a, w := row.Get()
			*total.Get() = *total.Get()*31 + int64(*a)**w + fed.All()[0]
		}
	}})
	s.AddSystem(sim.System{Name: "breed", Reads: []sim.Access{age}, Writes: []sim.Access{sim.Structure}, Run: func(step *sim.Step) {
		var rows []ecs.Entity
		for entities := range ages.Columns() {
			rows = entities
		}
		ages.Split(func(later *ecs.Buffer, entities []ecs.Entity, columns ecs.Columns1[int32]) {
			if entities[0] == rows[0] || entities[len(entities)-1] == rows[len(rows)-1] {
				spans.attend()
			}
			for i, e := range entities {
				if random := step.Keyed(e, 1); columns.Get()[i] > 10 {
					later.Destroy(e)
				} else if random.IntN(10) == 0 {
					calves.SpawnLater(later, 0, int64(e.Index()))
				}
			}
		})
	}})
	if s.SetWorkers(workers); check {
		s.EnableChecks()
	}
	must(t, s.Start())
	return s
}

func TestPinnedOverlappingSystemsGiveTheSerialResult(t *testing.T) {
	for _, run := range []struct {
		workers int
		check   bool
	}{{1, false}, {2, false}, {8, false}, {8, true}} {
		s := herd(t, run.workers, run.check)
		must(t, s.Advance(30))
		want(t, fmt.Sprint(s.Hash(), s.World.Count(), listed(s.Result().Events())), "6dae356805a40804 371 [aged377 fed66]")
	}
}

func TestReversingParallelWorkChangesOnlyItsOrder(t *testing.T) {
	serial, reversed := herd(t, 1, false), herd(t, 1, false)
	ecs.Drive(reversed.World).Reverse()
	must(t, serial.Advance(30))
	must(t, reversed.Advance(29))
	var order []string
	reversed.Observe(sim.Observer{Before: func(task sim.Task) { order = append(order, task.Name) }})
	must(t, reversed.Advance(1))
	want(t, fmt.Sprint(reversed.Hash(), listed(reversed.Result().Events())), fmt.Sprint(serial.Hash(), listed(serial.Result().Events())))
	want(t, fmt.Sprint(order), "[feed age weigh breed sim.clock]")

	var firsts []uint32
	ecs.NewQuery1(ecs.Handle[*ecs.Component[int32]](reversed.World, "age")).Split(func(_ *ecs.Buffer, entities []ecs.Entity, _ ecs.Columns1[int32]) {
		firsts = append(firsts, entities[0].Index())
	})
	for first := range ecs.ReadComponent[int32](reversed.World.Reader(), "age").All() {
		want(t, fmt.Sprint(len(firsts) > 1, firsts[len(firsts)-1]), fmt.Sprint(true, first.Index()))
		break
	}
}

func TestFailuresAreTheSameWithAnyNumberOfWorkers(t *testing.T) {
	for text, second := range map[string]func(*sim.Simulation, *sim.Step, *sim.Events[int8]){
		`system "b": panic: first`:       func(*sim.Simulation, *sim.Step, *sim.Events[int8]) { panic("first") },
		"add sim.Structure to Writes":    func(s *sim.Simulation, _ *sim.Step, _ *sim.Events[int8]) { s.World.Spawn() },
		`"b": undeclared write of "tap"`: func(_ *sim.Simulation, step *sim.Step, tap *sim.Events[int8]) { tap.Emit(step, 1) },
	} {
		for _, workers := range []int{1, 4} {
			s := sim.New(1)
			reads, tap := []sim.Access{ecs.Register[int8](s.World, "c")}, sim.RegisterEvents[int8](s, "tap")
			s.AddSystem(sim.System{Name: "a", Reads: reads, Run: func(*sim.Step) {}})
			s.AddSystem(sim.System{Name: "b", Reads: reads, Run: func(step *sim.Step) { second(s, step, tap) }})
			s.AddSystem(sim.System{Name: "c", Reads: reads, Run: func(*sim.Step) { panic("later") }})
			s.SetWorkers(workers)
			must(t, s.Start())
			wantError(t, s.Advance(1), text)
		}
	}
}

func TestCheckModeNamesTheSystemAndThePart(t *testing.T) {
	type fault struct {
		cause error
		plant func(*shop, *ecs.Component[int8], ecs.Entity)
	}
	declared := func(run func(*shop, *sim.Step, *int8)) func(*shop, *ecs.Component[int8], ecs.Entity) {
		return func(g *shop, c *ecs.Component[int8], e ecs.Entity) {
			g.AddSystem(sim.System{Name: "bad", Reads: []sim.Access{c}, Run: func(step *sim.Step) { run(g, step, c.Get(e)) }})
		}
	}
	for text, f := range map[string]fault{
		`"bad": undeclared write to component "c"`:         {sim.ErrUndeclared, declared(func(_ *shop, _ *sim.Step, p *int8) { *p++ })},
		`"bad": undeclared write to resource "sim.random"`: {sim.ErrUndeclared, declared(func(_ *shop, step *sim.Step, _ *int8) { step.Rand.Uint32() })},
		`"bad": ecs: write through a stale pointer into component "c"`: {ecs.ErrStalePointer, func(g *shop, c *ecs.Component[int8], e ecs.Entity) {
			kept := c.Get(e)
			g.AddSystem(sim.Func("bad", 0, func(*sim.Step) { *kept = 5 }))
		}},
		`a split loop emitted "sold"`: {ecs.ErrRace, func(g *shop, c *ecs.Component[int8], _ ecs.Entity) {
			g.AddSystem(sim.Func("bad", 0, func(step *sim.Step) {
				ecs.NewQuery1(c).Split(func(*ecs.Buffer, []ecs.Entity, ecs.Columns1[int8]) { g.sales.Emit(step, sold{}) })
			}))
		}},
		`command:quit: undeclared write of the game's end while validating`: {sim.ErrUndeclared, func(g *shop, _ *ecs.Component[int8], _ ecs.Entity) {
			sim.RegisterCommand(g.Simulation, sim.CommandKind[chime]{
				Name: "quit", Apply: func(*sim.Step, sim.Seat, chime) {},
				Validate: func(step *sim.Step, _ sim.Seat, _ chime) error { step.End(); return errTooDear },
			})
			must(t, g.Queue().Command(0, 1, chime{}))
		}},
		`command:peek: undeclared write to resource "gold" while validating`: {sim.ErrUndeclared, func(g *shop, _ *ecs.Component[int8], _ ecs.Entity) {
			sim.RegisterCommand(g.Simulation, sim.CommandKind[chime]{
				Name: "peek", Apply: func(*sim.Step, sim.Seat, chime) {},
				Validate: func(*sim.Step, sim.Seat, chime) error { *g.gold++; return errTooDear },
			})
			must(t, g.Queue().Command(0, 1, chime{}))
		}},
	} {
		g := newShop(t, func(g *shop) {
			c := ecs.Register[int8](g.World, "c")
			f.plant(g, c, ecs.NewSpawner1(c).Spawn(0))
		})
		g.EnableChecks()
		err := g.Advance(1)
		if wantError(t, err, text); !errors.Is(err, f.cause) {
			t.Errorf("%v is not %v", err, f.cause)
		}
	}
}

func TestDeclaringAForeignHandleFailsAtStart(t *testing.T) {
	s := sim.New(1)
	s.AddSystem(sim.System{Name: "a", Run: func(*sim.Step) {}, Reads: []sim.Access{ecs.Register[int8](ecs.NewWorld(), "lost")}})
	wantError(t, s.Start(), `declares "lost", which this simulation lacks`)
}
