package sim

import (
	"fmt"
	"slices"

	"github.com/isotick/isotick/internal/parallel"
	"github.com/isotick/isotick/internal/suggest"
)

// A schedule runs the systems in stages. A stage is a run of neighbours in the
// order, none of which writes what another touches.
type schedule struct {
	systems []*scheduled
	stages  [][]*scheduled

	group    parallel.Group
	running  []*scheduled // the stage that job works on
	job      func(int)
	runStage func()
}

type scheduled struct {
	System
	reads, writes []string
	declared      bool
	structural    bool
	step          Step
	run           func() // made once, so that handing it on allocates nothing
	panicked      *parallel.Panic
}

func newScheduled(s *Simulation, system System) *scheduled {
	n := &scheduled{System: system, reads: namesOf(system.Reads), writes: namesOf(system.Writes)}
	n.declared = len(n.reads)+len(n.writes) > 0
	n.structural = slices.Contains(n.writes, Structure.Name())
	n.step = Step{Rand: s.Rand, sim: s, system: n}
	n.run = func() { n.Run(&n.step) }
	return n
}

func (n *scheduled) alone() bool { return !n.declared || n.structural }

func (n *scheduled) conflicts(other *scheduled) bool {
	return n.alone() || other.alone() || n.overwrites(other) || other.overwrites(n)
}

func (n *scheduled) overwrites(other *scheduled) bool {
	return slices.ContainsFunc(n.writes, func(name string) bool {
		return slices.Contains(other.reads, name) || slices.Contains(other.writes, name)
	})
}

func (c *schedule) add(system *scheduled) {
	at := len(c.systems)
	for at > 0 && c.systems[at-1].Priority > system.Priority {
		at--
	}
	c.systems = slices.Insert(c.systems, at, system)
}

func (c *schedule) plan(s *Simulation) error {
	known := namesOf(s.channels)
	for _, part := range s.World.Reader().Parts() {
		known = append(known, part.Name)
	}
	c.stages = nil
	for _, system := range c.systems {
		for _, name := range slices.Concat(system.reads, system.writes) {
			if !slices.Contains(known, name) {
				return fmt.Errorf("sim: system %q declares %q, which this simulation lacks; %s", system.Name, name, suggest.Hint(name, known))
			}
		}
		if len(c.stages) == 0 || slices.ContainsFunc(c.stages[len(c.stages)-1], system.conflicts) {
			c.stages = append(c.stages, nil)
		}
		c.stages[len(c.stages)-1] = append(c.stages[len(c.stages)-1], system)
	}
	c.job = func(i int) { c.running[i].runCaught() }
	c.runStage = func() { c.group.Run(s.World.Workers(), len(c.running), c.job) }
	return nil
}

func (c *schedule) run(s *Simulation) {
	reversed := s.backstage.Reversed()
	together := s.World.Workers() > 1 && !s.checking && len(s.observers) == 0
	for _, stage := range c.stages {
		switch {
		case reversed:
			s.runReversed(stage)
		case together && len(stage) > 1:
			c.runTogether(s, stage)
		default:
			for _, system := range stage {
				s.runSystem(system)
			}
		}
	}
}

// runReversed runs a stage last system first, and keeps its events in order.
func (s *Simulation) runReversed(stage []*scheduled) {
	earlier := len(s.step.emitted)
	for _, system := range slices.Backward(stage) {
		s.runSystem(system)
	}
	s.step.emitted = s.step.emitted[:earlier]
	for _, system := range stage {
		system.step.mergeInto(&s.step)
	}
}

func (s *Simulation) runSystem(system *scheduled) {
	system.step.open(&s.step)
	s.begin(Task{PhaseSystems, system.Name})
	s.system = system
	switch {
	case !system.declared:
		system.run()
	case s.checking:
		s.runChecked(system)
	default:
		system.runDeclared()
	}
	s.system = nil
	system.step.mergeInto(&s.step)
	s.finish()
}

func (c *schedule) runTogether(s *Simulation, stage []*scheduled) {
	for _, system := range stage {
		system.step.open(&s.step)
	}
	c.running = stage
	s.backstage.Share(c.runStage)
	for _, system := range stage {
		s.task = Task{PhaseSystems, system.Name}
		if system.panicked != nil {
			panic(system.panicked)
		}
		system.step.mergeInto(&s.step)
	}
	s.finish()
}

// runDeclared forbids an undeclared structural change also with one worker, so
// that the number of workers never decides whether a tick fails.
func (n *scheduled) runDeclared() {
	if n.structural {
		n.run()
	} else {
		n.step.sim.backstage.Share(n.run)
	}
}

func (n *scheduled) runCaught() {
	n.panicked = nil
	defer func() {
		if value := recover(); value != nil {
			n.panicked = parallel.Recovered(value)
		}
	}()
	n.run()
}

// open readies a system's own Step for the tick.
func (s *Step) open(tick *Step) {
	s.Tick, s.DT, s.emitted, s.ended = tick.Tick, tick.DT, s.emitted[:0], false
}

// mergeInto hands on what a system did. Doing so in the systems' order makes
// the order of events that of a serial run.
func (s *Step) mergeInto(tick *Step) {
	tick.emitted = append(tick.emitted, s.emitted...)
	tick.ended = tick.ended || s.ended
}
