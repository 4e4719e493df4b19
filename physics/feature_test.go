package physics

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

func TestAConveyorCarriesThingsAtItsSpeed(t *testing.T) {
	for _, motion := range []Motion{Static, Dynamic} {
		for _, beltFirst := range []bool{true, false} {
			s, belt := newScene(t, sleepy), dense(brick(40, 1), 1)
			belt.Conveyor = num(-2)
			var box ecs.Entity
			if !beltFirst {
				box = s.add(at(0, 1), brick(1, 1))
			}
			e := s.add(BodyDef{Motion: motion}, belt)
			if motion == Dynamic {
				s.join(JointDef{Kind: Weld, A: s.add(fixedAt(0, 0)), B: e})
			}
			if beltFirst {
				box = s.add(at(0, 1), brick(1, 1))
			}
			s.run(15)
			s.near("the speed that friction has given", s.read(box).vx, -1.5, 0.02)
			s.run(60)
			s.near("the speed at last", s.read(box).vx, -2, 0.01)
		}
	}
}

func TestAOneWayShapeStopsOnlyWhatComesFromItsSolidSide(t *testing.T) {
	for name, solid := range solids {
		for _, platform := range []Shape{brick(6, 0.4).Moved(xy(0, -0.2), zero), Segment(xy(-3, 0), xy(3, 0))} {
			for _, c := range []struct {
				def  BodyDef
				y, x float64
			}{
				{thrown(0, -2, 0, 9), 0.5, 0},      // up through it, and onto it
				{thrown(0, -2, 0, 6.6), -4.5, 0},   // only its middle gets above it
				{thrown(0, 3, 0, -300), 0.5, 0},    // down onto it, fast
				{thrown(-5, -0.2, 9, 0), -4.5, 27}, // through its side
			} {
				s := newScene(t, sleepy)
				s.add(fixedAt(0, -6), brick(200, 2))
				s.add(BodyDef{Motion: Static, Angle: num(math.Pi)}, oneWay(platform).Moved(xy(0, 0), num(math.Pi)))
				e := s.add(c.def, surfaced(solid, 0, 0))
				s.run(180)
				s.near(fmt.Sprint("the height of a ", name, " at ", c.def.Velocity), s.read(e).y, c.y, 0.01)
				s.near("its way", s.read(e).x-c.def.Position.X.Float64(), c.x, 0.01)
			}
		}
	}
	s := newScene(t, weightless)
	s.add(fixedAt(0, 0), oneWay(brick(4, 1)))
	for from, stopped := range map[fixed.Vec2]bool{xy(0, 5): true, xy(0, -5): false, xy(5, 0): false} {
		if hit, _ := s.CastRay(from, from.Scale(num(-2)), Filter{}); hit.Body.IsZero() == stopped {
			t.Errorf("a ray from %v gave %+v", from, hit)
		}
	}
}

func TestARoundedBoxRestsOnItsRimAndHasRoundCorners(t *testing.T) {
	s := newScene(t, sleepy)
	s.ground()
	e := s.add(BodyDef{Position: xy(0, 2), Angle: num(0.3)}, brick(2, 0.6).Rounded(num(0.2)))
	s.run(200)
	s.near("the height", s.read(e).y, 0.5, 1e-3)
	s.near("the mass", s.Bodies.Get(e).Mass().Float64(), 1.2+5.2*0.2+math.Pi*0.04, 1e-6)
	corner := s.Bodies.Get(e).toWorld(xy(1, 0.3))
	hit, _ := s.CastRay(corner.Add(xy(3, 4)), xy(-3, -4), Filter{})
	s.near("the share of a ray toward a corner", hit.Share.Float64(), 4.8/5, 1e-4)
}

func TestAnExplosionThrowsByWidthAndDistance(t *testing.T) {
	s := newScene(t, Config{})
	asleep := func(x, y float64, shapes ...Shape) ecs.Entity {
		return s.add(BodyDef{Position: xy(x, y), Asleep: true}, shapes...)
	}
	aloof := ball(0.5)
	aloof.Filter.Layers = 2
	near, fading, far, ignored := asleep(2, 0, dense(brick(1, 2), 2)), asleep(0, -4.5, brick(1, 1)), asleep(0, 7, ball(1)), asleep(-2, 0, aloof)
	grain := asleep(0, 1, dense(ball(0.01), 0.5))
	s.add(fixedAt(-1, -1), ball(0.1))
	s.must(s.Explode(Explosion{Radius: num(3), Falloff: num(2), Impulse: num(8), Filter: Filter{Ignores: 2}}))
	s.near("the near one's speed", s.read(near).vx, 8*2/4, 1e-6)
	s.near("its spin", s.read(near).spin, 0, 1e-6)
	s.near("the fading one's speed", s.read(fading).vy, -4, 1e-6)
	s.near("the grain's speed", s.read(grain).vy, maxSpeed, 1e-3)
	if s.awake(far) || s.awake(ignored) || !s.awake(near) {
		t.Error("the wrong ones woke")
	}
}

func signedArea(points []fixed.Vec2) (area float64) {
	for i, p := range points {
		area += p.Cross(points[(i+1)%len(points)]).Float64() / 2
	}
	return area
}

func TestAnOutlineIsSplitIntoConvexShapesThatFillIt(t *testing.T) {
	random := seeded(51)
	comb := []fixed.Vec2{xy(0, -1), xy(5, -1), xy(10, -1)}
	for x := 10.0; x > 0; x -= 2 {
		comb = append(comb, xy(x, 3), xy(x-1, 3), xy(x-1, 0), xy(x-2, 0))
	}
	outlines := [][]fixed.Vec2{append(comb, comb[0]), {xy(0, 0), xy(0, 2), xy(1, 2), xy(1, 1), xy(2, 1), xy(2, 0)}}
	for round := range 60 {
		var star []fixed.Vec2
		for i, n := 0, 3+random.IntN(80); i < n; i++ {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
			radius := 5 - float64(round%3)*2*random.Float64()
			star = append(star, xy(radius*cos, radius*sin))
		}
		if outlines = append(outlines, star); round%2 == 0 {
			slices.Reverse(star)
		}
	}
	for n, outline := range outlines {
		s := newScene(t, weightless)
		shapes, err := Decompose(outline...)
		s.must(err)
		s.near("the area", s.Bodies.Get(s.add(at(0, 0), shapes...)).Mass().Float64(), math.Abs(signedArea(outline)), 1e-5)
		for range 50 {
			x, y, inside := between(random, -5, 10), between(random, -5, 5), 0
			for i, p := range outline {
				q := outline[(i+1)%len(outline)]
				if x0, y0, x1, y1 := p.X.Float64(), p.Y.Float64(), q.X.Float64(), q.Y.Float64(); y0 > y != (y1 > y) && x < x0+(x1-x0)*(y-y0)/(y1-y0) {
					inside ^= 1
				}
			}
			if found, _ := s.Overlaps(nil, Circle(xy(x, y), num(0.005))); inside > len(found) {
				t.Fatalf("outline %d has no shape at (%v, %v)", n, x, y)
			}
		}
		if n == 1 && len(shapes) != 2 || len(shapes) > len(outline)-2 {
			t.Errorf("outline %d has %d points and %d shapes", n, len(outline), len(shapes))
		}
	}
}

func TestMistakesWithTheNewerFeaturesAreRefusedClearly(t *testing.T) {
	s, old := newScene(t, Config{}), newSceneOn(t, 1, earth)
	ground, box, oldBox := s.ground(), s.add(at(0, 1), brick(1, 1)), old.add(at(0, 0), ball(1))
	hinge, walker := s.join(JointDef{A: ground, B: box}), s.hero(CharacterDef{}, ball(1))
	second := func(_ any, err error) error { return err }
	sensor := ball(1)
	sensor.Sensor = true
	before := s.sim.Hash()
	for _, c := range []struct {
		err  error
		want string
	}{
		{second(Decompose(xy(0, 0), xy(1, 1), xy(1, 0), xy(0, 1))), "from (0, 0) and from (1, 0) cross"},
		{second(Decompose(xy(0, 0), xy(1, 0), xy(2, 0))), "no area"},
		{second(Decompose()), "no area"},
		{second(Decompose(make([]fixed.Vec2, 3000)...)), "3000 points"},
		{second(Decompose(xy(0, 0), xy(2e9, 0), xy(0, 1))), "a point of an outline"},
		{second(Decompose(xy(-9000, 0), xy(9000, 0), xy(0, 1))), "length of the edge"},
		{second(s.NewBody(at(0, 0), brick(1, 1).Rounded(num(-1)))), "radius is -1"},
		{second(s.NewBody(fixedAt(0, 0), Chain(xy(0, 0), xy(1, 0))[0].Rounded(one))), "chain cannot be rounded"},
		{second(s.NewBody(BodyDef{Asleep: true, Spin: one}, ball(1))), "no velocity or spin"},
		{second(s.NewJoint(JointDef{Kind: Wheel, A: ground, B: box})), "axis"},
		{second(s.NewJoint(JointDef{Kind: Mouse, B: ground})), "dynamic body"},
		{second(s.NewJoint(JointDef{Kind: Mouse, B: box, Motor: Motor{one, one}})), "no speed"},
		{second(s.NewJoint(JointDef{A: ground, B: box, MaxTorque: one})), "only a servo"},
		{second(s.NewJoint(JointDef{A: ground, B: box, BreakForce: num(-1)})), "force that breaks"},
		{s.SetTarget(hinge, xy(0, 0), zero), "only a mouse or servo"},
		{s.Explode(Explosion{Radius: num(-1)}), "radius is -1"},
		{second(s.NewCharacter(CharacterDef{})), "first shape"},
		{second(s.NewCharacter(CharacterDef{}, ball(1), ball(1))), "one solid shape"},
		{second(s.NewCharacter(CharacterDef{MaxSlope: num(45)}, ball(1))), "steepest slope is 45"},
		{s.SetShapes(walker.e, sensor), "first shape"},
		{walker.state().Jump(one), "seen from above"},
		{walker.state().SetVelocity(xy(500, 0)), "speed is 500"},
		{second(old.NewCharacter(CharacterDef{}, ball(1))), "a character needs engine revision 2"},
		{second(old.NewBody(at(0, 0), oneWay(ball(1)))), "needs engine revision 2"},
		{second(old.NewJoint(JointDef{Kind: Mouse, B: oldBox})), "needs engine revision 2"},
		{old.SetEnabled(oldBox, false), "needs engine revision 2"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) || !strings.HasPrefix(c.err.Error(), "physics: ") {
			t.Errorf("got %v, want an error with %q", c.err, c.want)
		}
	}
	if s.sim.Hash() != before {
		t.Error("a refusal changed the world")
	}
}
