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
func (s *Side) Encode() []byte {
	var e wire.Encoder
	e.Count(int(s.Seat))
	e.Text(s.Build)
	e.Count(len(s.Replay))
	e.Bytes(s.Replay)
	e.Bool(s.Kept)
	e.Uint64(uint64(s.Restepped))
	e.Count(len(s.Tasks))
	for _, task := range s.Tasks {
		e.Count(int(task.Phase))
		e.Text(task.Name)
		e.Count(len(task.Changed))
		for _, part := range task.Changed {
			e.Text(part.Name)
			e.Uint64(uint64(part.Hash))
		}
	}
	e.Count(len(s.After))
	return chunk.Compress(e, s.After)
}

func decodeSide(payload []byte) (*Side, error) {
	d := wire.NewDecoder(payload)
	s := &Side{Seat: sim.Seat(d.Count("the seat", sim.MaxSeats)), Build: d.Text()}
	s.Replay = d.Bytes(d.Count("the size of the replay", len(payload)))
	s.Kept, s.Restepped = d.Bool(), ecs.Hash(d.Uint64())
	s.Tasks = wire.List(d, "tasks", maxTasks, func() Task {
		task := sim.Task{Phase: sim.Phase(d.Count("the phase", int(sim.PhaseClock))), Name: d.Text()}
		return Task{task, wire.List(d, "parts", maxParts, func() Part { return Part{d.Text(), ecs.Hash(d.Uint64())} })}
	})
	size, frame := d.Count("the size of the snapshot", maxSnapshotBytes), d.Rest()
	err := d.Err()
	if err == nil {
		s.After, err = chunk.Decompress(frame, size)
	}
	return s, err
}
