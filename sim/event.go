package sim

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
)

// Events holds this tick's events or cues of one type. They are cleared when
// the next tick begins, so they are not state.
type Events[T any] struct {
	name    string
	typ     *plain.Type
	cue     bool
	items   []T
	claimed *team // nil unless one of the systems that it runs writes these
}

// An Event is an event or a cue of any type, for tools.
type Event struct {
	Kind  string
	Value ecs.Value
	Text  string // from the type's String method, if it has one
}

// A channel is an Events of any type.
type channel interface {
	Access
	count() int
	truncate(n int)
	claim(*team)
	isCue() bool
	layout() *plain.Type
	event(index int) Event
}

// An emission places an event among those of other types.
type emission struct {
	channel channel
	index   int
}

// RegisterEvents adds a type of event during setup: a fact that later systems,
// views and a replay's timeline can see. T is plain data. The timeline takes
// its player from a field named Player, and its text from a String method.
func RegisterEvents[T any](s *Simulation, name string) *Events[T] {
	return registerChannel[T](s, "event", name, false)
}

// RegisterCues adds a type of cue during setup: an order to the presentation,
// such as a sound or a decal. T is plain data.
func RegisterCues[T any](s *Simulation, name string) *Events[T] {
	return registerChannel[T](s, "cue", name, true)
}

func registerChannel[T any](s *Simulation, what, name string, cue bool) *Events[T] {
	s.mustRegister(what, name, namesOf(s.channels))
	e := &Events[T]{name: name, typ: s.mustBePlain(reflect.TypeFor[T](), what, name), cue: cue}
	s.channels = append(s.channels, e)
	return e
}

// An EventKey names a type of event or cue and fixes its type, as an
// [ecs.ComponentKey] does for a component.
type EventKey[T any] string

// Register adds it as a type of event, as [RegisterEvents] does.
func (k EventKey[T]) Register(s *Simulation) *Events[T] { return RegisterEvents[T](s, string(k)) }

// RegisterCue adds it as a type of cue, as [RegisterCues] does.
func (k EventKey[T]) RegisterCue(s *Simulation) *Events[T] { return RegisterCues[T](s, string(k)) }

// Emit is [Events.Emit].
func (k EventKey[T]) Emit(step *Step, event T) { k.Handle(step.sim).Emit(step, event) }

// In is [ReadEvents], for a view or an autopilot.
func (k EventKey[T]) In(r Reader) iter.Seq[T] { return ReadEvents[T](r, string(k)) }

// Handle returns what Register or RegisterCue returned. It panics if neither was called.
func (k EventKey[T]) Handle(s *Simulation) *Events[T] {
	for _, c := range s.channels {
		if events, ok := c.(*Events[T]); ok && events.name == string(k) {
			return events
		}
	}
	panic(s.noChannel(string(k), reflect.TypeFor[T]()))
}

func (s *Simulation) noChannel(name string, asked reflect.Type) error {
	names := namesOf(s.channels)
	if i := slices.Index(names, name); i >= 0 {
		return fmt.Errorf("sim: %q has the type %s, not %s", name, s.channels[i].layout().Go(), asked)
	}
	return fmt.Errorf("sim: there is no event or cue %q; %s", name, suggest.Hint(name, names))
}

// Name returns the name it was registered under.
func (e *Events[T]) Name() string { return e.name }

// Emit adds one to this tick. It must not be called in a split loop.
func (e *Events[T]) Emit(step *Step, event T) {
	step.emit(e, e.name, len(e.items))
	e.items = append(e.items, event)
}

func (step *Step) emit(c channel, name string, index int) {
	if system := step.system; system != nil && system.declared && !slices.Contains(system.writes, name) {
		panic(guard.Finding{Err: fmt.Errorf("%w of %q; add it to the system's Writes", ErrUndeclared, name)})
	}
	if step.sim.checking && step.sim.driver.Splitting() {
		panic(guard.Finding{Err: fmt.Errorf("%w: a split loop emitted %q; mark the row, and emit after the loop", ecs.ErrRace, name)})
	}
	step.emitted = append(step.emitted, emission{c, index})
}

// All returns those of this tick so far, in order. Do not change or keep the slice.
func (e *Events[T]) All() []T {
	if e.claimed != nil {
		e.claimed.conflicted.Store(true)
		panic(errConflict)
	}
	return e.items
}

func (e *Events[T]) count() int          { return len(e.items) }
func (e *Events[T]) truncate(n int)      { e.items = e.items[:n] }
func (e *Events[T]) claim(by *team)      { e.claimed = by }
func (e *Events[T]) isCue() bool         { return e.cue }
func (e *Events[T]) layout() *plain.Type { return e.typ }

func (e *Events[T]) event(index int) Event {
	event := Event{Kind: e.name, Value: plain.ValueOf(e.typ, &e.items[index])}
	if text, ok := any(e.items[index]).(fmt.Stringer); ok {
		event.Text = text.String()
	}
	return event
}

func describe(emitted []emission, cues bool) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for _, e := range emitted {
			if e.channel.isCue() == cues && !yield(e.channel.event(e.index)) {
				return
			}
		}
	}
}
