package sim

import (
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/suggest"
)

// A schedule runs the systems in stages.
type schedule struct {
	systems []*scheduled
	stages  []*stage
	team    team
}

// A stage is a run of neighbours in the order, none of which claims to write what
// another touches.
type stage struct {
	systems []*scheduled
	writes  []string
	// serial is set once the systems have done more than the world can vouch for.
	serial bool
}

type scheduled struct {
	System
	reads, writes []string
	declared      bool
	structural    bool
	exclusive     bool // it writes a part whose use the world cannot follow
	step          Step
	run           func() // made once, so that handing it on allocates nothing
	panicked      bool   // while it ran beside others
}

func newScheduled(s *Simulation, system System) *scheduled {
	n := &scheduled{System: system, reads: namesOf(system.Reads), writes: namesOf(system.Writes)}
	n.declared = len(n.reads)+len(n.writes) > 0
	n.structural = slices.Contains(n.writes, Structure.Name())
	n.step = Step{Rand: s.Rand, sim: s, system: n}
	n.run = func() { n.Run(&n.step) }
	return n
}

func (n *scheduled) alone() bool { return !n.declared || n.exclusive }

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
	known, parts := namesOf(s.channels), s.World.Reader().Parts()
	for _, part := range parts {
		known = append(known, part.Name)
	}
	c.stages = nil
	for _, system := range c.systems {
		for _, name := range slices.Concat(system.reads, system.writes) {
			if !slices.Contains(known, name) {
				return fmt.Errorf("sim: system %q declares %q, which this simulation lacks; %s", system.Name, name, suggest.Hint(name, known))
			}
		}
		system.exclusive = slices.ContainsFunc(parts, func(p ecs.Part) bool {
			return p.Kind != ecs.KindComponent && p.Name != Random.Name() && slices.Contains(system.writes, p.Name)
		})
		if len(c.stages) == 0 || slices.ContainsFunc(c.stages[len(c.stages)-1].systems, system.conflicts) {
			c.stages = append(c.stages, new(stage))
		}
		last := c.stages[len(c.stages)-1]
		last.systems, last.writes = append(last.systems, system), append(last.writes, system.writes...)
	}
	c.team.start(s)
	return nil
}

func (st *stage) isParallel() bool { return len(st.systems) > 1 && !st.serial }

func (c *schedule) run(s *Simulation) {
	reversed := s.driver.Reversed()
	together := s.World.Workers() > 1 && !s.checking && len(s.observers) == 0
	for _, stage := range c.stages {
		switch {
		case reversed:
			s.runReversed(stage.systems)
		case together && stage.isParallel() && c.team.run(stage):
		default:
			for _, system := range stage.systems {
				s.runSystem(system)
			}
		}
	}
}

// ParallelSystems returns the names of each group of systems that run side by side
// when there are several workers. A group leaves the list for good when it is
// found to do more than it may; see [System].
func (s *Simulation) ParallelSystems() (groups [][]string) {
	for _, stage := range s.schedule.stages {
		if stage.isParallel() {
			var names []string
			for _, system := range stage.systems {
				names = append(names, system.Name)
			}
			groups = append(groups, names)
		}
	}
	return groups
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

// runDeclared forbids an undeclared structural change also with one worker, so
// that the number of workers never decides whether a tick fails.
func (n *scheduled) runDeclared() {
	if n.structural {
		n.run()
	} else {
		n.step.sim.driver.Share(n.run)
	}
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
