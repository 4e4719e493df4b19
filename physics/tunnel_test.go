package physics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// bullets are all within 0.1 m of their centres.
var bullets = []Shape{ball(0.1), ball(0.01), brick(0.14, 0.14), Capsule(xy(-0.08, 0), xy(0.08, 0), num(0.02)), regular(3, 0.1), brick(0.1, 0.1).Rounded(num(0.02))}

func between(random *rand.Rand, low, high float64) float64 { return low + (high-low)*random.Float64() }

func going(motion Motion, x, y, vx, vy float64) BodyDef {
	return BodyDef{Motion: motion, Position: xy(x, y), Velocity: xy(vx, vy)}
}

// ahead returns how far one body is along the +X of another.
func (s *scene) ahead(e, of ecs.Entity) float64 {
	return s.Bodies.Get(of).toLocal(s.Bodies.Get(e).Center()).X.Float64()
}

func TestNothingPassesThroughAPlateOfAnyKind(t *testing.T) {
	plates := []Shape{brick(0.2, 40), brick(0.02, 40), Capsule(xy(0, -20), xy(0, 20), num(0.05))}
	random := seeded(1)
	for i := range 540 {
		motion, plate, shot := Motion(i%3), plates[i/3%3], bullets[i/9%len(bullets)]
		s, speed, toward := newScene(t, weightless), math.Exp(between(random, math.Log(15), math.Log(300))), 0.0
		if motion != Static && i%2 == 0 {
			toward = between(random, 0, 60)
		}
		shot.Restitution = num([]float64{0, 0.5, 1}[random.IntN(3)])
		wall := s.add(BodyDef{Motion: motion, Velocity: xy(-toward, 0), Asleep: toward == 0 && i%4 == 1}, plate)
		def := thrown(-between(random, 1, 6), between(random, -1, 1), speed, between(random, -5, 5))
		def.Angle, def.Spin = num(between(random, 0, 7)), num(between(random, -20, 20))
		e, hits := s.add(def, shot), 0
		for range 30 {
			s.run(1)
			if hits += len(s.Hits.All()); s.ahead(e, wall) > 0 && math.Abs(s.read(e).y) < 19 {
				t.Fatalf("shot %d passed through at %.0f m/s: %+v", i, speed, s.read(e))
			}
		}
		if hits == 0 {
			t.Errorf("shot %d was not reported as a hit", i)
		}
	}
}

// A glancing blow leaves a long bullet spinning, with its tip in the plate.
func TestASpinningBulletDoesNotDrillThroughALoosePlate(t *testing.T) {
	plates := []Shape{brick(0.2, 40), brick(0.02, 40), Capsule(xy(0, -20), xy(0, 20), num(0.05))}
	shots := []Shape{bullets[3], bullets[4], brick(0.4, 0.02), brick(0.1, 0.01)}
	random := seeded(10)
	for i := range 800 {
		s := newScene(t, weightless)
		wall := s.add(thrown(0, 0, -between(random, 0, 60), 0), plates[i%3])
		def := thrown(-between(random, 1, 2), 0, between(random, 15, 300), between(random, -5, 5))
		def.Angle, def.Spin = num(between(random, 0, 7)), num(between(random, -20, 20))
		e := s.add(def, shots[i%4])
		for range 12 {
			if s.run(1); s.ahead(e, wall) > 0 && math.Abs(s.read(e).y) < 19 {
				t.Fatalf("shot %d passed through: %+v", i, s.read(e))
			}
		}
	}
}

func TestTwoFastBallsMeetAsTheClosedFormSays(t *testing.T) {
	random := seeded(2)
	for range 200 {
		const radius, ticks = 0.1, 20
		u, v, e, mass := between(random, 10, 130), -between(random, 0, 130), random.Float64(), math.Exp(between(random, -4, 4))
		s, gap := newScene(t, weightless), between(random, 0.1, 3)
		a := s.add(thrown(0, 0, u, 0), surfaced(ball(radius), 0, e))
		b := s.add(thrown(2*radius+gap, 0, v, 0), dense(surfaced(ball(radius), 0, e), mass))
		s.run(ticks)
		meeting, impulse := gap/(u-v), (1+e)*(u-v)*mass/(1+mass)
		s.near("the first's speed", s.read(a).vx, u-impulse, 1e-3)
		s.near("the second's speed", s.read(b).vx, v+impulse/mass, 1e-3)
		s.near("the first's place", s.read(a).x, u*meeting+(u-impulse)*(ticks/60.0-meeting), 1e-3)
	}
}

// The ball has several impacts in some ticks, and no contact was made for the later ones.
func TestABallInACorridorKeepsAllItsTravel(t *testing.T) {
	random := seeded(3)
	for i := range 60 {
		const room, ticks = 1.0, 10 // for its centre
		s, speed, motion := newScene(t, weightless), between(random, 20, 300), []Motion{Static, Kinematic}[i%2]
		s.add(going(motion, -0.15, 0, 0, float64(i%2)), brick(0.1, 100))
		s.add(going(motion, room+0.15, 0, 0, float64(i%2)), brick(0.1, 100))
		e := s.add(thrown(0.5, 0, speed, 7), surfaced(ball(0.1), 0, 1))
		s.run(ticks)
		unfolded := math.Mod(0.5+speed*ticks/60, 2*room)
		s.near(fmt.Sprintf("x at %.0f m/s", speed), s.read(e).x, min(unfolded, 2*room-unfolded), 0.002*speed)
		s.near("y", s.read(e).y, 7.0*ticks/60, 1e-4)
		s.near("the speed", math.Abs(s.read(e).vx), speed, speed/1000)
	}
}

func TestWhatIsStruckDoesNotPassThroughTheNextThing(t *testing.T) {
	random := seeded(4)
	for i := range 240 {
		s, speed := newScene(t, weightless), between(random, 20, 190)
		s.add(thrown(-between(random, 1, 2), 0, speed, 0), dense(surfaced(ball(0.1), 0, float64(i/3%2)), 3))
		e := s.add(at(0, 0), bullets[i/6%len(bullets)])
		wall := s.add(going(Motion(i%3), between(random, 0.2, 1), 0, 0, 0), brick(0.05, 60))
		for range 12 {
			if s.run(1); s.ahead(e, wall) > 0 && math.Abs(s.read(e).y) < 29 {
				t.Fatalf("body %d passed through at %.0f m/s: %+v", i, speed, s.read(e))
			}
		}
	}
}

// The body rattles between the two, and has more impacts in a tick than are solved.
func TestWhatIsHammeredDoesNotPassThroughALightPlate(t *testing.T) {
	random := seeded(11)
	for i := range 720 {
		s, speed, thickness := newScene(t, weightless), between(random, 20, 300), []float64{0.02, 0.05, 0.01}[i%3]
		hammer := s.add(thrown(-between(random, 1, 2), 0, speed, 0), dense(surfaced(ball(0.1), 0, float64(i/3%2)), between(random, 1, 10)))
		e := s.add(at(0, 0), bullets[i/6%len(bullets)])
		mass := max(s.Bodies.Get(e).Mass().Float64()*math.Exp(between(random, -4, 4)), 0.001)
		toward := between(random, 0, 100) * float64(i/36%2)
		plate := s.add(thrown(between(random, 0.2, 1), 0, -toward, 0), dense(brick(thickness, 60), mass/thickness/60))
		for range 8 {
			s.run(1)
			for _, e := range []ecs.Entity{e, hammer} {
				if s.ahead(e, plate) > 0 && math.Abs(s.read(e).y) < 25 {
					t.Fatalf("shot %d passed through at %.0f m/s: %+v", i, speed, s.read(e))
				}
			}
		}
	}
}

func TestATurningPaddleStrikesABall(t *testing.T) {
	random := seeded(5)
	for i := range 100 {
		s, spin, angle, radius := newScene(t, weightless), between(random, 5, 100), between(random, 0.3, 2.8), between(random, 0.9, 1.8)
		s.add(BodyDef{Motion: Kinematic, Spin: num(spin)}, brick(4, 0.05))
		e := s.add(at(radius*math.Cos(angle), radius*math.Sin(angle)), surfaced(ball(0.05), 0, 1))
		s.run(int(60*angle/spin) + 1)
		if r := s.read(e); math.Hypot(r.vx, r.vy) < 1.9*spin*radius || math.Hypot(r.vx, r.vy) > 2.1*spin*radius {
			t.Errorf("ball %d has %+v, from a paddle at %.1f m/s", i, r, spin*radius)
		}
	}
}

func TestNoSensorIsSkipped(t *testing.T) {
	random := seeded(6)
	for i := range 120 {
		s, zone, shot := newScene(t, weightless), brick(0.02, 2), bullets[i/4%len(bullets)]
		zone.Sensor, shot.Sensor = i%2 == 0, i%2 == 1
		aside := float64(i/2%2) * 1.11 // it just misses
		s.add(fixedAt(0, 0), zone)
		s.add(thrown(-between(random, 1, 3), aside, between(random, 20, 400), 0), shot)
		began, ended := 0, 0
		for range 15 {
			s.run(1)
			began, ended = began+len(s.Began.All()), ended+len(s.Ended.All())
		}
		if want := 1 - i/2%2; began != want || ended != want {
			t.Errorf("shot %d began %d times and ended %d, want %d", i, began, ended, want)
		}
	}
}

func TestNothingIsSqueezedThroughAWall(t *testing.T) {
	walls := [][]Shape{Chain(xy(0, -50), xy(0, 0.1), xy(0, 50)), {Segment(xy(0, -50), xy(0, 50))}, {brick(0.05, 100)}, nil}
	for y := -30.0; y < 30; y++ {
		walls[3] = append(walls[3], brick(0.1, 1).Moved(xy(0.05, y+0.5), zero))
	}
	crates := []Shape{brick(0.5, 0.5), ball(0.25), Capsule(xy(0, -0.2), xy(0, 0.2), num(0.1)), regular(3, 0.3), brick(0.04, 0.5)}
	random := seeded(7)
	for i := range 160 {
		s, speed := newScene(t, weightless), []float64{0.5, 2, 10, 60}[i/20%4]
		s.add(fixedAt(0, 0), walls[i%4]...)
		e := s.add(BodyDef{Position: xy(-0.4, 0), Angle: num(float64(i%3) * random.Float64())}, crates[i/4%5])
		pusher := s.add(going([]Motion{Kinematic, Dynamic}[i/80], -1.3, 0, speed, 0), dense(brick(1, 8), 1e4))
		for range int(120/speed) + 20 {
			if i >= 80 {
				s.must(s.Bodies.Get(pusher).ApplyForce(xy(8e5, 0), s.Bodies.Get(pusher).Center()))
			}
			if s.run(1); s.read(e).x > 0 && math.Abs(s.read(e).y) < 29 {
				t.Fatalf("crate %d came out behind the wall: %+v", i, s.read(e))
			}
		}
	}
}

func TestABodyThatLandsKeepsItsSidewaysTravel(t *testing.T) {
	random := seeded(8)
	for i := range 240 {
		s, speed := newScene(t, earth), []float64{20, 3, 100}[i%3]
		if i%2 == 0 {
			s.add(fixedAt(0, -1), brick(400, 2))
		} else {
			s.tiles(-3, 130, 1, true)
		}
		def := thrown(0, between(random, 1.2, 2), speed, -between(random, 0, 10))
		def.Angle = num(between(random, -1, 1) * float64(i/6%2))
		e := s.add(def, surfaced([]Shape{brick(2, 0.1), brick(0.3, 0.3), ball(0.1), Capsule(xy(-1, 0), xy(1, 0), num(0.05))}[i/12%4], 0, 0))
		for tick := range 60 {
			before := s.read(e).x
			if s.run(1); math.Abs((s.read(e).x-before)*60/speed-1) > 0.01 {
				t.Fatalf("body %d went %.3f of its way in tick %d: %+v", i, (s.read(e).x-before)*60/speed, tick, s.read(e))
			}
		}
		s.near("the height", s.read(e).y, 0.3, 0.7)
	}
}

func TestANearMissIsNoContact(t *testing.T) {
	corners := []Shape{brick(1, 1).Moved(xy(0, -0.5), zero), regular(4, 0.5).Moved(xy(0, -0.5), zero), Circle(xy(0, -0.02), num(0.02)), Segment(xy(0, 0), xy(0, -1))}
	shots := []Shape{ball(0.0135), brick(0.027, 0.027), Capsule(xy(-0.1, 0), xy(0.1, 0), num(0.0135))}
	random := seeded(9)
	for i := range 480 {
		s, speed, turn := newScene(t, weightless), []float64{2, 0.3, 10, 150}[i/12%4], fixed.NewRot(num(between(random, 0, 7)))
		s.add(BodyDef{Motion: Motion(i / 48 % 3), Angle: turn.Angle()}, corners[i%4], Circle(xy(0, -9), one))
		velocity := turn.Apply(xy(speed, 0))
		e := s.add(BodyDef{Position: turn.Apply(xy(-between(random, 0.7, 0.8), 0.0145)), Angle: turn.Angle(), Velocity: velocity}, shots[i/4%3])
		for range int(100/speed) + 1 {
			if s.run(1); len(s.Began.All())+len(s.Hits.All()) > 0 || s.Bodies.Get(e).Velocity() != velocity || s.read(e).spin != 0 {
				t.Fatalf("shot %d at %v m/s was touched: %+v", i, speed, s.read(e))
			}
		}
	}
}

func TestManyBodiesAtOnePointTakeBoundedRoomAndSpread(t *testing.T) {
	const bodies = 1000
	var hashes [2]ecs.Hash
	for workers := range hashes {
		s := newScene(t, weightless)
		s.sim.SetWorkers(1 + workers)
		for i := range bodies {
			s.add(at(0, 0), []Shape{brick(1, 1), ball(0.5)}[i%2])
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s.run(1)
		runtime.ReadMemStats(&after)
		if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; megabytes > 60 || s.touches() > 2*crowdNeighbours*bodies || s.touches() < bodies {
			t.Errorf("the step took %d MB, and made %d contacts", megabytes, s.touches())
		}
		s.run(5)
		hashes[workers] = s.sim.Hash()
	}
	if hashes[0] != hashes[1] {
		t.Error("the number of workers changed the result")
	}
}

func TestNothingLeavesATurningDrum(t *testing.T) {
	things := [][]Shape{
		{brick(1, 0.02)}, {dense(brick(0.01, 0.01), 2)}, {ball(0.006)}, {Capsule(xy(-0.4, 0), xy(0.4, 0), num(0.01))}, {regular(3, 0.1)},
		{ball(0.05).Moved(xy(0.3, 0), zero), ball(0.05).Moved(xy(-0.3, 0), zero), brick(0.6, 0.02)},
	}
	sides := []Shape{Capsule(xy(-2, 2), xy(2, 2), num(0.01)), brick(4.1, 0.05).Moved(xy(0, 2), zero), Segment(xy(-2, 2), xy(2, 2))}
	random := seeded(11)
	for i := range 150 {
		s, def, walls := newScene(t, earth), BodyDef{Motion: Kinematic, Lift: one, Spin: num(between(random, -10, 10))}, []Shape{}
		if i%3 != 2 && i%4 != 0 {
			def.Motion = Dynamic
		}
		for quarter := range 4 {
			walls = append(walls, dense(sides[i%3], []float64{10, 1000}[i/12%2]).Moved(fixed.Vec2{}, num(float64(quarter)*math.Pi/2)))
		}
		drum, inside := s.add(def, walls...), make([]ecs.Entity, 1+random.IntN(5))
		for k := range inside {
			shapes, speed := slices.Clone(things[random.IntN(len(things))]), math.Exp(between(random, 1, 5.5))
			shapes[0].Restitution = num(float64(random.IntN(3)) / 2)
			def := thrown(between(random, -1, 1), 0.6*float64(k-2), speed*between(random, -1, 1), speed*between(random, -1, 1))
			def.Spin = num(between(random, -100, 100))
			inside[k] = s.add(def, shapes...)
		}
		for range 40 {
			s.run(1)
			for _, e := range inside {
				if p := s.Bodies.Get(drum).toLocal(s.Bodies.Get(e).Center()); p.X.Abs().Max(p.Y.Abs()).Float64() > 2.03 {
					t.Fatalf("in drum %d, a body got to %v: %+v", i, p, s.read(e))
				}
			}
		}
	}
}
