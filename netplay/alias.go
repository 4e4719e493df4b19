package netplay

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// An entity's handle shows how many entities were spawned and destroyed before it, hidden
// ones too. So an authoritative relay sends each seat aliases, numbered in the order in
// which that seat first saw them, and turns them back in the seat's inputs and commands.
type aliases struct {
	bySeat map[sim.Seat]*seatAliases
	real   map[uint64]ecs.Entity // by the alias's ID
}

type seatAliases struct {
	of                map[ecs.Entity]ecs.Entity
	count, generation uint32
	kept              int // how many were left when those of the dead were last dropped
}

// An alias's generation is higher than any real one. It holds the seat, and the tick at
// which the seat's aliases began, so that one from before a restart names nothing.
const aliasMark, aliasTickBits = 1 << 31, 23

// forSeat returns what gives a seat's aliases.
func (a *aliases) forSeat(seat sim.Seat, r sim.Reader) func(ecs.Entity) ecs.Entity {
	if a.bySeat == nil {
		a.bySeat, a.real = map[sim.Seat]*seatAliases{}, map[uint64]ecs.Entity{}
	}
	own := a.bySeat[seat]
	if own == nil {
		own = &seatAliases{of: map[ecs.Entity]ecs.Entity{}, generation: aliasMark | uint32(seat)<<aliasTickBits | uint32(r.Tick())%(1<<aliasTickBits)}
		a.bySeat[seat] = own
	}
	return func(e ecs.Entity) ecs.Entity {
		alias, known := own.of[e]
		if !known {
			a.dropDead(own, r.World)
			own.count++
			_ = alias.UnmarshalText(fmt.Appendf(nil, "%d:%d", own.count, own.generation)) // any two numbers are a handle
			own.of[e], a.real[alias.ID()] = alias, e
		}
		return alias
	}
}

// dropDead forgets the aliases of entities that are gone, whenever their number has doubled.
func (a *aliases) dropDead(own *seatAliases, world ecs.Reader) {
	const fewest = 1024
	if len(own.of) < max(2*own.kept, fewest) {
		return
	}
	for e, alias := range own.of {
		if !world.Alive(e) {
			delete(own.of, e)
			delete(a.real, alias.ID())
		}
	}
	own.kept = len(own.of)
}

// resolveAliases gives a tick's inputs and commands the real handles. Any other handle stays as it is.
func (r *Relay) resolveAliases(tick *sim.ResolvedTick) {
	if len(r.aliases.real) == 0 {
		return
	}
	resolve := func(id uint64) uint64 {
		if e, known := r.aliases.real[id]; known {
			return e.ID()
		}
		return id
	}
	for _, input := range tick.Inputs {
		r.types[0].ReplaceEntities(input.Data, resolve)
	}
	for _, c := range tick.Commands {
		r.types[1+placeOf(c.Kind, r.match.Header.Commands)].ReplaceEntities(c.Data, resolve)
	}
}
