package horde_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

var modes = []sim.Options{
	{"mode": "survival", "players": "2"},
	{"mode": "rush"},
	{"mode": "quest", "quest": "2", "players": "4"},
}

// A change here breaks every replay. Add a version of the rules instead.
func TestPinnedMatches(t *testing.T) {
	for i, want := range []string{
		"e50da32e71d8720e: 126 kills, 8 perks",
		"d6acd3adfe31fb0f: 296 kills, 0 perks",
		"c38fac5eb655519b: 113 kills, 12 perks",

		"58d77c0871feeac4: 126 kills, 8 perks",
		"07af111086086659: 296 kills, 0 perks",
		"256533c7af9d523e: 113 kills, 12 perks",
	} {
		version, options := 1+i/len(modes), modes[i%len(modes)]
		t.Run(fmt.Sprintf("%s on rules %d", options["mode"], version), func(t *testing.T) {
			m := start(t, sim.Config{Version: version, Seed: 1, Options: options})
			m.play(minute)
			m.wantAction()
			tally := state.TallyKey.In(m.World.Reader()).Get()
			if got := fmt.Sprintf("%s: %d kills, %d perks", m.Hash(), tally.Kills, tally.PerksPicked); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestEveryModeEndsUnderTheAutopilot(t *testing.T) {
	long(t)
	for _, c := range []struct {
		options  sim.Options
		outcomes string
	}{
		{sim.Options{"mode": "rush"}, "overrun"},
		{sim.Options{"mode": "rush", "players": "4"}, "overrun"},
		{sim.Options{"mode": "quest", "quest": "2"}, "won"},
		{sim.Options{"mode": "quest", "quest": "3"}, "won or overrun"},
	} {
		m := newMatch(t, 2, c.options)
		m.play(6 * minute)
		if outcome := state.MatchKey.In(m.World.Reader()).Get().Outcome; !m.Over() || m.Tick() < minute || !strings.Contains(c.outcomes, outcome.String()) {
			t.Errorf("%v: %s at tick %d", c.options, outcome, m.Tick())
		}
	}
}

// A census notes all that a match comes to.
type census map[string]bool

func (c census) note(what ...any) { c[strings.TrimSpace(fmt.Sprintln(what...))] = true }

func (c census) take(m *match) {
	m.after(func(r *sim.TickResult) {
		for _, command := range r.Accepted {
			c.note("command", command.Kind)
		}
		for _, refusal := range r.Refusals {
			m.t.Errorf("the autopilot was refused: %v", refusal)
		}
		for _, e := range slices.Concat(slices.Collect(r.Events()), slices.Collect(r.Cues()), slices.Collect(r.Reactions())) {
			c.note(e.Kind)
			for _, field := range []string{"Kind", "Bonus", "Perk", "To", "Cause", "Creature"} {
				if value, ok := e.Value.Field(field); ok {
					c.note(e.Kind, value)
				}
			}
		}
		if _, p, _ := state.PlayerAt(m.World.Reader(), 1); p.Revived {
			c.note("revived")
		}
		if state.CreatureKey.In(m.World.Reader()).Count() >= 400 {
			c.note("a crowd")
		}
	})
}

func named[T ~uint8](prefix string, from, to T) (all []string) {
	for value := from; value < to; value++ {
		all = append(all, fmt.Sprint(prefix, " ", any(value)))
	}
	return all
}

func everything(schema sim.Schema) []string {
	all := slices.Concat(
		[]string{"revived", "a crowd"},
		named[state.Perk]("perk_pick", 0, state.Perks),
		named[state.BonusKind]("bonus_pickup", 0, state.BonusKinds),
		named("weapon_change", state.Rifle, state.Weapons),
		named[state.CreatureKind]("impact", 0, state.CreatureKinds),
		named("impact", state.Bullet, state.Radiation+1),
		named[state.DecalKind]("decal", 0, state.DecalKinds),
		named[state.EffectKind]("effect", 0, state.EffectKinds),
		named[state.SoundKind]("sound", 0, state.SoundKinds),
	)
	for _, d := range slices.Concat(schema.Events, schema.Cues) {
		all = append(all, d.Name)
	}
	for _, d := range schema.Commands {
		all = append(all, "command "+d.Name)
	}
	return all
}

func (m *match) record() (finish func() []byte) {
	var file bytes.Buffer
	header, err := replay.NewHeader(m.Simulation, nil)
	must(m.t, err)
	recorder, err := replay.NewRecorder(&file, m.Simulation, header)
	must(m.t, err)
	m.runner.Layers.Record = append(m.runner.Layers.Record, recorder.Record)
	return func() []byte {
		must(m.t, recorder.Close())
		return file.Bytes()
	}
}

func TestAWholeSurvivalRun(t *testing.T) {
	long(t)
	m, seen := newMatch(t, 1, nil), census{}
	seen.take(m)
	finish := m.record()
	m.play(10 * minute)
	file := finish()

	t.Run("lasts five to ten minutes", func(t *testing.T) {
		if !m.Over() || m.Tick() < 5*minute {
			t.Errorf("it is at tick %d, and over is %t", m.Tick(), m.Over())
		}
	})
	t.Run("reaches every command, event, cue, perk and bonus", func(t *testing.T) {
		for _, what := range everything(m.Schema()) {
			if !seen[what] {
				t.Errorf("it never came to %q", what)
			}
		}
	})
	t.Run("is recorded in 16 bytes a tick", func(t *testing.T) {
		size := float64(len(file)) / float64(m.Tick())
		if t.Logf("%.2f bytes a tick", size); size > 16 {
			t.Fail()
		}
	})
	t.Run("verifies with no autopilot", func(t *testing.T) {
		reader, err := replay.NewReader(bytes.NewReader(file))
		must(t, err)
		player, err := replay.NewPlayer(reader, horde.Game.Rules.New)
		must(t, err)
		must(t, player.Verify())
		if player.Sim.Hash() != m.Hash() || reader.Claims() == nil {
			t.Errorf("it ends on %s, not %s, with the claims %v", player.Sim.Hash(), m.Hash(), reader.Claims())
		}
	})
}

func ticks(short, long int) int {
	if testing.Short() {
		return short
	}
	return long
}

// Each tick runs in a simulation that was somewhere else just before, so any
// state outside the world would show, the autopilot's too.
func TestAMatchGoesOnAlikeFromASnapshotOfAnyTick(t *testing.T) {
	for _, options := range modes {
		unbroken := newMatch(t, 5, options)
		relay := []*match{newMatch(t, 5, options), newMatch(t, 5, options), newMatch(t, 5, options)}
		var snapshot ecs.Snapshot
		for tick := range ticks(300, minute) {
			m := relay[tick%len(relay)]
			if tick%64 == 0 {
				m = newMatch(t, 5, options)
				portable, err := unbroken.MarshalBinary()
				must(t, err)
				must(t, m.UnmarshalBinary(portable))
			} else {
				must(t, unbroken.Save(&snapshot))
				must(t, m.Restore(&snapshot))
			}
			unbroken.play(1)
			if m.play(1); m.Hash() != unbroken.Hash() {
				t.Fatalf("%v, tick %d: %v", options, tick, slices.Collect(ecs.Diff(m.World.Reader(), unbroken.World.Reader())))
			}
		}
		unbroken.wantAction()
	}
}

func TestCheckModeFindsNothingAndChangesNothing(t *testing.T) {
	for _, options := range modes {
		plain, checked := newMatch(t, 6, options), newMatch(t, 6, options)
		checked.EnableChecks()
		plain.SetWorkers(2)
		plain.play(ticks(200, 700))
		checked.play(int(plain.Tick()))
		if plain.wantAction(); plain.Hash() != checked.Hash() {
			t.Errorf("%v: the hashes differ", options)
		}
	}
}

// mash queues whatever four players and their connections might send.
func mash(t *testing.T, s *sim.Simulation, r *rng.Rand) {
	q, seat := s.Queue(), sim.Seat(1+r.IntN(state.MaxPlayers))
	switch r.IntN(40) {
	case 0:
		must(t, q.SetPresent(s.Tick(), seat, r.IntN(3) > 0))
	case 1, 2:
		must(t, q.Command(s.Tick(), seat, state.OpenOffer{}))
	case 3, 4, 5:
		must(t, q.Command(s.Tick(), seat, state.PickPerk{Offer: uint16(r.IntN(3)), Choice: uint8(r.IntN(5))}))
	case 6, 7, 8, 9, 10, 11:
		bits := r.Uint64()
		must(t, q.Input(s.Tick(), seat, state.Input{
			MoveX: int8(bits), MoveY: int8(bits >> 8), Aim: state.Angle(bits >> 16), Fire: r.IntN(8) > 0, Reload: r.IntN(8) == 0,
		}))
	}
}

func TestMispredictionsLeaveNoTrace(t *testing.T) {
	for _, mode := range []string{"survival", "rush", "quest"} {
		options := sim.Options{"mode": mode, "players": "4"}
		straight, rolling := newMatch(t, 8, options), newMatch(t, 8, options)
		truth, guesses := rng.NewPCG(1, 1), rng.New(2)
		var confirmed ecs.Snapshot
		advance := func(m *match, r *rng.Rand) {
			for i := 0; i < 8 && !m.Over(); i++ {
				mash(t, m.Simulation, r)
				must(t, m.Advance(1))
			}
		}
		for range ticks(100, 1000) {
			must(t, rolling.Save(&confirmed))
			advance(rolling, guesses)
			must(t, rolling.Restore(&confirmed))
			same := truth
			advance(rolling, rng.From(&same))
			advance(straight, rng.From(&truth))
			if rolling.Hash() != straight.Hash() {
				t.Fatalf("%s: the hashes differ at tick %d", mode, straight.Tick())
			}
		}
		straight.wantAction()
	}
}

func TestAChangedTableIsReportedByName(t *testing.T) {
	m := newMatch(t, 1, nil)
	finish := m.record()
	m.play(10)
	reader, err := replay.NewReader(bytes.NewReader(finish()))
	must(t, err)

	tables.Weapons[state.Rockets].Damage++
	defer func() { tables.Weapons[state.Rockets].Damage-- }()
	if _, err := replay.NewPlayer(reader, horde.Game.Reopen); err == nil || !strings.Contains(err.Error(), "rules.weapons") {
		t.Errorf("the error is %v", err)
	}
}

func TestPlaybackGivesTheTickResultsOfLivePlay(t *testing.T) {
	transcribe := func(lines *[]string) sim.Layer {
		return func(r *sim.TickResult) error {
			*lines = append(*lines, fmt.Sprint(r.Source.Index, r.DT, r.Hash(), r.Accepted, r.Refusals,
				slices.Collect(r.Events()), slices.Collect(r.Cues()), slices.Collect(r.Reactions())))
			return nil
		}
	}
	var live, played []string
	m := newMatch(t, 1, modes[0])
	m.runner.Layers.Metadata = []sim.Layer{transcribe(&live)}
	finish := m.record()
	m.play(minute / 3)

	reader, err := replay.NewReader(bytes.NewReader(finish()))
	must(t, err)
	player, err := replay.NewPlayer(reader, horde.Game.Reopen)
	must(t, err)
	player.Layers.Metadata = []sim.Layer{transcribe(&played)}
	must(t, player.Verify())
	if picked := state.TallyKey.In(m.World.Reader()).Get().PerksPicked; picked == 0 || !slices.Equal(played, live) {
		t.Errorf("the %d ticks played back differ from the %d live ones, in which %d perks were picked", len(played), len(live), picked)
	}
}

func TestTwoSystemsRunSideBySideThroughAMatch(t *testing.T) {
	for _, options := range modes {
		serial, parallel, drops := newMatch(t, 1, options), newMatch(t, 1, options), 0
		parallel.SetWorkers(2)
		for range minute / 2 {
			serial.play(1)
			parallel.play(1)
			if drops += state.BonusKey.In(parallel.World.Reader()).Count(); serial.Hash() != parallel.Hash() {
				t.Fatalf("%v: the hashes differ at tick %d", options, serial.Tick())
			}
		}
		parallel.wantAction()
		if got := fmt.Sprint(parallel.ParallelSystems()); got != "[[steer age_bonuses]]" || drops == 0 {
			t.Errorf("%v: %s ran side by side, with bonuses for %d ticks", options, got, drops)
		}
	}
}
