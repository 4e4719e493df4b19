package evidence

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// What a trail holds at most, if nobody releases it.
const (
	maxTrailTicks = 1 << 12
	maxTrailBytes = 32 << 20
	// maxStateGap is the most ticks between two states, whatever their size. A
	// full trail forgets the ticks up to its second state, and so keeps at least
	// this many, among them all whose hashes are still to be reported.
	maxStateGap = maxTrailTicks / 2
)

// A Trail keeps a simulation's latest ticks and states until their hashes have
// been compared. Stepping again would not bring back a fault that does not
// repeat, so it saves the state after every tick while it has room.
type Trail struct {
	sim    *sim.Simulation
	ticks  []replay.Tick // from that of the first state
	states []state       // oldest first, never empty
	spare  []*ecs.Snapshot
	room   int64 // for states, in bytes
}

// A state is the one that a tick begins with.
type state struct {
	tick sim.Tick
	*ecs.Snapshot
}

// NewTrail begins a trail at a simulation's present state.
func NewTrail(s *sim.Simulation) *Trail {
	t := &Trail{sim: s, room: maxTrailBytes}
	t.save()
	return t
}

// Record is the [sim.Layer] that keeps a tick. The slices of the result's source
// must never change.
func (t *Trail) Record(result *sim.TickResult) error {
	if result.Failure != nil {
		return nil
	}
	t.ticks = append(t.ticks, replay.Tick{ResolvedTick: *result.Source, Hash: result.Hash(), Hashed: true})
	if len(t.ticks) > maxTrailTicks {
		t.Release(t.states[1].tick)
	}
	n := len(t.states)
	if last := t.states[n-1]; n < 2 || int64(n+1)*int64(last.Size()) <= t.room || t.sim.Tick()-last.tick >= maxStateGap {
		t.save()
	}
	return nil
}

func (t *Trail) save() {
	if len(t.spare) == 0 {
		t.spare = append(t.spare, &ecs.Snapshot{})
	}
	last := len(t.spare) - 1
	t.sim.World.Save(t.spare[last])
	t.states, t.spare = append(t.states, state{t.sim.Tick(), t.spare[last]}), t.spare[:last]
}

// Release says that nobody will ask about the ticks before one.
func (t *Trail) Release(tick sim.Tick) {
	n := max(t.latest(tick), 0)
	for _, s := range t.states[:n] {
		t.spare = append(t.spare, s.Snapshot)
	}
	t.ticks = slices.Delete(t.ticks, 0, int(t.states[n].tick-t.states[0].tick))
	t.states = slices.Delete(t.states, 0, n)
}

// latest returns the place of the last state that is not after a tick, or -1.
func (t *Trail) latest(tick sim.Tick) int {
	if i := slices.IndexFunc(t.states, func(s state) bool { return s.tick > tick }); i >= 0 {
		return i - 1
	}
	return len(t.states) - 1
}

// Since returns the ticks from one on, as far as they are kept. They are good
// until the trail changes.
func (t *Trail) Since(tick sim.Tick) []replay.Tick {
	return t.ticks[min(max(tick-t.states[0].tick, 0), sim.Tick(len(t.ticks))):]
}

// Testify gives this peer's account of a tick. Scratch is a simulation set up
// from the header, and is used up.
func (t *Trail) Testify(tick sim.Tick, seat sim.Seat, h *replay.Header, scratch *sim.Simulation) (side *Side, err error) {
	since := t.Since(tick)
	if len(since) == 0 || since[0].Index != tick {
		return nil, fmt.Errorf("tick %d is not kept", tick)
	}
	side = &Side{Seat: seat, Build: fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)}
	if err := t.revisit(tick, scratch); err != nil {
		return nil, err
	}
	if side.Replay, err = replayOf(&since[0], h, scratch); err != nil {
		return nil, err
	}
	if side.Tasks, err = Watch(scratch, &since[0].ResolvedTick); err != nil {
		return nil, err
	}
	side.Restepped = scratch.Hash()
	if after := t.states[t.latest(tick+1)]; after.tick == tick+1 {
		side.Kept = scratch.Restore(after.Snapshot) == nil
	}
	side.After, err = scratch.MarshalBinary()
	return side, err
}

// revisit brings a simulation to the state that a tick began with.
func (t *Trail) revisit(tick sim.Tick, s *sim.Simulation) error {
	err := s.Restore(t.states[t.latest(tick)].Snapshot)
	for err == nil && s.Tick() < tick {
		_, err = s.Step(&t.Since(s.Tick())[0].ResolvedTick)
	}
	return err
}

// replayOf records one tick, from the simulation's present state.
func replayOf(tick *replay.Tick, match *replay.Header, s *sim.Simulation) (_ []byte, err error) {
	h := *match
	h.Start, h.Hash, h.Reported, h.From = s.Tick(), s.Hash(), false, nil
	if h.Snapshot, err = s.MarshalBinary(); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	w, err := replay.NewWriter(&file, &h)
	if err == nil {
		err = w.Write(tick)
	}
	if err == nil {
		err = w.Finish(nil)
	}
	return file.Bytes(), err
}

// Watch steps one tick and returns what each of its tasks changed.
func Watch(s *sim.Simulation, tick *sim.ResolvedTick) (tasks []Task, err error) {
	before := s.World.Reader().Parts()
	stop := s.Observe(sim.Observer{After: func(task sim.Task) {
		after, done := s.World.Reader().Parts(), Task{Task: task}
		for i, part := range after {
			if part.Hash != before[i].Hash {
				done.Changed = append(done.Changed, Part{part.Name, part.Hash})
			}
		}
		before, tasks = after, append(tasks, done)
	}})
	defer stop()
	_, err = s.Step(tick)
	return tasks, err
}
