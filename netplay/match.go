package netplay

import (
	"fmt"
	"math/bits"
	"slices"
	"time"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A Mode says how clients deal with the ticks that are still on their way.
type Mode string

// The modes.
const (
	// Lockstep waits for each tick, so nothing is stepped twice.
	Lockstep Mode = "lockstep"
	// Rollback predicts ticks, and steps them again if it was wrong.
	Rollback Mode = "rollback"
	// Authoritative has only the relay simulate. Each client gets its seat's view, and no state.
	Authoritative Mode = "authoritative"
)

// modes are in the order of their numbers on the wire.
var modes = []Mode{Lockstep, Rollback, Authoritative}

// A game with inputs and at least this many ticks a second rolls back by default.
const rollbackRate = 20

// A Match is all that a relay knows of the game that is played.
type Match struct {
	// Header is what every client sets up from, and begins the relay's replay.
	Header    *replay.Header
	Seats     int
	InputSize int // in bytes
	Mode      Mode

	secret bool // its rules allow no other mode than the authoritative one
}

// NewMatch describes a match that begins in a simulation's present state.
// Carried holds the assets that are not built in, which every client is sent.
// A game whose rules ask for it gets [Authoritative], a fast game with inputs gets
// [Rollback], and any other [Lockstep].
func NewMatch(s *sim.Simulation, carried map[string][]byte) (*Match, error) {
	header, err := replay.NewHeader(s, carried)
	if err != nil {
		return nil, err
	}
	m := &Match{Header: header, Seats: s.Seats(), InputSize: inputSize(s), Mode: Lockstep}
	if m.secret = s.Authoritative(); m.secret {
		m.Mode = Authoritative
	} else if m.InputSize > 0 && s.Rate().Duration(rollbackRate) <= time.Second {
		m.Mode = Rollback
	}
	return m, m.check()
}

func inputSize(s *sim.Simulation) (size int) {
	for _, input := range s.Schema().Input {
		size = plain.TypeOf(input.Zero).Size
	}
	return size
}

// LocalPlayers returns how many players can share one connection.
func (m *Match) LocalPlayers() int { return min(maxLocalPlayers, maxInputBytes/max(m.InputSize, 1)) }

// buttons returns a counter for each bool of the input.
func (m *Match) buttons() buttons {
	layout, err := plain.ParseSignature(m.Header.Input)
	if err != nil || layout.Size != m.InputSize {
		return nil
	}
	return newButtons(layout.Bools())
}

func (m *Match) check() error {
	switch period := m.Header.Rate.Duration(1); {
	case !slices.Contains(modes, m.Mode):
		return fmt.Errorf("the mode is %.64q; use %s, %s or %s", m.Mode, Lockstep, Rollback, Authoritative)
	case m.secret && m.Mode != Authoritative:
		return fmt.Errorf("%s has secrets, which the mode %s would show to every player; use %s", m.Header.Game, m.Mode, Authoritative)
	case m.Seats < 1 || m.Seats > sim.MaxSeats:
		return fmt.Errorf("%s has %d seats with these options, but a match needs 1 to %d; set its number of players", m.Header.Game, m.Seats, sim.MaxSeats)
	case m.InputSize < 0 || m.InputSize > maxInputBytes:
		return fmt.Errorf("an input of %s has %d bytes, but at most %d can be sent each tick; move the rest into commands", m.Header.Game, m.InputSize, maxInputBytes)
	case period < time.Millisecond || period > time.Second:
		return fmt.Errorf("the tick rate of %s is %s, but a match needs 1 to 1,000 ticks a second", m.Header.Game, m.Header.Rate)
	}
	return nil
}

// ticksIn returns how many whole ticks fit in a time, or 0 for a negative one.
func ticksIn(rate sim.Rate, d time.Duration) sim.Tick {
	high, low := bits.Mul64(uint64(max(d, 0)), uint64(rate.Ticks))
	ticks, _ := bits.Div64(high, low, uint64(rate.Seconds)*uint64(time.Second))
	return sim.Tick(ticks)
}

// A Phase is a stage in the life of a match, as a relay or a client sees it.
type Phase uint8

// The phases. Only a client is ever Joining or Lost.
const (
	Waiting Phase = iota // for the start
	Playing
	Paused // by the host, or since no player is there or ticks cannot be stored
	Ending // the last tick is known, and hashes and claims are being gathered
	Finished
	Joining // it has no state to play on from yet
	Lost    // its link is gone; connect it again
)

func (p Phase) String() string {
	return [...]string{"waiting", "playing", "paused", "ending", "finished", "joining", "lost"}[p]
}
