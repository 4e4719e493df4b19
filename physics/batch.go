package physics

import "github.com/isotick/isotick/fixed"

// This file defines the contact solver's arithmetic. Each product is that of
// Num.Mul, and vector instructions give the same bits. What is added for body B
// is subtracted for body A, so their roundings cancel.

const (
	lanes      = 4
	maxImpulse = 2 * maxSpeed
)

// These hold one number of each contact in a batch.
type (
	column  [lanes]fixed.Num
	factors [lanes]factor
)

// A batch is contacts that share no dynamic body. A lane or a point with no mass
// and no impulse does nothing.
type batch struct {
	a, b             [lanes]int32 // movers
	normalX, normalY factors
	shareA, shareB   factors // of a change in their relative velocity
	points           [2]batchPoint
	// Both points lie on one tangent, so one row does for their friction.
	tangent  row
	friction factors
	// Overlap is undone at rate × gap, but no faster than floor, by the share
	// keep of the impulse that it takes.
	rate, keep factors
	floor      column
}

type batchPoint struct {
	normal row
	// The gap when the step began, and now, as the speed that closes it in one
	// sub-step.
	start, gap column
	pressed    [lanes]int64 // zero until there has been an impulse
}

// A row constrains the bodies along one direction. Its impulse is measured by
// the change it makes to the relative velocity of their centres, so it is a speed.
type row struct {
	impulse      column
	turnA, turnB factors // each body's change of turning per unit of impulse
	armA, armB   factors // speed along the direction per unit of each body's turning
	mass         factors // the impulse that changes the speed by one unit
}

// A pass is one of the three sweeps over the constraints in a sub-step.
type pass uint8

const (
	warming  pass = iota // apply the impulses so far
	pushing              // solve, and push overlapping shapes apart
	relaxing             // measure the gaps again, and solve without pushing
)

func (s *solver) solveBatches(batches []batch, p pass) {
	if s.vector && len(batches) > 0 {
		s.solveVector(batches, p)
		return
	}
	for i := range batches {
		t := &batches[i]
		for l := 0; l < lanes && t.a[l] != t.b[l]; l++ {
			a, b := &s.velocities[t.a[l]], &s.velocities[t.b[l]]
			switch p {
			case warming:
				t.warm(l, a, b)
			case relaxing:
				t.measure(l, &s.travels[t.a[l]], &s.travels[t.b[l]])
				fallthrough
			default:
				t.solve(l, a, b, p == pushing)
			}
		}
	}
}

// along returns the part of a vector along the normal.
func (t *batch) along(l int, x, y fixed.Num) fixed.Num {
	l &= lanes - 1
	return t.normalX[l].times(x).WrappingAdd(t.normalY[l].times(y))
}

// across returns the part along the tangent, which is to the right of the normal.
func (t *batch) across(l int, x, y fixed.Num) fixed.Num {
	l &= lanes - 1
	return t.normalY[l].times(x).WrappingSub(t.normalX[l].times(y))
}

// These return the speed of B's centre from A's, along the normal and the tangent.
func (t *batch) parting(l int, a, b *triple) fixed.Num {
	return t.along(l, b.x.WrappingSub(a.x), b.y.WrappingSub(a.y))
}
func (t *batch) sliding(l int, a, b *triple) fixed.Num {
	return t.across(l, b.x.WrappingSub(a.x), b.y.WrappingSub(a.y))
}

// shift applies impulses along the normal and the tangent to the centres.
func (t *batch) shift(l int, normal, tangent fixed.Num, a, b *triple) {
	l &= lanes - 1
	x, y := t.along(l, normal, tangent), t.across(l, normal, tangent) // a reflection is its own inverse
	a.x, a.y = a.x.WrappingSub(t.shareA[l].times(x)), a.y.WrappingSub(t.shareA[l].times(y))
	b.x, b.y = b.x.WrappingAdd(t.shareB[l].times(x)), b.y.WrappingAdd(t.shareB[l].times(y))
}

// swing returns what the bodies' turning adds to the speed along the row.
func (r *row) swing(l int, a, b *triple) fixed.Num {
	l &= lanes - 1
	return r.armB[l].times(b.turn).WrappingSub(r.armA[l].times(a.turn))
}

// turn applies an impulse to the bodies' turning.
func (r *row) turn(l int, impulse fixed.Num, a, b *triple) {
	l &= lanes - 1
	a.turn, b.turn = a.turn.WrappingSub(r.turnA[l].times(impulse)), b.turn.WrappingAdd(r.turnB[l].times(impulse))
}

// wanted returns the impulse with which a speed along the row would be gone.
func (r *row) wanted(l int, speed fixed.Num) fixed.Num {
	return r.impulse[l].WrappingSub(r.mass[l].times(speed))
}

// settle sets the impulse and turns the bodies by the change, which it returns.
func (r *row) settle(l int, impulse fixed.Num, a, b *triple) (change fixed.Num) {
	change, r.impulse[l] = impulse.WrappingSub(r.impulse[l]), impulse
	r.turn(l, change, a, b)
	return change
}

func (t *batch) warm(l int, a, b *triple) {
	first, second := &t.points[0].normal, &t.points[1].normal
	first.turn(l, first.impulse[l], a, b)
	second.turn(l, second.impulse[l], a, b)
	t.tangent.turn(l, t.tangent.impulse[l], a, b)
	t.shift(l, t.load(l), t.tangent.impulse[l], a, b)
}

// load returns the impulse along the normal.
func (t *batch) load(l int) fixed.Num {
	return t.points[0].normal.impulse[l].WrappingAdd(t.points[1].normal.impulse[l])
}

// measure works out the gaps from how far the bodies have travelled.
func (t *batch) measure(l int, a, b *triple) {
	parted := t.parting(l, a, b)
	for i := range t.points {
		p := &t.points[i]
		p.gap[l] = p.start[l].WrappingAdd(parted).WrappingAdd(p.normal.swing(l, a, b))
	}
}

// solve lets points that are apart close their gap and no more, stops those that
// touch, and then applies friction.
func (t *batch) solve(l int, a, b *triple, push bool) {
	l &= lanes - 1
	parting, pushed := t.parting(l, a, b), zero
	for i := range t.points {
		p := &t.points[i]
		speed := parting.WrappingAdd(pushed).WrappingAdd(p.normal.swing(l, a, b))
		var impulse fixed.Num
		if push && !zero.Less(p.gap[l]) {
			impulse = t.keep[l].times(p.normal.wanted(l, speed.WrappingAdd(t.rate[l].times(p.gap[l]).Max(t.floor[l]))))
		} else {
			impulse = p.normal.wanted(l, speed.WrappingAdd(p.gap[l].Max(zero)))
		}
		pushed = pushed.WrappingAdd(p.normal.settle(l, impulse.Clamp(zero, fixed.Int(maxImpulse)), a, b))
		p.pressed[l] |= p.normal.impulse[l].Raw()
	}
	grip := t.friction[l].times(t.load(l))
	impulse := t.tangent.wanted(l, t.sliding(l, a, b).WrappingAdd(t.tangent.swing(l, a, b)))
	t.shift(l, pushed, t.tangent.settle(l, impulse.Clamp(grip.WrappingNeg(), grip), a, b), a, b)
}
