package doctor

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// An experiment plays the replay in some way, and knows what a difference means.
type experiment struct {
	name string
	variation
	// share is the most that it may cost, in plain runs; 0 is no limit. One that
	// would cost more plays the first part of every leg.
	share float64
	// fresh gives each leg a process of its own.
	fresh  bool
	cause  Cause
	detail string
}

const (
	// A replay of up to shortTicks gets more: a rollback before every tick, and
	// shortBudget for each experiment.
	shortTicks  = 2000
	shortBudget = time.Second

	longRollbackEvery = 16
	workerCount       = 4
	// A map of two entries comes in its rarer order one time in eight.
	repeatCount = 64
)

var inFreshWorld = experiment{name: "restored into a fresh world", fresh: true, cause: HiddenState,
	detail: "A new process that loads a snapshot goes on differently from the one that saved it. " +
		"Something outside the world carries over from tick to tick: a package variable, a closure or a cache."}

// experiments come in an order in which each adds one thing to those before.
func (d *diagnosis) experiments() []experiment {
	every := sim.Tick(longRollbackEvery)
	if d.exhaustive() {
		every = 1
	}
	all := []experiment{
		{name: "once more", cause: HiddenState,
			detail: "Two plain runs differ. Something outside the process reaches the rules, such as a file or the clock."},
		inFreshWorld,
		{name: "restored into a used world", variation: variation{RollbackEvery: every}, share: 0.5, cause: HiddenState,
			detail: "Running ahead and restoring changes the result. Something outside the world remembers the ticks that were undone, " +
				"or a cache answers differently once it is rebuilt."},
		{name: "after mispredicted ticks", variation: variation{RollbackEvery: every, Mispredicted: true}, share: 0.5, cause: HiddenState,
			detail: "Running ahead with wrong inputs and restoring changes the result. Something outside the world, such as a cache, " +
				"remembers ticks that never happened."},
		{name: "in check mode", variation: variation{Checked: true}, share: 0.5, cause: HiddenState,
			detail: "Check mode, which moves storage and guards assets, changes the result."},
		{name: "with parallel work reversed", variation: variation{Reversed: true}, cause: Race,
			detail: "The result depends on the order of work that may run in parallel. The system reads something that it does not declare, " +
				"or the rows of its split loop share something."},
		{name: "with 4 workers", variation: variation{Workers: workerCount}, share: 0.3, cause: Race,
			detail: "Several workers give another result than one. Work that runs in parallel shares something, such as a scratch buffer."},
		{name: "with the view and the autopilot", variation: variation{Watched: true}, share: 0.3, cause: HiddenState,
			detail: "Running the view and the autopilot changes the result. They share something with the rules, outside the world."},
	}
	if d.exhaustive() {
		all = append(all, experiment{name: "with each tick repeated", variation: variation{Repeats: repeatCount}, share: 1, cause: HiddenState,
			detail: "Stepping a tick again from the same state changes the result. Something outside the world remembers the times before."})
	}
	return all
}

func (d *diagnosis) exhaustive() bool { return d.Thorough || d.report.Ticks <= shortTicks }

// budget is what a share allows where the baseline spent some time, in one of
// some legs. It is 0 if there is no limit.
func (d *diagnosis) budget(share float64, spent time.Duration, legs int) time.Duration {
	if share == 0 || d.Thorough {
		return 0
	}
	budget := max(time.Duration(share*float64(spent)), 1)
	if d.exhaustive() {
		budget = max(budget, shortBudget/time.Duration(legs))
	}
	return budget
}

// A finding is a run that departed from the baseline. Its probe stays open.
type finding struct {
	experiment experiment
	trial      trial
	probe      *probe
	tick       sim.Tick
	outcome    ecs.Hash
	failure    *failure
}

func newFinding(x experiment, t trial, p *probe, s stretch) *finding {
	return &finding{x, t, p, p.tick, s.outcomes[len(s.outcomes)-1], s.Failure}
}

// runExperiments returns the finding of the first experiment that has one.
func (d *diagnosis) runExperiments() (*finding, error) {
	sampled := !d.exhaustive() // then most ticks are never run twice
	for _, x := range d.experiments() {
		d.turnTo(x.name)
		found, played, err := d.run(x)
		switch {
		case err == nil:
		case x.Watched && errors.Is(err, errDeclined): // a broken view is no desync
			d.report.note("The run %s stopped early: %v", x.name, err)
		case x.Workers > 1 && strings.Contains(err.Error(), "fatal error: concurrent map"):
			d.report.Status, d.report.Headline = Diverged, "crashed "+x.name
			d.report.conclude(Race, "Work that runs in parallel shares a map. "+err.Error())
			return nil, nil
		default:
			return nil, fmt.Errorf("playing it %s: %w", x.name, err)
		}
		if d.report.log(x.name, played, found != nil); found != nil {
			return found, nil
		}
		sampled = sampled || x.share > 0 && played < d.baseline.end()-d.baseline.start
	}
	if sampled && !d.Thorough {
		d.report.note(adviceThorough)
	}
	return nil, nil
}

// run plays one experiment leg by leg, and says how many ticks it covered.
func (d *diagnosis) run(x experiment) (_ *finding, played sim.Tick, err error) {
	t := trial{name: "a run " + x.name, build: d.Self, variation: x.variation}
	var p *probe
	for i, k := range d.keyframes {
		switch {
		case x.fresh && k.snapshot == nil:
			continue
		case p == nil:
			t.from = k
			p, err = d.begin(t)
		case p.tick != k.tick:
			t.from = k
			err = p.load(k)
		}
		if err != nil {
			return nil, played, err
		}
		s, err := p.play(d.baseline, d.legEnd(i), d.legBudget(x, k))
		if played += sim.Tick(len(s.outcomes)); err != nil {
			return nil, played, err
		}
		if s.departed {
			return newFinding(x, t, p, s), played, nil
		}
		if x.fresh || i == len(d.keyframes)-1 {
			p.close()
			p = nil
		}
	}
	return nil, played, nil
}

func (d *diagnosis) legEnd(i int) sim.Tick {
	if i+1 < len(d.keyframes) {
		return d.keyframes[i+1].tick
	}
	return d.baseline.end()
}

// legBudget sets no limit on the way up to a tick under suspicion.
func (d *diagnosis) legBudget(x experiment, k *keyframe) time.Duration {
	if k.lead {
		return 0
	}
	return d.budget(x.share, k.spent, len(d.keyframes))
}
