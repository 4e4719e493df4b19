package crowd

//isotick:allow-floats see the package's comment

import (
	"fmt"
	"math"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
)

const (
	smallestRadius, largestRadius = 1.0 / 64, 8 // cells

	longestStride = 0.7 // how far a body moves in a sub-step, in radii
	mostSubSteps  = 32
)

// A stepper holds nothing from one step to the next but memory and flow fields.
// It works in cells and seconds.
type stepper struct {
	grid     *pathfind.Grid
	flows    *pathfind.Flows
	cellSize float64
	ground   ground

	members  []member // in the order of the query
	requests []request
	route    []pathfind.Point
	settled  map[fixed.Vec2]float64 // by goal, the sum of the squared radii of those who are there

	bins     bins
	spots    []spot // by bin
	bodies   []body // in the same order
	holders  int    // how many of them hold
	runs     []run
	near     []int32
	contacts []contact
}

// A member is an agent during a step.
type member struct {
	entity   ecs.Entity
	position *fixed.Vec2
	agent    *Agent

	start, at, velocity vec
	radius, speed       float64
	bin                 int32
	arrived             bool // in this step
}

func newStepper(grid *pathfind.Grid, cellSize fixed.Num, fields int) stepper {
	width, height := grid.Size()
	return stepper{
		grid: grid, flows: pathfind.NewFlows(grid, fields), cellSize: toFloat(cellSize),
		ground: ground{width: int32(width), height: int32(height)}, settled: map[fixed.Vec2]float64{},
	}
}

func (s *stepper) inCells(v fixed.Vec2) vec {
	return vec{toFloat(v.X) / s.cellSize, toFloat(v.Y) / s.cellSize}
}

func (s *stepper) enrol(entities []ecs.Entity, positions []fixed.Vec2, agents []Agent) {
	for i, e := range entities {
		a, at := &agents[i], s.inCells(positions[i])
		radius, speed := toFloat(a.Radius)/s.cellSize, toFloat(a.Speed)/s.cellSize
		if radius < smallestRadius || radius > largestRadius || speed < 0 {
			panic(guard.Finding{Err: fmt.Errorf("crowd: agent %v has the radius %v and the speed %v; the radius must be from %v to %v, and the speed must not be negative",
				e, a.Radius, a.Speed, toFixed(mul(smallestRadius, s.cellSize)), toFixed(mul(largestRadius, s.cellSize)))})
		}
		s.members = append(s.members, member{
			entity: e, position: &positions[i], agent: a,
			start: at, at: at, velocity: s.inCells(a.Velocity), radius: radius, speed: speed,
		})
	}
}

func (s *stepper) step(step *sim.Step, arrivals *sim.Events[ecs.Entity]) {
	dt := toFloat(step.DT)
	if dt <= 0 || len(s.members) == 0 {
		return
	}
	s.ground.weights = s.grid.Weights()
	count := s.subSteps(dt)
	for i := range count {
		s.replan(int64(step.Tick), i == 0)
		s.subStep(dt / float64(count))
	}
	for i := range s.members {
		m := &s.members[i]
		moved := m.at.sub(m.start).times(s.cellSize)
		*m.position = m.position.Add(moved.fixed())
		m.agent.Velocity = moved.times(1 / dt).fixed()
		if m.arrived {
			arrivals.Emit(step, m.entity)
		}
	}
}

// subSteps returns into how many parts a tick must be cut, so that nobody steps
// through a neighbour or a wall.
func (s *stepper) subSteps(dt float64) int {
	most := 1.0
	for i := range s.members {
		if m := &s.members[i]; m.walks() {
			most = clamp(mul(m.speed, dt)/m.stride(), most, mostSubSteps)
		}
	}
	return int(math.Ceil(most))
}

func (m *member) walks() bool     { return m.agent.status == Moving && !m.agent.Hold }
func (m *member) stride() float64 { return mul(clamp(m.radius, 0, widest), longestStride) }

func (s *stepper) subStep(dt float64) {
	s.sort(dt)
	s.contacts = s.contacts[:0]
	for i := range s.bodies {
		s.look(int32(i), dt)
	}
	s.separate()
	s.settle()
	for i := range s.bodies {
		s.bodies[i].finish(dt)
	}
}

// sort makes a body of each member, in the order of the bins.
func (s *stepper) sort(dt float64) {
	n, sum, largest := len(s.members), 0.0, 0.0
	for i := range s.members {
		sum, largest = sum+s.members[i].radius, clamp(s.members[i].radius, largest, largestRadius)
	}
	s.bins.reset(n, mul(sum/float64(n), sightRadii/2), mul(largest, sightRadii))
	for i := range s.members {
		s.members[i].bin = s.bins.count(s.members[i].at)
	}
	s.bins.accumulate()
	s.spots, s.bodies = slices.Grow(s.spots[:0], n)[:n], slices.Grow(s.bodies[:0], n)[:n]
	clear(s.settled)
	s.holders = 0
	for i := range s.members {
		m := &s.members[i]
		place := s.bins.place(m.bin)
		s.spots[place] = spot{m.at, m.radius}
		s.prepare(&s.bodies[place], m, dt)
		if m.agent.status == Arrived {
			s.settled[m.agent.goal] += mul(m.radius, m.radius)
		}
	}
}
