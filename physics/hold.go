package physics

//isotick:allow-floats see package geom

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// holdOut is the last guard: whatever pushes a mover, the middle of each of its shapes
// stays outside all scenery, and slides along it. One that has had more late impacts than
// are solved is also held out of heavier bodies. If it is caught between two such things,
// the one that moves less wins.
func (t *stepper) holdOut(i int32) {
	const rounds = 3
	for round := 0; t.slideOut(i, round >= rounds); round++ {
		if round == 2*rounds {
			t.reroute(i, 0, kernel.Motion{})
			return
		}
		t.placeAgain(i)
	}
}

// slideOut moves the corners of a path that comes too near an obstacle, and reports whether
// there were any.
func (t *stepper) slideOut(i int32, stillOnly bool) (moved bool) {
	x, rattled := &t.index, t.starts[i].strikes >= maxStrikes
	for _, p := range t.movers[i].slot.proxies {
		if p.sensor || p.isOneWay() {
			continue
		}
		t.nearby = t.nearby[:0]
		visit := func(q *proxy) {
			firm := q.motion != Dynamic || rattled && t.env.Traits[q.mover].InverseMass < t.env.Traits[i].InverseMass
			if firm && (!stillOnly || t.goneBy(q) == 0) && !q.isOneWay() && mayMeet(p, q) {
				t.nearby = append(t.nearby, q)
			}
		}
		if x.search(&x.solids.still, p.swept, visit); t.firmMovers || rattled {
			x.search(&x.solids.moving, p.swept, visit)
		}
		//isotick:allow no two proxies have the same key
		slices.SortFunc(t.nearby, func(a, b *proxy) int { return cmp.Or(cmp.Compare(t.goneBy(b), t.goneBy(a)), cmp.Compare(a.key, b.key)) })
		for _, q := range t.nearby {
			moved = t.slideAlong(p, q) || moved
		}
	}
	return moved
}

// goneBy returns about how far a shape has gone in this step.
func (t *stepper) goneBy(p *proxy) float64 {
	travel := &t.knots[t.subSteps][p.mover]
	return linear(travel).Stride() + geom.Mul(p.reach, float64(max(travel.Turn, -travel.Turn)))
}

// frame returns where a shape's body is, and which way it faces, after some travel.
func (t *stepper) frame(p *proxy, travel *kernel.Motion) (center, facing geom.Vec) {
	if p.mover == 0 {
		return p.slot.center, p.slot.facing
	}
	m := &t.movers[p.mover]
	return m.center.Add(linear(travel)), m.facing.Turned(geom.Direction(float64(travel.Turn)))
}

// slideAlong works in the obstacle's own coordinates.
func (t *stepper) slideAlong(p, obstacle *proxy) bool {
	var room [maxCornersOfPath]corner
	var facing geom.Vec // of the obstacle, at the corner that was looked at last
	local, corners := p.local.Middle(), t.corners(room[:0], p.mover)
	middle := func(c corner) geom.Vec {
		point := t.movers[p.mover].center.Add(linear(c.travel))
		if local.Stride() > closed {
			_, turned := t.frame(p, c.travel)
			point = point.Add(local.Turned(turned))
		}
		var travel kernel.Motion
		var center geom.Vec
		if obstacle.mover != 0 {
			travel = t.travelAt(obstacle.mover, c.when)
		}
		center, facing = t.frame(obstacle, &travel)
		return point.Sub(center).Turned(geom.Vec{X: facing.X, Y: -facing.Y})
	}
	from := middle(corners[0])
	for k := 1; k < len(corners); k++ {
		to := middle(corners[k])
		wall, ok := obstacle.local.Approach(from, to, geom.Max(p.depth, leastDepth)/2)
		if from = to; !ok {
			continue
		}
		const spare = 1e-5 // m: more than rounding takes
		for _, c := range corners[k:] {
			if lack := wall.Gap - middle(c).Sub(wall.From).Dot(wall.Normal); lack > -spare/2 {
				out := wall.Normal.Turned(facing).Scale(lack + spare)
				c.travel.X, c.travel.Y = c.travel.X+float32(out.X), c.travel.Y+float32(out.Y)
			}
		}
		v, normal := &t.env.Velocities[p.mover], wall.Normal.Turned(facing)
		if inward := linear(&t.env.Velocities[obstacle.mover]).Sub(linear(v)).Dot(normal); inward > 0 {
			along := linear(v).Add(normal.Scale(inward))
			v.X, v.Y = float32(along.X), float32(along.Y)
		}
		return true
	}
	return false
}
