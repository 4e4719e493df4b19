package sim_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

const day, year = 86_400, 31_557_600

var daily, yearly = sim.Rate{Ticks: 1, Seconds: day}, sim.Rate{Ticks: 1, Seconds: year}

func newCalendar(t *testing.T, engine int, rate sim.Rate, adjust ...func(*sim.Simulation)) *sim.Simulation {
	t.Helper()
	rules := &sim.Rules{Name: "calendar", Rate: rate, Setup: func(s *sim.Simulation, _ sim.Config) error {
		for _, f := range adjust {
			f(s)
		}
		return nil
	}}
	s, err := rules.New(sim.Config{Engine: engine})
	must(t, err)
	return s
}

func TestTheClockHoldsThousandsOfYears(t *testing.T) {
	for _, c := range []struct {
		engine int
		rate   sim.Rate
		ticks  int
		want   string
	}{
		{2, daily, 36_525, "3155760000 3155760000000"},
		{1, daily, 36_525, "3155760000 3155760000000"},
		{1, daily, 365_250, "31557600000 31557600000000"},
		{2, yearly, 10_000, "315576000000 315576000000000"},
		{2, sim.Rate{Ticks: 4, Seconds: 999_999_999}, 11, "2749999997.25 2749999997250"},
	} {
		s := newCalendar(t, c.engine, c.rate)
		must(t, s.Advance(c.ticks))
		want(t, fmt.Sprint(s.Time(), s.Reader().Time().Milliseconds()), c.want)
		func() {
			defer func() { want(t, recover(), "sim: Elapsed overflows after 68 years; use Time") }()
			s.Reader().Elapsed()
		}()
	}
}

func TestTheClockSumsScaledTimeExactly(t *testing.T) {
	random, dt := rand.New(rand.NewPCG(1, 2)), fixed.Num{}
	s := newCalendar(t, 2, sim.Rate{}, func(s *sim.Simulation) {
		s.TimeScale.Add("any", func(fixed.Num) fixed.Num { return dt })
	})
	total := new(big.Rat)
	for range 2000 {
		dt = fixed.Raw(int64(random.Uint64()) >> random.IntN(3))
		must(t, s.Advance(1))
		total.Add(total, big.NewRat(dt.Raw(), 1<<32))
		now := s.Time()
		got := new(big.Rat).Add(big.NewRat(now.Seconds, 1), big.NewRat(now.Fraction.Raw(), 1<<32))
		printed, _ := new(big.Rat).SetString(now.String())
		if printed.Sub(printed, total); got.Cmp(total) != 0 || printed.Abs(printed).Cmp(big.NewRat(1, 1<<33)) > 0 {
			t.Fatalf("the time is %v, want %s", now, total.FloatString(10))
		}
	}
}

func TestElapsedFailsTheStepOnceItWouldWrap(t *testing.T) {
	var line string
	s := newCalendar(t, 2, yearly, func(s *sim.Simulation) {
		s.AddSystem(sim.Func("age", 0, func(step *sim.Step) {
			line = nextLine()
			want(t, s.Elapsed(), fmt.Sprint(int64(step.Tick)*year))
		}))
	})
	err := s.Advance(100)
	want(t, err, `tick 69, system "age": `+line+": sim: Elapsed overflows after 68 years; use Time")
}

// The hash is that of the first release.
func TestPinnedClockOfRevision1Wraps(t *testing.T) {
	s := newCalendar(t, 1, daily)
	must(t, s.Advance(36_525))
	want(t, fmt.Sprint(s.Elapsed(), s.Hash()), "-1139207296 d15ca8b63222b9a7")
}

func TestTheTimeSurvivesSnapshotsAndANewRevision(t *testing.T) {
	for _, ticks := range []int{10, 36_525} {
		reference := newCalendar(t, 2, daily)
		must(t, reference.Advance(ticks+1))
		for engine := 1; engine <= 2; engine++ {
			saved, loaded := newCalendar(t, engine, daily), newCalendar(t, 2, daily)
			must(t, saved.Advance(ticks))
			data, err := saved.MarshalBinary()
			must(t, err, loaded.Advance(50_000), loaded.UnmarshalBinary(data))
			var memory ecs.Snapshot
			must(t, loaded.Save(&memory), loaded.Advance(30_000), loaded.Restore(&memory), loaded.Advance(1))
			want(t, fmt.Sprint(loaded.Time(), loaded.Hash()), fmt.Sprint(int64(ticks+1)*day, reference.Hash()))
		}
	}
}

func TestOnlyRevision2TakesVeryLongTicks(t *testing.T) {
	rules := &sim.Rules{Name: "calendar", Rate: yearly, Setup: func(*sim.Simulation, sim.Config) error { return nil }}
	_, err := rules.New(sim.Config{Engine: 1})
	wantError(t, err, "needs engine revision 2")
	rules.Rate.Seconds = 1_000_000_001
	_, err = rules.New(sim.Config{})
	wantError(t, err, "1 to 1000000000 seconds")
}

func TestDurationIsExactOrSaturates(t *testing.T) {
	want(t, sim.Rate{Ticks: 60_000, Seconds: 1001}.Duration(1), "16.683333ms")
	want(t, sim.Rate{Ticks: 60, Seconds: 1}.Duration(-61), "-1.016666666s")
	want(t, yearly.Duration(292), "2559672h0m0s")
	for _, n := range []sim.Tick{293, 600, math.MaxInt64} {
		want(t, yearly.Duration(n), time.Duration(math.MaxInt64).String())
	}
}

func TestRunnerPacesTheLongestTicks(t *testing.T) {
	r := &sim.Runner{Sim: newCalendar(t, 2, yearly)}
	want(t, update(t, r, year*time.Second/4), "{ready 0 0 0.25}")
	want(t, update(t, r, year*time.Second/4*3), "{ready 1 0 0}")
	r = &sim.Runner{Sim: newCalendar(t, 2, sim.Rate{Ticks: 1_000_000, Seconds: 1_000_000_000}), MaxLag: math.MaxInt64, Provider: &gate{last: 9}}
	for range 2 {
		want(t, update(t, r, math.MaxInt64), "{stalled 0 4 1}")
	}
}
