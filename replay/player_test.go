package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

func TestBotsRecordingVerifiesWithoutTheBot(t *testing.T) {
	file, s := record(sim.Options{"players": "2"}, 700)
	botless := *orchard
	botless.Autopilot = nil
	again := must(verify(&botless, file))
	if again.Hash() != s.Hash() || !again.Over() || again.Statistics()[0].Value == "0" {
		t.Errorf("it ends at tick %d on %s with %v, want %s", again.Tick(), again.Hash(), again.Statistics(), s.Hash())
	}
}

func TestOtherBuildsAreRefusedBeforeTheFirstTick(t *testing.T) {
	file, _ := record(nil, 20)
	for name, c := range map[string]struct {
		edition testgames.Edition
		want    []string
	}{
		"rules":          {testgames.Edition{Versions: []sim.Version{{Rules: 2, Engine: 1}}}, []string{"orchard rules 1", "has rules 2"}},
		"rule table":     {testgames.Edition{Points: 11}, []string{`asset "points" has changed`}},
		"built-in asset": {testgames.Edition{Soil: "sand"}, []string{`asset "soil" has changed`}},
		"rate":           {testgames.Edition{Rate: sim.Rate{Ticks: 30, Seconds: 1}}, []string{"60/1", "30/1"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := openPlayer(testgames.Orchard(c.edition), file)
			wantError(t, err, c.want...)
		})
	}
	newer := testgames.Orchard(testgames.Edition{Versions: []sim.Version{{Rules: 1, Engine: 1}, {Rules: 2, Engine: 1}}})
	must(verify(newer, file))
}

func TestHeaderThatDoesNotFitTheBuild(t *testing.T) {
	file, _ := record(nil, 20)
	for want, edit := range map[string]func(*replay.Header){
		"replay of chess":            func(h *replay.Header) { h.Game = "chess" },
		"engine revision 3":          func(h *replay.Header) { h.Version.Engine = 3 },
		`inputs of "u8"`:             func(h *replay.Header) { h.Input = "u8" },
		`"fell", which this build`:   func(h *replay.Header) { h.Commands = []replay.CommandLayout{{Kind: "fell"}} },
		`"plant" as "u8"`:            func(h *replay.Header) { h.Commands = []replay.CommandLayout{{Kind: "plant", Layout: "u8"}} },
		`without the asset "points"`: func(h *replay.Header) { h.Assets = h.Assets[1:] },
		"that it carries has":        func(h *replay.Header) { h.Assets[1].Data = []byte("peat") },
		"diverged before tick 0":     func(h *replay.Header) { h.Seed++ },
	} {
		_, err := openPlayer(orchard, rewrite(file, func(piece any, _ *replay.Writer) {
			if h, ok := piece.(*replay.Header); ok {
				edit(h)
			}
		}))
		wantError(t, err, want)
	}
}

func TestDivergenceNamesItsTick(t *testing.T) {
	file, _ := record(nil, 100)
	for _, edition := range []testgames.Edition{{DriftAt: 41}, {CrashAt: 41}} {
		_, err := verify(testgames.Orchard(edition), file)
		if d, ok := errors.AsType[*replay.Divergence](err); !ok || d.Tick != 41 || (d.Failure != nil) != (edition.CrashAt > 0) {
			t.Errorf("%+v gave %v", edition, err)
		}
	}
}

func TestFailedTickIsKeptAndReproduces(t *testing.T) {
	broken := testgames.Orchard(testgames.Edition{CrashAt: 30})
	var file bytes.Buffer
	run := startLive(broken, sim.Config{}, &file).play(30)
	_, happened := run.Step()
	run.finish()

	_, err := verify(broken, file.Bytes())
	if _, ok := errors.AsType[*sim.Failure](err); !ok || err.Error() != happened.Error() {
		t.Errorf("got %v, want %v", err, happened)
	}
	_, err = verify(orchard, file.Bytes())
	wantError(t, err, "diverged at tick 30", "the ladder broke")
}

func TestEachFalseClaimIsNamed(t *testing.T) {
	file, s := record(nil, 100)
	_, err := verify(orchard, rewrite(file, func(piece any, _ *replay.Writer) {
		if c, ok := piece.(*replay.Claims); ok {
			c.Ticks, c.Elapsed, c.Random = 99, fixed.Int(1), 0xabc
			c.Statistics = []sim.Statistic{{Name: "score", Value: "9999"}, c.Statistics[1], {Name: "luck", Value: "1.5"}}
		}
	}))
	want := replay.FalseClaims{
		{Name: "ticks", Claimed: "99", Actual: "100"},
		{Name: "elapsed", Claimed: "1", Actual: s.Elapsed().String()},
		{Name: "rng_state", Claimed: "0000000000000abc", Actual: s.Rand.State().String()},
		{Name: "score", Claimed: "9999", Actual: s.Statistics()[0].Value},
		{Name: "luck", Claimed: "1.5"},
	}
	if got, _ := errors.AsType[replay.FalseClaims](err); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestTicksAfterTheEndOfTheGameDiverge(t *testing.T) {
	file, _ := record(sim.Options{"length": "10"}, 10)
	_, err := verify(orchard, rewrite(file, func(piece any, w *replay.Writer) {
		if _, ok := piece.(*replay.Claims); ok {
			must(0, w.Write(&replay.Tick{ResolvedTick: sim.ResolvedTick{Index: 10}}))
		}
	}))
	wantError(t, err, "diverged at tick 10", "end of the game")
}

// transcript returns layers that write down all that each tick produced.
func transcript(lines *[]string) sim.Layers {
	return sim.Layers{Metadata: []sim.Layer{func(r *sim.TickResult) error {
		*lines = append(*lines, fmt.Sprintf("%v dt %v hash %v accepted %v refused %v events %v cues %v reactions %v",
			*r.Source, r.DT, r.Hash(), r.Accepted, r.Refusals,
			slices.Collect(r.Events()), slices.Collect(r.Cues()), slices.Collect(r.Reactions())))
		return nil
	}}}
}

// unruly adds to the autopilot's ticks all that a network may bring.
type unruly struct{ sim.Provider }

func (u unruly) Next(index sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	tick, status, err := u.Provider.Next(index)
	switch index % 50 {
	case 10, 20:
		tick.Seats = append(tick.Seats, sim.SeatChange{Seat: 2, Present: index%50 == 20})
	case 25:
		tick.Inputs = tick.Inputs[:1]
	case 30:
		tick.Inputs[0].Data = tick.Inputs[0].Data[:3]
	case 35:
		tick.Commands = append(tick.Commands,
			sim.Command{Seat: 1, Kind: "shout", Data: make([]byte, 32)},
			sim.Command{Seat: 2, Kind: "plant", Data: bytes.Repeat([]byte{0xff}, 8)},
			sim.Command{Seat: 1, Kind: "fly", Data: []byte{1}})
	}
	return tick, status, err
}

func TestLivePlayPlaybackAndVerifyGiveEqualResults(t *testing.T) {
	var file bytes.Buffer
	var played, watched, verified []string
	run := startLive(orchard, sim.Config{Seed: 3, Options: sim.Options{"players": "2", "length": "120", "pace": "2"}}, &file)
	run.Provider, run.Layers.Metadata = unruly{run.Provider}, transcript(&played).Metadata
	for must(run.Update(23*time.Millisecond)).Status != sim.Ended {
	}
	run.finish()

	viewer := must(openPlayer(orchard, file.Bytes()))
	viewer.Layers = transcript(&watched)
	for must(viewer.Update(40*time.Millisecond)).Status != sim.Ended {
	}
	verifier := must(openPlayer(orchard, file.Bytes()))
	verifier.Layers = transcript(&verified)
	verifier.Sim.SetWorkers(4)
	must(0, verifier.Verify())

	if len(played) != 120 || !slices.Equal(played, watched) || !slices.Equal(played, verified) {
		t.Errorf("the results differ:\n%q\n%q\n%q", played, watched, verified)
	}
	for _, reached := range []string{
		"accepted [{1 plant", "events [{picked", "cues [{sound", "reactions [{sound",
		"not present", "malformed", "outside the field", "no such command",
	} {
		if !strings.Contains(strings.Join(played, "\n"), reached) {
			t.Errorf("no tick has %q", reached)
		}
	}
}

func TestPlayingAllocatesNothingPerTick(t *testing.T) {
	file, _ := record(sim.Options{"length": "3000"}, 3000)
	p := must(openPlayer(orchard, file))
	must(0, p.Seek(1000))
	allocations := testing.AllocsPerRun(1, func() { must(0, p.Seek(p.Sim.Tick()+1000)) })
	if allocations > 10 {
		t.Errorf("1000 ticks made %v allocations", allocations)
	}
}
