package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// solving is the stepper's sub-steps. Each solves soft constraints once, moves, and
// solves them again without their springs, to take out the energy that those put in.
type solving struct {
	colours [colours + 1]colour
	used    []*colour
	taken   []uint32 // for each mover, a bit for each colour of its constraints
	joined  []joined
	broken  []Break

	subStep int
	pass    *pass
	current *colour
}

// A pass is one sweep over the constraints.
type pass struct {
	joints   *kernel.Kernel[kernel.Joints]
	contacts *kernel.Kernel[kernel.Contacts]
}

var (
	warming  = pass{&kernel.WarmJoints, &kernel.WarmContacts}
	pushing  = pass{&kernel.PushJoints, &kernel.PushContacts}
	relaxing = pass{&kernel.RelaxJoints, &kernel.RelaxContacts}
)

const (
	// The loops over constraints count sixty-fourths of each colour.
	slivers          = 64
	batchesPerPart   = 8
	contactsPerJoint = 3 // of equal cost
)

func (t *stepper) solve() {
	env := &t.env
	hertz := t.stiffest(contactHertz, 8)
	env.H, env.PerH, env.PushSpeed = float32(t.h), float32(1/t.h), pushSpeed
	env.Yielding, env.Firm = t.cushion(hertz), t.cushion(geom.Mul(hertz, 2))

	t.eachSliver((*stepper).load)
	for t.subStep = range t.subSteps {
		t.eachBatchOfBodies((*stepper).accelerate)
		t.sweep(&warming)
		t.strikeAll()
		t.sweep(&pushing)
		t.refineAll(&pushing)
		t.eachBatchOfBodies((*stepper).move)
		if len(t.joined) > 0 {
			t.eachSliver((*stepper).locate)
		}
		t.sweep(&relaxing)
		t.refineAll(&relaxing)
	}
	t.broken = t.broken[:0]
	for _, part := range t.eachSliver((*stepper).unload) {
		t.broken = append(t.broken, part.broken...)
	}
}

// stiffest returns a frequency, lowered until a period spans some sub-steps.
func (t *stepper) stiffest(hertz, subSteps float64) float64 {
	return geom.Min(hertz, 1/geom.Mul(t.h, subSteps))
}

// spring returns what an implicit sub-step of a damped spring makes of a constraint.
func (t *stepper) spring(hertz, damping float64) (rate, give float64) {
	omega := geom.Mul(hertz, 2*math.Pi)
	drag := geom.Mul(damping, 2) + geom.Mul(omega, t.h)
	return omega / drag, 1 / geom.Mul(geom.Mul(omega, t.h), drag)
}

func (t *stepper) cushion(hertz float64) kernel.Cushion {
	rate, give := t.spring(hertz, contactDamping)
	return kernel.Cushion{Rate: float32(rate), Give: float32(give)}
}

func (t *stepper) softness(hertz, damping float64) kernel.Softness {
	rate, give := t.spring(hertz, damping)
	return kernel.Softness{Keep: float32(1 / (1 + give)), Pull: float32(rate / (1 + give))}
}

func (t *stepper) eachBatchOfBodies(job func(*stepper, *part)) {
	t.each(len(t.env.Velocities)/kernel.Lanes, 4*batchesPerPart, job)
}

func (t *stepper) accelerate(work *part) {
	kernel.Accelerate.Run(t.set, t.batches[work.from:work.to], (work.to-work.from)*kernel.Lanes, &t.env)
}

func (t *stepper) move(work *part) {
	from, to := work.from*kernel.Lanes, work.to*kernel.Lanes
	kernel.Move.Run(t.set, t.batches[work.from:work.to], to-from, &t.env)
	copy(t.knots[t.subStep+1][from:to], t.env.Travels[from:to])
}

// eachSliver shares out a job that takes the same stretch of every colour.
func (t *stepper) eachSliver(job func(*stepper, *part)) []part {
	return t.each(slivers, sliversPerPart((len(t.pairs)+contactsPerJoint*len(t.joined))/kernel.Lanes), job)
}

func sliversPerPart(batches int) int { return max(slivers*batchesPerPart/max(batches, 1), 1) }

// share returns a part's batches of some that have n lanes in use, how many of their
// lanes are, and the number of the first.
func share[T any](batches []T, n int, work *part) (some []T, lanes, first int) {
	from, _ := stretch(len(batches), work.from, slivers)
	to, _ := stretch(len(batches), work.to, slivers)
	return batches[from:to], max(min(n, to*kernel.Lanes)-from*kernel.Lanes, 0), from * kernel.Lanes
}

func runShare[T any](t *stepper, k *kernel.Kernel[T], set kernel.Set, batches []T, n int, work *part) {
	if n > 0 {
		some, lanes, _ := share(batches, n, work)
		k.Run(set, some, lanes, &t.env)
	}
}

func (t *stepper) load(work *part) {
	for _, c := range t.used {
		runShare(t, &kernel.LoadContacts, t.set, c.contacts, c.contactCount, work)
		batches, lanes, first := share(c.joints, len(c.joined), work)
		for i := range batches {
			batches[i] = kernel.Joints{}
			n := min(lanes-i*kernel.Lanes, kernel.Lanes)
			for l, joint := range c.joined[first+i*kernel.Lanes:][:n] {
				t.loadJoint(&batches[i], l, &t.joined[joint])
			}
			kernel.LocateJoints.Run(t.set, batches[i:], n, &t.env)
		}
	}
}

func (t *stepper) locate(work *part) {
	for _, c := range t.used {
		runShare(t, &kernel.LocateJoints, t.set, c.joints, len(c.joined), work)
	}
}

func (t *stepper) unload(work *part) {
	work.broken = work.broken[:0]
	for _, c := range t.used {
		runShare(t, &kernel.StoreContacts, t.set, c.contacts, c.contactCount, work)
		_, lanes, first := share(c.joints, len(c.joined), work)
		for i := range lanes {
			t.unloadJoint(&t.joined[c.joined[first+i]], work)
		}
	}
}

// sweep makes one pass over every constraint, colour after colour.
func (t *stepper) sweep(p *pass) {
	t.pass = p
	for _, c := range t.used {
		if t.current = c; c == &t.colours[colours] {
			t.sweepSome(&part{to: slivers}, kernel.Plain)
			continue
		}
		t.each(slivers, sliversPerPart(len(c.contacts)+contactsPerJoint*len(c.joints)), func(t *stepper, work *part) { t.sweepSome(work, t.set) })
	}
}

func (t *stepper) sweepSome(work *part, set kernel.Set) {
	c := t.current
	runShare(t, t.pass.joints, set, c.joints, len(c.joined), work)
	runShare(t, t.pass.contacts, set, c.contacts, c.contactCount, work)
}
