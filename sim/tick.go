package sim

import (
	"iter"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A ResolvedTick is everything that enters one step from outside. Values are
// canonical bytes, so what is stepped is exactly what is stored and sent.
type ResolvedTick struct {
	Index    Tick
	Seats    []SeatChange
	Inputs   []Input // a seat without one has its input filled in
	Commands []Command
}

// A SeatChange says that a seat's player has come or gone.
type SeatChange struct {
	Seat    Seat
	Present bool
}

// An Input is one seat's input for one tick.
type Input struct {
	Seat Seat
	Data []byte
}

// A Command is a request from a seat. Whoever makes the tick stamps the seat.
type Command struct {
	Seat Seat
	Kind string
	Data []byte
}

// Reset empties the tick for another index, keeping its buffers.
func (t *ResolvedTick) Reset(index Tick) {
	*t = ResolvedTick{index, t.Seats[:0], t.Inputs[:0], t.Commands[:0]}
}

// A Refusal reports something in a tick that changed nothing, and why.
type Refusal struct {
	Seat   Seat
	Kind   string // of the command, or "input" or "seat"
	Reason error
}

// A TickResult is what one step produced. It is good until the next step or
// restore.
type TickResult struct {
	Source   *ResolvedTick
	DT       fixed.Num // after the game's scaling
	Accepted []Command
	Refusals []Refusal
	// Failure is set if the step failed. Then only Source means anything.
	Failure *Failure

	sim           *Simulation
	hash          ecs.Hash
	hashed        bool
	firstReaction int // in the step's emissions
}

// Hash returns the root hash after the tick. It is computed when first asked
// for, so a tick that nobody checks costs none.
func (r *TickResult) Hash() ecs.Hash {
	if !r.hashed {
		r.hash, r.hashed = r.sim.Hash(), true
	}
	return r.hash
}

// Events yields the tick's events of every kind, in the order they happened.
func (r *TickResult) Events() iter.Seq[Event] { return describe(r.sim.step.emitted, false) }

// Cues yields the cues that the tick planned, other than reactions.
func (r *TickResult) Cues() iter.Seq[Event] {
	return describe(r.sim.step.emitted[:r.firstReaction], true)
}

// Reactions yields the cues that follow from accepted commands.
func (r *TickResult) Reactions() iter.Seq[Event] {
	return describe(r.sim.step.emitted[r.firstReaction:], true)
}

func (r *TickResult) refuse(seat Seat, kind string, reason error) {
	r.Refusals = append(r.Refusals, Refusal{seat, kind, reason})
}
