package crowd

//isotick:allow-floats see the package's comment

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
)

// A plan is the straight stretch that an agent is walking. Its lengths are in cells.
type plan struct {
	waypoint fixed.Vec2
	beyond   fixed.Num      // the cost from the waypoint on, which is 0 on the last stretch
	after    pathfind.Point // the cell in which it was made, plus (1, 1); zero for no plan
}

const (
	replanTicks = 16 // how often an agent looks for changes to the grid
	lookAhead   = 24 // the most cells of a route that one stretch cuts across
	directRange = 48 // within this, an agent with a clear line to its goal needs no field
)

func stamp(cell pathfind.Point) pathfind.Point { return pathfind.Point{X: cell.X + 1, Y: cell.Y + 1} }

// A request is a member that needs a flow field.
type request struct {
	goal   pathfind.Point
	member int
}

// replan renews the plans that are out of date, before the first sub-step of a tick
// or a later one.
func (s *stepper) replan(tick int64, first bool) {
	s.requests = s.requests[:0]
	for i := range s.members {
		m := &s.members[i]
		if m.agent.status != Moving || m.agent.Hold {
			continue
		}
		cell := m.at.cell()
		due := m.agent.plan.after != stamp(cell) || first && (tick+int64(m.entity.Index()))%replanTicks == 0
		if !due || s.ground.blocked(cell.X, cell.Y) {
			continue
		}
		goal := s.inCells(m.agent.goal)
		if goal.sub(m.at).length() > directRange || !s.planLastStretch(m, goal.cell(), 1) {
			s.requests = append(s.requests, request{goal.cell(), i})
		}
	}
	// With more goals than fields, each field is still built only once.
	slices.SortStableFunc(s.requests, func(a, b request) int {
		return cmp.Or(cmp.Compare(a.goal.X, b.goal.X), cmp.Compare(a.goal.Y, b.goal.Y))
	})
	for _, r := range s.requests {
		m := &s.members[r.member]
		s.follow(m, s.flows.Toward(m.at.cell(), r.goal))
	}
}

// planLastStretch heads for the point of a cell that is nearest to the goal, if
// the line there is passable.
func (s *stepper) planLastStretch(m *member, cell pathfind.Point, heaviest uint8) bool {
	if s.ground.blocked(cell.X, cell.Y) {
		return false
	}
	radius, here := min(m.radius, widest), m.at.cell()
	end := s.ground.slide(cell, s.inCells(m.agent.goal).nearestIn(cell, 0x1p-10), radius)
	if here != cell && !s.ground.passable(m.at, end, radius, heaviest) {
		return false
	}
	m.agent.plan = plan{waypoint: end.fixed(), after: stamp(here)}
	return true
}

// follow heads for a far cell of the field's route that can be reached in a straight
// line, over ground that is no dearer than the route's.
func (s *stepper) follow(m *member, field *pathfind.FlowField) {
	here := m.at.cell()
	s.route = field.Route(append(s.route[:0], here), here, lookAhead)
	for n := len(s.route) - 1; ; n = n * 2 / 3 {
		cell, heaviest := s.route[n], uint8(0)
		for _, p := range s.route[:n+1] {
			heaviest = max(heaviest, s.ground.weight(p.X, p.Y))
		}
		cost, _ := field.Cost(cell)
		if cost == 0 && s.planLastStretch(m, cell, heaviest) {
			return
		}
		if n == 1 || s.ground.passable(m.at, centreOf(cell), min(m.radius, widest), heaviest) {
			m.agent.plan = plan{centreOf(cell).fixed(), toFixed(float64(cost+1) / pathfind.Straight), stamp(here)}
			return
		}
	}
}
