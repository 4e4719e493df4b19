package doctor

import (
	"errors"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

const (
	maxTracedDraws = 200_000
	maxStateBytes  = 512 << 20 // of all the states that one probe keeps
)

// A trace is one tick, task by task. The probe keeps the state behind each hash.
type trace struct {
	Before  ecs.Hash `json:"before"`
	Tasks   []task   `json:"tasks"`
	Outcome ecs.Hash `json:"outcome"`
	Failure *failure `json:"failure,omitzero"`
}

type task struct {
	Name    string              `json:"name"`
	Phase   sim.Phase           `json:"phase"`
	Changed map[string]ecs.Hash `json:"changed,omitzero"` // the parts' new hashes
	After   ecs.Hash            `json:"after"`
	Draws   []draws.Draw        `json:"draws,omitzero"`
}

// A failure is a step that broke off.
type failure struct {
	Task    string    `json:"task"`
	Phase   sim.Phase `json:"phase"`
	Finding string    `json:"finding,omitzero"`
	Message string    `json:"message"`
	// State is where the task left the world, unless that was in a query loop.
	State ecs.Hash `json:"state,omitzero"`
}

// The findings of check mode.
const (
	findingStalePointer = "stale_pointer"
	findingUndeclared   = "undeclared_write"
	findingRace         = "race"
)

// trace plays the next tick, or else the one last traced once more.
func (s *subject) trace(again bool) (*trace, error) {
	tick, err := s.cue(again)
	if err != nil {
		return nil, err
	}
	t := &trace{Before: s.states.keep(s.sim.World)}
	var drawn []draws.Draw
	count := 0
	defer s.sim.Observe(sim.Observer{
		Draw: func(task sim.Task, d rng.Draw) {
			if count++; count <= maxTracedDraws {
				drawn = append(drawn, describeObserved(task, d))
			}
		},
		After: func(sim.Task) {
			t.Tasks, drawn = append(t.Tasks, task{After: s.states.keep(s.sim.World), Draws: drawn}), nil
		},
	})()
	watched, err := evidence.Watch(s.sim, tick)
	for i, done := range watched {
		t.Tasks[i].describe(done)
	}
	if t.Outcome = s.sim.Hash(); err != nil {
		t.Outcome, t.Failure = brokenOutcome, s.failure()
	}
	return t, nil
}

// cue readies the simulation for a traced tick, and returns it.
func (s *subject) cue(again bool) (*sim.ResolvedTick, error) {
	if !again {
		tick, err := s.prepare()
		if s.traced = err == nil; s.traced {
			s.sim.World.Save(&s.saved)
		}
		return tick, err
	}
	if !s.traced {
		return nil, errors.New("no tick has been traced")
	}
	if err := s.sim.Restore(&s.saved); err != nil {
		return nil, err
	}
	return s.tape.at(s.sim.Tick())
}

func (t *task) describe(done evidence.Task) {
	t.Name, t.Phase, t.Changed = done.Name, done.Phase, map[string]ecs.Hash{}
	for _, part := range done.Changed {
		t.Changed[part.Name] = part.Hash
	}
}

// failure describes the latest step, if it broke off.
func (s *subject) failure() *failure {
	result := s.sim.Result()
	if result == nil || result.Failure == nil {
		return nil
	}
	broke := result.Failure
	f := &failure{Task: broke.Task.Name, Phase: broke.Task.Phase, Message: broke.Err.Error(), State: s.states.keep(s.sim.World)}
	switch {
	case errors.Is(broke, ecs.ErrStalePointer):
		f.Finding = findingStalePointer
	case errors.Is(broke, sim.ErrUndeclared):
		f.Finding = findingUndeclared
	case errors.Is(broke, ecs.ErrRace):
		f.Finding = findingRace
	}
	return f
}

// states are portable snapshots of worlds, by root hash.
type states struct {
	byHash map[ecs.Hash][]byte
	size   int
}

// keep returns a world's hash, and keeps its state if there is room.
func (s *states) keep(w *ecs.World) (hash ecs.Hash) {
	defer func() {
		if recover() != nil { // a panic left a query loop open
			hash = unknownOutcome
		}
	}()
	if hash = w.Hash(); s.byHash[hash] != nil || s.size > maxStateBytes {
		return hash
	}
	if s.byHash == nil {
		s.byHash = map[ecs.Hash][]byte{}
	}
	s.byHash[hash], _ = w.MarshalBinary() // it has no errors
	s.size += len(s.byHash[hash])
	return hash
}

// state returns the world with a hash if it is kept or present, and else
// nothing. Without a hash, it returns the whole simulation, as load takes it.
func (s *subject) state(hash ecs.Hash) []byte {
	if hash == unknownOutcome {
		snapshot, _ := s.sim.MarshalBinary() // none after a failure
		return snapshot
	}
	if s.states.byHash[hash] == nil {
		s.states.keep(s.sim.World)
	}
	return s.states.byHash[hash]
}

func describeObserved(task sim.Task, d rng.Draw) draws.Draw {
	return draws.Draw{Kind: d.Kind, Result: d.Result, Site: d.Site, System: task.Name}
}
