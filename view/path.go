package view

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/isotick/isotick/sim"
)

// A Waypoint is where an item is in the state at some tick.
type Waypoint struct {
	At   Point
	Tick sim.Tick
}

// A Path is a whole journey, which never changes. Make it once and keep it:
// showing it again then costs nothing. The zero Path is none.
type Path struct{ waypoints []Waypoint }

// NewPath returns the path that goes evenly from each waypoint to the next. It
// panics if they are too many or not in order of time.
func NewPath(waypoints ...Waypoint) (p Path) {
	if err := within("waypoints", len(waypoints), maxPoints); err != nil {
		panic(fmt.Errorf("view: %w", err))
	}
	p.waypoints = slices.Grow(p.waypoints, len(waypoints))
	for i, w := range waypoints {
		if i > 0 && w.Tick < waypoints[i-1].Tick {
			panic(fmt.Errorf("view: a path goes back from tick %d to %d", waypoints[i-1].Tick, w.Tick))
		}
		p.waypoints = append(p.waypoints, Waypoint{w.At.rounded(), min(max(w.Tick, -maxTick), maxTick)})
	}
	return p
}

// Waypoints yields the path's waypoints.
func (p Path) Waypoints() iter.Seq[Waypoint] { return slices.Values(p.waypoints) }

func (p Path) exists() bool { return len(p.waypoints) > 0 }

func (p Path) equal(q Path) bool {
	return p.exists() && q.exists() && &p.waypoints[0] == &q.waypoints[0] || slices.Equal(p.waypoints, q.waypoints)
}

// at returns the place and the heading at a time in ticks.
func (p Path) at(now float64) pose {
	if len(p.waypoints) == 1 {
		return pose{at: p.waypoints[0].At}
	}
	next, _ := slices.BinarySearchFunc(p.waypoints, now, func(w Waypoint, now float64) int {
		return cmp.Compare(float64(w.Tick), now)
	})
	next = min(max(next, 1), len(p.waypoints)-1)
	from, to := p.waypoints[next-1], p.waypoints[next]
	share := (now - float64(from.Tick)) / float64(max(to.Tick-from.Tick, 1))
	return pose{from.At.toward(to.At, min(max(share, 0), 1)), math.Atan2(to.At.Y-from.At.Y, to.At.X-from.At.X)}
}
