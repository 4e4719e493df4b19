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
func (t *stepper) holdOut(i int32) (moved bool) {
	const rounds = 3
	for round := 0; t.slideOut(i, round >= rounds); round++ {
		if moved = true; round == 2*rounds {
			t.reroute(i, 0, kernel.Motion{})
			break
		}
		t.placeAgain(i)
	}
	return moved
}

// keepSides stops the middle of each of a mover's shapes from entering a dynamic body that is
// long or thin, and that it could otherwise pass through. The lighter of the two gives way,
// unless the mover is pinned: it has been moved by something that would not give way.
func (t *stepper) keepSides(i int32, pinned bool) {
	for _, p := range t.movers[i].slot.proxies {
		t.plates = t.plates[:0]
		for _, q := range t.obstacles(p) {
			if q.motion == Dynamic && q.mover != 0 && q.outerRadius() > p.outerRadius() && !areStout(p, q) && mayMeet(p, q) && !p.isOneWay() && !q.isOneWay() {
				t.plates = append(t.plates, q)
			}
		}
		sortProxies(t.plates)
		for _, q := range t.plates {
			a, b := t.env.Traits[i].InverseMass, t.env.Traits[q.mover].InverseMass
			yielder := i
			if pinned || b > a {
				yielder = q.mover
			}
			normal, ok := t.slideAlong(p, q, yielder)
			if !ok {
				continue
			}
			t.stopClosing(i, q.mover, normal, float64(a/(a+b)))
			t.placeAgain(i)
			t.placeAgain(q.mover)
			t.holdOut(yielder)
		}
	}
}

// stopClosing takes away the speed at which a mover approaches another along a normal, of
// which its own velocity bears some share.
func (t *stepper) stopClosing(i, other int32, normal geom.Vec, share float64) {
	v, w := &t.env.Velocities[i], &t.env.Velocities[other]
	inward := linear(w).Sub(linear(v)).Dot(normal)
	if inward <= 0 {
		return
	}
	along := linear(v).Add(normal.Scale(geom.Mul(inward, share)))
	v.X, v.Y = float32(along.X), float32(along.Y)
	if share < 1 {
		along = linear(w).Sub(normal.Scale(geom.Mul(inward, 1-share)))
		w.X, w.Y = float32(along.X), float32(along.Y)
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
			if normal, ok := t.slideAlong(p, q, i); ok {
				t.stopClosing(i, q.mover, normal, 1)
				moved = true
			}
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

// slideAlong keeps the middle of a shape outside an obstacle, by moving the corners of the
// path of one of their movers. It returns the obstacle's normal if there was any need.
// It works in the obstacle's own coordinates.
func (t *stepper) slideAlong(p, obstacle *proxy, yielder int32) (normal geom.Vec, moved bool) {
	var room [maxCornersOfPath]corner
	var facing geom.Vec // of the obstacle, at the corner that was looked at last
	local, corners, outward := p.middle.Corners[0].At, t.corners(room[:0], yielder), 1.0
	if yielder != p.mover {
		outward = -1
	}
	travel := func(i int32, c corner) (m kernel.Motion) {
		if i == yielder {
			return *c.travel
		} else if i != 0 {
			m = t.travelAt(i, c.when)
		}
		return m
	}
	middle := func(c corner) geom.Vec {
		own, other := travel(p.mover, c), travel(obstacle.mover, c)
		point := t.movers[p.mover].center.Add(linear(&own))
		if local.Stride() > closed {
			_, turned := t.frame(p, &own)
			point = point.Add(local.Turned(turned))
		}
		var center geom.Vec
		center, facing = t.frame(obstacle, &other)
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
				out := wall.Normal.Turned(facing).Scale(geom.Mul(lack+spare, outward))
				c.travel.X, c.travel.Y = c.travel.X+float32(out.X), c.travel.Y+float32(out.Y)
			}
		}
		return wall.Normal.Turned(facing), true
	}
	return normal, false
}
