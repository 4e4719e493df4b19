package virtualnet_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

func TestOutdatedClientsAreToldToUpdateHoweverManyTheyAre(t *testing.T) {
	for name, c := range map[string]struct {
		players int
		from    sim.Tick // where the old build first computes differently
	}{"in the lowest seat": {2, 100}, "in the majority": {3, 100}, "after a snapshot": {2, 7500}} {
		t.Run(name, func(t *testing.T) {
			m := seated(t, c.players, good, virtualnet.Setup{Arbiter: true})
			old, current := m.Nodes[:c.players-1], m.Nodes[c.players-1]
			current.Line = awful // so that it reports last
			for _, n := range old {
				n.Game = drifting(func(tick sim.Tick) bool { return tick >= c.from && tick%100 == 0 })
			}
			m.start()
			if m.runTo(c.from - 1); m.Relay.Status().Simulated != 0 {
				t.Error("the relay simulates without a desync")
			}
			m.runTo(c.from + 500)
			m.agree(current)
			for _, n := range old {
				if !errors.Is(n.Err, netplay.ErrOutdated) || !strings.Contains(n.Err.Error(), "update") {
					t.Errorf("seat %d ends with: %v", n.Seat, n.Err)
				}
			}
			blamesCurrent := func(d netplay.Desync) bool { return d.Seat == current.Seat || d.DecidedBy != netplay.Referee }
			if slices.ContainsFunc(m.Desyncs, blamesCurrent) || firstOddTask(t, m.Desyncs[0].Bundle) != "wear" {
				t.Errorf("the reports are %v", m.Desyncs)
			}
		})
	}
}

func TestFaultsThatDoNotRepeatAreOnlyRepaired(t *testing.T) {
	m, struck := seated(t, 2, good, virtualnet.Setup{Mode: netplay.Lockstep, Arbiter: true}), map[sim.Tick]bool{}
	m.Nodes[0].Game = drifting(func(tick sim.Tick) bool {
		defer func() { struck[tick] = true }()
		return tick%100 == 99 && !struck[tick]
	})
	m.start()
	m.runTo(360)
	if status := m.agree(m.Nodes...); status.Repairs != 3 {
		t.Errorf("%+v", status)
	}
}

func TestAnOutdatedBuildIsToldAtTheDoor(t *testing.T) {
	m := seated(t, 2, good, virtualnet.Setup{Game: testgames.Orchard(testgames.Edition{})})
	m.Nodes[0].Game = testgames.Orchard(testgames.Edition{Points: 11})
	if m.start(); !errors.Is(m.Nodes[0].Err, netplay.ErrOutdated) || !strings.Contains(m.Nodes[0].Err.Error(), "update") {
		t.Errorf("it ends with: %v", m.Nodes[0].Err)
	}
}

func TestTheAutopilotFillsASeatUntilAPlayerTakesIt(t *testing.T) {
	allModes(t, func(t *testing.T, setup virtualnet.Setup) {
		setup.Game, setup.Arbiter = testgames.Orchard(testgames.Edition{}), true
		m := newTable(t, 2, setup)
		m.Join(1, good)
		m.check(m.Relay.SetAutopilot(2, true))
		m.start()
		m.runTo(150)
		late := m.Join(2, good)
		m.runTo(500)
		m.check(errors.Join(m.Finish(), m.Err()))
		must(m.Rerun())

		file := must(replay.NewReader(bytes.NewReader(m.Replay.Bytes())))
		var inputs, plants int
		for tick, err := file.Next(); err == nil; tick, err = file.Next() {
			if tick.Index < 150 && slices.ContainsFunc(tick.Inputs, func(in sim.Input) bool { return in.Seat == 2 && in.Data[0] != 0 }) {
				inputs++
			}
			if slices.ContainsFunc(tick.Commands, func(c sim.Command) bool { return c.Seat == 2 }) {
				plants++
			}
		}
		if inputs < 140 || plants != 3 || late.Client.Status().Tick != 500 || file.Header.Names[1] != "Autopilot" {
			t.Errorf("seat 2 has %d early inputs and %d commands, under the name %q", inputs, plants, file.Header.Names[1])
		}
	})
}
