package virtualnet_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/sim"
)

// absences returns the ticks in which a node sees a seat become absent.
func absences(n *virtualnet.Node, seat sim.Seat) *[]sim.Tick {
	ticks := new([]sim.Tick)
	onConfirmed(n, func(result *sim.TickResult) {
		if slices.Contains(result.Source.Seats, sim.SeatChange{Seat: seat}) {
			*ticks = append(*ticks, result.Source.Index)
		}
	})
	return ticks
}

func TestOthersAgreeOnTheTickOfADrop(t *testing.T) {
	for name, drop := range map[string]func(table, *virtualnet.Node){
		"at tick 0": func(m table, n *virtualnet.Node) {
			_ = m.RunUntil(func() bool { return m.Relay.Status().Phase == netplay.Playing })
			n.Leave()
		},
		"before the start": func(_ table, n *virtualnet.Node) { n.Kill() },
		"behind":           func(m table, n *virtualnet.Node) { m.runTo(30); n.Frozen = true; m.runTo(90); n.Leave() },
		"level":            func(m table, n *virtualnet.Node) { m.runTo(90); n.Kill() },
		"ahead":            func(m table, n *virtualnet.Node) { n.Line = awful; m.runTo(90); n.Line = good; m.runTo(95); n.Leave() },
	} {
		t.Run(name, func(t *testing.T) {
			eachMode(t, func(t *testing.T, setup virtualnet.Setup) {
				setup.Timeout = 2 * time.Second
				m := seated(t, 3, good, setup)
				m.Nodes[1].Line = virtualnet.Line{RoundTrip: 200 * time.Millisecond, Loss: 0.1}
				first, second := absences(m.Nodes[0], 3), absences(m.Nodes[1], 3)
				m.start()
				drop(m, m.Nodes[2])
				m.runTo(300)
				m.agree(m.Nodes[:2]...)
				if len(*first) != 1 || !slices.Equal(*first, *second) || ((*first)[0] == 0) != (name == "at tick 0" || name == "before the start") {
					t.Errorf("one saw it go at %v, the other at %v", *first, *second)
				}
			})
		})
	}
}

func TestSilentSpectatorHoldsNothingUp(t *testing.T) {
	for name, silence := range map[string]func(*virtualnet.Node){
		"altogether": func(n *virtualnet.Node) { n.Frozen = true },
		"but for its heartbeat": func(n *virtualnet.Node) {
			var beat []byte
			n.Tamper = func(packet []byte) []byte {
				if beat == nil && packet[0] == 7 { // its datagram
					beat = packet
				}
				if beat != nil {
					return beat
				}
				return packet
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := seated(t, 2, good, virtualnet.Setup{Game: tug{rate: sim.Rate{Ticks: 10, Seconds: 1}}.game()})
			spectator, most := m.Join(0, good), 0
			m.start()
			m.runTo(20)
			silence(spectator)
			last := sim.Tick(5000)
			if testing.Short() {
				last = 400
			}
			for tick := sim.Tick(100); tick <= last; tick += 100 {
				m.runTo(tick)
				most = max(most, m.Relay.Status().Held)
			}
			spectator.Kill()
			status := m.agree(m.Nodes[:2]...)
			// Two minutes of ticks lie between snapshots.
			if stalls := m.Nodes[0].Client.Status().Stalls; most > 1400*80 || stalls > 0 || status.Filled > 0 {
				t.Errorf("the relay held %d bytes; %d stalls; %d filled inputs", most, stalls, status.Filled)
			}
		})
	}
}

func TestPartiesStartInEveryOrder(t *testing.T) {
	for _, order := range []string{"S12", "S21", "1S2", "2S1", "12S", "21S"} {
		t.Run(order, func(t *testing.T) {
			m := newTable(t, 2, virtualnet.Setup{})
			for _, party := range order {
				if party == 'S' {
					m.Relay.Start()
				} else {
					m.Join(sim.Seat(party-'0'), good).LoseNext = 2 // its first of each sort
				}
				m.RunFor(1500 * time.Millisecond)
			}
			m.runTo(m.Relay.Status().Tick + 120)
			m.agree(m.Nodes...)
			if s := m.Nodes[0].Run.Confirmed; !s.Present(1) || !s.Present(2) {
				t.Error("a player is not there")
			}
		})
	}
}

func TestPlayerRejoinsLateWithoutSteppingFromTheStart(t *testing.T) {
	late := sim.Tick(30_000)
	if testing.Short() {
		late = 1000
	}
	m := seated(t, 2, good, virtualnet.Setup{Mode: netplay.Lockstep})
	m.start()
	m.runTo(late)
	m.Nodes[1].Kill()
	again := m.Join(2, awful)
	var stepped []sim.Tick
	inputs := 0
	onConfirmed(again, func(result *sim.TickResult) {
		stepped = append(stepped, result.Source.Index)
		inputs += len(result.Source.Inputs) - 1
	})
	m.runTo(late + 600)
	m.agree(m.Nodes[0], again)
	for i, tick := range stepped {
		if tick != stepped[0]+sim.Tick(i) || tick < late-600 {
			t.Fatalf("its step %d was of tick %d", i, tick)
		}
	}
	// Two joined, one left, and the same one came back.
	if moves := totalOf(again.Run.Confirmed).Moves; moves != 4 || inputs < 200 {
		t.Errorf("%d seat moves, %d inputs after coming back", moves, inputs)
	}
}

func TestLateJoinerNeverWaitsForTheStart(t *testing.T) {
	m := seated(t, 1, good, virtualnet.Setup{})
	m.start()
	m.runTo(60)
	late, phase := m.Join(0, good), netplay.Lost
	err := m.RunUntil(func() bool {
		if late.Client != nil {
			phase = late.Client.Status().Phase
		}
		return phase != netplay.Lost && phase != netplay.Joining
	})
	if err != nil || phase != netplay.Playing {
		t.Errorf("after joining it is %v: %v", phase, err)
	}
}

func TestMatchWaitsWhileNobodyIsThere(t *testing.T) {
	m := seated(t, 1, good, virtualnet.Setup{})
	m.start()
	m.runTo(900)
	m.Nodes[0].Leave()
	m.RunFor(time.Minute)
	if status := m.Relay.Status(); status.Phase != netplay.Paused || status.Tick > 905 {
		t.Errorf("%+v", status)
	}
	again := m.Join(1, good)
	m.runTo(1000)
	m.agree(again)
}

func TestPauseStopsEverybodyAtOneTick(t *testing.T) {
	eachMode(t, func(t *testing.T, setup virtualnet.Setup) {
		m := seated(t, 2, good, setup)
		m.Nodes[1].Line = awful
		m.start()
		m.runTo(100)
		m.Relay.SetPaused(true)
		m.RunFor(time.Second)
		m.Join(0, good)
		m.RunFor(15 * time.Second)
		for _, n := range m.Nodes {
			if s := n.Client.Status(); s.Phase != netplay.Paused || s.Tick != 100 || n.Run.Sim.Hash() != m.Nodes[0].Run.Confirmed.Hash() {
				t.Errorf("seat %d: %+v", n.Seat, s)
			}
		}
		m.Relay.SetPaused(false)
		m.runTo(200)
		if status := m.agree(m.Nodes...); status.Filled > 10 {
			t.Errorf("%d inputs were filled in", status.Filled)
		}
	})
}

func TestCommandsArriveExactlyOnce(t *testing.T) {
	eachMode(t, func(t *testing.T, setup virtualnet.Setup) {
		m := seated(t, 2, awful, setup)
		m.start()
		m.runTo(1)
		const notes = 150
		sender := m.Nodes[1]
		for i := range int32(notes) {
			if err := sender.Client.Command(note{i + 1}); err != nil {
				t.Fatal(err)
			}
			switch m.RunFor(100 * time.Millisecond); {
			case i == 100: // for so long that it needs a snapshot
				sender.Cut(15 * time.Second)
			case i%25 == 10:
				sender.Break()
			}
		}
		m.RunFor(20 * time.Second)
		m.agree(m.Nodes...)
		if got := totalOf(sender.Run.Confirmed); got.Notes[1] != notes || got.Skips > 0 || sender.Client.Status().Snapshots == 0 {
			t.Errorf("%+v, %+v", got, sender.Client.Status())
		}
	})
}

func TestBurstOfCommandsIsSpreadOverTicks(t *testing.T) {
	m, sent := seated(t, 2, good, virtualnet.Setup{}), int32(0)
	m.start()
	m.runTo(1)
	for range 120 {
		for m.Nodes[0].Client.Command(note{sent + 1}) == nil {
			sent++
		}
		m.RunFor(time.Second / 60)
	}
	m.RunFor(2 * time.Second)
	m.agree(m.Nodes...)
	// The burst and two seconds' worth.
	if got := totalOf(m.Nodes[1].Run.Confirmed); got.Notes[0] != sent || got.Skips > 0 || sent > 1200 || sent < 1100 {
		t.Errorf("%d were sent: %+v", sent, got)
	}
}

func TestSecondClientTakesTheSeatOver(t *testing.T) {
	m := seated(t, 2, good, virtualnet.Setup{})
	m.start()
	m.runTo(60)
	usurper := m.Join(1, good)
	m.runTo(200)
	if m.agree(m.Nodes[1], usurper); !errors.Is(m.Nodes[0].Err, netplay.ErrRefused) {
		t.Errorf("the first ended with %v", m.Nodes[0].Err)
	}
}

func TestKickDiscardsWaitingCommands(t *testing.T) {
	m := seated(t, 2, good, virtualnet.Setup{})
	m.start()
	m.runTo(60)
	m.Relay.SetPaused(true)
	m.RunFor(time.Second)
	if err := m.Nodes[1].Client.Command(note{7}); err != nil {
		t.Fatal(err)
	}
	m.RunFor(time.Second)
	if !m.Relay.Vacate(2, "kicked") || m.Relay.Vacate(3, "kicked") {
		t.Error("seat 2 has played, and there is no seat 3")
	}
	m.Relay.SetPaused(false)
	next := m.Join(2, good)
	m.runTo(200)
	if err := next.Client.Command(note{1}); err != nil {
		t.Fatal(err)
	}
	m.runTo(260)
	m.agree(m.Nodes[0], next)
	if got := totalOf(next.Run.Confirmed); got.Notes[1] != 1 || got.Skips > 0 || !errors.Is(m.Nodes[1].Err, netplay.ErrRefused) {
		t.Errorf("%+v, and the kicked one ended with %v", got, m.Nodes[1].Err)
	}
}

func TestOtherBuildsAreRefusedByName(t *testing.T) {
	for want, game := range map[string]testgames.Edition{
		"rules":        {Versions: []sim.Version{{Rules: 2, Engine: 1}}},
		`asset "soil"`: {Soil: "clay"},
		"tick rate":    {Rate: sim.Rate{Ticks: 30, Seconds: 1}},
	} {
		m := seated(t, 2, good, virtualnet.Setup{Game: testgames.Orchard(testgames.Edition{})})
		m.Nodes[1].Game = testgames.Orchard(game)
		m.start()
		if m.runTo(10); !strings.Contains(fmt.Sprint(m.Nodes[1].Err), want) {
			t.Errorf("for other %s: %v", want, m.Nodes[1].Err)
		}
	}
}

func TestManyPlayersInLockstep(t *testing.T) {
	players := 125
	if testing.Short() {
		players = 12
	}
	m := seated(t, players, awful, virtualnet.Setup{Game: tug{rate: sim.Rate{Ticks: 10, Seconds: 1}}.game()})
	for _, n := range m.Nodes { // and each has other names for the rest
		n.Config.Begin = func(run *netplay.Run) error {
			run.Names[0] = fmt.Sprint("the friend of ", run.Seat)
			return nil
		}
	}
	m.start()
	m.runTo(60)
	m.agree(m.Nodes...)
	if names := m.Nodes[3].Run.Names; m.Description.Mode != netplay.Lockstep || names[0] != "the friend of 4" || names[1] != "Pilot 2" {
		t.Errorf("%s with %q", m.Description.Mode, names)
	}
}

func TestReplayVerifiesIfNobodyToldTheRelayOfTheEnd(t *testing.T) {
	m := seated(t, 1, good, virtualnet.Setup{Game: tug{fault: func(step *sim.Step, _ *total, _ *sim.Inputs[push]) {
		if step.Tick == faultyTick {
			step.End()
		}
	}}.game()})
	m.start()
	m.runTo(faultyTick - 10)
	m.Nodes[0].Kill()
	m.runTo(faultyTick + 50)
	if err := m.Finish(); err != nil {
		t.Fatal(err)
	}
	if hash, err := m.Rerun(); err != nil || hash == m.Description.Header.Hash || m.Relay.Status().Claims != nil {
		t.Errorf("%v, with %+v", err, m.Relay.Status())
	}
}

func TestStateOverTheLimitCostsNobodyTheirSeat(t *testing.T) {
	game := tug{}.game()
	game.Rules.Setup = func(s *sim.Simulation, config sim.Config) error {
		var noise [256]uint32 // which does not compress
		for i := range noise {
			noise[i] = s.Rand.Uint32()
		}
		ecs.RegisterResource(s.World, "noise", noise)
		return tug{}.setup(s, config)
	}
	m := seated(t, 2, good, virtualnet.Setup{Game: game, MaxSnapshot: 800})
	m.start()
	m.runTo(700)
	late, first := m.Join(0, good), sim.Tick(-1)
	onConfirmed(late, func(result *sim.TickResult) {
		if first < 0 {
			first = result.Source.Index
		}
	})
	m.runTo(1200)
	if m.agree(m.Nodes...); first != 0 {
		t.Errorf("with no snapshot to be had, it began at tick %d", first)
	}
}
