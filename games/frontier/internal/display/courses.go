package display

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	// courseTolerance is how many tiles a drawn unit may be from its true place.
	courseTolerance = 1.2
	sweepTicks      = 100
	// glances is how many waypoints of a long leg are looked at before all are.
	glances = 16
)

// courses remembers the paths of units and tracks, which are long to read and
// seldom change.
type courses struct {
	known map[ecs.Entity]*course
	swept sim.Tick
	// Scratch space.
	every, kept []view.Waypoint
}

type course struct {
	key   courseKey
	path  view.Path
	line  []view.Point // the same places, without their times
	shown sim.Tick
}

// A courseKey changes with the course.
type courseKey struct {
	tiles      ecs.List[state.Point]
	start, end sim.Tick
}

// of returns an entity's course, given a function that places a waypoint for each tick of it.
func (c *courses) of(e ecs.Entity, now sim.Tick, key courseKey, place func([]view.Waypoint)) *course {
	known := c.known[e]
	if known == nil || known.key != key {
		ticks := int(max(key.end-key.start, 0)) + 1
		c.every = slices.Grow(c.every[:0], ticks)[:ticks]
		for i := range c.every {
			c.every[i].Tick = key.start + sim.Tick(i) + 1 // the state after the tick
		}
		place(c.every)
		c.kept = simplify(append(c.kept[:0], c.every[0]), c.every)
		known = &course{key: key, path: view.NewPath(c.kept...), line: make([]view.Point, 0, len(c.kept))}
		for w := range known.path.Waypoints() {
			known.line = append(known.line, w.At)
		}
		if c.known == nil {
			c.known = map[ecs.Entity]*course{}
		}
		c.known[e] = known
	}
	known.shown = now
	return known
}

// sweep forgets, now and then, the courses that are no longer shown.
func (c *courses) sweep(now sim.Tick) {
	if now/sweepTicks == c.swept/sweepTicks {
		return
	}
	c.swept = now
	for e, known := range c.known {
		if known.shown != now {
			delete(c.known, e)
		}
	}
}

// simplify appends those waypoints after the first that are needed to keep
// within the tolerance at every tick. It splits at the worst one that it finds.
func simplify(kept, path []view.Waypoint) []view.Waypoint {
	if len(path) < 2 {
		return kept
	}
	worst := 0
	if stride := len(path) / glances; stride > 1 {
		worst = furthest(path, stride)
	}
	if worst == 0 {
		worst = furthest(path, 1)
	}
	if worst == 0 {
		return append(kept, path[len(path)-1])
	}
	return simplify(simplify(kept, path[:worst+1]), path[worst:])
}

// furthest returns which of some evenly spaced waypoints strays most from a
// straight leg, or 0 if all keep within the tolerance.
func furthest(path []view.Waypoint, stride int) (worst int) {
	first, last := path[0], path[len(path)-1]
	velocity := last.At.Sub(first.At).Scale(1 / float64(last.Tick-first.Tick))
	most := courseTolerance * courseTolerance
	for i := stride; i < len(path); i += stride {
		w := &path[i]
		if off := first.At.Add(velocity.Scale(float64(w.Tick - first.Tick))).Sub(w.At); off.X*off.X+off.Y*off.Y > most {
			worst, most = i, off.X*off.X+off.Y*off.Y
		}
	}
	return worst
}

func (d *display) voyage(e ecs.Entity, v *state.Voyage) *course {
	speed := max(v.Speed, 1)
	key := courseKey{v.Path, v.Start, v.Start + sim.Tick((v.Steps+speed-1)/speed)}
	return d.courses.of(e, d.now, key, func(every []view.Waypoint) {
		for i, at := range d.Paths.All(v.Path) {
			if v.Speed == 1 {
				every[i].At = middle(at)
			} else if i%int(speed) == 0 || i == int(v.Steps) {
				every[(i+int(speed)-1)/int(speed)].At = middle(at)
			}
		}
	})
}

func (d *display) flight(e ecs.Entity, t *state.Trajectory) *course {
	return d.courses.of(e, d.now, courseKey{start: t.Start, end: t.End}, func(every []view.Waypoint) {
		for i := range every {
			every[i].At = view.At(t.At(every[i].Tick - 1)).Add(view.XY(0.5, 0.5))
		}
	})
}
