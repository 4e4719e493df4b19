package physics

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

var seed = flag.Uint64("seed", 1, "the seed of the property tests")

func seeded(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(stream, *seed)) }

// num is exact for the same float on every platform.
func num(x float64) fixed.Num      { return fixed.Raw(int64(math.Round(x * (1 << 32)))) }
func xy(x, y float64) fixed.Vec2   { return fixed.Vec2{X: num(x), Y: num(y)} }
func ball(r float64) Shape         { return Circle(fixed.Vec2{}, num(r)) }
func brick(w, h float64) Shape     { return Box(num(w), num(h)) }
func at(x, y float64) BodyDef      { return BodyDef{Position: xy(x, y)} }
func fixedAt(x, y float64) BodyDef { return BodyDef{Motion: Static, Position: xy(x, y)} }

func thrown(x, y, vx, vy float64) BodyDef { return BodyDef{Position: xy(x, y), Velocity: xy(vx, vy)} }

func dense(s Shape, density float64) Shape {
	s.Density = num(density)
	return s
}

func surfaced(s Shape, friction, restitution float64) Shape {
	s.Friction, s.Restitution = num(friction), num(restitution)
	return s
}

var (
	earth      = Config{Gravity: xy(0, -10), NoSleep: true}
	sleepy     = Config{Gravity: xy(0, -10)}
	weightless = Config{NoSleep: true}
)

// A scene is a running simulation with a space, which fails its test on an error.
type scene struct {
	*Space
	sim *sim.Simulation
	t   testing.TB
}

func newScene(t testing.TB, config Config, systems ...func(*scene)) *scene {
	return newSceneOn(t, 0, config, systems...)
}

// newSceneOn takes an engine revision, or 0 for the latest.
func newSceneOn(t testing.TB, engine int, config Config, systems ...func(*scene)) *scene {
	s := &scene{t: t}
	rules := sim.Rules{Name: "scene", Setup: func(simulation *sim.Simulation, _ sim.Config) (err error) {
		s.Space, err = New(simulation, config)
		for i, system := range systems {
			simulation.AddSystem(sim.Func(fmt.Sprint("game", i), 1, func(*sim.Step) { system(s) }))
		}
		return err
	}}
	var err error
	s.sim, err = rules.New(sim.Config{Seed: 1, Engine: engine})
	s.must(err)
	return s
}

// newTimedScene scales the length of its ticks.
func newTimedScene(t testing.TB, config Config, scale func(fixed.Num) fixed.Num) *scene {
	s := &scene{sim: sim.New(1), t: t}
	var err error
	s.Space, err = New(s.sim, config)
	s.must(err)
	s.sim.TimeScale.Add("scale", scale)
	s.must(s.sim.Start())
	return s
}

func (s *scene) must(err error) {
	if err != nil {
		s.t.Helper()
		s.t.Fatal(err)
	}
}

func (s *scene) add(def BodyDef, shapes ...Shape) ecs.Entity {
	s.t.Helper()
	e, err := s.NewBody(def, shapes...)
	s.must(err)
	return e
}

func (s *scene) join(def JointDef) ecs.Entity {
	s.t.Helper()
	e, err := s.NewJoint(def)
	s.must(err)
	return e
}

// ground has its top at y = 0.
func (s *scene) ground() ecs.Entity { return s.add(fixedAt(0, -1), brick(200, 2)) }

func (s *scene) pyramid(rows int) (top ecs.Entity) {
	for i := range rows {
		for j := range rows - i {
			top = s.add(at(float64(i+1+2*j-rows)/2, float64(i)+0.5), brick(1, 1))
		}
	}
	return top
}

func (s *scene) run(ticks int) {
	s.t.Helper()
	s.must(s.sim.Advance(ticks))
}

// A reading is a body in floats.
type reading struct{ x, y, angle, vx, vy, spin float64 }

func (s *scene) read(e ecs.Entity) reading {
	b := s.Bodies.Get(e)
	p, v := b.Position(), b.Velocity()
	return reading{p.X.Float64(), p.Y.Float64(), b.Angle().Float64(), v.X.Float64(), v.Y.Float64(), b.Spin().Float64()}
}

func (s *scene) awake(e ecs.Entity) bool { return s.Bodies.Get(e).Awake() }

func (s *scene) touches() (n int) {
	for range NewReader(s.sim.World.Reader()).Touches() {
		n++
	}
	return n
}

func (s *scene) near(what string, got, want, tolerance float64) {
	if !(math.Abs(got-want) <= tolerance) {
		s.t.Helper()
		s.t.Errorf("%s is %.7g, want %.7g ± %.3g", what, got, want, tolerance)
	}
}

func long(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many steps")
	}
}
