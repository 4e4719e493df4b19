package physics

import "github.com/isotick/isotick/fixed"

// maxArm is in radii of gyration. Only deep in an overlap can an arm be much
// longer than the body's reach.
const maxArm = maxLeverage + 3

// A layout is where the contacts of a batch lie, from the centres of their bodies A.
type layout struct {
	leverA, leverB factors
	bX, bY         column // the centres of bodies B
	points         [2]site
	tangent        site
}

// A site is where a row acts, and what weighing finds there.
type site struct {
	x, y    column
	give    column // the change of speed along the row per unit of impulse
	parting column // that speed now, but not for the tangent
}

func (s *site) place(l int, at fixed.Vec2) { s.x[l], s.y[l] = at.X, at.Y }

// weigh works out the arms and turns of a batch's rows.
func (s *solver) weigh(t *batch, y *layout) {
	if s.vector {
		s.weighVector(t, y)
		return
	}
	for l := 0; l < lanes && t.a[l] != t.b[l]; l++ {
		a, b := &s.velocities[t.a[l]], &s.velocities[t.b[l]]
		parting, offset := t.parting(l, a, b), t.across(l, y.bX[l], y.bY[l])
		for i := range t.points {
			r, at := &t.points[i].normal, &y.points[i]
			at.give[l] = t.weighRow(l, r, y, t.across(l, at.x[l], at.y[l]), offset)
			at.parting[l] = parting.WrappingAdd(r.swing(l, a, b))
		}
		at := &y.tangent
		at.give[l] = t.weighRow(l, &t.tangent, y, t.along(l, at.x[l], at.y[l]).WrappingNeg(), t.along(l, y.bX[l], y.bY[l]).WrappingNeg())
	}
}

// weighRow takes the moments of the row's direction, about A's centre, at its site
// and at B's centre.
func (t *batch) weighRow(l int, r *row, y *layout, atSite, atB fixed.Num) (give fixed.Num) {
	l &= lanes - 1
	armA := within(y.leverA[l].times(atSite), maxArm)
	armB := within(y.leverB[l].times(atSite.WrappingSub(atB)), maxArm)
	r.armA[l], r.armB[l] = newFactor(armA), newFactor(armB)
	r.turnA[l], r.turnB[l] = newFactor(t.shareA[l].times(armA)), newFactor(t.shareB[l].times(armB))
	return one.WrappingAdd(r.turnA[l].times(armA)).WrappingAdd(r.turnB[l].times(armB))
}
