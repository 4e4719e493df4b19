package sim

import (
	"cmp"
	"fmt"
	"math"

	"github.com/isotick/isotick/ecs"
)

// An ExecutionKind defines work that takes many ticks, such as an attack or a
// voyage. Each execution is an entity with a component T, and the kind is a
// system; both have the kind's name.
type ExecutionKind[T any] struct {
	Name string
	// Key, if not empty, gives the name in place of Name.
	Key      ecs.ComponentKey[T]
	Priority int
	// Init, if not nil, runs once as an execution starts. In setup or between
	// ticks, its events and [Step.End] are lost, since no tick is running.
	Init func(step *Step, e ecs.Entity, data *T)
	// Advance runs in every tick that begins after the start, until it reports
	// that it is done. Then the entity is destroyed. It runs in a query loop.
	Advance func(step *Step, e ecs.Entity, data *T) (done bool)
}

// progress is the component that every execution has.
type progress struct{ From Tick }

const never Tick = math.MaxInt64

// Executions starts and stops executions of one kind.
type Executions[T any] struct {
	// Data is their component, for queries and look-ups.
	Data *ecs.Component[T]

	sim     *Simulation
	kind    ExecutionKind[T]
	spawner *ecs.Spawner2[T, progress]
	running *ecs.Query2[T, progress]
	spare   []*T // for initCopy, whose Init may start others
}

// RegisterExecutions adds a kind of execution during setup.
func RegisterExecutions[T any](s *Simulation, kind ExecutionKind[T]) *Executions[T] {
	kind.Name = cmp.Or(string(kind.Key), kind.Name)
	if kind.Advance == nil {
		panic(fmt.Errorf("sim: execution %q has no Advance function", kind.Name))
	}
	x := &Executions[T]{sim: s, kind: kind}
	s.AddSystem(Func(kind.Name, kind.Priority, x.advance))
	if s.executions == nil {
		s.executions = ecs.Register[progress](s.World, "sim.execution")
	}
	x.Data = ecs.Register[T](s.World, kind.Name)
	x.spawner, x.running = ecs.NewSpawner2(x.Data, s.executions), ecs.NewQuery2(x.Data, s.executions)
	return x
}

// Start begins an execution. It first advances in the next tick to begin, which
// from setup is tick 0.
func (x *Executions[T]) Start(data T) ecs.Entity {
	step, first := x.sim.currentStep(), x.sim.Tick()
	if x.sim.stepping {
		first++
	}
	e := x.spawner.Spawn(data, progress{first})
	switch {
	case x.kind.Init == nil:
	case x.sim.origin.version.Engine == 1:
		x.initCopy(step, e, data)
	case x.sim.stepping:
		x.kind.Init(step, e, x.Data.Get(e))
	default:
		for range x.running.All() { // between ticks, only an open loop keeps a pointer good
			x.kind.Init(step, e, x.Data.Get(e))
			break
		}
	}
	return e
}

// initCopy serves engine revision 1, where an entity that is spawned in a loop has
// no components until the loop ends.
func (x *Executions[T]) initCopy(step *Step, e ecs.Entity, data T) {
	if len(x.spare) == 0 {
		x.spare = append(x.spare, new(T))
	}
	held := x.spare[len(x.spare)-1]
	x.spare, *held = x.spare[:len(x.spare)-1], data
	x.kind.Init(step, e, held)
	x.Data.Add(e, *held)
	x.spare = append(x.spare, held)
}

// Stop ends an execution at once: it does not advance again, even on engine
// revision 1, where a loop delays its entity's end. It returns false if e is not [Executions.Running].
func (x *Executions[T]) Stop(e ecs.Entity) bool {
	return x.Running(e) && x.sim.executions.Set(e, progress{never}) && x.sim.World.Destroy(e)
}

// Running reports whether e is an execution of this kind that has its data and
// has not been stopped or finished.
func (x *Executions[T]) Running(e ecs.Entity) bool {
	p, ok := x.sim.executions.Read(e)
	return ok && p.From != never && x.Data.Has(e)
}

func (x *Executions[T]) advance(step *Step) {
	for e, row := range x.running.All() {
		if data, p := row.Get(); p.From <= step.Tick && x.kind.Advance(step, e, data) {
			p.From = never
			x.sim.World.Destroy(e)
		}
	}
}
