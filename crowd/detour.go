package crowd

//isotick:allow-floats see the package's comment

import "math"

const (
	berth     = 1.05 // how wide a walker passes a holding agent, in clearances
	mostTurns = 8    // the holding agents that it turns past at once
)

// detour turns a walker's heading past the agents that hold in its way. It keeps to
// one side for as long as it sees any, and so follows a line of them to its end.
func (s *stepper) detour(b *body, me spot, near []int32) {
	a, seen := b.member.agent, false
	if a.side != 0 && toFloat(a.stalled) >= 2*patience { // a wall or a crowd closes this side
		a.side, a.stalled = -a.side, toFixed(0)
	}
	goal := s.inCells(a.goal)
	for range mostTurns {
		turned := false
		for _, j := range near {
			if s.bodies[j].role != holding {
				continue
			}
			seen = true
			other := s.spots[j]
			apart, clearance := other.at.sub(me.at), me.radius+other.radius
			ahead, aside := apart.dot(b.heading), apart.dot(b.heading.right())
			if ahead < mul(clearance, slop) || ahead > b.left || math.Abs(aside) >= clearance || other.at.sub(goal).length() < clearance {
				continue
			}
			if a.side == 0 {
				a.side = int8(math.Copysign(1, mul(clearance, keepRight)-aside))
			}
			b.heading, turned = tangent(apart, mul(clearance, berth), float64(a.side)), true
		}
		if !turned {
			break
		}
	}
	if !seen {
		a.side = 0
	}
}

// tangent returns the direction that grazes a circle, on its right for a side of 1
// and on its left for -1.
func tangent(centre vec, radius, side float64) vec {
	distance := centre.length()
	toward, sine := centre.times(1/distance), clamp(radius/distance, 0, 1)
	return toward.times(math.Sqrt(1 - mul(sine, sine))).add(toward.right().times(mul(sine, side)))
}
