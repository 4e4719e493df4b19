package virtualnet_test

import (
	"bytes"
	"errors"
	"maps"
	"testing"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

func TestCuesArePlayedOnceThenSettled(t *testing.T) {
	type key struct {
		tick  sim.Tick
		value string
	}
	fates, truth := map[key][]netplay.Fate{}, map[key]bool{}
	m := seated(t, 2, awful, virtualnet.Setup{})
	m.Nodes[0].Config.Begin = func(run *netplay.Run) error {
		run.OnCue = func(c netplay.Cue) { k := key{c.Tick, c.Value.String()}; fates[k] = append(fates[k], c.Fate) }
		run.Layers.Record = []sim.Layer{func(result *sim.TickResult) error {
			for cue := range result.Cues() {
				truth[key{result.Source.Index, cue.Value.String()}] = true
			}
			return nil
		}}
		return nil
	}
	m.start()
	m.runTo(400)
	m.agree(m.Nodes...)
	confirmed := map[key]bool{}
	for k, f := range fates {
		if len(f) != 2 || f[0] != netplay.Played || f[1] == netplay.Played {
			t.Fatalf("%v: %v", k, f)
		}
		if f[1] == netplay.Confirmed {
			confirmed[k] = true
		}
	}
	if !maps.Equal(confirmed, truth) || len(truth) == 0 || len(fates) == len(truth) {
		t.Errorf("%d were played and %d confirmed, but %d happened", len(fates), len(confirmed), len(truth))
	}
}

func TestOwnCommandIsPredicted(t *testing.T) {
	m := seated(t, 2, virtualnet.Line{RoundTrip: 80 * time.Millisecond}, virtualnet.Setup{})
	m.start()
	m.runTo(60)
	n := m.Nodes[0]
	_ = n.Client.Command(note{1})
	_ = m.RunUntil(func() bool { return totalOf(n.Run.Sim).Notes[0] == 1 })
	marker := totalOf(n.Run.Sim).Marker
	if !n.Run.Predicted(marker) || totalOf(n.Run.Confirmed).Notes[0] != 0 {
		t.Error("it was not shown before it was confirmed")
	}
	if m.runTo(90); n.Run.Predicted(marker) || totalOf(n.Run.Sim).Skips > 0 {
		t.Error("it is still only predicted, or was doubled")
	}
}

func TestWrongGuessCannotEndOrBreakTheGame(t *testing.T) {
	for name, mishap := range map[string]func(*sim.Step){"end": (*sim.Step).End, "panic": func(*sim.Step) { panic("the rope tore") }} {
		t.Run(name, func(t *testing.T) {
			mishaps := 0
			game := tug{fault: func(step *sim.Step, _ *total, inputs *sim.Inputs[push]) {
				inputs.Fill = func(push) push { return push{-1} } // so only a guess has it
				if step.Tick%50 == 49 && inputs.Of(2).Force == -1 {
					mishaps++
					mishap(step)
				}
			}}.game()
			m := seated(t, 2, good, virtualnet.Setup{Game: game})
			m.start()
			m.runTo(300)
			if m.agree(m.Nodes...); mishaps < 5 {
				t.Errorf("only %d guesses went wrong", mishaps)
			}
		})
	}
}

func TestTrueFailureEndsClientsAndIsInTheReplay(t *testing.T) {
	m := seated(t, 2, good, virtualnet.Setup{Game: tug{fault: func(step *sim.Step, _ *total, _ *sim.Inputs[push]) {
		if step.Tick == faultyTick {
			panic("the rope tore")
		}
	}}.game()})
	m.start()
	_, _ = m.RunTo(300), m.Finish()
	var failure *sim.Failure
	var parted *replay.Divergence
	if _, err := m.Rerun(); !errors.As(m.Nodes[0].Err, &failure) || failure.Tick != faultyTick || !errors.As(err, &parted) || parted.Tick != faultyTick {
		t.Errorf("a client has %v, and the re-run %v", m.Nodes[0].Err, err)
	}
}

func TestDelayTakesUpWhatTheWindowCannot(t *testing.T) {
	m := seated(t, 2, good, virtualnet.Setup{})
	n, deepest, shown := m.Nodes[0], 0, sim.Tick(0)
	n.Config.Window = 10
	m.start()
	m.runTo(60)
	if s := n.Client.Status(); s.Delay > time.Millisecond || (s.RoundTrip-good.RoundTrip).Abs() > time.Millisecond {
		t.Errorf("on a short line: %+v", s)
	}
	n.Line = virtualnet.Line{RoundTrip: 300 * time.Millisecond, Loss: 0.1}
	m.runTo(700)
	for range 200 {
		shown = n.Run.Sim.Tick()
		m.RunFor(time.Second / 60)
		if deepest = max(deepest, n.Client.Status().Predicted); n.Run.Sim.Tick()-shown > 2 {
			t.Errorf("it leapt from tick %d to %d", shown, n.Run.Sim.Tick())
		}
	}
	if s := n.Client.Status(); s.Delay < 150*time.Millisecond || s.Delay > 300*time.Millisecond || deepest > 10 || deepest < 7 || s.Loss < 0.05 || s.Loss > 0.2 {
		t.Errorf("on a long line it predicted up to %d ticks: %+v", deepest, s)
	}
}

func TestCatchingUpIsBounded(t *testing.T) {
	eachMode(t, func(t *testing.T, setup virtualnet.Setup) {
		m := seated(t, 2, good, setup)
		n, steps := m.Nodes[1], map[time.Duration]int{}
		onConfirmed(n, func(*sim.TickResult) { steps[m.Now()]++ })
		m.start()
		m.runTo(30)
		n.Frozen = true
		m.runTo(330)
		n.Frozen = false
		m.runTo(500)
		most := 0
		for _, count := range steps {
			most = max(most, count)
		}
		if behind := 500 - n.Client.Status().Tick; most != 4 || behind > 10 {
			t.Errorf("it stepped up to %d ticks at once, and is %d behind", most, behind)
		}
	})
}

func TestEachRunRecordsAsAnOrdinaryReplay(t *testing.T) {
	eachMode(t, func(t *testing.T, setup virtualnet.Setup) {
		m := seated(t, 3, good, setup)
		var files []*bytes.Buffer
		record := func(run *netplay.Run) error {
			files = append(files, new(bytes.Buffer))
			recorder, err := replay.NewRecorder(files[len(files)-1], run.Confirmed, must(run.Header()))
			run.Layers.Record, run.End = []sim.Layer{recorder.Record}, recorder.Close
			return err
		}
		m.Nodes[0].Config.Begin = record
		m.start()
		m.runTo(700)
		m.Join(0, good).Config.Begin = record
		m.runTo(900)
		status := m.agree(m.Nodes...)
		for i, file := range append(files, &m.Replay) {
			reader := must(replay.NewReader(file))
			player := must(replay.NewPlayer(reader, tug{}.game().Reopen))
			h := reader.Header
			if err := player.Verify(); err != nil || player.Sim.Hash() != status.Hash || reader.Claims() == nil ||
				h.Reported != (i == 2) || (h.Start > 0) != (i == 1) || h.Names[2] != "Pilot 3" {
				t.Errorf("file %d: %v, with %+v", i, err, h)
			}
		}
	})
}
