package sim

import (
	"errors"
	"fmt"
	"slices"
)

// A Queue collects inputs, commands and seat changes for ticks to come. It is
// a [Provider] that is always ready. It is not state, so a step cannot add to it.
type Queue struct {
	sim   *Simulation
	ticks map[Tick]*ResolvedTick
	given *ResolvedTick // by the last Next
	spare []*ResolvedTick
}

// NewQueue returns an empty queue that knows a simulation's types.
func NewQueue(s *Simulation) *Queue { return &Queue{sim: s, ticks: map[Tick]*ResolvedTick{}} }

// Queue returns the queue that [Simulation.Advance] takes its ticks from.
func (s *Simulation) Queue() *Queue { return s.queue }

// Input sets a seat's input for a tick. It takes a value of the type given to
// [RegisterInputs], or a pointer to one.
func (q *Queue) Input(tick Tick, seat Seat, input any) error {
	if q.sim.input == nil {
		return fmt.Errorf("sim: %w", errNoInput)
	}
	t, err := q.at(tick, seat)
	if err != nil {
		return err
	}
	inputs := t.Inputs
	i := slices.IndexFunc(inputs, func(in Input) bool { return in.Seat == seat })
	if i < 0 { // take the buffer of the tick that was here before, if any
		i, inputs = len(inputs), slices.Grow(inputs, 1)[:len(inputs)+1]
	}
	data, err := q.sim.input.encode(inputs[i].Data[:0], input)
	if err != nil {
		return fmt.Errorf("sim: an input has the type %s, not %T", q.sim.input.layout().Go(), input)
	}
	inputs[i], t.Inputs = Input{seat, data}, inputs
	return nil
}

// Command adds a seat's command to a tick. It takes a value of a type given to
// [RegisterCommand], or a pointer to one.
func (q *Queue) Command(tick Tick, seat Seat, command any) error {
	t, err := q.at(tick, seat)
	if err != nil {
		return err
	}
	for _, kind := range q.sim.commands {
		switch data, err := kind.encode(nil, command); {
		case err == nil:
			t.Commands = append(t.Commands, Command{seat, kind.Name(), data})
			return nil
		case !errors.Is(err, errOtherType):
			return fmt.Errorf("sim: command %q: %w", kind.Name(), err)
		}
	}
	return fmt.Errorf("sim: no command has the type %T; add it with RegisterCommand", command)
}

// SetPresent has a seat's player come or go at a tick.
func (q *Queue) SetPresent(tick Tick, seat Seat, present bool) error {
	t, err := q.at(tick, seat)
	if err == nil {
		t.Seats = append(t.Seats, SeatChange{seat, present})
	}
	return err
}

func (q *Queue) at(tick Tick, seat Seat) (*ResolvedTick, error) {
	if q.sim.stepping {
		return nil, errors.New("sim: cannot queue from inside a step, since a queue is in no snapshot; start an execution instead")
	}
	if next := q.sim.Tick(); tick < next {
		return nil, fmt.Errorf("sim: it is too late to queue for tick %d at tick %d", tick, next)
	}
	if seat < 1 || int(seat) > q.sim.Seats() {
		return nil, fmt.Errorf("sim: there is no seat %d; SetSeats made %d", seat, q.sim.Seats())
	}
	if q.ticks[tick] == nil {
		q.ticks[tick] = q.empty(tick)
	}
	return q.ticks[tick], nil
}

func (q *Queue) empty(tick Tick) *ResolvedTick {
	if len(q.spare) == 0 {
		return &ResolvedTick{Index: tick}
	}
	t := q.spare[len(q.spare)-1]
	q.spare = q.spare[:len(q.spare)-1]
	t.Reset(tick)
	return t
}

// Next hands a tick over and forgets it.
func (q *Queue) Next(tick Tick) (*ResolvedTick, Status, error) {
	if q.given != nil {
		q.spare = append(q.spare, q.given)
	}
	if q.given = q.ticks[tick]; q.given == nil {
		q.given = q.empty(tick)
	} else {
		delete(q.ticks, tick)
	}
	return q.given, Ready, nil
}
