package sim

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/isotick/isotick/internal/parallel"
	"github.com/isotick/isotick/rng"
)

// errConflict ends a system whose access might race with another's.
var errConflict = errors.New("sim: systems that ran side by side may have touched the same events")

// A team runs the systems of a stage side by side. It takes their declarations on
// trust, and undoes the attempt unless the world finds that it equalled a serial run.
type team struct {
	sim     *Simulation
	stage   *stage
	group   parallel.Group
	job     func(int) // made once, like attempt, so that handing it on allocates nothing
	attempt func() bool
	counts  []int // of each channel's events before the stage

	conflicted atomic.Bool // set before errConflict, which a system may recover from

	// While the stage runs, only a system that claims the random stream has it.
	// Other draws go to a decoy, which shows that there were any.
	stream           rng.Rand
	decoy, untouched rng.PCG
}

func (t *team) start(s *Simulation) {
	t.sim = s
	t.job = func(i int) { t.stage.systems[i].runCaught() }
	t.attempt = func() bool {
		t.group.Run(s.World.Workers(), len(t.stage.systems), t.job)
		return t.decoy == t.untouched && !t.conflicted.Load() &&
			!slices.ContainsFunc(t.stage.systems, func(system *scheduled) bool { return system.panicked })
	}
}

// run reports whether the stage is done. If not, nothing has changed, and the
// stage never runs side by side again. A panic counts as a conflict, since the
// serial run will tell whether it is a true one.
func (t *team) run(st *stage) bool {
	s := t.sim
	t.stage, s.task = st, Task{PhaseSystems, st.systems[0].Name}
	t.claim()
	ok := s.driver.Together(st.writes, t.attempt)
	t.release()
	if !ok {
		for i, c := range s.channels {
			c.truncate(t.counts[i])
		}
		st.serial = true
		return false
	}
	for _, system := range st.systems {
		system.step.mergeInto(&s.step)
	}
	s.finish()
	return true
}

func (t *team) claim() {
	s := t.sim
	t.counts = t.counts[:0]
	t.conflicted.Store(false)
	for _, c := range s.channels {
		t.counts = append(t.counts, c.count())
		if slices.Contains(t.stage.writes, c.Name()) {
			c.claim(t)
		}
	}
	t.decoy, t.untouched = s.random.Stream, s.random.Stream
	t.stream, *s.Rand = *s.Rand, *rng.From(&t.decoy)
	for _, system := range t.stage.systems {
		if system.step.open(&s.step); slices.Contains(system.writes, Random.Name()) {
			system.step.Rand = &t.stream
		}
	}
}

func (t *team) release() {
	s := t.sim
	*s.Rand = t.stream
	for _, system := range t.stage.systems {
		system.step.Rand = s.Rand
	}
	for _, c := range s.channels {
		c.claim(nil)
	}
}

func (n *scheduled) runCaught() {
	n.panicked = true
	defer func() { _ = recover() }()
	n.run()
	n.panicked = false
}
