package evidence

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

const (
	maxSnapshotBytes = 256 << 20
	maxTasks         = 1 << 16
	maxParts         = 1 << 12
)

// A Side is one peer's account of the tick that differed.
type Side struct {
	Seat  sim.Seat // 0 for a spectator or the referee
	Build string   // such as "go1.26.0 linux/arm64"
	// Replay is an ordinary replay of that one tick, with the hash that the peer
	// reported. The snapshot in its header is the peer's state before the tick.
	Replay []byte
	// After is the peer's portable snapshot after the tick.
	After []byte
	// Kept says that After is the very state that the peer had. Otherwise it was
	// stepped again, and is that state only if it has the reported hash.
	Kept bool
	// Tasks come from stepping the tick again on the peer, and Restepped is the
	// hash that this gave. If it is not the reported one, the fault did not repeat.
	Tasks     []Task
	Restepped ecs.Hash
}

// A Task is one piece of a step, with the parts whose hashes it changed.
type Task struct {
	sim.Task
	Changed []Part
}

// A Part is the hash of one part of the world after a task.
type Part struct {
	Name string
	Hash ecs.Hash
}

// Encode returns the side as [Pack] takes it.
func (s *Side) Encode() []byte { return wire.Encode(s.fields) }

func (s *Side) fields(c *wire.Codec) {
	wire.Number(c, "the seat", &s.Seat, sim.MaxSeats)
	c.Text(&s.Build)
	c.Bytes("the size of the replay", &s.Replay)
	c.Bool(&s.Kept)
	wire.Word(c, &s.Restepped)
	wire.List(c, "the number of tasks", &s.Tasks, maxTasks, func(task *Task) {
		wire.Number(c, "the phase", &task.Phase, sim.PhaseClock)
		c.Text(&task.Name)
		wire.List(c, "the number of parts", &task.Changed, maxParts, func(part *Part) {
			c.Text(&part.Name)
			wire.Word(c, &part.Hash)
		})
	})
	chunk.Compressed(c, "the size of the snapshot", &s.After, maxSnapshotBytes)
}
