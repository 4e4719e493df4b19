package sim

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A Tick numbers a step, from 0. "The state at tick n" is the state that tick
// n begins with, after n steps.
type Tick int64

// A Rate is a number of ticks in a number of seconds, such as 60 in 1 or
// 60000 in 1001.
type Rate struct{ Ticks, Seconds uint32 }

var defaultRate = Rate{60, 1}

// The limits of a rate keep a tick's length within a Num, and the runner's
// arithmetic in nanoseconds within 64 bits.
const (
	maxRateTicks    = 1_000_000
	maxRateSeconds  = 1_000_000_000 // 31 years
	maxRateSeconds1 = 1_000_000     // on engine revision 1
)

// check returns an error if an engine revision cannot run at the rate.
func (r Rate) check(engine int) error {
	switch {
	case r.Ticks < 1 || r.Ticks > maxRateTicks || r.Seconds < 1 || r.Seconds > maxRateSeconds:
		return fmt.Errorf("the rate %s must have 1 to %d ticks in 1 to %d seconds", r, maxRateTicks, maxRateSeconds)
	case engine == 1 && r.Seconds > maxRateSeconds1:
		return fmt.Errorf("the rate %s has over %d seconds, which needs engine revision 2", r, maxRateSeconds1)
	}
	return nil
}

func (r Rate) String() string { return fmt.Sprintf("%d/%d", r.Ticks, r.Seconds) }

// DT returns the length of one tick in seconds.
func (r Rate) DT() fixed.Num { return fixed.Ratio(int64(r.Seconds), int64(r.Ticks)) }

// Duration returns how long some ticks take in real time, rounded toward zero.
// It saturates at about 292 years, as [time.Time.Sub] does.
func (r Rate) Duration(n Tick) time.Duration {
	hi, lo := bits.Mul64(uint64(max(n, -n)), uint64(r.Seconds)*uint64(time.Second))
	length := uint64(math.MaxInt64)
	if hi < uint64(r.Ticks) {
		exact, _ := bits.Div64(hi, lo, uint64(r.Ticks))
		length = min(length, exact)
	}
	if n < 0 {
		return -time.Duration(length)
	}
	return time.Duration(length)
}

const clockName = "sim.clock"

// clock is the resource that the simulation's time lives in on engine revision
// 1, where Elapsed wraps.
type clock struct {
	Tick    Tick
	Elapsed fixed.Num
	Over    bool
}

// longClock is that resource from revision 2 on. The time is Elapsed + Carried.
// Carried is 0 while the time fits a Num, and takes the whole seconds after that.
type longClock struct {
	clock
	Carried int64
}

// upgradeClock turns revision 1's clock into revision 2's.
func upgradeClock(old clock, rate Rate) longClock {
	c := longClock{clock: old}
	c.set(rate.Unwrap(old.Tick, old.Elapsed))
	return c
}

func (c *longClock) time() Time { return Time{Seconds: c.Carried}.Add(c.Elapsed) }

func (c *longClock) set(t Time) {
	c.Elapsed, c.Carried = t.Fraction, t.Seconds
	if seconds, fits := t.Num(); fits {
		c.Elapsed, c.Carried = seconds, 0
	}
}

func (s *Simulation) registerClock() {
	if s.origin.version.Engine == 1 {
		s.clock = ecs.RegisterResource(s.World, clockName, clock{}).Get()
		return
	}
	s.longClock = ecs.RegisterResource(s.World, clockName, longClock{}).Get()
	s.clock = &s.longClock.clock
	s.AddMigration(Migration{Engine: 2, Drop: []string{clockName}, Run: func(old *ecs.Saved) error {
		*s.longClock = upgradeClock(ecs.SavedResource[clock](old, clockName), s.Rate())
		return nil
	}})
}

// Rate returns the tick rate.
func (s *Simulation) Rate() Rate { return s.origin.rate }

// Tick returns the tick that is running or runs next, which is also how many
// have finished.
func (s *Simulation) Tick() Tick { return s.clock.Tick }

// Time returns the sum of [Step.DT] over all finished ticks.
func (s *Simulation) Time() Time {
	if s.longClock == nil {
		upgraded := upgradeClock(*s.clock, s.Rate())
		return upgraded.time()
	}
	return s.longClock.time()
}

var errLongTime = errors.New("sim: Elapsed overflows after 68 years; use Time")

// Elapsed returns [Simulation.Time] as a number of seconds. After 68 years that
// does not fit a Num, and Elapsed panics; on engine revision 1 it wraps.
func (s *Simulation) Elapsed() fixed.Num {
	if s.longClock != nil && s.longClock.Carried != 0 {
		panic(errLongTime)
	}
	return s.clock.Elapsed
}

// Over reports whether the game has ended; see [Step.End].
func (s *Simulation) Over() bool { return s.clock.Over }

func (s *Simulation) scaleTime() {
	s.step.DT = s.dt
	for i, scale := range s.TimeScale.funcs {
		s.begin(Task{PhaseInputs, s.TimeScale.tasks[i]})
		s.step.DT = scale(s.step.DT)
		s.finish()
	}
}

func (s *Simulation) advanceClock() {
	s.begin(Task{PhaseClock, clockName})
	s.clock.Tick++
	if c := s.longClock; c != nil {
		c.set(c.time().Add(s.step.DT))
	} else {
		s.clock.Elapsed = s.clock.Elapsed.WrappingAdd(s.step.DT)
	}
	s.clock.Over = s.step.ended
	s.finish()
}
