package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

var (
	playersOption = sim.IntOption("players", 2, 2, 2*len(starts), "how many seats there are")
	goalsOption   = sim.IntOption("goals", 5, 1, 99, "how many goals win")
	secondsOption = sim.IntOption("seconds", 180, 10, 3600, "how long the clock runs")
	// Difficulty is read only by the autopilot.
	Difficulty = sim.ChoiceOption("difficulty", "hard", []string{"easy", "medium", "hard"}, "how well the autopilot plays")
)

// Rules is Kickoff's recipe.
var Rules = &sim.Rules{
	Name: "kickoff",
	// Rules 2 run on other physics, and keep a tally for each player.
	Versions:    []sim.Version{{Rules: 1, Engine: 1}, {Rules: 2, Engine: 2}},
	Rate:        sim.Rate{Ticks: TickRate, Seconds: 1},
	Options:     []sim.AnyOption{Difficulty, playersOption, goalsOption, secondsOption},
	SeatOptions: []sim.AnyOption{teamOption},
	Setup:       setUp,
}

// The stages of a tick, as priorities of systems.
const (
	driveStage = 10 * (iota + 1)
	physicsStage
	refereeStage
)

type game struct {
	sim     *sim.Simulation
	space   *physics.Space
	inputs  *sim.Inputs[Input]
	cars    *ecs.Component[Car]
	props   *ecs.Component[Prop]
	drivers *ecs.Query2[Car, physics.Body]
	goals   *sim.Events[Goal]
	match   *Match
	tallies *Tallies // nil under rules 1
	lineup  Lineup
	target  uint8 // the goals that win
}

func setUp(s *sim.Simulation, config sim.Config) error {
	s.SetSeats(playersOption.In(config.Options))
	lineup := LineupOf(config.Options)
	if err := lineup.check(); err != nil {
		return err
	}
	space, err := physics.New(s, physics.Config{Priority: physicsStage})
	if err != nil {
		return err
	}
	g := &game{
		sim: s, space: space, lineup: lineup, target: uint8(goalsOption.In(config.Options)),
		inputs: sim.RegisterInputs[Input](s),
		cars:   ecs.Register[Car](s.World, CarPart),
		props:  ecs.Register[Prop](s.World, PropPart),
		goals:  sim.RegisterEvents[Goal](s, GoalEvent),
		match:  ecs.RegisterResource(s.World, MatchPart, Match{Clock: int32(secondsOption.In(config.Options) * TickRate)}).Get(),
	}
	if config.Version > 1 {
		g.tallies = ecs.RegisterResource(s.World, TalliesPart, Tallies{}).Get()
	}
	g.drivers = ecs.NewQuery2(g.cars, space.Bodies)
	g.buildRink()
	g.faceOff(s.Rand)

	s.AddSystem(sim.Func("drive", driveStage, g.drive))
	s.AddSystem(sim.Func("touches", refereeStage, g.followTouches))
	s.AddSystem(sim.Func("referee", refereeStage, g.referee))
	sim.RegisterStatistic(s, "goals", "goals scored by both teams", func() int64 { return int64(g.match.Score[0] + g.match.Score[1]) })
	sim.RegisterStatistic(s, "contacts", "times that two shapes began to touch", func() int64 { return int64(g.match.Contacts) })
	sim.RegisterStatistic(s, "blue_goals", "goals for the blue team", func() int64 { return int64(g.match.Score[0]) })
	sim.RegisterStatistic(s, "orange_goals", "goals for the orange team", func() int64 { return int64(g.match.Score[1]) })
	return nil
}

func (g *game) drive(*sim.Step) {
	if g.match.Wait > 0 {
		return
	}
	for _, row := range g.drivers.All() {
		car, body := row.Get()
		input := g.inputs.Of(car.Seat)
		stick := place(int(input.MoveX), int(input.MoveY))
		stick = stick.Div(stick.Length().Max(fixed.Int(FullTilt)))
		must(body.ApplyForce(stick.Scale(body.Mass().MulInt(thrust)), body.Center()))
		switch {
		case car.Recharge > 0:
			car.Recharge--
		case input.Dash && stick != fixed.Vec2{}:
			car.Recharge = RechargeTime
			must(body.ApplyImpulse(stick.Normalize().Scale(body.Mass().MulInt(dashSpeed)), body.Center()))
		}
	}
}

func (g *game) followTouches(step *sim.Step) {
	m := g.match
	for _, touch := range g.space.Began.All() {
		if !touch.Sensor {
			m.Contacts++
		}
		switch other, ok := touch.Other(m.Puck); {
		case !ok || m.Pause > 0:
		case g.cars.Has(other.Body):
			m.Toucher = g.cars.Get(other.Body).Seat
			if g.tallies != nil {
				g.tallies[m.Toucher-1].Touches++
			}
		case other.Body == m.Nets[0]:
			g.score(step, 1)
		case other.Body == m.Nets[1]:
			g.score(step, 0)
		}
	}
}

func (g *game) score(step *sim.Step, team Team) {
	m := g.match
	m.Score[team]++
	m.Scorer, m.Pause = team, pauseTime
	g.goals.Emit(step, Goal{m.Toucher, team, m.Score})
	switch {
	case g.tallies == nil || m.Toucher == 0:
	case g.lineup.Of(m.Toucher) == team:
		g.tallies[m.Toucher-1].Goals++
	default:
		g.tallies[m.Toucher-1].OwnGoals++
	}
}

// referee stops the clock around face-offs, and restarts play that is stuck.
func (g *game) referee(step *sim.Step) {
	m := g.match
	if m.Wait > 0 {
		m.Wait--
		return
	}
	if m.Pause > 0 {
		if m.Pause--; m.Pause == 0 && m.Score[m.Scorer] == g.target {
			step.End()
		} else if m.Pause == 0 {
			g.faceOff(step.Rand)
		}
		return
	}
	if puck := g.space.Bodies.Get(m.Puck).Center(); fixed.Int(lingerRadius).Less(puck.Distance(m.Spot)) {
		m.Spot, m.Lingered = puck, 0
	} else if m.Lingered++; m.Lingered == lingerTime {
		g.faceOff(step.Rand)
	}
	if m.Clock--; m.Clock == 0 {
		step.End()
	}
}

// faceOff leaves the crates where they lie. The puck drifts along the halfway
// line, so that no two face-offs are alike.
func (g *game) faceOff(random *rng.Rand) {
	put := func(e ecs.Entity, at, velocity fixed.Vec2) {
		must(g.space.Place(e, at, fixed.Num{}))
		must(g.space.Bodies.Get(e).SetVelocity(velocity, fixed.Num{}))
	}
	for e, row := range g.drivers.All() {
		car, _ := row.Get()
		put(e, g.lineup.Of(car.Seat).own(starts[g.lineup.place(car.Seat)]), fixed.Vec2{})
	}
	put(g.match.Puck, fixed.Vec2{}, fixed.Vec2{Y: fixed.Ratio(int64(random.IntN(2*maxDrift+1)-maxDrift), 100)})
	g.match.Spot, g.match.Lingered, g.match.Toucher, g.match.Wait = fixed.Vec2{}, 0, 0, WaitTime
}
