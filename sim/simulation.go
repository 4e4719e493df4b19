package sim

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/rng"
)

// A Simulation is a world and the code that advances it. It is not safe for
// concurrent use.
type Simulation struct {
	// World holds all state.
	World *ecs.World
	// Rand is the one authoritative random stream. Its state is in the world.
	Rand *rng.Rand
	// TimeScale hooks turn the length of a tick into [Step.DT], each getting
	// the result of the one before. They run first in a step.
	TimeScale *Hooks[func(dt fixed.Num) fixed.Num]
	// Presentation hooks plan cues after the systems have run, whether or not
	// anything is drawn.
	Presentation *Hooks[func(*Step)]

	origin        origin
	authoritative bool
	state         State
	clock         *clock
	dt            fixed.Num // before scaling
	random        *random

	longClock *longClock // holds clock; nil on engine revision 1

	seats      seats
	input      inputKind // nil without one
	commands   []commandKind
	channels   []channel
	executions *ecs.Component[progress] // nil until a kind is registered
	statistics []statistic
	migrations []Migration
	schedule   schedule
	driver     ecs.Driver

	step      Step       // for all but systems, which have their own
	task      Task       // the one running
	system    *scheduled // the one running, unless several are
	stepping  bool
	result    TickResult
	queue     *Queue
	observers []*Observer
	checking  bool
	sealed    bool
	settled   ecs.Hash // when sealed: the hash that the next step must find
}

// origin says what made a simulation.
type origin struct {
	game    string
	version Version
	rate    Rate
	options Options

	declared, perSeat []AnyOption
}

// taggedRules returns the version that the tags of fields refer to. A simulation
// without rules has every field of the latest.
func (o *origin) taggedRules() int {
	if o.game == "" {
		return 0
	}
	return o.version.Rules
}

// random is the resource that all draws come from.
type random struct {
	Stream rng.PCG
	Seed   uint64
}

// New returns an empty simulation at 60 ticks a second, to be set up and then
// started. To record, replay or share one, describe it as [Rules] instead.
func New(seed uint64) *Simulation {
	return newSimulation(seed, origin{version: defaultVersion, rate: defaultRate})
}

func newSimulation(seed uint64, o origin) *Simulation {
	s := &Simulation{World: ecs.NewWorldOn(o.version.Engine), origin: o, dt: o.rate.DT()}
	s.registerClock()
	s.random = ecs.RegisterResource(s.World, Random.Name(), random{rng.NewPCG(seed, 0), seed}).Get()
	s.Rand = rng.From(&s.random.Stream)
	s.TimeScale = NewHooks[func(fixed.Num) fixed.Num](s, "time-scale")
	s.Presentation = NewHooks[func(*Step)](s, "presentation")
	s.step = Step{Rand: s.Rand, sim: s}
	s.driver = ecs.Drive(s.World)
	s.driver.SetRules(o.taggedRules())
	s.driver.BeginSetUp()
	s.queue = NewQueue(s)
	return s
}

// Game returns the name of the rules that made the simulation, if any did.
func (s *Simulation) Game() string { return s.origin.game }

// Version returns the version of the rules in force.
func (s *Simulation) Version() Version { return s.origin.version }

// Seed returns the seed that the simulation began with.
func (s *Simulation) Seed() uint64 { return s.random.Seed }

// Hash returns the root hash of the state.
func (s *Simulation) Hash() ecs.Hash { return s.World.Hash() }

// SetWorkers sets how many goroutines may run systems and split queries. It
// changes no result. The default is 1.
func (s *Simulation) SetWorkers(n int) { s.World.SetWorkers(n) }

// Seal forbids changing the world or drawing numbers between ticks from now
// on, as a recorded or networked run must, since nobody else would see it. The
// next step after such a change fails.
func (s *Simulation) Seal() { s.sealed, s.settled = true, s.Hash() }

// mustRegister checks that something named may be added now.
func (s *Simulation) mustRegister(what, name string, taken []string) {
	err := plain.CheckName(name)
	switch {
	case err != nil:
	case s.state != Created:
		err = fmt.Errorf("add it before Start, not when the simulation is %s", s.state)
	case slices.Contains(taken, name):
		err = fmt.Errorf("the name is taken")
	}
	if err != nil {
		panic(fmt.Errorf("sim: %s %q: %w", what, name, err))
	}
}

// mustBePlain returns the layout of a type that is being registered.
func (s *Simulation) mustBePlain(goType reflect.Type, what, name string) *plain.Type {
	typ, err := plain.ForRules(goType, s.origin.taggedRules())
	if err != nil {
		panic(fmt.Errorf("sim: %s %q: %w", what, name, err))
	}
	return typ
}

func namesOf[T interface{ Name() string }](things []T) []string {
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = thing.Name()
	}
	return names
}
