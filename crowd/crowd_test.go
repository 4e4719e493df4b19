package crowd_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/crowd"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
)

func TestFiveHundredCrossAGapBothWays(t *testing.T) {
	cases := []struct {
		rate, cellSize int
		radius, speed  float64
	}{{20, 1, 0.4, 4}, {60, 32, 0.3, 5}, {10, 1, 0.5, 3}}
	if testing.Short() {
		cases = cases[:1]
	}
	for _, c := range cases {
		f := newGap(t, layout{rate: c.rate, cellSize: c.cellSize}, c.radius, c.speed)
		seconds := f.walk(180)
		f.rest(20)
		for i, e := range f.units {
			// 250 discs in a tight circle that takes in the goal are within 36 radii of it.
			if d := f.distance(e, []float64{68, 13}[i/250], 20.5); d > 36*c.radius || f.agent(e).Status() != crowd.Arrived {
				t.Fatalf("%+v: unit %v is %v, %.1f from its goal", c, e, f.agent(e).Status(), d)
			}
		}
		if overlap := f.overlap(); overlap > 0.05 {
			t.Errorf("%+v: two units rest with an overlap of %.2f", c, overlap)
		}
		t.Logf("%+v: all arrived in %.0f s", c, seconds)
	}
}

func TestOneUnitWalksStraightAndStopsOnItsGoal(t *testing.T) {
	for _, rate := range []int{5, 20, 60} {
		f := newField(t, layout{width: 100, height: 60, rate: rate})
		e := f.spawn(2.5, 2.5, 0.4, 5)
		f.Move(f.xy(92.25, 42.75), e)
		seconds, ideal := f.walk(30), math.Hypot(89.75, 40.25)/5
		if seconds < ideal || seconds > ideal*1.05+0.3 || f.distance(e, 92.25, 42.75) > 0.002 {
			t.Errorf("at %d Hz it stopped %.3f from its goal after %.2f s; a straight line takes %.2f s", rate, f.distance(e, 92.25, 42.75), seconds, ideal)
		}
		f.rest(0.2)
	}
}

func TestUnitsPassEachOtherWithoutOverlap(t *testing.T) {
	for _, count := range []int{2, 4, 24} {
		f, worst := newField(t, layout{width: 40, height: 40, rate: 30}), 0.0
		for i := range count {
			y, x := math.Sincos(2 * math.Pi * float64(i) / float64(count))
			f.Move(f.xy(20-12*x, 20-12*y), f.spawn(20+12*x, 20+12*y, 0.4, 4))
		}
		if f.walk(14, func() { worst = max(worst, f.overlap()) }); worst > 0.15 {
			t.Errorf("of %d units that swap places, two overlapped by %.2f", count, worst)
		}
	}
}

func TestRandomCrowdsArriveAndRest(t *testing.T) {
	rounds := 25
	if testing.Short() {
		rounds = 0
	}
	seeds := []uint64{34, 111, 124, 127, 242} // which jam in corners and corridors
	for seed := range uint64(rounds) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		f := newRandomField(t, seed, 0)
		f.walk(120)
		f.rest(30)
	}
}

// newRandomField has scattered walls and mud, and three groups of mixed units.
func newRandomField(t testing.TB, seed uint64, fields int) *field {
	r := rand.New(rand.NewPCG(seed, 1))
	f := newField(t, layout{width: 40, height: 30, rate: []int{10, 20, 30}[r.IntN(3)], fields: fields})
	for range 25 {
		f.paint(r.IntN(40), r.IntN(30), 1+r.IntN(5), 1+r.IntN(5), []uint8{wall, wall, 3}[r.IntN(3)])
	}
	for range 3 {
		goal := f.xy(r.Float64()*44-2, r.Float64()*34-2)
		for range 25 {
			if x, y := r.IntN(40), r.IntN(30); f.ground.Get(y*40+x) != wall {
				f.Move(goal, f.spawn(float64(x)+0.5, float64(y)+0.5, 0.2+r.Float64()*0.25, 2+r.Float64()*3))
			}
		}
	}
	return f
}

func TestUnitsPassInACorridorOneWide(t *testing.T) {
	f := newField(t, layout{width: 40, height: 11, rate: 20})
	f.paint(15, 0, 10, 5, wall)
	f.paint(15, 6, 10, 5, wall)
	east, west := f.block(8, 4, 3, 3, 0.4, 4), f.block(29, 4, 3, 3, 0.4, 4)
	f.Move(f.xy(35, 5.5), east...)
	f.Move(f.xy(5, 5.5), west...)
	f.walk(90)
	for i := range east {
		if f.distance(east[i], 35, 5.5) > 3 || f.distance(west[i], 5, 5.5) > 3 {
			t.Fatalf("pair %d stopped short of its goals", i)
		}
	}
}

func TestIdleUnitsMakeWayAndHoldingOnesDoNot(t *testing.T) {
	for _, hold := range []bool{false, true} {
		f := newField(t, layout{width: 30, height: 15, rate: 20})
		others := f.block(14, 5, 2, 5, 0.45, 4)
		for _, e := range others {
			f.Agents.Get(e).Hold = hold
		}
		walkers := f.block(2, 6, 3, 3, 0.4, 4)
		f.Move(f.xy(26, 7.5), walkers...)
		f.walk(25)
		for i, e := range others {
			if hold && f.distance(e, 14.5+float64(i%2), 5.5+float64(i/2)) != 0 {
				t.Errorf("unit %v was pushed while it held", e)
			}
		}
		for _, e := range walkers {
			if d := f.distance(e, 26, 7.5); d > 3 {
				t.Errorf("hold %t: unit %v stopped %.1f from its goal", hold, e, d)
			}
		}
	}
}

func TestUnitsFindTheOpenEndOfALineThatHolds(t *testing.T) {
	for _, top := range []int{0, 6} { // the line meets the wall at one end or the other
		f := newField(t, layout{width: 30, height: 20, rate: 20})
		for _, e := range f.block(14, top, 1, 14, 0.45, 4) {
			f.Agents.Get(e).Hold = true
		}
		f.Move(f.xy(26, 10), f.block(2, 8, 5, 4, 0.4, 4)...)
		f.walk(40)
	}
}

func TestAPileSpreadsOut(t *testing.T) {
	f := newField(t, layout{width: 20, height: 20, rate: 20})
	for range 100 {
		f.spawn(10, 10, 0.4, 4)
	}
	f.step()
	if f.rest(20); f.overlap() > 0.05 {
		t.Errorf("two units rest with an overlap of %.2f", f.overlap())
	}
}

func TestUnitsFollowChangesToTheGround(t *testing.T) {
	f := newField(t, layout{width: 60, height: 20, rate: 20})
	units := f.block(2, 2, 3, 3, 0.4, 4)
	f.Move(f.xy(55, 3), units...)
	for range 40 {
		f.step()
	}
	f.paint(30, 0, 1, 17, wall)
	x, y := f.at(units[0])
	f.paint(int(x), int(y), 1, 1, wall) // on top of a unit
	for range 20 {
		f.step()
	}
	f.walk(30)
	for _, e := range units {
		if d := f.distance(e, 55, 3); d > 3 {
			t.Errorf("unit %v stopped %.1f from its goal", e, d)
		}
	}
}

func TestUnitsGoAroundDearGround(t *testing.T) {
	f := newField(t, layout{width: 30, height: 20, rate: 20})
	f.paint(10, 0, 10, 15, 9)
	e := f.spawn(3, 5, 0.4, 4)
	f.Move(f.xy(27, 5), e)
	f.walk(15, func() {
		if x, y := f.at(e); x > 10 && x < 20 && y < 15 {
			t.Fatalf("the unit is in the mud, at (%.1f, %.1f)", x, y)
		}
	})
}

func TestAGoalOutOfReachIsApproached(t *testing.T) {
	f := newField(t, layout{width: 30, height: 20, rate: 20})
	f.paint(20, 0, 1, 20, wall)
	for _, c := range [][4]float64{{25, 7.25, 19.6, 7.25}, {20.5, 12.5, 19.6, 12.5}, {-1e6, 3.5, 0.4, 3.5}} {
		e := f.spawn(10, 10, 0.4, 4)
		f.Move(f.xy(c[0], c[1]), e)
		if f.walk(10); f.distance(e, c[2], c[3]) > 0.01 {
			x, y := f.at(e)
			t.Errorf("sent to (%v, %v), it stopped at (%.2f, %.2f), want (%v, %v)", c[0], c[1], x, y, c[2], c[3])
		}
	}
}

func TestARepeatedOrderArrivesOnce(t *testing.T) {
	f, arrivals := newField(t, layout{width: 10, height: 10, rate: 20}), 0
	e := f.spawn(1, 1, 0.4, 4)
	for range 60 {
		f.Move(f.xy(5, 5), e, ecs.Entity{})
		result, err := f.Step(&sim.ResolvedTick{Index: f.Tick()})
		check(t, err)
		for range result.Events() {
			arrivals++
		}
	}
	if f.Crowd.Stop(e); arrivals != 1 || f.agent(e).Status() != crowd.Idle {
		t.Errorf("there were %d arrivals, and after Stop the unit is %v", arrivals, f.agent(e).Status())
	}
}

// A peer that mispredicts, and one that joins late with no cache to speak of, must
// agree with one that runs straight through.
func TestRollbacksAndLateJoinsChangeNothing(t *testing.T) {
	plain, rolled := newRandomField(t, 7, 0), newRandomField(t, 7, 2)
	play := func(f *field, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 2))
		f.paint(r.IntN(40), r.IntN(30), 2, 2, []uint8{0, wall}[r.IntN(2)])
		f.Move(f.xy(r.Float64()*40, r.Float64()*30), plain.units[r.IntN(40):][:10]...)
		if a := f.Agents.Get(plain.units[r.IntN(40)]); a != nil {
			a.Hold = !a.Hold
		}
		f.World.Destroy(plain.units[r.IntN(len(plain.units))])
		for range 7 {
			f.step()
		}
	}
	var saved ecs.Snapshot
	for round := range uint64(20) {
		late := newField(t, layout{width: 40, height: 30, rate: int(plain.Rate().Ticks), fields: 1})
		data, err := plain.MarshalBinary()
		check(t, err)
		check(t, late.UnmarshalBinary(data))
		check(t, rolled.Save(&saved))
		play(rolled, round+100)
		check(t, rolled.Restore(&saved))
		for _, f := range []*field{plain, rolled, late} {
			if play(f, round); f.Hash() != plain.Hash() {
				t.Fatalf("round %d: %v", round, slices.Collect(ecs.Diff(plain.World.Reader(), f.World.Reader())))
			}
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	f := newGap(t, layout{rate: 20}, 0.4, 4)
	check(t, f.Advance(200))
	if n := testing.AllocsPerRun(50, f.step); n > 0 {
		t.Errorf("a step allocates %v times", n)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	s := sim.New(1)
	position := ecs.Register[Position](s.World, "position")
	grid, _ := pathfind.NewGrid(1, 1)
	_, noGrid := crowd.New(s, position, crowd.Config{})
	_, badSize := crowd.New(s, position, crowd.Config{Grid: grid, CellSize: fixed.Int(-1)})
	f := newField(t, layout{width: 5, height: 5, rate: 20})
	f.spawn(1, 1, 0, 1)
	for i, err := range []error{noGrid, badSize, f.Advance(1)} {
		if want := []string{"has no Grid", "cell size is -1", "has the radius 0"}[i]; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Recorded games replay only while this stays as it is.
func TestPinnedCrowd(t *testing.T) {
	f := newField(t, layout{width: 16, height: 9, rate: 10, cellSize: 3})
	f.paint(8, 0, 1, 6, wall)
	f.Move(f.xy(13, 2), f.block(1, 1, 3, 3, 0.375, 4)...)
	f.Move(f.xy(3, 2), f.block(12, 1, 2, 2, 0.25, 3)...)
	f.Agents.Get(f.spawn(10, 6, 0.5, 1)).Hold = true
	hash := fnv.New64a()
	f.walk(20, func() {
		for _, e := range f.units {
			fmt.Fprint(hash, f.position.Get(e).X.Raw(), f.position.Get(e).Y.Raw())
		}
	})
	if want := uint64(0xcaceb0c5865b284f); hash.Sum64() != want {
		t.Errorf("the courses hash to %#x, want %#x", hash.Sum64(), want)
	}
}
