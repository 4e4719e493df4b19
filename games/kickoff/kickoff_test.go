package kickoff_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/games/kickoff/internal/rules"
	"github.com/isotick/isotick/netsim"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
	"github.com/isotick/isotick/view"
)

// A match is Kickoff with a way into its world.
type match struct {
	*sim.Simulation
	t      *testing.T
	state  *rules.Match
	bodies *ecs.Component[physics.Body]
}

func must(t *testing.T, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func long(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays for long")
	}
}

func newMatch(t *testing.T, seed uint64, options sim.Options) *match {
	return start(t, sim.Config{Seed: seed, Options: options})
}

func start(t *testing.T, config sim.Config) *match {
	s, err := kickoff.Game.New(config)
	must(t, err)
	return &match{s, t, ecs.Handle[*ecs.Resource[rules.Match]](s.World, rules.MatchPart).Get(), ecs.Handle[*ecs.Component[physics.Body]](s.World, "physics.body")}
}

// autopilot plays some ticks, or to the end, and checks that all stays in the rink.
func (m *match) autopilot(ticks int) {
	runner, bodies := sim.Runner{Sim: m.Simulation, Provider: kickoff.Game.Autopilots(m.Simulation)}, ecs.NewQuery1(m.bodies)
	for ; ticks > 0 && !m.Over(); ticks-- {
		_, err := runner.Step()
		must(m.t, err)
	}
	for e, row := range bodies.All() {
		if at := row.Get().Center(); at.X.Abs().Ceil() > rules.HalfLength+rules.GoalDepth || at.Y.Abs().Ceil() > rules.HalfWidth {
			m.t.Errorf("body %v is outside, at %v", e, at)
		}
	}
}

func Example() {
	s, err := kickoff.Game.New(sim.Config{Seed: 1, Options: sim.Options{"goals": "1"}})
	if err != nil {
		panic(err)
	}
	for runner := (sim.Runner{Sim: s, Provider: kickoff.Game.Autopilots(s)}); !s.Over(); {
		if _, err := runner.Step(); err != nil {
			panic(err)
		}
	}
	fmt.Println(s.Tick(), s.Statistics()[0])
	// Output: 1478 {goals 1}
}

func TestAMatchKeepsItsHash(t *testing.T) {
	m := start(t, sim.Config{Version: 1, Engine: 1, Seed: 1})
	m.autopilot(2100)
	if got, want := m.Hash().String(), "f9338b02ab486497"; got != want || m.state.Score == [2]uint8{} || m.state.Contacts < 50 {
		t.Errorf("the hash is %s, want %s, with goals and contacts: %+v", got, want, m.state)
	}
}

func TestAutopilotsFinishAMatchWithGoals(t *testing.T) {
	long(t)
	for players := 2; players <= 4; players++ {
		m := newMatch(t, uint64(players), sim.Options{"players": fmt.Sprint(players)})
		if m.autopilot(5 * 60 * rules.TickRate); !m.Over() || m.state.Score[0]+m.state.Score[1] < 2 {
			t.Errorf("%d players: %+v", players, m.state)
		}
	}
}

func TestAShotScoresForTheOtherSideAndWins(t *testing.T) {
	m := newMatch(t, 1, sim.Options{"goals": "1"})
	m.state.Wait = 0
	must(t, m.bodies.Get(m.state.Puck).SetVelocity(fixed.Vec2{X: fixed.Int(-30)}, fixed.Num{}))
	for e := range ecs.ReadComponent[rules.Car](m.World.Reader(), rules.CarPart).All() { // out of the way
		must(t, m.bodies.Get(e).SetVelocity(fixed.Vec2{Y: fixed.Int(30)}, fixed.Num{}))
	}
	if m.autopilot(200); !m.Over() || m.state.Score != [2]uint8{0, 1} {
		t.Errorf("%+v", m.state)
	}
}

func TestAPuckThatGoesNowhereIsFacedOffUntilTimeRunsOut(t *testing.T) {
	m := newMatch(t, 1, sim.Options{"seconds": "10"})
	m.state.Wait = 0
	must(t, m.bodies.Get(m.state.Puck).SetVelocity(fixed.Vec2{X: fixed.Ratio(1, 2)}, fixed.Num{}))
	must(t, m.Advance(6*rules.TickRate-1))
	before := m.bodies.Get(m.state.Puck).Center()
	must(t, m.Advance(1))
	if after := m.bodies.Get(m.state.Puck).Center(); before.X.Round() != 1 || after != (fixed.Vec2{}) {
		t.Errorf("the puck went from %v to %v", before, after)
	}
	if must(t, m.Advance(rules.WaitTime+4*rules.TickRate)); !m.Over() {
		t.Error("the match outlasted its clock")
	}
}

func TestItRollsBackOnABadLine(t *testing.T) {
	plan := netsim.Plan{
		Game: kickoff.Game, Config: sim.Config{Seed: 1, Options: sim.Options{"players": "4"}},
		Connection: netsim.Connection{RoundTrip: 200 * time.Millisecond, Loss: 0.1}, Ticks: 600,
	}
	r, err := netsim.Play(t.Context(), plan)
	if must(t, err); r.Rollbacks < 100 {
		t.Errorf("there were only %d rollbacks", r.Rollbacks)
	}
}

func TestItIsDeterministic(t *testing.T) {
	long(t)
	simtest.Check(t, kickoff.Game, sim.Config{Seed: 1, Options: sim.Options{"players": "4"}}, simtest.Autopilot(600))
}

func TestEachDifficultyBeatsTheOneBelow(t *testing.T) {
	long(t)
	for _, pair := range [][2]string{{"medium", "easy"}, {"hard", "medium"}} {
		var goals [2]int
		for seed := range uint64(2) {
			// A pilot takes its difficulty from the match that it reads, so each reads a twin of its own.
			twins := [2]*match{newMatch(t, seed, sim.Options{"difficulty": pair[0], "goals": "3"}), newMatch(t, seed, sim.Options{"difficulty": pair[1], "goals": "3"})}
			pilots := isotick.Pilots(twins[0].Simulation, func(seat sim.Seat) isotick.Pilot {
				return kickoff.Game.Autopilot(twins[seat-1].Reader(), seat)
			})
			for !twins[0].Over() {
				tick, _, err := pilots.Next(twins[0].Tick())
				must(t, err)
				for _, twin := range twins {
					_, err := twin.Step(tick)
					must(t, err)
				}
			}
			goals[0], goals[1] = goals[0]+int(twins[0].state.Score[0]), goals[1]+int(twins[0].state.Score[1])
		}
		if t.Log(pair, goals); goals[0] <= goals[1] {
			t.Errorf("%v scored %v", pair, goals)
		}
	}
}

func TestEachPlayerIsToldTheirOwnResult(t *testing.T) {
	m := newMatch(t, 1, sim.Options{"goals": "1", "team.1": "orange"})
	var scored rules.Goal
	for goals := sim.ReadEvents[rules.Goal](m.Reader(), rules.GoalEvent); !m.Over(); m.autopilot(1) {
		for scored = range goals {
		}
	}
	results, err := kickoff.Game.View.Results(m.Reader(), nil)
	must(t, err)
	for i, team := range []rules.Team{1, 0} {
		outcome, rank, goals, own := view.Lost, 2, 0, 0
		if team == scored.Team {
			outcome, rank = view.Won, 1
		}
		if int(scored.Player) == i+1 {
			goals, own = 2-rank, rank-1
		}
		r := results[i]
		if want := fmt.Sprintf("[{Team %v} {Goals %d} {Own goals %d}]", team, goals, own); r.Outcome != outcome || r.Rank != rank || fmt.Sprint(r.Figures[:3]) != want {
			t.Errorf("after %+v, seat %d has %+v", scored, i+1, r)
		}
	}
}
