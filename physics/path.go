package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// A mover's path is straight from each of its knots to the next. It has one at the end of
// each sub-step, and a kink at each impact in between. Time is counted in sub-steps.

// maxKinks is how many a path keeps. An earlier one is forgotten, which cuts its corner.
const maxKinks = 6

// shortestLeg is the time below which the velocity along a leg would be lost in rounding.
const shortestLeg = 1.0 / 256

type kink struct {
	when   float64
	travel kernel.Motion
}

func (t *stepper) kinksOf(i int32) []kink { return t.kinks[i][:t.starts[i].kinks] }

// addKink replaces any that are as late.
func (t *stepper) addKink(i int32, when float64, travel kernel.Motion) {
	kinks := t.kinksOf(i)
	for len(kinks) > 0 && kinks[len(kinks)-1].when >= when {
		kinks = kinks[:len(kinks)-1]
	}
	if len(kinks) == maxKinks {
		kinks = kinks[:copy(kinks, kinks[1:])]
	}
	t.starts[i].kinks = uint8(len(append(kinks, kink{when, travel})))
}

// onward returns a motion plus some multiple of another.
func onward(from, by kernel.Motion, times float32) kernel.Motion {
	return kernel.Motion{X: from.X + mul32(by.X, times), Y: from.Y + mul32(by.Y, times), Turn: from.Turn + mul32(by.Turn, times)}
}

// travelAt returns how far a mover has gone at some time.
func (t *stepper) travelAt(i int32, when float64) kernel.Motion {
	k := int(when)
	if float64(k) == when {
		return t.knots[k][i]
	}
	start, end, from, to := float64(k), float64(k+1), &t.knots[k][i], &t.knots[k+1][i]
	kinks := t.kinksOf(i)
	for n := range kinks {
		if bend := &kinks[n]; bend.when > start && bend.when <= when {
			start, from = bend.when, &bend.travel
		} else if bend.when > when && bend.when < end {
			end, to = bend.when, &bend.travel
		}
	}
	return onward(*from, onward(*to, *from, -1), float32((when-start)/(end-start)))
}

// staysApart reports whether the centres of two shapes' movers keep some distance from each
// other, from the start of one sub-step on.
func (t *stepper) staysApart(p, q *proxy, first int, distance float64) bool {
	a, b := p.mover, q.mover
	distance += float64(t.starts[a].detour + t.starts[b].detour)
	apart, least := t.movers[b].center.Sub(t.movers[a].center), geom.Mul(distance, distance)
	var places [maxSubSteps + 1]geom.Vec
	for k := first; k <= t.subSteps; k++ {
		places[k] = apart.Add(linear(&t.knots[k][b]).Sub(linear(&t.knots[k][a])))
	}
	for k := first; k < t.subSteps; k++ {
		// The nearest point of a leg is within half its length of an end, at a right angle.
		from, to := places[k], places[k+1]
		way := to.Sub(from)
		if min(from.Dot(from), to.Dot(to))-geom.Mul(way.Dot(way), 0.25) < least {
			return false
		}
	}
	return true
}

// detour returns how far a mover's kinks lie from a path that is straight between its knots.
func (t *stepper) detour(i int32) (farthest float64) {
	for _, bend := range t.kinksOf(i) {
		k := min(int(bend.when), t.subSteps-1)
		from, to := linear(&t.knots[k][i]), linear(&t.knots[k+1][i])
		farthest = max(farthest, from.Add(to.Sub(from).Scale(bend.when-float64(k))).Sub(linear(&bend.travel)).Length())
	}
	return farthest
}

// legEnd returns until when two shapes both go straight on.
func (t *stepper) legEnd(p, q *proxy, from float64) float64 {
	to := geom.Min(math.Floor(from+shortestLeg)+1, float64(t.subSteps))
	for _, i := range [...]int32{p.mover, q.mover} {
		for _, bend := range t.kinksOf(i) {
			if bend.when > from+shortestLeg/16 {
				to = geom.Min(to, bend.when)
			}
		}
	}
	return to
}

// leg returns the way that a shape really went between two times.
func (t *stepper) leg(p *proxy, from, to float64) geom.Sweep {
	if p.mover == 0 {
		return geom.Still(&p.hull)
	}
	m, first, last := &t.movers[p.mover], t.travelAt(p.mover, from), t.travelAt(p.mover, to)
	w := geom.Sweep{Local: &p.local, From: m.center.Add(linear(&first)), Shift: linear(&last).Sub(linear(&first)), Facing: m.facing, Reach: p.reach, Bulge: p.bulge}
	if w.Turn = float64(last.Turn) - float64(first.Turn); p.reach > 0 {
		w.Facing = m.facing.Turned(geom.Direction(float64(first.Turn)))
	}
	return w
}

// reroute has a mover go on from some time at a steady velocity.
func (t *stepper) reroute(i int32, when float64, v kernel.Motion) {
	at := t.travelAt(i, when)
	t.addKink(i, when, at)
	for k := int(when) + 1; k <= t.subSteps; k++ {
		t.knots[k][i] = onward(at, v, float32(geom.Mul(float64(k)-when, t.h)))
	}
	t.starts[i].since, t.starts[i].cleared = when, false
	t.placeAgain(i)
}

// A corner is a knot or a kink.
type corner struct {
	when   float64
	travel *kernel.Motion
}

// corners appends those of a path, in order.
func (t *stepper) corners(list []corner, i int32) []corner {
	kinks := t.kinksOf(i)
	for k := range t.subSteps + 1 {
		for ; len(kinks) > 0 && kinks[0].when < float64(k); kinks = kinks[1:] {
			list = append(list, corner{kinks[0].when, &kinks[0].travel})
		}
		list = append(list, corner{float64(k), &t.knots[k][i]})
	}
	return list
}

// maxCornersOfPath is room for those.
const maxCornersOfPath = maxSubSteps + 1 + maxKinks

func (t *stepper) placeAgain(i int32) {
	work := &t.rerouted
	work.displaced = work.displaced[:0]
	t.place(i, true, work)
	for _, p := range work.displaced {
		t.index.file(p, p.tree)
	}
	t.index.mend()
}
