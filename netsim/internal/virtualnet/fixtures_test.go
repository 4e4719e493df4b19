package virtualnet_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/sim"
)

var (
	good  = virtualnet.Line{RoundTrip: 40 * time.Millisecond}
	awful = virtualnet.Line{RoundTrip: 300 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1, Duplicate: 0.05, Reorder: 0.05}
	modes = []netplay.Mode{netplay.Lockstep, netplay.Rollback}
)

type (
	push  struct{ Force int8 }
	note  struct{ Number int32 }
	mark  struct{ Seat sim.Seat }
	total struct {
		Force  int64
		Notes  [4]int32 // by seat less one: the number of the latest
		Skips  int32    // notes that did not follow the one before
		Moves  int32
		Marker ecs.Entity
	}
)

var seats = sim.IntOption("players", 2, 1, 255, "how many pull")

// A tug is a game of pulling a rope, with hooks for faults.
type tug struct {
	// fault runs in each step.
	fault func(*sim.Step, *total, *sim.Inputs[push])
	rate  sim.Rate
}

func (g tug) game() *isotick.Game {
	return &isotick.Game{
		Rules: &sim.Rules{Name: "tug", Rate: g.rate, Options: []sim.AnyOption{seats}, Setup: g.setup},
		Autopilot: func(r sim.Reader, _ sim.Seat) isotick.Pilot {
			return func(c *isotick.Controls) {
				if r.Tick()%5 == 0 {
					c.Input(push{int8(c.Rand.IntN(4))})
				}
			}
		},
	}
}

func (g tug) setup(s *sim.Simulation, config sim.Config) error {
	s.SetSeats(seats.In(config.Options))
	inputs, sum := sim.RegisterInputs[push](s), ecs.RegisterResource(s.World, "total", total{})
	heaves := sim.RegisterCues[mark](s, "heave")
	sim.RegisterCommand(s, sim.CommandKind[note]{Name: "note", Apply: func(_ *sim.Step, seat sim.Seat, n note) {
		t := sum.Get()
		if n.Number != t.Notes[seat-1]+1 {
			t.Skips++
		}
		s.World.Destroy(t.Marker)
		t.Notes[seat-1], t.Marker = n.Number, s.World.Spawn()
	}})
	s.AddSystem(sim.Func("pull", 1, func(step *sim.Step) {
		t := sum.Get()
		t.Moves += int32(len(step.SeatMoves()))
		for i := range s.Seats() {
			force := inputs.Of(sim.Seat(i + 1)).Force
			if t.Force += int64(force); force == 3 {
				heaves.Emit(step, mark{sim.Seat(i + 1)})
			}
		}
	}))
	s.AddSystem(sim.Func("wear", 2, func(step *sim.Step) {
		if g.fault != nil {
			g.fault(step, sum.Get(), inputs)
		}
	}))
	sim.RegisterStatistic(s, "force", "pulled in all", func() int64 { return sum.Get().Force })
	return nil
}

// drifting returns a build of the game whose state goes wrong in some ticks.
func drifting(wrong func(sim.Tick) bool) *isotick.Game {
	return tug{fault: func(step *sim.Step, t *total, _ *sim.Inputs[push]) {
		if wrong(step.Tick) {
			t.Force++
		}
	}}.game()
}

func totalOf(s *sim.Simulation) total {
	return ecs.ReadResource[total](s.World.Reader(), "total").Get()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A table is a simulated match that fails its test at any error.
type table struct {
	*virtualnet.Match
	t *testing.T
}

func newTable(t *testing.T, players int, setup virtualnet.Setup) table {
	if setup.Game == nil {
		setup.Game = tug{}.game()
	}
	setup.Config = sim.Config{Seed: 5, Options: sim.Options{"players": fmt.Sprint(players)}}
	return table{must(virtualnet.New(setup)), t}
}

// seated returns a table with a client in each seat, which has yet to run.
func seated(t *testing.T, players int, line virtualnet.Line, setup virtualnet.Setup) table {
	m := newTable(t, players, setup)
	for i := range players {
		m.Join(sim.Seat(i+1), line)
	}
	return m
}

func (m table) start() {
	m.RunFor(2 * time.Second)
	m.Relay.Start()
}

func (m table) runTo(tick sim.Tick) {
	m.t.Helper()
	if err := m.RunTo(tick); err != nil || m.Relay.Status().Tick < tick {
		m.t.Fatalf("on the way to tick %d: %v, %v", tick, err, m.Err())
	}
}

// agree ends the match, and checks that some clients, the relay and a re-run of
// its replay are on one hash, after the rope was pulled.
func (m table) agree(nodes ...*virtualnet.Node) netplay.RelayStatus {
	m.t.Helper()
	err := m.Finish()
	rerun, rerunErr := m.Rerun()
	status := m.Relay.Status()
	if err := errors.Join(err, rerunErr, status.Err); err != nil || rerun != status.Hash {
		m.t.Fatalf("the relay ends on %v and the re-run on %v: %v", status.Hash, rerun, err)
	}
	for _, n := range nodes {
		if s := n.Client.Status(); n.Err != nil || s.Hash != rerun || s.Tick != status.Tick || s.Phase != netplay.Finished {
			m.t.Errorf("seat %d ends with %+v (%v), not at tick %d on %v", n.Seat, s, n.Err, status.Tick, rerun)
		} else if totalOf(n.Run.Confirmed).Force == 0 || n.Run.Sim.Hash() != rerun {
			m.t.Errorf("seat %d: nothing happened, or it shows another state", n.Seat)
		}
	}
	return status
}

// onConfirmed has a node call a function for each confirmed tick.
func onConfirmed(n *virtualnet.Node, f func(*sim.TickResult)) {
	n.Config.Begin = func(run *netplay.Run) error {
		run.Layers.Record = []sim.Layer{func(result *sim.TickResult) error { f(result); return nil }}
		return nil
	}
}

func eachMode(t *testing.T, test func(*testing.T, virtualnet.Setup)) {
	for _, mode := range modes {
		t.Run(string(mode), func(t *testing.T) { test(t, virtualnet.Setup{Mode: mode}) })
	}
}
