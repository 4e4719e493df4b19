package sim

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/isotick/isotick/internal/plain"
)

var errUnknownCommand = errors.New("there is no such command")

// A CommandKind defines a typed, occasional request, such as "build a city".
// T is a struct of plain data, and comes from a player: trust none of it. Its own
// fields may also be slices of plain data, which share its [MaxMessageSize] bytes.
type CommandKind[T any] struct {
	Name string
	// Validate refuses a command by returning the reason. It must change
	// nothing and draw no numbers. If nil, every command is accepted.
	Validate func(step *Step, seat Seat, command T) error
	// Apply carries out an accepted command, often by starting an execution.
	Apply func(step *Step, seat Seat, command T)
	// React, if not nil, plans cues for an accepted command at the end of the
	// tick. They are the tick's reactions.
	React func(step *Step, seat Seat, command T)
}

type commandKind interface {
	messageKind
	submit(Command) error
	react(Command)
}

type registeredCommand[T any] struct {
	message[T]
	sim                *Simulation
	kind               CommandKind[T]
	applying, reacting Task
}

// RegisterCommand adds a kind of command during setup. Each kind needs a Go
// type of its own, by which [Queue.Command] knows it.
func RegisterCommand[T any](s *Simulation, kind CommandKind[T]) {
	s.mustRegister("command", kind.Name, append(namesOf(s.commands), "input", "seat"))
	typ, err := plain.OfCommand(reflect.TypeFor[T](), s.origin.taggedRules(), MaxMessageSize)
	if err != nil {
		panic(fmt.Errorf("sim: command %q: %w", kind.Name, err))
	}
	c := &registeredCommand[T]{
		message: newMessage[T](typ, "command", kind.Name, "player", "kind"), sim: s, kind: kind,
		applying: Task{PhaseCommands, "command:" + kind.Name}, reacting: Task{PhasePresentation, "reaction:" + kind.Name},
	}
	if kind.Apply == nil {
		panic(fmt.Errorf("sim: command %q has no Apply function", kind.Name))
	}
	for _, other := range s.commands {
		if other.goType() == c.goType() {
			panic(fmt.Errorf("sim: commands %q and %q share the type %s; define one for each", other.Name(), kind.Name, c.goType()))
		}
	}
	s.commands = append(s.commands, c)
}

func (s *Simulation) commandKind(name string) commandKind {
	for _, kind := range s.commands {
		if kind.Name() == name {
			return kind
		}
	}
	return nil
}

// applyCommands takes commands in order, so each is validated against what
// those before it did.
func (s *Simulation) applyCommands(commands []Command) {
	for _, c := range commands {
		if err := s.submit(c); err != nil {
			s.result.refuse(c.Seat, c.Kind, err)
		} else {
			s.result.Accepted = append(s.result.Accepted, c)
		}
	}
}

func (s *Simulation) submit(c Command) error {
	if err := s.seats.check(c.Seat); err != nil {
		return err
	}
	kind := s.commandKind(c.Kind)
	if kind == nil {
		return errUnknownCommand
	}
	return kind.submit(c)
}

func (r *registeredCommand[T]) submit(c Command) error {
	if err := r.decode(c.Data); err != nil {
		return err
	}
	r.sim.begin(r.applying)
	err := r.validate(c.Seat)
	if err == nil {
		r.kind.Apply(&r.sim.step, c.Seat, r.value)
	}
	r.sim.finish()
	return err
}

func (r *registeredCommand[T]) validate(seat Seat) (err error) {
	validate := func() { err = r.kind.Validate(&r.sim.step, seat, r.value) }
	switch {
	case r.kind.Validate == nil:
	case r.sim.checking:
		r.sim.mustNotChange(validate)
	default:
		validate()
	}
	return err
}

func (r *registeredCommand[T]) react(c Command) {
	if r.kind.React != nil && r.decode(c.Data) == nil {
		r.sim.begin(r.reacting)
		r.kind.React(&r.sim.step, c.Seat, r.value)
		r.sim.finish()
	}
}
