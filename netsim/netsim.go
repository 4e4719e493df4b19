// Package netsim plays a match with real clients and the real relay on a simulated
// network. It has one thread and its own time, so a match takes only as long as
// its steps do, and repeats exactly from its seed.
//
// docs/guide/multiplayer.md is the manual.
package netsim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/doctor"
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

	Connection Connection
	// Drops is how often a client drops out: its connection is interrupted or
	// reset, or it is killed and started again.
	Drops int
	// Restarts is how often the relay is killed, and restored from its journal.
	Restarts int

	// Calm leaves out the second match; see [Play].
	Calm bool

	// Memory is how many bytes the simulations may take. The default is what the
	// system has free, or 8 GiB where that is not known.
	Memory int64
	// Doctor says how to diagnose a desync.
	Doctor doctor.Options
	// Progress, if not nil, hears now and then how many ticks are closed.
	Progress func(sim.Tick)
}

// A Connection is the way between a client and the relay.
type Connection struct {
	// Each way takes half of RoundTrip, give or take up to Jitter.
	RoundTrip, Jitter time.Duration
	// These are shares of the packets in each direction, from 0 to 1.
	Loss, Duplicate, Reorder float64
	Transport                netplay.Transport
}

// Check says what is wrong with the settings.
func (l Connection) Check() error { return virtualnet.Line(l).Check() }

// ErrDesync is in the error of a match whose clients did not all compute the same states.
var ErrDesync = errors.New("desync")

// ErrMemory is in the error of a match that is refused or stopped for lack of memory.
var ErrMemory = errors.New("the clients do not fit in memory")

// relayTimeout is short, so that an outage may also cost a connection.
const relayTimeout = 3 * time.Second

// Play plays a match, and then verifies the relay's replay. If all agree, it plays
// a second one that is meant to expose state outside the world: spectators join
// late from snapshots, players reconnect, and their rollbacks differ in depth.
//
// The error is nil only if neither match had a desync. The result is that of the
// match that had one, and otherwise of the first.
func Play(ctx context.Context, plan Plan) (*Result, error) {
	if err := plan.Connection.Check(); err != nil {
		return nil, err
	}
	result, err := playOnce(ctx, plan, false)
	if err == nil && !plan.Calm && result.Mode != netplay.Authoritative {
		var second *Result
		if second, err = playOnce(ctx, plan, true); err != nil {
			result = cmp.Or(second, result)
		} else {
			result.LateJoins, result.Reconnects = second.LateJoins, second.Reconnects
		}
	}
	if errors.Is(err, ErrDesync) {
		err = result.diagnose(ctx, plan, err)
	}
	return result, err
}

func playOnce(ctx context.Context, plan Plan, exposing bool) (*Result, error) {
	setup := virtualnet.Setup{Game: plan.Game, Config: plan.Config, Mode: plan.Mode, Referee: plan.Referee, Arbiter: true, Journal: plan.Restarts > 0}
	if plan.Drops > 0 {
		setup.Timeout = relayTimeout + 4*plan.Connection.RoundTrip
	}
	if exposing {
		setup.SnapshotAfter = plan.snapshotAfter()
	}
	network, err := virtualnet.New(setup)
	if err != nil {
		return nil, err
	}
	m := &match{Match: network, plan: plan, exposing: exposing}
	m.plan.Ticks = cmp.Or(plan.Ticks, sim.Tick(time.Minute/m.Period))
	if err := m.reserveMemory(); err != nil {
		return nil, err
	}
	if err := m.play(ctx); err != nil {
		return nil, err
	}
	return m.conclude()
}

// diagnose adds the doctor's report to a desync. The replay lets it try everything,
// and a bundle at least shows what two clients had.
func (r *Result) diagnose(ctx context.Context, plan Plan, desync error) error {
	files := [][]byte{r.Replay}
	if len(r.Desyncs) > 0 && r.Desyncs[0].Bundle != nil {
		files = append(files, r.Desyncs[0].Bundle)
	}
	for _, file := range files {
		report, err := doctor.Diagnose(ctx, plan.Game, file, plan.Doctor)
		if err != nil {
			return fmt.Errorf("%w; the doctor could not examine it: %w", desync, err)
		}
		if r.Diagnosis = report; report.Cause != "" && report.Cause != doctor.Unknown {
			break
		}
	}
	return &diagnosed{desync, r.Diagnosis}
}

// diagnosed is a desync that prints with its diagnosis.
type diagnosed struct {
	desync error
	report *doctor.Report
}

func (d *diagnosed) Error() string { return fmt.Sprintf("%v\n%v", d.desync, d.report) }
func (d *diagnosed) Unwrap() error { return d.desync }
