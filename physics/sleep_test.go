package physics

import (
	"math"
	"testing"

	"github.com/isotick/isotick/ecs"
)

func TestSleepStopsNothingThatWouldGoOnMoving(t *testing.T) {
	drifting := func(speed float64) func(*scene) ecs.Entity {
		return func(s *scene) ecs.Entity { return s.add(BodyDef{Velocity: xy(speed, 0), Lift: one}, brick(1, 1)) }
	}
	for name, build := range map[string]func(*scene) ecs.Entity{
		"a drift":      drifting(0.04),
		"a slow drift": drifting(1e-6),
		"a slow spin":  func(s *scene) ecs.Entity { return s.add(BodyDef{Spin: num(1e-4), Lift: one}, ball(0.1)) },
		"a faint pull": func(s *scene) ecs.Entity { return s.add(BodyDef{Lift: num(0.99999)}, ball(1)) },
		"a clock's hand": func(s *scene) ecs.Entity {
			e := s.add(at(0, 0), ball(0.25))
			s.join(JointDef{A: s.add(fixedAt(0, 0)), B: e, Motor: Motor{num(2 * math.Pi / 60), one}})
			return e
		},
		"an hour hand": func(s *scene) ecs.Entity {
			e := s.add(at(0, 0), ball(0.05))
			s.join(JointDef{A: s.add(fixedAt(0, 0)), B: e, Motor: Motor{num(2 * math.Pi / 43200), one}})
			return e
		},
		"a rolling ball": func(s *scene) ecs.Entity { s.ground(); return s.add(thrown(0, 0.5, 0.002, 0), ball(0.5)) },
		"a box on ice": func(s *scene) ecs.Entity {
			s.ground()
			return s.add(thrown(0, 0.5, 0.001, 0), surfaced(brick(1, 1), 0, 0))
		},
		"a ball on a faint slope": func(s *scene) ecs.Entity {
			s.add(BodyDef{Motion: Static, Position: xy(0, -1), Angle: num(0.001)}, brick(20, 2))
			return s.add(at(0, 0.5), ball(0.5))
		},
		"a pendulum": func(s *scene) ecs.Entity {
			e := s.add(at(0.02, -5), ball(0.2))
			s.join(JointDef{A: s.add(fixedAt(0, 0)), B: e})
			return e
		},
		"a pole that is all but balanced": func(s *scene) ecs.Entity {
			e := s.add(BodyDef{Position: xy(1e-3, 5), SpinDamping: one}, brick(0.1, 10))
			s.join(JointDef{A: s.add(fixedAt(0, 0)), B: e})
			return e
		},
		"a box on a slow conveyor": func(s *scene) ecs.Entity {
			belt := brick(20, 2)
			belt.Conveyor = num(0.001)
			s.add(fixedAt(0, -1), belt)
			return s.add(at(0, 0.5), brick(1, 1))
		},
	} {
		var ends [2]reading
		for i, config := range []Config{sleepy, earth} {
			s := newScene(t, config)
			e := build(s)
			start := s.read(e)
			if s.run(400); s.read(e) == start {
				t.Errorf("%s did not move", name)
			}
			ends[i] = s.read(e)
		}
		if ends[0] != ends[1] {
			t.Errorf("%s ends at %+v, and without sleep at %+v", name, ends[0], ends[1])
		}
	}
}

func (s *scene) sleepers() (n int) {
	for _, b := range NewReader(s.sim.World.Reader()).Bodies.All() {
		if b.motion == Dynamic && !b.Awake() {
			n++
		}
	}
	return n
}

func TestAHeapFallsAsleep(t *testing.T) {
	for _, count := range []int{12, 60, 300} {
		s := newScene(t, sleepy)
		s.add(fixedAt(0, 0), Chain(xy(-8, 90), xy(-8, 3), xy(0, 0), xy(8, 3), xy(8, 90))...)
		for i := range count {
			// Nothing else would stop a disc that rolls.
			s.add(BodyDef{Position: xy(float64(i%12)-5.5, 4+float64(i/12)), Angle: num(float64(i)), SpinDamping: num(0.5)}, debris(i))
		}
		for s.sleepers() < count && s.sim.Tick() < 1500 {
			s.run(10)
		}
		if t.Logf("%d bodies sleep at tick %d", s.sleepers(), s.sim.Tick()); s.sleepers() < count {
			t.Errorf("only %d of %d sleep", s.sleepers(), count)
		}
	}
}

func TestABodyThatStartsAsleepWaitsToBeTouched(t *testing.T) {
	s := newScene(t, sleepy)
	s.ground()
	resting, hanging := s.add(BodyDef{Position: xy(5, 0.5), Asleep: true}, brick(1, 1)), s.add(BodyDef{Position: xy(0, 3), Asleep: true}, brick(1, 1))
	if s.run(10); s.awake(resting) || s.read(hanging).y != 3 {
		t.Fatalf("they did not wait: %+v", s.read(hanging))
	}
	s.add(at(0, 5), brick(1, 1))
	s.run(120)
	if s.near("the height", s.read(hanging).y, 0.5, 0.01); s.awake(resting) {
		t.Error("the other one woke")
	}
}

func TestABodyThatIsSwitchedOffIsNotThere(t *testing.T) {
	for _, wait := range []int{5, 100} {
		s := newScene(t, sleepy)
		s.ground()
		support, box, lamp := s.add(at(0, 0.5), brick(1, 1)), s.add(at(0, 1.5), brick(1, 1)), s.add(at(3, 3), ball(0.5))
		hook := s.add(fixedAt(3, 5))
		s.join(JointDef{A: hook, B: lamp, Anchor: xy(3, 5)})
		flying := s.add(BodyDef{Position: xy(9, 9), Velocity: xy(1, 0), Disabled: true}, ball(1))
		s.run(wait)
		s.must(s.SetEnabled(support, false))
		s.must(s.SetEnabled(hook, false))
		if found, _ := s.Overlaps(nil, Circle(xy(0, 0.5), num(0.1))); len(found) > 0 || s.Bodies.Get(support).Enabled() {
			t.Errorf("a query found %v", found)
		}
		s.run(100)
		s.near("the box's height", s.read(box).y, 0.5, 0.01)
		s.near("the lamp's height", s.read(lamp).y, 0.5, 0.01)
		s.near("the place of a body that is off", s.read(flying).x, 9, 0)

		s.must(s.SetEnabled(flying, true))
		s.must(s.SetEnabled(hook, true))
		s.run(60)
		s.near("its place once it is on", s.read(flying).x, 10, 1e-4)
		s.near("the lamp's distance from its hook", s.apart(lamp, hook), 2, 0.01)
	}
}
