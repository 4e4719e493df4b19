// Package rules is how Ledge is played: collect gems, and jump on your rival to take some of theirs.
//
//isotick:deterministic
package rules

import (
	"errors"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/tiled"
)

// Speeds count tiles a second.
const (
	RunSpeed, jumpSpeed, springSpeed, gravity = 8, 19, 28, 50
	dazeTicks, safeTicks, regrowTicks         = 60, 180, 900
	grace, loot                               = 6, 3 // ticks by which a jump may be early or late; gems that a stomp takes
)

// An Input is what a player holds: a stick from -100 to 100, and a button.
type Input struct {
	X, Y int8
	Jump bool
}

// A Hero is a player's character. The last four fields count ticks down to zero.
type Hero struct {
	Seat                       sim.Seat
	Gems                       int32
	Left, Held, Rising         bool // it faces left; Jump was down; it is in a jump that a release cuts short
	Footing, Urge, Dazed, Safe int32
}

// A Gem is the level's gem object with some index. It is there once Wait is zero.
type Gem struct{ Index, Wait int32 }

// A Noise is something that a hero did, for the view to show.
type Noise struct {
	Hero ecs.Entity
	Kind uint8
}

// The kinds of noise, and the parts that the view and the autopilot read.
const (
	Jumped = iota
	Sprang
	Stomped
	Collected
	Heroes ecs.ComponentKey[Hero] = "hero"
	Gems   ecs.ComponentKey[Gem]  = "gem"
	Noises sim.EventKey[Noise]    = "noise"
)

// The options, and the recipe for a match.
var (
	Level = sim.TextOption("level", "data/meadow.tmx", "a map from Tiled")
	Goal  = sim.IntOption("goal", 40, 1, 1000, "gems to win")
	Rules = &sim.Rules{Name: "ledge", Options: []sim.AnyOption{Goal, Level}, Setup: setUp}
)

func setUp(s *sim.Simulation, config sim.Config) error {
	s.SetSeats(2)
	level, badLevel := tiled.Parse(config.Assets["level"])
	space, err := physics.New(s, physics.Config{Gravity: fixed.Vec2{Y: fixed.Int(gravity)}})
	if badLevel != nil || err != nil {
		return errors.Join(badLevel, err)
	}
	fromAbove := func(shape *physics.Shape) { shape.OneWay.Y = fixed.Int(-1) }
	_, badGround := level.NewBody(space, "solid", nil)
	_, badPlanks := level.NewBody(space, "planks", fromAbove)
	springs, badSprings := level.NewBody(space, "springs", fromAbove)
	starts, spots := level.Objects("start"), level.Objects("gem")
	if len(starts) != s.Seats() || len(spots) == 0 {
		return errors.New(`a level needs two objects of the class "start", and some of the class "gem"`)
	}
	heroes, gems, noises, inputs := Heroes.Register(s.World), Gems.Register(s.World), Noises.RegisterCue(s), sim.RegisterInputs[Input](s)
	ecs.NewSpawner1(gems).SpawnMany(len(spots), func(i int) Gem { return Gem{Index: int32(i)} })
	end := fixed.Vec2{Y: fixed.Ratio(3, 20)}
	for i, start := range starts {
		e, badStart := space.NewCharacter(physics.CharacterDef{Position: start.At}, physics.Capsule(end.Neg(), end, fixed.Ratio(7, 20)))
		err = errors.Join(err, badStart)
		heroes.Add(e, Hero{Seat: sim.Seat(i + 1), Left: i == 1})
	}

	allHeroes, allGems, goal := ecs.NewQuery1(heroes), ecs.NewQuery1(gems), int32(Goal.In(config.Options))
	s.AddSystem(sim.Func("steer", -10, func(step *sim.Step) { // before the physics
		for e, row := range allHeroes.All() {
			hero, c := row.Get(), space.Characters.Get(e)
			ground, _ := c.Ground()
			if noise, ok := hero.steer(c, inputs.Of(hero.Seat), ground.Body == springs, heroes.Get(ground.Body)); ok {
				noises.Emit(step, Noise{e, noise})
			}
		}
	}))
	s.AddSystem(sim.Func("collect", 10, func(step *sim.Step) {
		for _, row := range allGems.All() {
			gem := row.Get()
			gem.Wait = max(gem.Wait-1, 0)
			for e, row := range allHeroes.All() {
				hero := row.Get()
				if gem.Wait == 0 && space.Bodies.Get(e).Position().Distance(spots[gem.Index].At).Less(fixed.Ratio(4, 5)) {
					hero.Gems, gem.Wait = hero.Gems+1, regrowTicks
					noises.Emit(step, Noise{e, Collected})
				}
				if hero.Gems >= goal {
					step.End()
					return
				}
			}
		}
	}))
	return errors.Join(err, badGround, badPlanks, badSprings)
}

// steer moves a hero, who may stand on a spring or on the rival, and says whether it left the ground.
func (h *Hero) steer(c *physics.Character, in Input, onSpring bool, rival *Hero) (noise uint8, leapt bool) {
	h.Footing, h.Urge, h.Dazed, h.Safe = max(h.Footing-1, 0), max(h.Urge-1, 0), max(h.Dazed-1, 0), max(h.Safe-1, 0)
	if h.Dazed > 0 {
		in = Input{}
	}
	if c.OnGround() {
		h.Footing = grace
	}
	if in.Jump && !h.Held {
		h.Urge = grace
	}
	h.Held, h.Left = in.Jump, in.X < 0 || h.Left && in.X == 0
	_ = c.Walk(c.Velocity().X.Lerp(fixed.Ratio(RunSpeed*int64(min(max(in.X, -100), 100)), 100), fixed.Ratio(1, 4))) // no speed here is out of range
	speed := jumpSpeed
	switch {
	case onSpring:
		noise, speed = Sprang, springSpeed
	case rival != nil && rival.Safe == 0:
		taken := min(rival.Gems, loot)
		noise, h.Gems, rival.Gems, rival.Dazed, rival.Safe = Stomped, h.Gems+taken, rival.Gems-taken, dazeTicks, safeTicks
	case h.Urge == 0 || h.Footing == 0:
		if h.Rising && !in.Jump && c.Velocity().Y.Sign() < 0 {
			_, h.Rising = c.Jump(c.Velocity().Y.DivInt(-2)), false
		} else if in.Y > 60 {
			c.DropThrough()
		}
		return 0, false
	}
	h.Footing, h.Urge, h.Rising = 0, 0, noise == Jumped
	return noise, c.Jump(fixed.Int(speed)) == nil
}
