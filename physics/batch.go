package physics

// This file defines the contact solver's arithmetic. Every product is of two
// 32-bit numbers and is kept whole, so vector instructions give the same bits.

const (
	lanes = 4

	// A gap is kept as the speed that would close it in 2^travelBits sub-steps.
	travelBits = 3
	gapRate    = whole << travelBits
	maxGap     = maxSpeed * metre >> travelBits

	maxImpulse = 2 * maxSpeed * metre
)

// A column holds one number of each contact in a batch.
type column [lanes]int32

type vecColumn struct{ x, y column }

func (c *vecColumn) at(l int) vec     { return vec{int64(c.x[l]), int64(c.y[l])} }
func (c *vecColumn) set(l int, v vec) { c.x[l], c.y[l] = int32(v.x), int32(v.y) }

// A batch is contacts that share no dynamic body. A lane or a point that is all
// zeros does nothing.
type batch struct {
	a, b         column // movers
	normal       vecColumn
	pushA, pushB vecColumn // each body's change of velocity per unit of normal impulse
	friction     column
	// Overlap is undone at rate × gap, with the gap no lower than floor.
	rate, leak, floor column
	points            [2]batchPoint
}

type batchPoint struct {
	normal, tangent row
	start, gap      column // the gap when the step began, and now
	softMass        column
	peak            column // the greatest normal impulse so far
}

// A row constrains the bodies along one direction. Its impulse is measured by
// the change it makes to the relative velocity of their centres, so it is a speed.
type row struct {
	armA, armB   column // speed along the direction per unit of each body's turning
	turnA, turnB column // each body's change of turning per unit of impulse
	mass         column // the impulse that changes the speed by one unit
	impulse      column
}

// A pass is one of the three sweeps over the constraints in a sub-step.
type pass uint8

const (
	warming  pass = iota // apply the impulses so far
	pushing              // solve, and push overlapping shapes apart
	relaxing             // measure the gaps again, and solve without pushing
)

func wide(a, b int32) int64 { return int64(a) * int64(b) }
func narrow(n int64) int32  { return int32(n >> ratioBits) }

func (r *row) speed(l int, along vec, a, b *triple) int64 {
	return int64(narrow(b.x-a.x))*along.x + int64(narrow(b.y-a.y))*along.y +
		int64(narrow(a.turn))*int64(r.armA[l]) + int64(narrow(b.turn))*int64(r.armB[l])
}

func (r *row) apply(l int, impulse int32, pushA, pushB vec, a, b *triple) {
	n := int64(impulse)
	a.x += n * pushA.x
	a.y += n * pushA.y
	a.turn += n * int64(r.turnA[l])
	b.x += n * pushB.x
	b.y += n * pushB.y
	b.turn += n * int64(r.turnB[l])
}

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
				t.solveNormals(l, a, b, p == pushing)
				t.solveFriction(l, a, b)
			}
		}
	}
}

func (t *batch) warm(l int, a, b *triple) {
	l &= lanes - 1
	pushA, pushB := t.pushA.at(l), t.pushB.at(l)
	for i := range t.points {
		p := &t.points[i]
		p.normal.apply(l, p.normal.impulse[l], pushA, pushB, a, b)
		p.tangent.apply(l, p.tangent.impulse[l], pushA.right(), pushB.right(), a, b)
	}
}

// measure works out the gaps from how far the bodies have travelled.
func (t *batch) measure(l int, a, b *triple) {
	l &= lanes - 1
	shrink := func(n int64) int32 { return narrow(n >> travelBits) }
	apart := wide(shrink(b.x-a.x), t.normal.x[l]) + wide(shrink(b.y-a.y), t.normal.y[l])
	for i := range t.points {
		p := &t.points[i]
		p.gap[l] = p.start[l] + narrow(apart+wide(shrink(a.turn), p.normal.armA[l])+wide(shrink(b.turn), p.normal.armB[l]))
	}
}

// solveNormals lets points that are apart close their gap and no more, and stops
// those that touch.
func (t *batch) solveNormals(l int, a, b *triple, push bool) {
	l &= lanes - 1
	for i := range t.points {
		p := &t.points[i]
		r := &p.normal
		bias, mass, leak := wide(min(max(p.gap[l], 0), maxGap), gapRate), r.mass[l], int32(0)
		if push && p.gap[l] <= 0 {
			bias, mass, leak = wide(max(p.gap[l], t.floor[l]), t.rate[l]), p.softMass[l], t.leak[l]
		}
		old := r.impulse[l]
		excess := narrow(r.speed(l, t.normal.at(l), a, b) + bias)
		r.impulse[l] = min(max(old-narrow(wide(excess, mass)+wide(old, leak)), 0), maxImpulse)
		p.peak[l] = max(p.peak[l], r.impulse[l])
		r.apply(l, r.impulse[l]-old, t.pushA.at(l), t.pushB.at(l), a, b)
	}
}

func (t *batch) solveFriction(l int, a, b *triple) {
	l &= lanes - 1
	for i := range t.points {
		p := &t.points[i]
		r := &p.tangent
		old, limit := r.impulse[l], narrow(wide(p.normal.impulse[l], t.friction[l]))
		excess := narrow(r.speed(l, t.normal.at(l).right(), a, b))
		r.impulse[l] = min(max(old-narrow(wide(excess, r.mass[l])), -limit), limit)
		r.apply(l, r.impulse[l]-old, t.pushA.at(l).right(), t.pushB.at(l).right(), a, b)
	}
}
