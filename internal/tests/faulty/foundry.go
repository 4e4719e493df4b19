// Package faulty has two games with faults planted in it, for the tests of
// the doctor. docs/reference/doctor-faults.md lists them.
package faulty

import (
	"maps"
	"slices"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// Due is the tick in which every fault strikes.
const Due = 37

// None is the value of the option "fault" that plants none.
const None = "none"

const (
	cartCount = 40
	floorSide = 8
	planted   = 20 // the priority of a faulty system, between two sound ones
)

// Faults returns the other values of the option "fault".
func Faults() []string { return slices.Sorted(maps.Keys(plants)) }

type (
	// Lever is a seat's input.
	Lever struct{ Pull uint8 }
	// Stoke is the game's command.
	Stoke struct{ Cell uint8 }

	cart struct {
		Place, Speed fixed.Num
	}
	load   struct{ Weight int64 }
	ledger struct {
		Entry int64
		Queue ecs.List[int32]
	}
	total struct{ Sum int64 }
)

type foundry struct {
	// changed says that this is the other build, in the faults that take two.
	changed bool
	// glare is shared with the view.
	glare *int64

	sim     *sim.Simulation
	rates   []int64
	levers  *sim.Inputs[Lever]
	cart    *ecs.Component[cart]
	load    *ecs.Component[load]
	carts   *ecs.Query2[cart, load]
	spawner *ecs.Spawner2[cart, load]
	first   ecs.Entity
	ledger  *ecs.Resource[ledger]
	total   *ecs.Resource[total]
	queues  *ecs.Lists[int32]
	heat    *ecs.Grid[uint8]
	stoke   func(step *sim.Step) uint8
}

// Foundry returns the game. Its changed edition stands for another build.
func Foundry(changed bool) *isotick.Game {
	fault := sim.ChoiceOption("fault", None, append(Faults(), None), "the fault to plant")
	glare := new(int64)
	return &isotick.Game{
		Rules: &sim.Rules{Name: "foundry", Options: []sim.AnyOption{fault}, Setup: func(s *sim.Simulation, config sim.Config) error {
			f := newFoundry(s, changed, glare)
			if plant := plants[fault.In(config.Options)]; plant != nil {
				plant(f)
			}
			ecs.RegisterAsset(s.World, "rates", f.rates)
			return nil
		}},
		Autopilot: func(r sim.Reader, _ sim.Seat) isotick.Pilot {
			return func(c *isotick.Controls) {
				if c.Input(Lever{uint8(c.Rand.IntN(100))}); r.Tick()%10 == Due%10 {
					c.Command(Stoke{Cell: 9})
				}
			}
		},
		View: &view.View{New: func(sim.Reader, view.Viewpoint) func(*view.Frame) {
			return func(*view.Frame) { *glare = 1 }
		}},
	}
}

func newFoundry(s *sim.Simulation, changed bool, glare *int64) *foundry {
	f := &foundry{
		changed: changed, glare: glare, sim: s, rates: []int64{3, 5}, levers: sim.RegisterInputs[Lever](s),
		cart: ecs.Register[cart](s.World, "cart"), load: ecs.Register[load](s.World, "load"),
		queues: ecs.RegisterLists[int32](s.World, "queues"), heat: ecs.RegisterGrid[uint8](s.World, "heat", floorSide, floorSide),
		total: ecs.RegisterResource(s.World, "audit", total{}), stoke: func(*sim.Step) uint8 { return 1 },
	}
	f.ledger = ecs.RegisterResource(s.World, "ledger", ledger{Queue: f.queues.New(ecs.Entity{})})
	f.carts, f.spawner = ecs.NewQuery2(f.cart, f.load), ecs.NewSpawner2(f.cart, f.load)
	f.first = f.spawner.Spawn(cart{Speed: fixed.Ratio(5, 4)}, load{1})
	for i := range int64(cartCount) {
		f.spawner.Spawn(cart{Speed: fixed.Ratio(i, 7)}, load{i})
	}
	s.SetSeats(1)
	sim.RegisterCommand(s, sim.CommandKind[Stoke]{Name: "stoke", Apply: func(step *sim.Step, _ sim.Seat, c Stoke) {
		cell := int(c.Cell) % (floorSide * floorSide)
		f.heat.Set(cell, f.heat.Get(cell)+f.stoke(step))
	}})
	s.AddSystem(sim.Func("roll", planted-10, f.roll))
	s.AddSystem(sim.Func("audit", planted+10, f.audit))
	return f
}

func (f *foundry) roll(step *sim.Step) {
	push := fixed.Ratio(int64(f.levers.Of(1).Pull)+step.Rand.Range(0, 10), 100)
	for _, row := range f.carts.All() {
		c, _ := row.Get()
		c.Place = c.Place.Add(c.Speed.Mul(step.DT)).Add(push)
	}
}

// audit spreads any fault within its tick, and to a part that sorts first. So
// the states at the end of the tick would point at the wrong field.
func (f *foundry) audit(*sim.Step) {
	sum := f.total.Get().Sum*f.rates[0] + f.ledger.Get().Entry
	for _, row := range f.carts.All() {
		c, l := row.Get()
		sum = sum*31 + c.Speed.Raw() + l.Weight
	}
	for _, item := range f.queues.All(f.ledger.Get().Queue) {
		sum = sum*31 + int64(item)
	}
	for cell := range floorSide * floorSide {
		sum = sum*31 + int64(f.heat.Get(cell))
	}
	f.total.Get().Sum = sum
}

// due returns a system's function that acts only in the tick of the faults.
func due(run func(*sim.Step)) func(*sim.Step) {
	return func(step *sim.Step) {
		if step.Tick == Due {
			run(step)
		}
	}
}

func (f *foundry) plant(name string, run func(*sim.Step)) {
	f.sim.AddSystem(sim.Func(name, planted, due(run)))
}

// differing returns one value in the usual build, and another in the changed one.
func differing[T any](f *foundry, usual, changed T) T {
	if f.changed {
		return changed
	}
	return usual
}
