package isotick_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

type jump struct{ Height int32 }
type dash struct{ Length int32 }

var gusts = sim.IntOption("gusts", 3, 0, 9, "the strength of the wind")

func setUpClimb(s *sim.Simulation, _ sim.Config) (height *int64) {
	s.SetSeats(1)
	height = ecs.RegisterResource(s.World, "height", int64(0)).Get()
	sim.RegisterCommand(s, sim.CommandKind[jump]{Name: "jump", Apply: func(_ *sim.Step, _ sim.Seat, j jump) { *height += int64(j.Height) }})
	sim.RegisterStatistic(s, "height", "", func() int64 { return *height })
	return height
}

func climber(sim.Reader, sim.Seat) isotick.Pilot {
	return func(c *isotick.Controls) { c.Command(jump{int32(c.Rand.IntN(5))}) }
}

// firstRelease is a game as it was first built.
var firstRelease = &isotick.Game{Autopilot: climber, Rules: &sim.Rules{
	Name:  "climb",
	Setup: func(s *sim.Simulation, c sim.Config) error { setUpClimb(s, c); return nil },
}}

// secondRelease adds one of everything, in rules 2.
var secondRelease = &isotick.Game{
	Autopilot: climber,
	Assets:    []isotick.Asset{{Name: "weather", Since: 2, BuiltIn: func(sim.Config) ([]byte, error) { return []byte{1, 2}, nil }}},
	Rules: &sim.Rules{
		Name:     "climb",
		Versions: []sim.Version{{Rules: 1}, {Rules: 2}},
		Options:  []sim.AnyOption{gusts},
		Setup: func(s *sim.Simulation, c sim.Config) error {
			height := setUpClimb(s, c)
			if c.Version < 2 {
				return nil
			}
			wind, strength := ecs.RegisterResource(s.World, "wind", int64(0)).Get(), int64(gusts.In(c.Options))
			s.AddSystem(sim.Func("blow", 0, func(step *sim.Step) {
				*wind = step.Rand.Range(0, strength+1) * int64(c.Assets["weather"][step.Tick%2])
				*height -= *wind
			}))
			sim.RegisterCommand(s, sim.CommandKind[dash]{Name: "dash", Apply: func(*sim.Step, sim.Seat, dash) {}})
			sim.RegisterStatistic(s, "wind", "", func() int64 { return *wind })
			return nil
		},
	},
}

// climb returns a replay of a match and a snapshot of its end.
func climb(t *testing.T, game *isotick.Game, version int) (recording, snapshot []byte) {
	t.Helper()
	var file bytes.Buffer
	s, err := game.New(sim.Config{Version: version, Seed: 5})
	succeed(t, err)
	header, err := replay.NewHeader(s, nil)
	succeed(t, err)
	recorder, err := replay.NewRecorder(&file, s, header)
	succeed(t, err)
	runner := sim.Runner{Sim: s, Provider: game.Autopilots(s), Layers: sim.Layers{Record: []sim.Layer{recorder.Record}}}
	for range 50 {
		_, err := runner.Step()
		succeed(t, err)
	}
	snapshot, err = s.MarshalBinary()
	succeed(t, errors.Join(err, recorder.Close()))
	return file.Bytes(), snapshot
}

func verify(game *isotick.Game, recording []byte) (*sim.Simulation, error) {
	reader, err := replay.NewReader(bytes.NewReader(recording))
	if err != nil {
		return nil, err
	}
	player, err := replay.NewPlayer(reader, game.Reopen)
	if err != nil {
		return nil, err
	}
	return player.Sim, player.Verify()
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTwoVersionsOfRulesLiveInOneBuild(t *testing.T) {
	oldReplay, oldSnapshot := climb(t, firstRelease, 0)
	newReplay, _ := climb(t, secondRelease, 0)
	old, err := verify(secondRelease, oldReplay)
	succeed(t, err)
	latest, err := verify(secondRelease, newReplay)
	succeed(t, err)
	if old.Version().Rules != 1 || latest.Version().Rules != 2 || old.Statistics()[0] == latest.Statistics()[0] {
		t.Errorf("rules %v gave %v, and rules %v gave %v", old.Version(), old.Statistics(), latest.Version(), latest.Statistics())
	}

	resumed, err := secondRelease.New(sim.Config{Version: 1})
	succeed(t, err)
	if succeed(t, resumed.UnmarshalBinary(oldSnapshot)); resumed.Hash() != old.Hash() {
		t.Errorf("the old snapshot has hash %s, and its replay %s", resumed.Hash(), old.Hash())
	}
}

func TestAnOldBuildNamesTheRulesThatItLacks(t *testing.T) {
	byNewRules, _ := climb(t, secondRelease, 2)
	if _, err := verify(firstRelease, byNewRules); err == nil || !strings.Contains(err.Error(), "rules 2") {
		t.Errorf("got %v", err)
	}
}
