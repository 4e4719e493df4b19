package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
)

var box2d = flag.String("box2d", "", "take the physics rows' baselines from Box2D's benchmark `program`")

var physicsRows = func() (rows []row) {
	for _, scene := range physicsScenes {
		rows = append(rows, row{"physics/" + scene.name, 1.25, scene.besideBox2D})
	}
	return append(rows, row{"physics/workers", 0.65, physicsScenes[0].onTwoWorkers}, row{"idle/physics", 3, idlePhysics})
}()

func newSpace(config physics.Config, build func(*physics.Space)) (*sim.Simulation, *physics.Space) {
	s := sim.New(1)
	space, err := physics.New(s, config)
	must(err)
	build(space)
	must(s.Start())
	return s, space
}

// start takes the first step, which Box2D's benchmark leaves out too.
func (p physicsScene) start(scale, workers int) (*sim.Simulation, *physics.Space) {
	s, space := newSpace(p.config, func(space *physics.Space) { p.build(space, math.Sqrt(float64(scale))) })
	s.SetWorkers(workers)
	must(s.Advance(1))
	return s, space
}

// besideBox2D gives the mean step on one worker, without a hash. Each side runs the scene
// in turn, and keeps its fastest run. Without Box2D there is no baseline.
func (p physicsScene) besideBox2D(scale int) (result, error) {
	r, runs := result{Ours: math.Inf(1)}, 1
	if *box2d != "" && scale == 1 {
		r.Baseline, runs = math.Inf(1), 3
	}
	for range runs {
		s, space := p.start(scale, 1)
		r.Ours = min(r.Ours, nanoseconds(func() { must(s.Advance(p.ticks - 1)) })/float64(p.ticks-1))
		r.Note = describeSpace(s, space)
		if r.Baseline != 0 {
			theirs, err := p.runBox2D()
			if err != nil {
				return result{}, err
			}
			r.Baseline = min(r.Baseline, theirs)
		}
	}
	return r, nil
}

func describeSpace(s *sim.Simulation, space *physics.Space) string {
	var snapshot ecs.Snapshot
	must(s.Save(&snapshot))
	bodies, contacts := space.Bodies.Count(), 0
	for range physics.NewReader(s.World.Reader()).Touches() {
		contacts++
	}
	return fmt.Sprintf("%d bodies, %d contacts; %d bytes a body in a snapshot", bodies, contacts, snapshot.Size()/bodies)
}

var box2dTotal = regexp.MustCompile(`run 0 : ([0-9.e+]+) \(ms\)`)

// runBox2D returns the nanoseconds of its mean step.
func (p physicsScene) runBox2D() (float64, error) {
	program, err := filepath.Abs(*box2d)
	if err != nil {
		return 0, err
	}
	command := exec.Command(program, "-b="+p.name, "-t=1", "-w=1", "-r=1")
	if command.Dir, err = os.MkdirTemp("", "box2d"); err != nil { // for the files that it writes
		return 0, err
	}
	defer func() { _ = os.RemoveAll(command.Dir) }()
	output, err := command.Output()
	total := box2dTotal.FindSubmatch(output)
	if err != nil || total == nil {
		return 0, errors.Join(fmt.Errorf("%s gave no time for %s", *box2d, p.name), err)
	}
	milliseconds, err := strconv.ParseFloat(string(total[1]), 64)
	return milliseconds * 1e6 / float64(p.ticks-1), err
}

func (p physicsScene) onTwoWorkers(scale int) (result, error) {
	if runtime.GOMAXPROCS(0) < 2 {
		return result{}, skipped{errors.New("it needs two processors")}
	}
	const ticksPerRound = 4
	steps := func(workers int) sampler {
		s, _ := p.start(scale, workers)
		return per(ticksPerRound, func() float64 { return nanoseconds(func() { must(s.Advance(ticksPerRound)) }) })
	}
	return compare(steps(2), steps(1)), nil
}

// idlePhysics times a frame of rollback beside many sleeping crates, against the same beside few.
func idlePhysics(scale int) (result, error) {
	const few, many, settling, depth = 100, 10_000, 300, 8
	frame := func(crates int) sampler {
		s, _ := newSpace(falling, func(space *physics.Space) { idleCrates(space, crates) })
		must(s.Advance(settling))
		var ring [depth + 1]ecs.Snapshot
		must(s.Save(&ring[0]))
		return repeated(func() {
			must(s.Restore(&ring[0]))
			for i := range depth {
				must(s.Advance(1))
				must(s.Save(&ring[i+1]))
			}
			sink += uint64(s.Hash())
		})
	}
	return compare(frame(many*scale), frame(few)), nil
}
