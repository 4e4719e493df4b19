package netplay

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/sim"
)

// SetAutopilot has the game's autopilot play a seat that nobody is connected to, or
// stops it. It runs on the referee, and stops by itself when a player takes the seat.
func (r *Relay) SetAutopilot(n sim.Seat, on bool) error {
	switch {
	case n < 1 || int(n) > len(r.seats):
		return fmt.Errorf("there is no seat %d: the match has %d", n, len(r.seats))
	case r.config.Autopilot == nil || r.opener() == nil:
		return errors.New("this match has no autopilot")
	case r.seat(n).peer != nil:
		return fmt.Errorf("a player has seat %d", n)
	}
	s := r.seat(n)
	if s.release(); on {
		s.automatic, s.steady, s.latest.data = true, true, make([]byte, r.match.InputSize)
		s.buttons.follow(s.latest.data)
		r.rename(n, "Autopilot")
	}
	return nil
}

func (r *Relay) hasAutopilots() bool {
	return slices.ContainsFunc(r.seats, func(s seat) bool { return s.automatic })
}

// runAutopilots has each autopilot act on the referee's state, if that is the latest.
func (r *Relay) runAutopilots() error {
	for i := range r.seats {
		if s := &r.seats[i]; s.automatic && !r.refereeIsBehind() && !r.referee.sim.Over() {
			if s.pilot == nil {
				s.pilot = r.config.Autopilot(r.referee.sim, sim.Seat(i+1))
			}
			if err := r.obey(s, sim.Seat(i+1)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Relay) obey(s *seat, n sim.Seat) error {
	tick, status, err := s.pilot.Next(r.referee.sim.Tick())
	if err != nil || status != sim.Ready {
		return err
	}
	for _, input := range tick.Inputs {
		if input.Seat == n && len(input.Data) == r.match.InputSize {
			s.latest.data = bytes.Clone(input.Data)
			s.buttons.follow(input.Data)
		}
	}
	for _, c := range tick.Commands {
		if place := placeOf(c.Kind, r.match.Header.Commands); c.Seat == n && place >= 0 && len(s.commands) < maxCommandsAhead {
			_ = r.takeCommand(s, &command{place: place, data: bytes.Clone(c.Data)}) // its limits were just checked
		}
	}
	return nil
}
