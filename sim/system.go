package sim

import (
	"fmt"
)

// A System is code that runs every tick. It must keep no state of its own
// from one tick to the next, other than caches.
type System struct {
	Name string
	// Priority orders the systems: lower first, and ties as they were added.
	Priority int
	Run      func(*Step)
	// Reads and Writes declare all that the system touches, so that it can run
	// beside its neighbours in the order. One that declares nothing runs alone.
	// The result is always that of running them one by one, even if a declaration
	// is wrong: systems that do more than loop once over what they write, emit
	// and draw from Step.Rand are undone and run again in turn.
	Reads, Writes []Access
}

// Func returns a system that declares nothing.
func Func(name string, priority int, run func(*Step)) System {
	return System{Name: name, Priority: priority, Run: run}
}

// An Access is something that a system reads or writes: the handle of a
// component, resource, set of lists, grid, event or cue, or [Random] or
// [Structure]. Inputs, seats, assets and the clock need no declaration. A system
// that writes a resource, lists or a grid runs alone.
type Access interface{ Name() string }

type runtimeAccess string

func (a runtimeAccess) Name() string { return string(a) }

const (
	// Random is the random stream. Every draw writes to it.
	Random runtimeAccess = "sim.random"
	// Structure is written by spawning, destroying, adding and removing
	// components, and starting executions. A system that writes it runs alone.
	Structure runtimeAccess = "entities"
)

// AddSystem adds a system during setup.
func (s *Simulation) AddSystem(system System) {
	var names []string
	for _, other := range s.schedule.systems {
		names = append(names, other.Name)
	}
	s.mustRegister("system", system.Name, names)
	if system.Run == nil {
		panic(fmt.Errorf("sim: system %q has no Run function", system.Name))
	}
	s.schedule.add(newScheduled(s, system))
}

// System looks a system up by name.
func (s *Simulation) System(name string) (System, bool) {
	for _, system := range s.schedule.systems {
		if system.Name == name {
			return system.System, true
		}
	}
	return System{}, false
}
