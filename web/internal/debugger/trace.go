//go:build !js

package debugger

import (
	"errors"
	"strings"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay/tasktime"
	"github.com/isotick/isotick/sim"
)

const (
	keptChanges = 200_000 // of one tick
	// Of one task, the page gets the first few, or if it asks for all the most.
	shownChanges, mostChanges = 8, 2000
)

// A trace is one tick, task by task.
type trace struct {
	Tick    sim.Tick `json:"tick"`
	Tasks   []task   `json:"tasks"`
	Omitted int      `json:"omitted"` // changes past the limit
	Problem string   `json:"problem"`
	kept    int
	writes  map[string][]write // made when first needed
}

type task struct {
	Name    string   `json:"name"`
	US      float64  `json:"us"`
	Total   int      `json:"total"`
	Changes []change `json:"changes"`
}

type change struct {
	Place  string    `json:"place"`
	Before string    `json:"before"`
	After  string    `json:"after"`
	value  ecs.Value // all that came, if nothing was there before
}

type traceRequest struct {
	Job  int      `json:"job"`
	Tick sim.Tick `json:"tick"`
}

// startTrace finds out what a tick changes. The page then asks for the changes it wants.
func (s *session) startTrace(r traceRequest) (any, error) {
	s.start("trace", r.Job, func(j *job) (any, error) {
		t, err := j.trace(r.Tick)
		j.post(func() { s.trace = t })
		return nil, err
	})
	return nil, nil
}

// trace plays a tick, or at the end of the recording the last one. After each
// task it compares the world with a spare one, which it then makes equal again.
func (j *job) trace(tick sim.Tick) (_ *trace, err error) {
	h := j.session.history
	if j.spare == nil {
		if j.spare, err = h.newCursor(); err != nil {
			return nil, err
		}
	}
	if tick = min(tick, h.progress().Length-1); tick < h.header.Start {
		return &trace{Tick: h.header.Start}, nil
	}
	if err := j.cursor.seek(j, tick); err != nil {
		return nil, err
	}
	t, world, spare := &trace{Tick: j.cursor.Sim.Tick()}, j.cursor.Sim.World, j.spare.Sim.World
	var state ecs.Snapshot
	equalize := func() {
		world.Save(&state)
		err = errors.Join(err, spare.Restore(&state))
	}
	equalize()
	var began time.Time
	defer j.cursor.Sim.Observe(sim.Observer{
		Before: func(sim.Task) { began = time.Now() },
		After: func(done sim.Task) {
			if t.add(done.Name, time.Since(began), spare, world) {
				equalize()
			}
		},
	})()
	if stepErr := j.cursor.step(); stepErr != nil {
		t.Problem = explain(stepErr)
		if result := j.cursor.Sim.Result(); result != nil && result.Failure != nil {
			t.add(result.Failure.Task.Name, time.Since(began), spare, world)
		}
	}
	return t, err
}

// add notes a task, and reports whether it changed the state.
func (t *trace) add(name string, took time.Duration, before, after *ecs.World) (changed bool) {
	done := task{Name: name, US: tasktime.Microseconds(took)}
	for d := range ecs.Diff(before.Reader(), after.Reader()) {
		if changed = true; strings.HasPrefix(d.Field, "(") {
			break // the world's own records, which come last
		}
		if t.kept++; t.kept > keptChanges {
			t.Omitted++
			continue
		}
		done.Changes = append(done.Changes, changeOf(d, after.Reader()))
	}
	t.Tasks = append(t.Tasks, done)
	return changed
}

func changeOf(d ecs.Difference, after ecs.Reader) change {
	c := change{Place: placeOf(d).String(), Before: shorten(d.A), After: shorten(d.B)}
	if d.A == absent {
		c.value, _ = after.Value(d.Part, d.Key)
	}
	if d.Kind == ecs.KindEntities { // whose value is the entity again
		alive := strings.NewReplacer(d.Key.Entity.String(), "alive")
		c.Before, c.After = alive.Replace(c.Before), alive.Replace(c.After)
	}
	return c
}

type changesRequest struct {
	Filter string `json:"filter"` // words of a place or of a task's name
	All    bool   `json:"all"`    // raises the limit for each task
}

// changes returns the first changes of each task in the latest trace.
func (s *session) changes(r changesRequest) (any, error) {
	if s.trace == nil {
		return nil, nil
	}
	q, most, found := newQuery(r.Filter), shownChanges, *s.trace
	if found.Tasks = []task{}; r.All {
		most = mostChanges
	}
	for _, t := range s.trace.Tasks {
		shown := task{Name: t.Name, US: t.US, Changes: []change{}}
		for _, c := range t.Changes {
			if !q.matches(t.Name + " " + c.Place) {
				continue
			}
			if shown.Total++; shown.Total <= most {
				shown.Changes = append(shown.Changes, c)
			}
		}
		found.Tasks = append(found.Tasks, shown)
	}
	return found, nil
}
