// Package testgames has small games for the tests of tools. They use every kind
// of state, input and output, and can be built with faults.
package testgames

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// An Edition is a build of Orchard that differs from the usual one, which is
// the zero Edition.
type Edition struct {
	Versions []sim.Version
	Rate     sim.Rate
	Points   int64    // for one fruit, in the rule table; the default is 10
	Soil     string   // the built-in asset
	DriftAt  sim.Tick // if not 0, the score goes wrong in this tick
	CrashAt  sim.Tick // if not 0, a system panics in this tick
	// SwapDrawsAt, if not 0, is a tick in which two draws change places and
	// leave the state as it would have been.
	SwapDrawsAt sim.Tick
	// PanicIn names code outside the step that panics from the tick PanicAt on:
	// "autopilot", "new autopilot", "statistic", "view" or "asset".
	PanicIn string
	PanicAt sim.Tick
}

func (e Edition) mayPanic(in string, tick sim.Tick) {
	if e.PanicIn == in && tick >= e.PanicAt {
		panic("a wasp")
	}
}

// Input is what a picker sends each tick. It has 10 bytes.
type Input struct {
	MoveX, MoveY int16
	AimX, AimY   int16
	Fire, Reload bool
}

// Plant is the command that adds a fruit. It is refused outside the field.
type Plant struct{ X, Y int32 }

// Shout is the command that only causes a reaction.
type Shout struct{ Words ecs.Text }

// Picked is the event of a fruit being taken.
type Picked struct {
	Player sim.Seat
	Fruit  ecs.Entity
}

func (p Picked) String() string { return fmt.Sprintf("picked fruit %s", p.Fruit) }

// Side is the width and height of the field.
const Side = 16

var (
	players = sim.IntOption("players", 1, 0, 8, "how many pick")
	length  = sim.IntOption("length", 600, 1, 1<<30, "ticks until the end")
	weather = sim.ChoiceOption("weather", "calm", []string{"calm", "windy"}, "whether fruit drifts")
	pace    = sim.NumOption("pace", fixed.Int(1), fixed.Ratio(1, 4), fixed.Int(4), "how fast time passes")
	wild    = sim.BoolOption("wild", true, "whether fruit grows by itself")
	soil    = sim.TextOption("soil", "loam", "loam, or a file")
	crash   = sim.IntOption("crash", -1, 0, 1<<30, "the tick in which a system panics").WithWord("never", -1)
)

// Orchard returns a game in which pickers take fruit that grows at random.
func Orchard(edition Edition) *isotick.Game {
	return &isotick.Game{
		Rules: &sim.Rules{
			Name: "orchard", Versions: edition.Versions, Rate: edition.Rate,
			Options: []sim.AnyOption{players, length, weather, pace, wild, soil, crash},
			Setup: func(s *sim.Simulation, config sim.Config) error {
				newOrchard(s, config, edition).addRules(s)
				return nil
			},
		},
		Summary: "Pickers take fruit that grows at random",
		Assets: []isotick.Asset{{
			Name: "soil",
			BuiltIn: func(config sim.Config) ([]byte, error) {
				edition.mayPanic("asset", 0)
				if soil.In(config.Options) != "loam" {
					return nil, nil
				}
				return []byte(cmp.Or(edition.Soil, "loam")), nil
			},
			Load: func(config sim.Config) ([]byte, error) { return os.ReadFile(soil.In(config.Options)) },
		}},
		Autopilot: edition.autopilot,
		View: &view.View{New: func(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
			describe := newView(r, viewpoint)
			return func(f *view.Frame) {
				edition.mayPanic("view", r.Tick())
				describe(f)
			}
		}},
	}
}

// autopilot turns a stick and a pointer, with a shaking hand.
func (e Edition) autopilot(r sim.Reader, seat sim.Seat) isotick.Pilot {
	e.mayPanic("new autopilot", r.Tick())
	return func(c *isotick.Controls) {
		e.mayPanic("autopilot", r.Tick())
		tick := int64(r.Tick())
		move, aim := fixed.Ratio(tick, 40), fixed.Ratio(tick+100*int64(seat), 25)
		shaken := func(n fixed.Num, reach int64) int16 { return int16(n.MulInt(reach).Round() + c.Rand.Range(-40, 40)) }
		c.Input(Input{
			MoveX: shaken(move.Cos(), 30000), MoveY: shaken(move.Sin(), 30000),
			AimX: shaken(aim.Cos(), 4000), AimY: shaken(aim.Sin(), 4000),
			Fire: tick%30 < 3, Reload: tick%90 == 0,
		})
		if tick%200 == 50 {
			c.Command(Plant{X: int32(c.Rand.IntN(Side)), Y: int32(seat)})
		}
	}
}

type (
	position struct{ X, Y int32 }
	fruit    struct{ Ripeness fixed.Num }
	sound    struct{ Pitch uint8 }
	tally    struct {
		Score, Picked int64
		Walked        fixed.Num
		Basket        ecs.List[ecs.Entity]
	}
)

type orchard struct {
	Edition
	config      sim.Config
	sim         *sim.Simulation
	points      []int64
	wild, windy bool
	inputs      *sim.Inputs[Input]
	tally       *ecs.Resource[tally]
	baskets     *ecs.Lists[ecs.Entity]
	trodden     *ecs.Grid[uint8]
	fruits      *ecs.Query2[position, fruit]
	planter     *ecs.Spawner2[position, fruit]
	picked      *sim.Events[Picked]
	sounds      *sim.Events[sound]
}

func newOrchard(s *sim.Simulation, config sim.Config, edition Edition) *orchard {
	positions, fruits := ecs.Register[position](s.World, "position"), ecs.Register[fruit](s.World, "fruit")
	o := &orchard{
		Edition: edition, config: config, sim: s, points: []int64{cmp.Or(edition.Points, 10)},
		wild: wild.In(config.Options), windy: weather.In(config.Options) == "windy",
		inputs:  sim.RegisterInputs[Input](s),
		baskets: ecs.RegisterLists[ecs.Entity](s.World, "baskets"),
		trodden: ecs.RegisterGrid[uint8](s.World, "trodden", Side, Side),
		fruits:  ecs.NewQuery2(positions, fruits), planter: ecs.NewSpawner2(positions, fruits),
		picked: sim.RegisterEvents[Picked](s, "picked"), sounds: sim.RegisterCues[sound](s, "sound"),
	}
	o.tally = ecs.RegisterResource(s.World, "tally", tally{Basket: o.baskets.New(ecs.Entity{})})
	o.inputs.Fill = func(last Input) Input { // so an absent input differs from a repeated one
		last.MoveX /= 2
		return last
	}
	ecs.RegisterAsset(s.World, "points", o.points)
	s.SetSeats(players.In(config.Options))
	return o
}

func (o *orchard) addRules(s *sim.Simulation) {
	sim.RegisterCommand(s, sim.CommandKind[Plant]{
		Name: "plant",
		Validate: func(_ *sim.Step, _ sim.Seat, p Plant) error {
			if min(p.X, p.Y) < 0 || max(p.X, p.Y) >= Side {
				return errors.New("that is outside the field")
			}
			return nil
		},
		Apply: func(_ *sim.Step, _ sim.Seat, p Plant) { o.planter.Spawn(position(p), fruit{}) },
	})
	sim.RegisterCommand(s, sim.CommandKind[Shout]{
		Name:  "shout",
		Apply: func(*sim.Step, sim.Seat, Shout) {},
		React: func(step *sim.Step, seat sim.Seat, _ Shout) { o.sounds.Emit(step, sound{uint8(seat)}) },
	})
	pace, length := pace.In(o.config.Options), sim.Tick(length.In(o.config.Options))
	s.TimeScale.Add("pace", pace.Mul)
	s.AddSystem(sim.Func("grow", 10, o.grow))
	s.AddSystem(sim.Func("pick", 20, o.pick))
	s.AddSystem(sim.Func("faults", 30, o.faults(sim.Tick(crash.In(o.config.Options)))))
	s.AddSystem(sim.Func("end", 40, func(step *sim.Step) {
		if step.Tick+1 >= length {
			step.End()
		}
	}))
	s.Presentation.Add("sounds", func(step *sim.Step) {
		for range o.picked.All() {
			o.sounds.Emit(step, sound{uint8(step.Rand.IntN(12))})
		}
	})
	sim.RegisterStatistic(s, "score", "points for fruit", func() int64 { return o.tally.Get().Score })
	sim.RegisterStatistic(s, "picked", "fruit taken", func() int64 {
		for range o.fruits.All() { // a panic in a loop must not leave the world unfit to save
			o.mayPanic("statistic", s.Tick())
		}
		o.mayPanic("statistic", s.Tick())
		return o.tally.Get().Picked
	})
	sim.RegisterStatistic(s, "walked", "way made eastward", func() fixed.Num { return o.tally.Get().Walked })
}

func (o *orchard) grow(step *sim.Step) {
	if o.wild && step.Tick%10 == 0 && o.fruits.Count() < Side {
		x := step.Rand.IntN(Side)
		y := (step.Rand.IntN(Side) + len(o.config.Assets["soil"])) % Side
		o.planter.Spawn(position{int32(x), int32(y)}, fruit{})
	}
	for _, row := range o.fruits.All() {
		at, f := row.Get()
		if f.Ripeness = f.Ripeness.Add(step.DT); o.windy {
			at.X = (at.X + 1) % Side
		}
	}
}

func (o *orchard) pick(step *sim.Step) {
	t := o.tally.Get()
	for i := range o.sim.Seats() {
		seat := sim.Seat(i + 1)
		in := o.inputs.Of(seat)
		t.Walked = t.Walked.Add(fixed.Ratio(int64(in.MoveX), 1<<15))
		if cell := int(uint8(in.AimX ^ in.AimY ^ in.MoveY)); cell > 0 {
			o.trodden.Set(cell, uint8(seat))
		}
		if in.Fire {
			o.take(step, seat)
		}
	}
}

func (o *orchard) take(step *sim.Step, seat sim.Seat) {
	for e := range o.fruits.All() {
		t := o.tally.Get()
		t.Score, t.Picked = t.Score+o.points[0], t.Picked+1
		o.baskets.Resize(t.Basket, 1)
		o.baskets.Items(t.Basket)[0] = e
		o.sim.World.Destroy(e)
		o.picked.Emit(step, Picked{seat, e})
		return
	}
}

func (o *orchard) faults(crash sim.Tick) func(*sim.Step) {
	return func(step *sim.Step) {
		due := func(tick sim.Tick) bool { return tick > 0 && tick == step.Tick }
		if due(o.DriftAt) {
			o.tally.Get().Score++
		}
		if due(o.CrashAt) || step.Tick == crash {
			panic("the ladder broke")
		}
		first, second := birdsong, rustle
		if due(o.SwapDrawsAt) {
			first, second = second, first
		}
		first(step)
		second(step)
	}
}

func birdsong(step *sim.Step) { step.Rand.Uint32() }
func rustle(step *sim.Step)   { step.Rand.Uint32() }
