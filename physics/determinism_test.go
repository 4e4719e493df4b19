package physics

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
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

// newChaos is a heap, and a gun that replaces what it hits. It uses every part of
// the engine.
func newChaos(t testing.TB) *scene {
	s := newScene(t, sleepy, func(s *scene) {
		if s.sim.Tick()%5 != 4 {
			return
		}
		n := s.sim.Rand.IntN(200)
		hit, err := s.CastRay(tenths(n-100, 300), tenths(0, -400), Filter{Ignores: 2})
		if s.must(err); !hit.Body.IsZero() {
			s.sim.World.Destroy(hit.Body)
		}
		s.add(BodyDef{Position: tenths(n-100, 250), Velocity: tenths(5*n-500, -900)}, debris(n))
	})
	s.heap()
	return s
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

func TestPinnedChaos(t *testing.T) {
	const ticks, want = 60, "bb6451102d0f94fb"
	for name, vary := range map[string]func(*scene){
		"as it comes": func(*scene) {},
		"plain":       func(s *scene) { s.solver.vector = false; s.sim.SetWorkers(3) },
	} {
		s := newChaos(t)
		vary(s)
		hits, overflow := 0, 0
		for range ticks {
			s.run(1)
			hits, overflow = hits+len(s.Hits.All()), max(overflow, len(s.solver.colours[colours].contacts))
		}
		if got := s.sim.Hash().String(); got != want {
			t.Errorf("%s: the hash is %s, want %s", name, got, want)
		}
		if hits < 200 || overflow == 0 || s.touches() < 300 || s.Joints.Count() < 150 || len(s.pairs) <= pairsPerJob {
			t.Errorf("too little happened: %d hits, %d contacts, %d beyond the colours, %d joints", hits, s.touches(), overflow, s.Joints.Count())
		}
	}
}

func TestASnapshotMidImpactGoesOnAsTheUnbrokenRun(t *testing.T) {
	long(t)
	unbroken, used := newChaos(t), newChaos(t)
	used.sim.EnableChecks()
	used.run(3)
	used.sim.Rand.IntN(2) // from here on, the same handles name other bodies and shapes
	used.run(20)
	for unbroken.run(12); unbroken.sim.Tick() < 100; {
		if len(unbroken.Hits.All()) == 0 {
			t.Fatalf("there is no impact in tick %d", unbroken.sim.Tick())
		}
		var snapshot ecs.Snapshot
		unbroken.must(unbroken.sim.Save(&snapshot))
		portable, err := unbroken.sim.MarshalBinary()
		unbroken.must(err)
		fresh := newChaos(t)
		fresh.must(fresh.sim.UnmarshalBinary(portable))
		used.must(used.sim.Restore(&snapshot))
		for range 25 {
			for _, s := range []*scene{unbroken, fresh, used} {
				if s.run(1); s.sim.Hash() != unbroken.sim.Hash() || !slices.Equal(s.Began.All(), unbroken.Began.All()) {
					t.Fatalf("they part in tick %d; the used world: %v", s.sim.Tick(), s == used)
				}
			}
		}
	}
}

// scramble fills a struct of 64-bit words.
func scramble[T any](value *T, bits func() fixed.Num) {
	numbers := unsafe.Slice((*fixed.Num)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/8)
	for i := range numbers {
		numbers[i] = bits()
	}
}

// Even numbers that overflow must do so alike.
func TestKernelsAgreeOnAnyBits(t *testing.T) {
	if !hasVectorKernel {
		t.Skip("there is one kernel here")
	}
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 300 {
		batches := make([]batch, 2)
		plain := solver{velocities: make([]triple, 2*lanes), travels: make([]triple, 2*lanes)}
		bits := func() fixed.Num { return fixed.Raw(int64(random.Uint64()) >> (round % 40)) }
		for i := range plain.velocities {
			plain.velocities[i], plain.travels[i] = triple{x: bits(), y: bits(), turn: bits()}, triple{x: bits(), y: bits(), turn: bits()}
		}
		for i := range batches {
			b := &batches[i]
			scramble(b, bits)
			for l, movers := 0, random.Perm(2*lanes); l < lanes; l++ {
				b.a[l], b.b[l] = int32(movers[l]), int32(movers[lanes+l])
			}
		}
		twins := slices.Clone(batches)
		vector := solver{velocities: slices.Clone(plain.velocities), travels: plain.travels, vector: true}
		for _, p := range []pass{warming, pushing, relaxing} {
			plain.solveBatches(batches, p)
			if vector.solveBatches(twins, p); !slices.Equal(batches, twins) || !slices.Equal(plain.velocities, vector.velocities) {
				t.Fatalf("round %d: the kernels differ in pass %d", round, p)
			}
		}
		var y layout
		scramble(&y, bits)
		twin := y
		plain.weigh(&batches[0], &y)
		if vector.weigh(&twins[0], &twin); batches[0] != twins[0] || y != twin {
			t.Fatalf("round %d: the kernels weigh differently", round)
		}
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
