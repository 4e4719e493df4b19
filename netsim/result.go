package netsim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

// A Result is what came of a plan. Counts are sums over all clients that ever ran.
type Result struct {
	Game    string       `json:"game"`
	Mode    netplay.Mode `json:"mode"`
	Seed    uint64       `json:"seed"`
	Players int          `json:"players"`
	Ticks   sim.Tick     `json:"ticks"`
	// Hash is where a plain run of the relay's replay ends. Hashes are those of
	// the clients that were there at the end, seats first. In the authoritative
	// mode clients have none.
	Hash   ecs.Hash   `json:"hash"`
	Hashes []ecs.Hash `json:"hashes"`

	Restarts int `json:"restarts"`
	// LateJoins and Reconnects are those of the second match.
	LateJoins    int   `json:"late_joins"`
	Reconnects   int   `json:"reconnects"`
	Repairs      int   `json:"repairs"`
	Rollbacks    int   `json:"rollbacks"`
	Snapshots    int   `json:"snapshots"` // that clients loaded
	StalledTicks int   `json:"stalled_ticks"`
	FilledInputs int64 `json:"filled_inputs"`
	InputDelayMS int64 `json:"input_delay_ms"`
	// CommandDelayMS is the longest that a command took to be confirmed, outages included.
	CommandDelayMS  int64 `json:"command_delay_ms"`
	RefusedCommands int   `json:"refused_commands"` // for being over the rate limit
	// Presses are those that the pilots made. The lost and the doubled ones are found by
	// comparing them with the replay.
	Presses        int `json:"presses"`
	LostPresses    int `json:"lost_presses"`
	DoubledPresses int `json:"doubled_presses"`
	// BytesUp and BytesDown are one client's payload in a tick.
	BytesUp   float64 `json:"bytes_up_per_tick"`
	BytesDown float64 `json:"bytes_down_per_tick"`

	// Inputs is how many the relay needed, and ClientTicks how many ticks were due at all clients.
	Inputs, ClientTicks int64            `json:"-"`
	Statistics          []sim.Statistic  `json:"-"`
	Desyncs             []netplay.Desync `json:"-"`
	Replay              []byte           `json:"-"` // the relay's
	Diagnosis           *doctor.Report   `json:"-"` // of a desync
}

func (m *match) conclude() (*Result, error) {
	status, r := m.Relay.Status(), m.tally()
	var unverified error
	r.Hash, unverified = m.Rerun()
	switch failed := errors.Join(m.Err(), status.Err); {
	case len(r.Desyncs) > 0:
		return r, errors.Join(fmt.Errorf("%w: %v", ErrDesync, r.Desyncs[0]), failed)
	case failed != nil:
		return r, failed
	case unverified != nil:
		return r, fmt.Errorf("the relay's replay: %w", unverified)
	// The relay has no last hash if no player could report one in time.
	case status.Hash != r.Hash && status.Hash != 0 || slices.ContainsFunc(r.Hashes, func(h ecs.Hash) bool { return h != r.Hash }):
		return r, fmt.Errorf("%w: the relay's replay ends on the hash %v, but the relay on %v and the clients on %v", ErrDesync, r.Hash, status.Hash, r.Hashes)
	}
	return r, nil
}

func (m *match) tally() *Result {
	status, match := m.Relay.Status(), m.Description
	status.Repairs, status.Filled, status.Inputs = status.Repairs+m.Earlier.Repairs, status.Filled+m.Earlier.Filled, status.Inputs+m.Earlier.Inputs
	r := &Result{
		Game: match.Header.Game, Mode: match.Mode, Seed: m.plan.Config.Seed, Players: match.Seats, Ticks: status.Tick,
		Hashes: []ecs.Hash{}, Restarts: m.restarts, LateJoins: m.lateJoins, Reconnects: m.reconnects,
		Repairs: status.Repairs, FilledInputs: status.Filled, Inputs: status.Inputs,
		ClientTicks: max(int64(status.Tick-match.Header.Start)*int64(len(m.present)), 1), Desyncs: m.Desyncs, Replay: m.Replay.Bytes(),
	}
	if len(r.Desyncs) == 0 && m.mispredicted != nil {
		r.Desyncs = append(r.Desyncs, *m.mispredicted)
	}
	if status.Claims != nil {
		r.Statistics = status.Claims.Statistics
	}
	for _, n := range m.present {
		if n.Killed || errors.Is(n.Err, netplay.ErrBehind) { // it was away when the match ended
			continue
		}
		s := n.Client.Status()
		if match.Mode != netplay.Authoritative {
			r.Hashes = append(r.Hashes, s.Hash)
		}
		if s.Seat != 0 {
			r.InputDelayMS = max(r.InputDelayMS, s.Delay.Milliseconds())
		}
	}
	r.Presses, r.LostPresses, r.DoubledPresses = m.CountPresses()
	var up, down int64
	for _, n := range m.Nodes {
		if n.Client != nil {
			s := n.Client.Status()
			r.Rollbacks, r.StalledTicks, r.Snapshots = r.Rollbacks+s.Rollbacks, r.StalledTicks+s.Stalls, r.Snapshots+s.Snapshots
			r.CommandDelayMS, r.RefusedCommands = max(r.CommandDelayMS, s.CommandDelay.Milliseconds()), r.RefusedCommands+s.RefusedCommands
			up, down = up+s.BytesSent, down+s.BytesReceived
		}
	}
	perTick := func(bytes int64) float64 { return math.Round(10*float64(bytes)/float64(r.ClientTicks)) / 10 }
	r.BytesUp, r.BytesDown = perTick(up), perTick(down)
	return r
}
