// Package netsim plays a match with real clients and the real relay on a simulated
// network. It has one thread and its own time, so a match takes only as long as
// its steps do, and repeats exactly from its seed.
//
// docs/multiplayer.md is the manual.
package netsim

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/sim"
)

// A Plan is a whole match, with the autopilot in each seat. Only Game is needed.
type Plan struct {
	Game   *isotick.Game
	Config sim.Config // its seed is also the network's
	// Ticks is where the match ends, unless the game does before. The default is
	// a minute's worth.
	Ticks      sim.Tick
	Spectators int
	Mode       netplay.Mode
	Referee    bool
	// Client sets the prediction window and the input delay.
	Client netplay.ClientConfig

	Line Line
	// Drops is how often a client drops out: its connection is interrupted or
	// reset, or it is killed and started again.
	Drops int
	// Restarts is how often the relay is killed, and restored from its journal.
	Restarts int

	// Progress, if not nil, hears now and then how many ticks are closed.
	Progress func(sim.Tick)
}

// A Line is the connection between a client and the relay.
type Line struct {
	// Each way takes half of RoundTrip, give or take up to Jitter.
	RoundTrip, Jitter time.Duration
	// These are shares of the packets in each direction, from 0 to 1.
	Loss, Duplicate, Reorder float64
	Transport                netplay.Transport
}

// Check says what is wrong with the settings.
func (l Line) Check() error { return virtualnet.Line(l).Check() }

// ErrDesync is in the error of a match whose clients did not all compute the same states.
var ErrDesync = errors.New("desync")

// relayTimeout is short, so that an outage may also cost a connection.
const relayTimeout = 3 * time.Second

// Play plays a match, and then verifies the relay's replay. The error is nil only
// if every client, the relay and that replay agree. A match that was played to
// its end has a result even with an error.
func Play(ctx context.Context, plan Plan) (*Result, error) {
	if err := plan.Line.Check(); err != nil {
		return nil, err
	}
	setup := virtualnet.Setup{Game: plan.Game, Config: plan.Config, Mode: plan.Mode, Referee: plan.Referee, Arbiter: true, Journal: plan.Restarts > 0}
	if plan.Drops > 0 {
		setup.Timeout = relayTimeout + 4*plan.Line.RoundTrip
	}
	network, err := virtualnet.New(setup)
	if err != nil {
		return nil, err
	}
	m := &match{Match: network, plan: plan}
	m.plan.Ticks = cmp.Or(plan.Ticks, sim.Tick(time.Minute/m.Period))
	if err := m.play(ctx); err != nil {
		return nil, err
	}
	return m.conclude()
}
