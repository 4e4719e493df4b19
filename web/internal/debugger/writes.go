//go:build !js

package debugger

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
)

// absent is how ecs.Diff prints a value that one side lacks.
const absent = "absent"

// A write is a task's change to the field of a row.
type write struct {
	Task  string `json:"task"`
	After string `json:"after"`

	before string
	value  ecs.Value // all that came, if nothing was there before
}

// writesByPlace indexes a trace's changes, in the order of running.
func (t *trace) writesByPlace() map[string][]write {
	if t.writes == nil {
		t.writes = map[string][]write{}
		for _, task := range t.Tasks {
			for _, c := range task.Changes {
				t.writes[c.Place] = append(t.writes[c.Place], write{task.Name, c.After, c.Before, c.value})
			}
		}
	}
	return t.writes
}

// writesTo returns what the tick does to a field, also by adding or removing the value that holds it.
func (s *sheet) writesTo(p place) (writes []write) {
	if p.field == "" {
		return s.writes[p.String()]
	}
	field, whole := p.field, p
	whole.field = ""
	var goes []write
	for _, w := range s.writes[whole.String()] {
		if w.before != absent {
			goes = append(goes, w)
		} else if scalar, ok := w.value.Field(field); ok {
			writes = append(writes, write{Task: w.Task, After: scalar.String()})
		}
	}
	return append(append(writes, s.writes[p.String()]...), goes...)
}

// comes reports whether the tick adds a value that is not there as it begins.
func (s *sheet) comes(p place) bool {
	writes := s.writes[p.String()]
	return len(writes) > 0 && writes[0].before == absent
}

// noteLife says whether a thing is there, and which task creates or removes it in this tick.
func (s *sheet) noteLife(p place, exists bool) {
	for _, w := range s.writes[p.String()] {
		switch {
		case w.before == absent:
			s.Note += fmt.Sprintf("It is created in this tick, by %s. ", w.Task)
		case w.After == absent:
			s.Note += fmt.Sprintf("It is removed in this tick, by %s. ", w.Task)
		}
	}
	if !exists && !s.comes(p) {
		s.Note = "It does not exist as this tick begins."
	}
}

// isNumber reports whether a place can be plotted, whether or not it holds anything now.
func (p place) isNumber() bool {
	zero, ok := p.part.Zero, true
	if p.field != "" {
		zero, ok = zero.Field(p.field)
	}
	if !ok || plain.TypeOf(zero).Size == 0 {
		return false
	}
	_, ok = numberOf(zero)
	return ok
}
