package netplay

import (
	"bytes"
	"fmt"
	"time"

	"github.com/isotick/isotick/sim"
)

// A seat is what a relay holds for one player, over all their links.
type seat struct {
	peer     *Peer // nil while nobody is connected
	present  bool  // as the ticks have it
	played   bool
	expected time.Duration // until when its player may be on the way back
	unsound  bool          // its client's state was found wrong, and is not yet replaced

	inputs  inputRing  // for the ticks that are open
	latest  timedInput // the newest whose tick has come
	steady  bool       // that one holds until there is another, and so is never late
	buttons buttons

	automatic bool         // the autopilot plays it
	pilot     sim.Provider // nil until that has first acted

	commands []waitingCommand
	received int64         // how many commands, ever, less the discarded
	paidOff  time.Duration // when its commands so far will be within the rate
}

type waitingCommand struct {
	command
	cost int
}

func (r *Relay) seat(n sim.Seat) *seat { return &r.seats[n-1] }

func (s *seat) plays() bool { return s.automatic || s.peer != nil && s.peer.plays() }

// release forgets the inputs of whoever played the seat.
func (s *seat) release() {
	s.inputs, s.latest, s.steady, s.automatic, s.pilot = nil, timedInput{}, false, false, nil
	s.buttons.discard()
}

func (r *Relay) rename(n sim.Seat, text string) {
	if m := (name{n, text}); r.names[n-1] != text {
		r.names[n-1] = text
		r.note(entryName, m.fields)
		r.broadcast(&m)
	}
}

// Vacate sends a seat's player away for good, whether they are connected or not,
// and reports whether the seat has been present in any tick. Their commands that
// still wait are discarded, so that none enters a tick as the next holder's.
func (r *Relay) Vacate(n sim.Seat, reason string) (played bool) {
	if n < 1 || int(n) > len(r.seats) {
		return false
	}
	s := r.seat(n)
	if s.peer != nil {
		s.peer.Refuse(reason)
	}
	s.received -= int64(len(s.commands))
	s.commands, s.expected = nil, 0
	return s.played
}

// takeInputs takes a datagram's inputs for one of its client's seats.
func (r *Relay) takeInputs(s *seat, who int, m *inputs) {
	for i, all := range m.values {
		tick, data := m.first+sim.Tick(i), all[who*r.match.InputSize:][:r.match.InputSize]
		switch ahead := tick - r.history.end(); {
		case ahead < 0 && (s.latest.data == nil || tick > s.latest.tick): // late, but its presses still count
			s.adopt(tick, bytes.Clone(data))
		case ahead >= 0 && ahead < maxInputsAhead && s.inputs.get(tick) == nil:
			s.inputs.put(tick, bytes.Clone(data))
		}
	}
}

func (s *seat) adopt(tick sim.Tick, input []byte) {
	s.latest = timedInput{tick, input}
	s.buttons.followCounts(input)
}

func (r *Relay) takeCommand(s *seat, m *command) error {
	switch {
	case m.place >= len(r.match.Header.Commands):
		return fmt.Errorf("there is no command number %d", m.place)
	case len(s.commands) >= 2*maxCommandsAhead: // an earlier link may have left as many
		return fmt.Errorf("it sent commands faster than %d bytes a second", commandBytesPerSec)
	}
	m.tick = min(m.tick, r.history.end()+maxInputsAhead)
	s.commands = append(s.commands, waitingCommand{*m, m.cost()})
	s.received++
	return nil
}

// gatherTick makes the next tick from what has arrived.
func (r *Relay) gatherTick() sim.ResolvedTick {
	tick := sim.ResolvedTick{Index: r.history.end()}
	for i := range r.seats {
		r.gatherPresence(&tick, sim.Seat(i+1))
		r.gatherInput(&tick, sim.Seat(i+1))
	}
	// The seat that goes first changes with each tick, so none wins every race.
	room := commandBytesInTurn
	for i := range r.seats {
		room = r.gatherCommands(&tick, sim.Seat((tick.Index+sim.Tick(i))%sim.Tick(len(r.seats))+1), room)
	}
	r.resolveAliases(&tick)
	return tick
}

// gatherPresence lets a player in with their first input, and out after their
// last command.
func (r *Relay) gatherPresence(tick *sim.ResolvedTick, n sim.Seat) {
	s, first := r.seat(n), tick.Index == r.match.Header.Start
	plays, was := s.plays(), s.present
	if was {
		s.present = plays || len(s.commands) > 0
	} else {
		s.present = plays && (first || r.match.InputSize == 0 || s.steady || s.inputs.get(tick.Index) != nil)
	}
	if s.played = s.played || s.present; first || s.present != was {
		tick.Seats = append(tick.Seats, sim.SeatChange{Seat: n, Present: s.present})
	}
}

func (r *Relay) gatherInput(tick *sim.ResolvedTick, n sim.Seat) {
	s := r.seat(n)
	if !s.present || r.match.InputSize == 0 {
		return
	}
	r.status.Inputs++
	if data := s.inputs.get(tick.Index); data != nil {
		s.adopt(tick.Index, data)
	} else if !s.steady {
		// A button that is down stays so without an input, or the game's Fill could split its press in two.
		if r.status.Filled++; s.latest.data == nil || !s.buttons.busy() {
			return
		}
	}
	data := bytes.Clone(s.latest.data)
	s.buttons.pass()
	s.buttons.write(data, asValue)
	tick.Inputs = append(tick.Inputs, sim.Input{Seat: n, Data: data})
}

// gatherCommands returns the room that is left in the tick.
func (r *Relay) gatherCommands(tick *sim.ResolvedTick, n sim.Seat, room int) int {
	s := r.seat(n)
	for s.present && len(s.commands) > 0 {
		c := s.commands[0]
		paidOff, allowed := payFor(s.paidOff, r.now, c.cost)
		if c.tick > tick.Index || c.cost > room || !allowed {
			break
		}
		tick.Commands = append(tick.Commands, sim.Command{Seat: n, Kind: r.match.Header.Commands[c.place].Kind, Data: c.data})
		s.commands, s.paidOff, room = s.commands[1:], paidOff, room-c.cost
	}
	return room
}

// commandsBefore returns how many commands of each seat are done with by a tick.
func (r *Relay) commandsBefore(tick sim.Tick) []int64 {
	counts := make([]int64, len(r.seats))
	for i, s := range r.seats {
		counts[i] = s.received - int64(len(s.commands))
	}
	for ; tick < r.history.end(); tick++ {
		for _, c := range r.tick(tick).Commands {
			counts[c.Seat-1]--
		}
	}
	return counts
}
