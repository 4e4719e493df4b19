// Package tasktime measures where the time of a tick goes.
package tasktime

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/isotick/isotick/sim"
)

// A Timer times the pieces of a tick. A nil one times nothing.
type Timer struct{ tasks map[string]*Task }

// A Task is the time of one system, or of another piece of a tick.
type Task struct {
	Name   string  `json:"name"`
	Calls  int64   `json:"calls"`
	TickUS float64 `json:"tick_mean_us"`
	MaxUS  float64 `json:"max_us"`
	Share  float64 `json:"share"`

	Slowest sim.Tick `json:"-"` // the tick of MaxUS

	sum time.Duration
}

func (t *Timer) add(name string, tick sim.Tick, took time.Duration) {
	if t.tasks == nil {
		t.tasks = map[string]*Task{}
	}
	task := t.tasks[name]
	if task == nil {
		task = &Task{Name: name}
		t.tasks[name] = task
	}
	task.Calls, task.sum = task.Calls+1, task.sum+took
	if Microseconds(took) > task.MaxUS {
		task.MaxUS, task.Slowest = Microseconds(took), tick
	}
}

// Observe times the tasks inside a simulation's steps.
func (t *Timer) Observe(s *sim.Simulation) {
	if t == nil {
		return
	}
	var started time.Time
	var tick sim.Tick
	s.Observe(sim.Observer{
		Before: func(sim.Task) { tick, started = s.Tick(), time.Now() },
		After:  func(task sim.Task) { t.add(task.Name, tick, time.Since(started)) },
	})
}

// Layer times a layer as one more task.
func (t *Timer) Layer(name string, layer sim.Layer) sim.Layer {
	if t == nil {
		return layer
	}
	return func(result *sim.TickResult) error {
		started := time.Now()
		err := layer(result)
		t.add(name, result.Source.Index, time.Since(started))
		return err
	}
}

// Sorted returns the tasks of so many ticks, the costliest first.
func (t *Timer) Sorted(ticks sim.Tick) []*Task {
	var total time.Duration
	for _, task := range t.tasks {
		total += task.sum
	}
	for _, task := range t.tasks {
		task.TickUS, task.Share = Microseconds(task.sum)/float64(max(ticks, 1)), float64(task.sum)/float64(max(total, 1))
	}
	return slices.SortedFunc(maps.Values(t.tasks), func(a, b *Task) int {
		return cmp.Or(cmp.Compare(b.sum, a.sum), cmp.Compare(a.Name, b.Name))
	})
}

// Microseconds returns a duration with its fraction.
func Microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
