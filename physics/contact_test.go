package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

func TestACircleRestsOnAndARayHitsEdgesOfEveryLength(t *testing.T) {
	for _, length := range []float64{1, 300, 10_000} {
		a, b := xy(-length/2, 0), xy(length/2, 0)
		for name, shape := range map[string]Shape{"segment": Segment(a, b), "chain": Chain(a, b)[0], "box": brick(length, 1).Moved(xy(0, -0.5), zero)} {
			t.Run(fmt.Sprint(name, length), func(t *testing.T) {
				s, x := newScene(t, earth), length*0.4
				edge := s.add(fixedAt(0, 0), shape)
				hit, err := s.CastRay(xy(x-3, 4), xy(6, -8), Filter{})
				if s.must(err); hit.Body != edge || hit.Normal != xy(0, 1) {
					t.Errorf("the ray gave %+v", hit)
				}
				s.near("the ray's miss", hit.Point.Distance(xy(x, 0)).Float64(), 0, 1e-4)
				s.near("the ray's share", hit.Share.Float64(), 0.5, 1e-4)
				e := s.add(at(x, 1), ball(0.25))
				s.run(90)
				s.near("x", s.read(e).x, x, 1e-3)
				s.near("y", s.read(e).y, 0.25, 1e-3)
			})
		}
	}
}

// solids all rest with their centres half a metre up.
var solids = map[string]Shape{"box": brick(1, 1), "circle": ball(0.5), "capsule": Capsule(xy(-0.5, 0), xy(0.5, 0), num(0.5))}

func TestEveryShapeRestsOnEveryOther(t *testing.T) {
	floors := map[string][]Shape{
		"box": {brick(6, 1).Moved(xy(0, -0.5), zero)}, "capsule": {Capsule(xy(-3, -1), xy(3, -1), one)},
		"segment": {Segment(xy(3, 0), xy(-3, 0))}, "chain": Chain(xy(-3, 0), xy(0.1, 0), xy(3, 0)),
	}
	for floor, shapes := range floors {
		for name, solid := range solids {
			for _, floorFirst := range []bool{true, false} {
				s := newScene(t, sleepy)
				first := s.add(fixedAt(0, 0))
				if !floorFirst {
					s.sim.World.Destroy(first)
				}
				e := s.add(BodyDef{Position: xy(0, 1), Angle: num(0.1)}, solid)
				if !floorFirst {
					first = s.add(fixedAt(0, 0))
				}
				s.must(s.SetShapes(first, shapes...))
				if s.run(150); s.awake(e) || math.Abs(s.read(e).y-0.5) > 1e-3 {
					t.Errorf("a %s on a %s: %+v", name, floor, s.read(e))
				}
			}
		}
	}
}

func TestNothingCatchesOnAChain(t *testing.T) {
	var points []fixed.Vec2
	for i := range 60 {
		points = append(points, xy(float64(i)*0.7-2, 0))
	}
	for name, solid := range solids {
		for _, speed := range []float64{3, 30} {
			s := newScene(t, earth)
			s.add(fixedAt(0, 0), Chain(points...)...)
			e := s.add(thrown(0, 0.49, speed, 0), surfaced(solid, 0, 0))
			s.run(60)
			s.near(name+"'s distance", s.read(e).x, speed, 0.01)
			s.near(name+"'s height", s.read(e).y, 0.5, 0.002)
		}
	}
}

func TestAChainIsOpenFromBehind(t *testing.T) {
	s := newScene(t, earth)
	s.add(fixedAt(0, 0), Chain(xy(-3, 0), xy(3, 0))...)
	e := s.add(thrown(0, -1, 0, 7), brick(0.5, 0.5))
	s.run(120)
	s.near("the height", s.read(e).y, 0.25, 1e-3)
}

func TestNothingTunnelsOutOfARoom(t *testing.T) {
	corners := []fixed.Vec2{xy(-5, -5), xy(5, -5), xy(5, 5), xy(-5, 5), xy(-5, -5)}
	rooms := map[string][]Shape{"chain": Chain(corners...)}
	for i := range 4 {
		rooms["segments"] = append(rooms["segments"], Segment(corners[i], corners[i+1]))
		rooms["boxes"] = append(rooms["boxes"], brick(0.02, 10).Moved(xy(5, 0), zero).Moved(xy(0, 0), num(float64(i)*math.Pi/2)))
	}
	for name, walls := range rooms {
		s, random := newScene(t, weightless), seeded(21)
		s.add(fixedAt(0, 0), walls...)
		var shots []ecs.Entity
		for i := range 100 {
			shot := []Shape{ball(0.01), ball(0.3), brick(0.05, 0.05), brick(1.5, 0.04), Capsule(xy(-0.4, 0), xy(0.4, 0), num(0.03))}[i%5]
			shot.Filter.Group, shot.Restitution = 1, num(0.9)
			def := thrown(0, 0, 540*random.Float64()-270, 540*random.Float64()-270)
			def.Spin = num(100*random.Float64() - 50)
			shots = append(shots, s.add(def, shot))
		}
		hits := 0
		for range 90 {
			s.run(1)
			hits += len(s.Hits.All())
		}
		for i, e := range shots {
			if r := s.read(e); max(math.Abs(r.x), math.Abs(r.y)) > 5 {
				t.Errorf("shot %d left the room of %s: %+v", i, name, r)
			}
		}
		if hits < 5*len(shots) {
			t.Errorf("only %d hits in the room of %s", hits, name)
		}
	}
}

func TestEventsTellTheStoryOfAFall(t *testing.T) {
	s := newScene(t, sleepy)
	zone := brick(4, 1)
	zone.Sensor = true
	ground, e := s.add(fixedAt(0, -1), brick(20, 2), zone.Moved(xy(0, 4), zero)), s.add(at(0, 5.5), ball(0.5))
	var story []string
	for tick := range 200 {
		if tick == 190 {
			s.sim.World.Destroy(e)
		}
		s.run(1)
		for _, touch := range s.Began.All() {
			story = append(story, fmt.Sprint("began ", touch.A.Shape, touch.Sensor))
		}
		for _, hit := range s.Hits.All() {
			if other, _ := hit.Other(e); other.Body != ground || hit.Normal != xy(0, 1) {
				t.Errorf("the hit is %+v", hit)
			}
			story = append(story, fmt.Sprint("hit at ", hit.Speed.Round()))
		}
		for _, touch := range s.Ended.All() {
			story = append(story, fmt.Sprint("ended ", touch.A.Shape, touch.Sensor, tick == 190))
		}
	}
	if got, want := fmt.Sprint(story), "[began 1 true ended 1 true false began 0 false hit at 10 ended 0 false true]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFiltersChooseWhatMeets(t *testing.T) {
	for _, c := range []struct {
		floor, box Filter
		meet       bool
	}{
		{Filter{}, Filter{}, true},
		{Filter{}, Filter{Ignores: 1}, false},
		{Filter{Layers: 2}, Filter{Ignores: 1}, true},
		{Filter{Ignores: 4}, Filter{Layers: 6}, false},
		{Filter{Group: 3}, Filter{Group: 3}, false},
		{Filter{Group: 3}, Filter{Group: 4}, true},
	} {
		s, floor, box := newScene(t, earth), brick(4, 1), brick(1, 1)
		floor.Filter, box.Filter = c.floor, c.box
		s.add(fixedAt(0, 0), floor)
		e := s.add(at(0, 1), box)
		if s.run(30); s.read(e).y > 0.9 != c.meet {
			t.Errorf("%+v: the box is at %v", c, s.read(e).y)
		}
	}
}

func TestAPyramidSleepsAndWakesAsOne(t *testing.T) {
	s := newScene(t, sleepy)
	s.ground()
	apart := s.add(at(30, 0.5), brick(1, 1))
	top := s.pyramid(20)
	for s.awake(top) && s.sim.Tick() < 1000 {
		s.run(1)
	}
	s.near("the tick at which it sleeps", float64(s.sim.Tick()), 120, 40)
	contacts := s.touches()
	s.must(s.Bodies.Get(top).ApplyImpulse(xy(0.1, 0), xy(0, 19.5)))
	s.run(1)
	for e, row := range s.everyBody.All() {
		if b := row.Get(); b.motion == Dynamic && b.Awake() == (e == apart) {
			t.Fatalf("body %v: awake is %v", e, b.Awake())
		}
	}
	if s.touches() != contacts || len(s.Began.All())+len(s.Ended.All()) > 0 {
		t.Errorf("%d contacts became %d", contacts, s.touches())
	}
}

func TestRemovingItsSupportWakesABox(t *testing.T) {
	for name, remove := range map[string]func(*scene, ecs.Entity){
		"destroyed": func(s *scene, e ecs.Entity) { s.sim.World.Destroy(e) },
		"replaced":  func(s *scene, e ecs.Entity) { s.sim.World.Destroy(e); s.add(fixedAt(9, 9), ball(1)) },
		"moved":     func(s *scene, e ecs.Entity) { s.must(s.Place(e, xy(9, 0.5), zero)) },
		"reshaped":  func(s *scene, e ecs.Entity) { s.must(s.SetShapes(e, brick(1, 1).Moved(xy(5, 0), zero))) },
	} {
		for _, motion := range []Motion{Dynamic, Static, Kinematic} {
			s := newScene(t, sleepy)
			s.ground()
			support := s.add(BodyDef{Motion: motion, Position: xy(0, 0.5)}, brick(1, 1))
			s.add(at(0, 1.5), brick(1, 1))
			top := s.add(at(0, 2.5), brick(1, 1))
			if s.run(60); s.awake(top) {
				t.Fatal("it never slept")
			}
			remove(s, support)
			s.run(60)
			s.near(fmt.Sprint("the height once support ", motion, " is ", name), s.read(top).y, 1.5, 0.02)
		}
	}
}

// A sharp corner that lands hard near a join sinks under two links at once.
func TestNothingSinksIntoRoughGround(t *testing.T) {
	long(t)
	for round, roughness := range []float64{0.1, 0.3, 0.6, 2} {
		s, random := newScene(t, sleepy), seeded(uint64(round))
		ground := []fixed.Vec2{xy(-21, 60)}
		for x := -20.0; x <= 20; x++ {
			ground = append(ground, xy(x, random.Float64()*roughness))
		}
		s.add(fixedAt(0, 0), Chain(append(ground, xy(21, 60))...)...)
		for i := range 150 {
			s.add(thrown(float64(i%30)*1.3-19, 4+float64(i/30)*1.5, random.Float64()*10-5, -30), debris(i))
		}
		s.run(240)
		for e := range s.everyBody.All() {
			if r := s.read(e); r.y < 0 || r.vy < -30 {
				t.Errorf("roughness %v: body %v is at %+v", roughness, e, r)
			}
		}
	}
}

func TestWhatIsKeptAwakeDoesNotCreep(t *testing.T) {
	long(t)
	const seconds = 20
	for name, c := range map[string]struct {
		build func(*scene) ecs.Entity
		speed float64
	}{
		"a box on a slope": {func(s *scene) ecs.Entity {
			s.add(BodyDef{Motion: Static, Angle: num(0.4)}, brick(20, 2))
			return s.add(BodyDef{Position: xy(0, 1.63), Angle: num(0.4)}, brick(1, 1))
		}, 0},
		"a pyramid": {func(s *scene) ecs.Entity { s.ground(); return s.pyramid(10) }, 1e-7},
		"a stack of ten": {func(s *scene) (top ecs.Entity) {
			s.ground()
			for i := range 10 {
				top = s.add(at(0, float64(i)+0.5), brick(1, 1))
			}
			return top
		}, 1e-7},
	} {
		s := newScene(t, earth)
		top := s.Bodies.Get(c.build(s))
		s.run(3 * seconds * 60)
		settled := top.Center()
		s.run(seconds * 60)
		s.near("the speed of "+name, top.Center().Distance(settled).Float64()/seconds, 0, c.speed)
	}
}

// Each obstacle is in the way of the body's side, and well clear of its middle.
func TestNothingTunnelsThroughADoorwayOrAPeg(t *testing.T) {
	obstacles := map[string][]Shape{
		"segments": {Segment(xy(0, 0.7), xy(0, 9)), Segment(xy(0, -0.7), xy(0, -9))},
		"chains":   append(Chain(xy(0, 0.7), xy(0, 9)), Chain(xy(0, -9), xy(0, -0.7))...),
		"boxes":    {brick(0.1, 8).Moved(xy(0, 4.7), zero), brick(0.1, 8).Moved(xy(0, -4.7), zero)},
		"pegs":     {Circle(xy(0, 0.7), num(0.01)), Circle(xy(0, -0.7), num(0.01))},
	}
	for name, obstacle := range obstacles {
		for i, shot := range []Shape{brick(0.01, 2), brick(0.2, 2), Capsule(xy(0, -1), xy(0, 1), num(0.1))} {
			for _, speed := range []float64{20, 100, 400} {
				s := newScene(t, weightless)
				s.add(fixedAt(0, 0), obstacle...)
				e := s.add(thrown(-2.5, 0, speed, 0), shot)
				if s.run(12); s.read(e).x > 0 {
					t.Errorf("shot %d went through the %s at %v m/s", i, name, speed)
				}
			}
		}
	}
}

func TestOneMeetingIsOneHitAtAnyTickRate(t *testing.T) {
	for _, rate := range []float64{60, 120, 1000} {
		for i := range 40 {
			s, speed := newTimedScene(t, weightless, func(fixed.Num) fixed.Num { return num(1 / rate) }), 1.5+float64(i%4)
			s.ground()
			s.add(thrown(0, 0.51+float64(i)/1000, 0, -speed), ball(0.5))
			var hits []Hit
			for range int(rate / 15) {
				s.run(1)
				hits = append(hits, s.Hits.All()...)
			}
			if len(hits) != 1 || hits[0].Speed != num(speed) {
				t.Fatalf("at %v m/s and %v ticks a second, the hits are %v", speed, rate, hits)
			}
		}
	}
}

func TestNothingSqueezesThroughAGapThatIsTooNarrow(t *testing.T) {
	random := seeded(21)
	for i := range 900 {
		s, def := newScene(t, weightless), thrown(-2-random.Float64(), 0.8*random.Float64()-0.4, 30+360*random.Float64(), 0)
		def.Angle, def.Spin = num(7*random.Float64()), num(20*random.Float64()-10)
		s.add(fixedAt(0, 0), Segment(xy(0, 0.35), xy(0, 90)), Segment(xy(0, -0.35), xy(0, -90)))
		e := s.add(def, []Shape{brick(1, 1), ball(0.5), regular(3, 0.7)}[i%3])
		if s.run(8); s.read(e).x > 0.3 {
			t.Errorf("shot %d is at %+v", i, s.read(e))
		}
	}
}

func TestASpinningBodyThatHasSunkIntoADoorpostGetsNoDeeper(t *testing.T) {
	s, def := newScene(t, weightless), thrown(-0.265, -0.32, 83.463, 14.149)
	def.Angle, def.Spin = num(6.754), num(81.701)
	s.add(fixedAt(0, 0), Segment(xy(0, 0.35), xy(0, 90)), Segment(xy(0, -0.35), xy(0, -90)))
	e := s.add(def, regular(3, 0.7))
	if s.run(8); s.read(e).x > 0.3 {
		t.Errorf("it is at %+v", s.read(e))
	}
}
