package virtualnet_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/sim"
)

const faultyTick = 100

func atFaultyTick(tick sim.Tick) bool { return tick == faultyTick }

func TestMispredictionsAreNoDesync(t *testing.T) {
	m := seated(t, 3, awful, virtualnet.Setup{})
	m.start()
	m.runTo(600)
	if status := m.agree(m.Nodes...); status.Desyncs > 0 || m.Nodes[0].Client.Status().Rollbacks < 50 {
		t.Errorf("%+v, %+v", status, m.Nodes[0].Client.Status())
	}
}

func TestOneCorruptedPeerGivesOneReportAndIsRepaired(t *testing.T) {
	for name, c := range map[string]struct {
		players int
		odd     sim.Seat
		referee bool
		by      netplay.Authority
	}{
		"outvoted":              {3, 1, false, netplay.Majority},
		"one against one":       {2, 2, false, netplay.LowestSeat},
		"alone with a referee":  {1, 1, true, netplay.Referee},
		"lowest with a referee": {2, 1, true, netplay.Referee},
		"a spectator":           {1, 0, false, netplay.Majority},
	} {
		t.Run(name, func(t *testing.T) {
			eachMode(t, func(t *testing.T, setup virtualnet.Setup) {
				setup.Referee = c.referee
				m := seated(t, c.players, awful, setup)
				m.Join(0, awful)
				odd := m.Nodes[slices.IndexFunc(m.Nodes, func(n *virtualnet.Node) bool { return n.Seat == c.odd })]
				odd.Game = drifting(atFaultyTick)
				m.start()
				m.runTo(500)
				if status := m.agree(m.Nodes...); len(m.Desyncs) != 1 || status.Repairs != 1 {
					t.Fatalf("%d repairs of %v", status.Repairs, m.Desyncs)
				}
				d := m.Desyncs[0]
				if d.Tick != faultyTick || d.Seat != c.odd || d.DecidedBy != c.by || strings.Contains(d.String(), "either") != (c.by == netplay.LowestSeat) {
					t.Errorf("the report is: %v", d)
				}
				if task := firstOddTask(t, d.Bundle); task != "wear" {
					t.Errorf("the bundle blames %q", task)
				}
			})
		})
	}
}

func TestRepairThatLosesItsLinkGivesNoSecondReport(t *testing.T) {
	eachMode(t, func(t *testing.T, setup virtualnet.Setup) {
		m := seated(t, 2, good, setup)
		odd := m.Nodes[1]
		odd.Game = drifting(atFaultyTick)
		m.start()
		if err := m.RunUntil(func() bool { return m.Relay.Status().Desyncs > 0 }); err != nil {
			t.Fatal(err)
		}
		odd.Break()
		m.runTo(400)
		if status := m.agree(m.Nodes...); len(m.Desyncs) != 1 || status.Repairs != 1 {
			t.Errorf("%d repairs of %v", status.Repairs, m.Desyncs)
		}
	})
}

func firstOddTask(t *testing.T, file []byte) string {
	b := must(evidence.Read(bytes.NewReader(file)))
	if b.Expected == nil || b.Actual == nil || !b.Actual.Kept || bytes.Equal(b.Expected.After, b.Actual.After) {
		t.Fatalf("the bundle lacks a side: %+v", b)
	}
	for i, task := range b.Expected.Tasks {
		if !slices.Equal(task.Changed, b.Actual.Tasks[i].Changed) {
			return task.Name
		}
	}
	return ""
}

func TestFaultThatDoesNotRepeatIsKeptInTheBundle(t *testing.T) {
	m, struck := seated(t, 3, good, virtualnet.Setup{Mode: netplay.Lockstep}), false
	m.Nodes[1].Game = drifting(func(tick sim.Tick) bool {
		strikes := tick == faultyTick && !struck
		struck = struck || strikes
		return strikes
	})
	m.start()
	m.runTo(300)
	m.agree(m.Nodes...)
	d := m.Desyncs[0]
	if b := must(evidence.Read(bytes.NewReader(d.Bundle))); firstOddTask(t, d.Bundle) != "" || b.Actual.Restepped != d.Expected {
		t.Errorf("stepped again, the odd side gave %v", b.Actual.Restepped)
	}
}

func TestPeerThatKeepsGoingWrongIsRefused(t *testing.T) {
	m := seated(t, 3, good, virtualnet.Setup{})
	m.Nodes[2].Game = drifting(func(tick sim.Tick) bool { return tick >= faultyTick })
	m.start()
	m.runTo(900)
	m.agree(m.Nodes[:2]...)
	bundles := slices.DeleteFunc(slices.Clone(m.Desyncs), func(d netplay.Desync) bool { return d.Bundle == nil })
	if err := m.Nodes[2].Err; !errors.Is(err, netplay.ErrRefused) || len(m.Desyncs) != 6 || len(bundles) != 4 {
		t.Errorf("%d desyncs with %d bundles, and then: %v", len(m.Desyncs), len(bundles), err)
	}
}

func TestOneClientCannotEndTheMatch(t *testing.T) {
	m := seated(t, 3, good, virtualnet.Setup{})
	m.Nodes[0].Game = tug{fault: func(step *sim.Step, _ *total, _ *sim.Inputs[push]) {
		if step.Tick == faultyTick {
			step.End()
		}
	}}.game()
	m.start()
	m.runTo(400)
	if status := m.agree(m.Nodes...); status.Repairs != 1 {
		t.Errorf("%+v", status)
	}
}

func TestBadSnapshotIsRejectedForAnotherDonors(t *testing.T) {
	m, spoiled := seated(t, 3, good, virtualnet.Setup{}), 0
	m.Nodes[2].Kill()
	m.Nodes[1].Line = awful // so that the other is asked first
	m.Nodes[0].Tamper = func(packet []byte) []byte {
		if len(packet) > 100 && packet[0] == 1 { // a part of a long message
			packet[len(packet)-9]++
			spoiled++
		}
		return packet
	}
	m.start()
	m.runTo(800)
	late := m.Join(3, good)
	m.runTo(1200)
	if status := m.agree(m.Nodes[0], m.Nodes[1], late); spoiled != 1 || status.Desyncs > 0 || late.Client.Status().Snapshots != 1 {
		t.Errorf("%d spoiled; %+v; %+v", spoiled, status, late.Client.Status())
	}
}
