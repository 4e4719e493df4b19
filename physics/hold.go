package physics

//isotick:allow-floats see package geom

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// holdOut is the last guard: whatever pushes a mover, the middle of each of its shapes
// stays outside all scenery, and slides along it. The same goes for much heavier bodies,
// and for any that is heavier once it has had more late impacts than are solved. If it is
// caught between two such things, the heavier wins, or else the one that moves less.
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

// notePressure marks the lighter body of a contact that is firm or lopsided, if it may need holding out.
func (t *stepper) notePressure(pair int) {
	c, p := &t.constraints[pair], &t.pairs[pair]
	pressed := p.b
	if !c.firm {
		pressed = t.outweigh(p.a, p.b)
	}
	r, from := &t.env.Records[pair+1], &t.starts[pressed.mover]
	from.pressed, from.unguarded = true, from.unguarded || c.firm && c.partial
	from.sunk = from.sunk || float64(-min(r.First.Gap, r.Second.Gap)) > pressed.depth/4
}

// isLopsided reports whether one of two dynamic movers is much heavier than the other.
func (t *stepper) isLopsided(a, b int32) bool {
	x, y := t.env.Traits[a].InverseMass, t.env.Traits[b].InverseMass
	return x > mul32(y, unevenRatio) || y > mul32(x, unevenRatio)
}

// outweigh marks and returns the lighter of two shapes whose movers are lopsided.
func (t *stepper) outweigh(p, q *proxy) *proxy {
	if t.env.Traits[q.mover].InverseMass > t.env.Traits[p.mover].InverseMass {
		p = q
	}
	t.starts[p.mover].outweighed = true
	return p
}

// slideOut moves the corners of a path that comes too near an obstacle, and reports whether
// there were any.
func (t *stepper) slideOut(i int32, stillOnly bool) (moved bool) {
	x, firmBelow := &t.index, float32(0) // an inverse mass
	switch from := &t.starts[i]; {
	case from.strikes >= maxStrikes:
		firmBelow = t.env.Traits[i].InverseMass
	case from.outweighed:
		firmBelow = t.env.Traits[i].InverseMass / unevenRatio
	}
	for _, p := range t.movers[i].slot.proxies {
		if p.sensor || p.isOneWay() {
			continue
		}
		t.nearby = t.nearby[:0]
		visit := func(q *proxy) {
			firm := q.motion != Dynamic || t.env.Traits[q.mover].InverseMass < firmBelow
			if firm && (!stillOnly || t.goneBy(q) == 0) && !q.isOneWay() && mayMeet(p, q) {
				t.nearby = append(t.nearby, q)
			}
		}
		if x.search(&x.solids.still, p.swept, visit); t.firmMovers || firmBelow > 0 {
			x.search(&x.solids.moving, p.swept, visit)
		}
		//isotick:allow no two proxies have the same key
		slices.SortFunc(t.nearby, func(a, b *proxy) int {
			return cmp.Or(cmp.Compare(t.env.Traits[b.mover].InverseMass, t.env.Traits[a.mover].InverseMass), cmp.Compare(t.goneBy(b), t.goneBy(a)), cmp.Compare(a.key, b.key))
		})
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
	local, corners := p.middle.Corners[0].At, t.corners(room[:0], p.mover)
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
	from, gap := middle(corners[0]), p.middle.Radius
	var wall geom.Separation // the last plane that had all of the obstacle behind it
	for k := 1; k < len(corners); k++ {
		to := middle(corners[k])
		ok := min(from.Sub(wall.From).Dot(wall.Normal), to.Sub(wall.From).Dot(wall.Normal)) < gap
		if ok {
			wall, ok = obstacle.local.Approach(from, to, gap)
		}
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
