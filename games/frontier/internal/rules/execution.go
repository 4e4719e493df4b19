package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// An execution is a kind of work that takes many ticks, and a query over it.
type execution[T any] struct {
	*sim.Executions[T]
	match *Match
	query *ecs.Query1[T]
}

func newExecution[T any](m *Match, key ecs.ComponentKey[T], priority int, advance func(ecs.Entity, *T) (done bool)) execution[T] {
	x := sim.RegisterExecutions(m.sim, sim.ExecutionKind[T]{
		Key: key, Priority: priority,
		Advance: func(step *sim.Step, e ecs.Entity, data *T) bool {
			m.enter(step)
			return advance(e, data)
		},
	})
	return execution[T]{x, m, ecs.NewQuery1(x.Data)}
}

// launch starts an execution whose data needs its entity, as the owner of lists.
func (x *execution[T]) launch(data func(ecs.Entity) T) {
	var blank T
	e := x.Start(blank)
	x.Data.Add(e, data(e))
}

// All yields the executions that have not been stopped. Only on engine revision 1
// does a query still visit those that were stopped in a loop.
func (x *execution[T]) All(yield func(ecs.Entity, *T) bool) {
	exact := x.match.sim.Version().Engine > 1
	for e, row := range x.query.All() {
		if (exact || x.Running(e)) && !yield(e, row.Get()) {
			return
		}
	}
}

// Get returns an execution's data, or nil if it has ended.
func (x *execution[T]) Get(e ecs.Entity) *T {
	if !x.Running(e) {
		return nil
	}
	return x.Data.Get(e)
}

func (x *execution[T]) stopIf(condition func(*T) bool) {
	for e, data := range x.All {
		if condition(data) {
			x.Stop(e)
		}
	}
}

// endWithOwner has a player's executions stop when the player is eliminated.
func (x *execution[T]) endWithOwner(owner func(*T) state.PlayerID) {
	x.match.onElimination.Add(x.Data.Name(), func(p *state.Player) {
		x.stopIf(func(data *T) bool { return owner(data) == p.ID })
	})
}
