package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
)

// A Seat is a place for one player, numbered from 1. Who sits there, and under
// which name, is no concern of the rules.
type Seat uint8

// MaxSeats is the most seats that a simulation can have.
const MaxSeats = 255

// A SeatMove is a seat's player coming or going.
type SeatMove struct {
	Seat Seat
	Kind SeatMoveKind
}

// A SeatMoveKind says what a seat's player did.
type SeatMoveKind uint8

// The moves of a seat. At tick 0 every seat joins, unless that tick says that
// it is not present.
const (
	Joined SeatMoveKind = iota // for the first time
	Left
	Reconnected
)

func (k SeatMoveKind) String() string { return [...]string{"joined", "left", "reconnected"}[k] }

type occupancy uint8

const (
	vacant occupancy = iota
	present
	away
)

var (
	errNoSeat = errors.New("there is no such seat")
	errAway   = errors.New("the seat's player is not present")
)

type seats struct {
	count int
	cells *ecs.Grid[occupancy] // by seat less one; nil before the start
	moves []SeatMove
}

// SetSeats sets how many seats there are, during setup. The default is the value
// of [Rules.Seats], or none.
func (s *Simulation) SetSeats(n int) {
	s.mustRegister("setting", "seats", nil)
	if n < 0 || n > MaxSeats {
		panic(fmt.Errorf("sim: %d seats are not from 0 to %d", n, MaxSeats))
	}
	s.seats.count = n
}

// Seats returns how many seats there are.
func (s *Simulation) Seats() int { return s.seats.count }

// Present reports whether a seat's player is connected.
func (s *Simulation) Present(seat Seat) bool { return s.seats.check(seat) == nil }

// SeatMoves returns who came and went at the start of this tick.
func (s *Step) SeatMoves() []SeatMove { return s.sim.seats.moves }

func (s *seats) start(w *ecs.World) {
	if s.count > 0 {
		s.cells = ecs.RegisterGrid[occupancy](w, "sim.seats", s.count, 1)
	}
}

func (s *seats) exists(seat Seat) bool { return seat >= 1 && int(seat) <= s.count && s.cells != nil }

// check says why a seat cannot act.
func (s *seats) check(seat Seat) error {
	switch {
	case !s.exists(seat):
		return errNoSeat
	case s.cells.Get(int(seat)-1) != present:
		return errAway
	}
	return nil
}

func (s *seats) apply(tick *ResolvedTick, result *TickResult) {
	for i := 1; tick.Index == 0 && i <= s.count; i++ {
		if !slices.Contains(tick.Seats, SeatChange{Seat(i), false}) {
			s.change(SeatChange{Seat(i), true})
		}
	}
	for _, change := range tick.Seats {
		if s.exists(change.Seat) {
			s.change(change)
		} else {
			result.refuse(change.Seat, "seat", errNoSeat)
		}
	}
}

func (s *seats) change(c SeatChange) {
	cell := int(c.Seat) - 1
	switch was := s.cells.Get(cell); {
	case c.Present == (was == present):
	case was == present:
		s.cells.Set(cell, away)
		s.moves = append(s.moves, SeatMove{c.Seat, Left})
	case was == vacant:
		s.cells.Set(cell, present)
		s.moves = append(s.moves, SeatMove{c.Seat, Joined})
	default:
		s.cells.Set(cell, present)
		s.moves = append(s.moves, SeatMove{c.Seat, Reconnected})
	}
}
