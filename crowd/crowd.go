package crowd

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
)

// Agents is the key of the component that makes an entity part of the crowd.
const Agents ecs.ComponentKey[Agent] = "crowd.agent"

// An Agent is a disc that walks. The game may change its Radius, Speed and Hold at
// any time. It gives orders with [Crowd.Move] and [Crowd.Stop].
type Agent struct {
	// Radius is from 1/64 of a cell to 8 cells. Routes and walls treat an agent as
	// no wider than a cell.
	Radius fixed.Num
	// Speed is the most that it walks in a second.
	Speed fixed.Num
	// Velocity is how it moved in the last tick, in a second.
	Velocity fixed.Vec2

	goal fixed.Vec2
	plan plan
	// stalled is for how many seconds it has made little headway.
	stalled fixed.Num
	// jammed is the same for the time in which it was first in line. Below zero, it
	// is the time left in which it squeezes past others.
	jammed fixed.Num
	status Status
	// side is 1 while it passes holding agents on the right, and -1 on the left.
	side int8

	// Hold keeps it where it is: it neither walks nor is pushed, but keeps its order.
	Hold bool
}

// Status returns what the agent is doing.
func (a Agent) Status() Status { return a.status }

// Goal returns where the agent was last sent, unless it is [Idle].
func (a Agent) Goal() fixed.Vec2 { return a.goal }

// A Status says how far an agent is with its order.
type Status uint8

// An agent that is not moving stands still, except to make way for others.
const (
	Idle    Status = iota // it has no order
	Moving                // it is on its way
	Arrived               // it is as near to its goal as walls and other agents allow
)

func (s Status) String() string {
	switch s {
	case Idle:
		return "idle"
	case Moving:
		return "moving"
	case Arrived:
		return "arrived"
	}
	return "status " + strconv.Itoa(int(s))
}

// A Config sets a crowd up.
type Config struct {
	// Grid has the walls and the cost of the ground. Its top left corner is at (0, 0).
	Grid *pathfind.Grid
	// CellSize is the side of a cell, in the units of positions. Zero means 1.
	CellSize fixed.Num
	// Priority is that of the system, "crowd".
	Priority int
	// Fields is the limit of [pathfind.NewFlows]. It changes no result.
	Fields int
}

// A Crowd is the agents of one simulation.
type Crowd struct {
	// Agents is the component. An entity needs it and a position to take part.
	Agents *ecs.Component[Agent]
	// Arrivals is the event "crowd.arrived", which names an agent that has just arrived.
	Arrivals *sim.Events[ecs.Entity]

	cellSize fixed.Num
	stepper  stepper
}

// The range of the size of a cell.
var smallestCell, largestCell = fixed.Ratio(1, 1024), fixed.Int(65536)

// New adds a crowd to a simulation, during setup. It moves the game's own position
// component, which is a [fixed.Vec2] or a struct that only embeds one.
func New[T ~struct{ X, Y fixed.Num } | ~struct{ fixed.Vec2 }](s *sim.Simulation, position *ecs.Component[T], config Config) (*Crowd, error) {
	size := cmp.Or(config.CellSize, fixed.Int(1))
	if config.Grid == nil {
		return nil, errors.New("crowd: the config has no Grid; make one with pathfind.Follow or pathfind.NewGrid")
	}
	if size.Less(smallestCell) || largestCell.Less(size) {
		return nil, fmt.Errorf("crowd: the cell size is %v, but must be from 1/1024 to %v", size, largestCell)
	}
	c := &Crowd{
		Agents:   Agents.Register(s.World),
		Arrivals: sim.RegisterEvents[ecs.Entity](s, "crowd.arrived"),
		cellSize: size,
		stepper:  newStepper(config.Grid, size, config.Fields),
	}
	members := ecs.NewQuery2(position, c.Agents)
	s.AddSystem(sim.Func("crowd", config.Priority, func(step *sim.Step) {
		c.stepper.members = c.stepper.members[:0]
		for entities, columns := range members.Columns() {
			positions, agents := columns.Get()
			c.stepper.enrol(entities, fixed.Vecs(positions), agents)
		}
		c.stepper.step(step, c.Arrivals)
	}))
	return c, nil
}

// Move sends agents to a goal, or as near to it as they can get. It skips entities
// that are no agents, and agents that already have this goal, so it is safe to
// repeat an order in every tick.
func (c *Crowd) Move(goal fixed.Vec2, agents ...ecs.Entity) {
	for _, e := range agents {
		if a := c.Agents.Get(e); a != nil && (a.status == Idle || a.goal != goal) {
			a.order(Moving, goal)
		}
	}
}

// Stop makes agents idle. It skips entities that are no agents.
func (c *Crowd) Stop(agents ...ecs.Entity) {
	for _, e := range agents {
		if a := c.Agents.Get(e); a != nil {
			a.order(Idle, fixed.Vec2{})
		}
	}
}

func (a *Agent) order(status Status, goal fixed.Vec2) {
	a.status, a.goal, a.plan = status, goal, plan{}
	if status != Moving { // an agent that chases something gets a new goal in each tick
		a.stalled, a.jammed, a.side = fixed.Num{}, fixed.Num{}, 0
	}
}

// Cell returns the cell of the grid in which a position lies.
func (c *Crowd) Cell(position fixed.Vec2) pathfind.Point {
	return c.stepper.inCells(position).cell()
}

// Centre returns the position in the middle of a cell.
func (c *Crowd) Centre(cell pathfind.Point) fixed.Vec2 {
	return centreOf(cell).fixed().Scale(c.cellSize)
}
