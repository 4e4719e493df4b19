package sim

import (
	"iter"
	"maps"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A Reader reads a simulation between ticks and cannot change it. Views and
// autopilots get one. Its methods are those of [Simulation].
type Reader struct {
	World ecs.Reader
	sim   *Simulation
}

// Reader returns a reader of the simulation as it is now and later.
func (s *Simulation) Reader() Reader { return Reader{s.World.Reader(), s} }

// Tick is [Simulation.Tick].
func (r Reader) Tick() Tick { return r.sim.Tick() }

// Rate is [Simulation.Rate].
func (r Reader) Rate() Rate { return r.sim.Rate() }

// Time is [Simulation.Time].
func (r Reader) Time() Time { return r.sim.Time() }

// Elapsed is [Simulation.Elapsed]. It panics after 68 years on every engine revision.
func (r Reader) Elapsed() fixed.Num {
	seconds, fits := r.Time().Num()
	if !fits {
		panic(errLongTime)
	}
	return seconds
}

// Over is [Simulation.Over].
func (r Reader) Over() bool { return r.sim.Over() }

// Hash is [Simulation.Hash].
func (r Reader) Hash() ecs.Hash { return r.sim.Hash() }

// Seed is [Simulation.Seed].
func (r Reader) Seed() uint64 { return r.sim.Seed() }

// Version is [Simulation.Version].
func (r Reader) Version() Version { return r.sim.Version() }

// Seats is [Simulation.Seats].
func (r Reader) Seats() int { return r.sim.Seats() }

// Present is [Simulation.Present].
func (r Reader) Present(seat Seat) bool { return r.sim.Present(seat) }

// Options returns the value of every option.
func (r Reader) Options() Options { return maps.Clone(r.sim.origin.options) }

// ReadEvents looks up a type of event or cue, and panics if it is missing or
// has another type. Each loop over the result yields those of the latest tick.
func ReadEvents[T any](r Reader, name string) iter.Seq[T] {
	events := EventKey[T](name).Handle(r.sim)
	return func(yield func(T) bool) {
		for _, event := range events.items {
			if !yield(event) {
				return
			}
		}
	}
}
