package physics

import (
	"cmp"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/kernel"
)

func tenths(x, y int) fixed.Vec2 {
	return fixed.Vec2{X: fixed.Ratio(int64(x), 10), Y: fixed.Ratio(int64(y), 10)}
}

// debris returns one of several shapes, by a number.
func debris(n int) Shape {
	shape := [...]Shape{
		brick(0.75, 0.5), ball(0.375), Capsule(tenths(-2, 0), tenths(2, 0), num(0.25)), Polygon(tenths(-4, -3), tenths(4, -3), tenths(0, 4)),
	}[n%4]
	shape.Density, shape.Restitution = fixed.Int(1+n%7), fixed.Ratio(int64(n%3), 4)
	return shape
}

// newChaos is a heap and a gun, which between them use every part of revision 1.
func newChaos(t testing.TB, engine int) *scene {
	s := newSceneOn(t, engine, sleepy, shoot)
	s.heap()
	return s
}

// shoot replaces what a ray hits with something fast.
func shoot(s *scene) {
	if s.sim.Tick()%5 != 4 {
		return
	}
	n := s.sim.Rand.IntN(200)
	hit, err := s.CastRay(tenths(n-100, 300), tenths(0, -400), Filter{Ignores: 2})
	if s.must(err); !hit.Body.IsZero() {
		s.sim.World.Destroy(hit.Body)
	}
	s.add(BodyDef{Position: tenths(n-100, 250), Velocity: tenths(5*n-500, -900)}, debris(n))
}

// heap drops 400 bodies, most of them joined, on a paddle in a bowl.
func (s *scene) heap() {
	scenery := Chain(tenths(-160, 400), tenths(-160, 30), tenths(-100, -20), tenths(0, -10), tenths(100, -20), tenths(160, 30), tenths(160, 400))
	scenery = append(scenery, ball(3), brick(6, 0.5))
	for i := range scenery {
		scenery[i].Filter.Layers, scenery[i].Sensor = 2, i == 6
	}
	s.add(fixedAt(0, 0), scenery[:7]...)
	s.add(BodyDef{Motion: Kinematic, Position: tenths(0, 10), Spin: num(2)}, scenery[7])
	s.add(at(0, 4.5), dense(brick(28, 0.5), 5)) // more contacts than there are colours
	s.add(fixedAt(40, 0), brick(4, 1))
	s.add(at(40, 1), brick(1, 1)) // a sleeper
	var last ecs.Entity
	for i := range 400 {
		place := tenths(7*(i%40)-136, 52+9*(i/40))
		e := s.add(BodyDef{Position: place, Angle: fixed.Int(i), Velocity: tenths(0, -40)}, debris(i))
		if def := (JointDef{Kind: JointKind(i / 4 % 4), A: last, B: e, Anchor: place.Sub(tenths(4, 0)), AnchorB: place, Axis: tenths(1, 0)}); i%4 > 1 {
			if def.Kind != Weld {
				def.Limit, def.Motor = limited(-0.25, 0.5), Motor{one, one}
			}
			def.Spring.Hertz = fixed.Int(i % 3)
			s.join(def)
		}
		last = e
	}
}

// newCircus adds to the chaos all that revision 1 lacks, and a yard in which things keep
// falling asleep and being disturbed.
func newCircus(t testing.TB) *scene {
	s := newSceneOn(t, 0, sleepy, shoot, direct)
	s.heap()
	belt, ledge, zone := brick(6, 1), oneWay(Segment(tenths(570, 20), tenths(600, 20))), brick(8, 3).Moved(tenths(700, 10), zero)
	belt.Conveyor, zone.Sensor = one, true
	s.add(fixedAt(50, -0.5), belt)
	s.add(fixedAt(0, 0), ledge, zone)
	s.tiles(53, 100, 1, true)
	hook, err := Decompose(tenths(0, 0), tenths(0, 20), tenths(5, 20), tenths(5, 5), tenths(20, 5), tenths(20, 0))
	s.must(err)
	s.add(at(49, 0.25), hook...)
	s.hero(CharacterDef{Position: tenths(560, 5)}, builds["capsule"])
	for i := range 24 {
		s.add(BodyDef{Position: tenths(620+20*(i/3), 5+10*(i%3)), Asleep: i%2 == 0}, dense(brick(0.75, 0.75).Rounded(num(0.125)), float64(1+i%4*i)))
	}
	cart := s.add(at(90, 1), brick(3, 0.5))
	for i, kind := range []JointKind{Wheel, Wheel, Servo, Mouse, Weld} {
		place := tenths(890+20*i, 5+5*(i/2))
		def := JointDef{Kind: kind, A: cart, B: s.add(BodyDef{Position: place}, ball(0.5)), Anchor: place, Axis: tenths(0, 10)}
		switch kind {
		case Wheel:
			def.Spring, def.Motor = Spring{Hertz: num(4), DampingRatio: one}, Motor{num(3), num(5)}
		case Weld:
			def.BreakForce = num(4)
		}
		s.join(def)
	}
	return s
}

// direct steers the character, and now and then changes something in the yard.
func direct(s *scene) {
	tick, random := int(s.sim.Tick()), s.sim.Rand
	for _, row := range s.everyCharacter.All() {
		if s.must(row.Get().Walk(fixed.Int(4 - tick/100%2*8))); tick%40 == 10 {
			s.must(row.Get().Jump(fixed.Int(7)))
		}
	}
	if tick%9 != 8 {
		return
	}
	place := tenths(610+random.IntN(300), random.IntN(20)-8)
	found, err := s.Overlaps(nil, Circle(place, num(0.5)))
	if s.must(err); len(found) == 0 || s.Characters.Has(found[0].Body) {
		s.add(BodyDef{Motion: Motion(random.IntN(2)), Position: tenths(610+30*random.IntN(4), 60), Asleep: random.IntN(2) == 0}, debris(random.IntN(9)))
		return
	}
	switch e := found[0].Body; random.IntN(6) {
	case 0:
		s.sim.World.Destroy(e)
	case 1:
		s.must(s.SetEnabled(e, false))
	case 2:
		s.must(s.SetShapes(e, debris(random.IntN(9))))
	case 3:
		s.must(s.Place(e, place.Add(tenths(0, 50)), one))
	case 4:
		s.must(s.Explode(Explosion{Center: place, Radius: one, Impulse: one}))
	default:
		for e, b := range NewReader(s.sim.World.Reader()).Bodies.All() {
			if !b.Enabled() {
				s.must(s.SetEnabled(e, true))
			}
		}
	}
}

// digest is a hash of how every body lies and moves.
func (s *scene) digest() string {
	var sum uint64
	for e, b := range NewReader(s.sim.World.Reader()).Bodies.All() {
		for _, n := range []fixed.Num{b.center.X, b.center.Y, b.angle, b.velocity.X, b.velocity.Y, b.spin, b.idle} {
			sum = fold(sum, e.ID(), uint64(n.Raw()))
		}
	}
	return ecs.Hash(sum).String()
}

func TestPinnedChaos(t *testing.T) {
	const ticks, want = 90, "06282e3283281acf"
	var first ecs.Hash
	for set := kernel.Plain; set <= kernel.Best(); set++ {
		for _, workers := range []int{1, 3} {
			s := newCircus(t)
			s.stepper.set = set
			s.sim.SetWorkers(workers)
			var hits, overflow, groups, late, broken, asleep int
			for range ticks {
				s.run(1)
				hits, broken, asleep = hits+len(s.Hits.All()), broken+len(s.Broke.All()), max(asleep, len(s.stepper.known))
				overflow, groups, late = overflow+s.stepper.colours[colours].contactCount, groups+len(s.stepper.groups), late+len(s.stepper.lateHits)
			}
			if first = cmp.Or(first, s.sim.Hash()); s.digest() != want || s.sim.Hash() != first {
				t.Errorf("with %v kernels and %d workers the bodies' hash is %s, want %s; the world's is %v, and was %v", set, workers, s.digest(), want, s.sim.Hash(), first)
			}
			if hits < 200 || min(overflow, groups, late, broken, asleep) == 0 || s.touches() < 300 || s.Joints.Count() < 150 {
				t.Errorf("too little happened: %d hits, %d of them late, %d contacts, %d beyond the colours, %d groups, %d islands, %d joints and %d broken",
					hits, late, s.touches(), overflow, groups, asleep, s.Joints.Count(), broken)
			}
		}
	}
}

// The used world has caches from another history, and the rolled one from a wrong guess at this.
func TestASnapshotFromAnyTickGoesOnAsTheUnbrokenRun(t *testing.T) {
	long(t)
	unbroken, used, rolled := newCircus(t), newCircus(t), newCircus(t)
	used.sim.EnableChecks()
	used.sim.Rand.IntN(2) // from here on, the same handles name other bodies and shapes
	used.run(50)
	for unbroken.sim.Tick() < 400 {
		var snapshot, own ecs.Snapshot
		unbroken.must(unbroken.sim.Save(&snapshot))
		rolled.must(rolled.sim.Save(&own))
		rolled.sim.Rand.IntN(2)
		rolled.run(int(unbroken.sim.Tick()) % 11)
		rolled.must(rolled.sim.Restore(&own))

		portable, err := unbroken.sim.MarshalBinary()
		unbroken.must(err)
		fresh := newSceneOn(t, 0, sleepy, shoot, direct)
		fresh.must(fresh.sim.UnmarshalBinary(portable))
		used.must(used.sim.Restore(&snapshot))
		for range 1 + int(unbroken.sim.Tick())%3*2 {
			for i, s := range []*scene{unbroken, fresh, used, rolled} {
				if s.run(1); s.sim.Hash() != unbroken.sim.Hash() || !slices.Equal(s.Began.All(), unbroken.Began.All()) || !slices.Equal(s.Ended.All(), unbroken.Ended.All()) {
					t.Fatalf("world %d parts from the first in tick %d", i, s.sim.Tick())
				}
			}
		}
		used.sim.Rand.IntN(2)
		used.run(2)
	}
}

func TestARestoreBringsBackShapesThatLeftTheirBodyAsItWas(t *testing.T) {
	s := newScene(t, weightless)
	var empty, small ecs.Snapshot
	s.must(s.sim.Save(&empty))
	reach := func(radius float64) {
		hit, _ := s.CastRay(xy(9, 0), xy(-9, 0), Filter{})
		s.near("the radius", hit.Point.X.Float64(), radius, 1e-4)
	}
	s.add(fixedAt(0, 0), ball(1))
	s.must(s.sim.Save(&small))
	reach(1)
	s.must(s.sim.Restore(&empty))
	s.add(fixedAt(0, 0), ball(2))
	reach(2)
	s.must(s.sim.Restore(&small))
	reach(1)
}

func TestAStepLeavesSleepersAlone(t *testing.T) {
	s := newScene(t, sleepy)
	s.ground()
	s.pyramid(8)
	s.add(at(30, 2), surfaced(ball(0.5), 0, 1))
	s.run(200)
	bodies := ecs.Watch(s.Bodies)
	bodies.Changed()
	s.run(60)
	if changed := bodies.Changed(); len(changed) != 1 || len(s.stepper.movers) != 2 || len(s.stepper.pairs) > 1 || s.touches() < 64 {
		t.Errorf("%v changed, with %d movers, %d pairs and %d contacts", changed, len(s.stepper.movers), len(s.stepper.pairs), s.touches())
	}
}

func TestASettledPyramidIsSmallAndAllocatesNothing(t *testing.T) {
	long(t)
	s := newScene(t, earth)
	s.ground()
	s.pyramid(60)
	s.run(20)
	var snapshot ecs.Snapshot
	s.must(s.sim.Save(&snapshot))
	if size := snapshot.Size() / s.Bodies.Count(); size > 500 {
		t.Errorf("a body takes %d bytes", size)
	}
	if n := testing.AllocsPerRun(5, func() {
		_, _ = s.sim.Restore(&snapshot), s.sim.Advance(2)
		_, _ = s.CastRay(xy(0, 90), xy(0, -90), Filter{})
		_, _ = s.sim.Hash(), s.sim.Save(&snapshot)
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
