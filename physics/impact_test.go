package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/isotick/isotick/ecs"
)

func TestAHeavyBoxLandsAndRestsOnLightOnes(t *testing.T) {
	for _, c := range []struct {
		size, aside float64
		lights      int
	}{{1, 0, 1}, {1, 0.2, 1}, {0.2, 0, 1}, {1, 0, 3}} {
		for _, mass := range []float64{1, 2.5, 10, 100} {
			for _, height := range []float64{0.01, 0.25, 0.5, 1, 1.7, 2.5, 3.3, 4, 5} {
				s := newScene(t, sleepy)
				s.ground()
				for i := range c.lights {
					s.add(at(0, (float64(i)+0.5)*c.size), brick(c.size, c.size))
				}
				rest := (float64(c.lights) + 0.5) * c.size
				e, rebound := s.add(at(c.aside, rest+height), dense(brick(c.size, c.size), mass)), 0.0
				for range 240 {
					s.run(1)
					rebound = max(rebound, s.read(e).vy)
				}
				r := s.read(e)
				if math.Abs(r.x-c.aside) > 0.01 || math.Abs(r.y-rest) > 0.01 || math.Abs(r.angle) > 0.005 || rebound > 0.1 || s.awake(e) {
					t.Errorf("%+v: %v times the mass, from %v m, rebounds at %.3f and ends at %+v; awake: %v", c, mass, height, rebound, r, s.awake(e))
				}
			}
		}
	}
}

func TestAHeavyBodyOfAnyShapeStaysOnALightCrate(t *testing.T) {
	random := seeded(13)
	for i := range 90 {
		s, size, mass := newScene(t, sleepy), between(random, 0.3, 2), between(random, 3, 100)
		s.ground()
		s.add(at(0, size/2), brick(2*size, size))
		shape := []Shape{brick(size, size), ball(size / 2), Capsule(xy(-size/3, 0), xy(size/3, 0), num(size/2)), brick(size/2, size/2).Rounded(num(size / 4))}[i%4]
		unit, _ := weigh(Dynamic, []Shape{shape})
		aside := between(random, -0.2, 0.2) * size
		e, rebound := s.add(at(aside, 1.5*size+between(random, 0.25, 5)), dense(shape, mass*2*size*size/unit.mass.Float64())), 0.0
		for range 120 {
			s.run(1)
			rebound = max(rebound, s.read(e).vy)
		}
		if r := s.read(e); math.Abs(r.x-aside) > 0.02 || math.Abs(r.y-1.5*size) > 0.005 || rebound > 0.1 {
			t.Errorf("body %d, of %.0f times the mass, rebounds at %.3f from %.3f and ends at %+v", i, mass, rebound, aside, r)
		}
	}
}

// Most of these islands are too large to be solved exactly as a whole.
func TestAHeavyBoxLandsAndSleepsOnManyLightOnes(t *testing.T) {
	long(t)
	for _, rows := range []int{1, 10, 13, 20} {
		s := newScene(t, sleepy)
		if s.ground(); rows > 1 {
			s.pyramid(rows)
		}
		for i := 0; rows == 1 && i < 180; i++ {
			s.add(at(float64(i-90), 0.5), brick(1, 1))
		}
		s.run(60)
		e, rebound := s.add(at(0, float64(rows)+5.5), dense(brick(1, 1), 100)), 0.0
		for s.awake(e) && s.sim.Tick() < 900 {
			s.run(1)
			rebound = max(rebound, s.read(e).vy)
		}
		if r := s.read(e); math.Abs(r.x) > 0.03 || math.Abs(r.y-float64(rows)-0.5) > 0.005*float64(rows) || rebound > 0.3 || s.awake(e) {
			t.Errorf("on %d rows it rebounds at %.3f and ends at %+v; awake: %v", rows, rebound, r, s.awake(e))
		}
	}
}

func TestAChainBearsAHundredTimesTheMassOfALink(t *testing.T) {
	const links = 20
	s := newScene(t, earth)
	last := s.add(fixedAt(0, 0))
	for i := range links {
		e := s.add(at(float64(i)+0.5, 0), dense(brick(1, 0.25), []float64{1, 100}[(i+1)/links]))
		s.join(JointDef{A: last, B: e, Anchor: xy(float64(i), 0)})
		last = e
	}
	longest := 0.0
	for range 300 {
		s.run(1)
		longest = max(longest, math.Hypot(s.read(last).x, s.read(last).y))
	}
	s.near("the length", longest, links-0.5, 0.01*links)
}

func TestAnElasticBodyKeepsItsHeight(t *testing.T) {
	for name, solid := range solids {
		for _, height := range []float64{0.2, 1, 1.37, 10} {
			for _, onCrate := range []bool{false, true} {
				s := newScene(t, sleepy)
				if s.add(fixedAt(0, -2), brick(20, 2)); onCrate {
					s.add(at(0, -0.5), brick(3, 1))
				} else {
					s.add(fixedAt(0, -0.5), brick(3, 1))
				}
				e := s.add(at(0, 0.5+height), surfaced(solid, 0.6, 1))
				for bounces := 0; bounces < 20 && s.sim.Tick() < 5000; bounces += len(s.Hits.All()) {
					s.run(1)
				}
				r, what := s.read(e), fmt.Sprintf("for a %s from %v m, on a crate: %v, the ", name, height, onCrate)
				s.near(what+"height", r.y-0.5+r.vy*r.vy/20, height, 0.05*height)
				s.near(what+"sideways drift", math.Abs(r.x)+math.Abs(r.angle), 0, 0.01)
			}
		}
	}
}

func TestABounceHasItsRestitutionAtAnySpeed(t *testing.T) {
	random := seeded(31)
	for i := range 200 {
		s, speed, e := newScene(t, weightless), math.Exp(between(random, math.Log(0.05), math.Log(300))), random.Float64()
		s.ground()
		gap := speed * between(random, 0.01, 0.1)
		body := s.add(thrown(0, 0.5+gap, 0, -speed), surfaced([]Shape{ball(0.5), brick(1, 1), solids["capsule"]}[i%3], 0.6, e))
		s.run(12)
		r := s.read(body)
		s.near("the speed", r.vy, e*speed, 1e-4*speed)
		s.near("the height", r.y-0.5, e*(speed*0.2-gap), 1e-3)
		s.near("the spin", math.Abs(r.spin)+math.Abs(r.vx), 0, 1e-4*speed)
	}
}

func TestABlowPassesAlongARowOfBalls(t *testing.T) {
	for _, speed := range []float64{0.5, 5, 80} {
		for _, asleep := range []bool{false, true} {
			s, elastic := newScene(t, Config{}), surfaced(ball(0.5), 0, 1)
			balls := []ecs.Entity{s.add(thrown(-1.1, 0, speed, 0), elastic)}
			for i := range 5 {
				balls = append(balls, s.add(BodyDef{Position: xy(float64(i), 0), Asleep: asleep}, elastic))
			}
			s.run(20)
			for i, e := range balls {
				s.near(fmt.Sprint("the speed of ball ", i), s.read(e).vx, speed*float64(i/5), speed/1000)
			}
		}
	}
}

func TestABreakIsSymmetricAndKeepsItsEnergy(t *testing.T) {
	const radius, speed = 0.03, 8
	s, elastic := newScene(t, Config{}), surfaced(ball(radius), 0, 1)
	balls, twins := []ecs.Entity{s.add(thrown(-1, 0, speed, 0), elastic)}, []int{0}
	for row := range 5 {
		for i, first := 0, len(balls); i <= row; i++ {
			balls, twins = append(balls, s.add(at(float64(row)*radius*math.Sqrt(3), float64(2*i-row)*radius), elastic)), append(twins, first+row-i)
		}
	}
	s.run(30)
	energy := 0.0
	for i, e := range balls {
		r, twin := s.read(e), s.read(balls[twins[i]])
		energy += r.vx*r.vx + r.vy*r.vy
		s.near("a ball's difference from its mirror image", math.Hypot(r.vx-twin.vx, r.vy+twin.vy), 0, 0.01*speed)
	}
	s.near("the energy", energy, speed*speed, 0.01*speed*speed)
}

func TestABallBouncesOffAHingedBarAsTheClosedFormSays(t *testing.T) {
	const speed, lever = 6.0, 1.5
	s := newScene(t, weightless)
	bar := s.add(at(0, 1), surfaced(brick(0.02, 2), 0, 1))
	s.join(JointDef{A: s.add(fixedAt(0, 0)), B: bar})
	e := s.add(thrown(-0.5, lever, speed, 0), surfaced(ball(0.1), 0, 1))
	s.run(5)
	mass, barMass := math.Pi*0.01, 0.04*4/3/(lever*lever)
	s.near("the ball's speed", s.read(e).vx, speed*(mass-barMass)/(mass+barMass), 0.01)
	s.near("the bar's spin", s.read(bar).spin, -2*speed*mass/(mass+barMass)/lever, 0.02)
}

func TestNoBounceAddsEnergy(t *testing.T) {
	random := seeded(32)
	for i := range 300 {
		s := newScene(t, weightless)
		s.ground()
		def := thrown(0, 1.5, between(random, -20, 20), -between(random, 3, 15))
		def.Angle, def.Spin = num(between(random, 0, 7)), num(between(random, -10, 10))
		e := s.add(def, surfaced(debris(i), float64(i/4%2), 1))
		energy := func() float64 {
			r, gyration := s.read(e), s.Bodies.Get(e).gyration.Float64()
			return r.vx*r.vx + r.vy*r.vy + r.spin*r.spin*gyration*gyration
		}
		before := energy()
		if s.run(40); energy() > before*1.001 || i/4%2 == 0 && energy() < before*0.95 {
			t.Errorf("body %d has %.3f of its energy", i, energy()/before)
		}
	}
}

func TestABlowBeyondTheLimitsMovesABodyNoFartherThanThey(t *testing.T) {
	random := seeded(12)
	for i := range 200 {
		s, speed := newScene(t, weightless), between(random, 100, 390)
		s.add(going(Kinematic, -between(random, 1, 6), 0, speed, 0), brick(0.2, 9))
		e := s.add(BodyDef{Angle: num(between(random, 0, 7))}, surfaced(bullets[i%len(bullets)], 0.6, float64(i%2)))
		for range 5 {
			before := s.read(e)
			s.run(1)
			if now := s.read(e); math.Abs(now.angle-before.angle) > 1.01*maxSpin/60 || now.x < before.x-0.01 {
				t.Fatalf("body %d went from %+v to %+v", i, before, now)
			}
		}
	}
}
