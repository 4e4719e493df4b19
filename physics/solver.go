package physics

//isotick:allow-floats see package geom

import (
	"iter"
	"math"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// solving is the stepper's sub-steps. Each solves soft constraints once, moves, and
// solves them again without their springs, to take out the energy that those put in.
type solving struct {
	colours [colours + 1]colour
	used    []*colour
	cost    int      // of them all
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
	hinges   *kernel.Kernel[kernel.Hinges]
	contacts *kernel.Kernel[kernel.Contacts]
}

var (
	warming  = pass{&kernel.WarmJoints, &kernel.WarmHinges, &kernel.WarmContacts}
	pushing  = pass{&kernel.PushJoints, &kernel.PushHinges, &kernel.PushContacts}
	relaxing = pass{&kernel.RelaxJoints, &kernel.RelaxHinges, &kernel.RelaxContacts}
)

const (
	// The loops over constraints count sixty-fourths of each colour.
	slivers        = 64
	batchesPerPart = 8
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
		t.sweep(&relaxing)
		t.refineAll(&relaxing)
	}
	t.broken = t.broken[:0]
	for _, part := range t.eachSliver((*stepper).unload) {
		t.broken = append(t.broken, part.broken...)
	}
}

// impulse returns what an acceleration that the state keeps comes to in a sub-step.
func (t *stepper) impulse(kept fixed.Num) float32 { return float32(float64(kept.Raw()) * t.perRaw) }

// kept is the inverse of impulse.
func (t *stepper) kept(impulse float32) fixed.Num {
	const most = 2e9 * (1 << 32)
	raw := geom.Mul(float64(impulse), t.rawPer)
	if !(math.Abs(raw) < most) {
		raw = geom.Within(raw, most)
	}
	return fixed.Raw(int64(raw))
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
	return t.each(slivers, sliversPerPart(t.cost), job)
}

func sliversPerPart(batches int) int { return max(slivers*batchesPerPart/max(batches, 1), 1) }

// share returns some slivers of batches that have n lanes in use, how many of their
// lanes are, and the number of the first.
func share[T any](batches []T, n int, of span) (some []T, lanes, first int) {
	from, to := len(batches)*of.from/slivers, len(batches)*of.to/slivers
	return batches[from:to], max(min(n, to*kernel.Lanes)-from*kernel.Lanes, 0), from * kernel.Lanes
}

func runShare[T any](t *stepper, k *kernel.Kernel[T], set kernel.Set, batches []T, n int, of span) {
	if n > 0 {
		some, lanes, _ := share(batches, n, of)
		k.Run(set, some, lanes, &t.env)
	}
}

// each yields some slivers' batches, each alone in a slice, with the joints in its lanes.
func (b *jointBatches[T]) each(of span) iter.Seq2[[]T, []int32] {
	return func(yield func([]T, []int32) bool) {
		some, lanes, first := share(b.batches, len(b.joined), of)
		for i := range some {
			if !yield(some[i:i+1], b.joined[first+i*kernel.Lanes:first+min(lanes, (i+1)*kernel.Lanes)]) {
				return
			}
		}
	}
}

// pieces yields each colour for each piece of a part. The same piece of every colour has
// much the same bodies and records, so those stay in the processor's cache.
func (t *stepper) pieces(work *part) iter.Seq2[*colour, span] {
	return func(yield func(*colour, span) bool) {
		const batchesPerPiece = 32
		for from, size := work.from, max(slivers*batchesPerPiece/max(t.cost, 1), 1); from < work.to; from += size {
			for _, c := range t.used {
				if !yield(c, span{from, min(from+size, work.to)}) {
					return
				}
			}
		}
	}
}

func (t *stepper) load(work *part) {
	for c, piece := range t.pieces(work) {
		runShare(t, &kernel.LoadContacts, t.set, c.contacts, c.contactCount, piece)
		for batch, joints := range c.hinges.each(piece) {
			for l, joint := range joints {
				t.loadHinge(&batch[0], l, &t.joined[joint])
			}
			kernel.LoadHinges.Run(t.set, batch, len(joints), &t.env)
		}
		for batch, joints := range c.joints.each(piece) {
			clear(batch)
			for l, joint := range joints {
				t.loadJoint(&batch[0], l, &t.joined[joint])
			}
			kernel.LocateJoints.Run(t.set, batch, len(joints), &t.env)
		}
	}
}

func (t *stepper) unload(work *part) {
	work.broken = work.broken[:0]
	for c, piece := range t.pieces(work) {
		runShare(t, &kernel.StoreContacts, t.set, c.contacts, c.contactCount, piece)
		for batch, joints := range c.hinges.each(piece) {
			for l, joint := range joints {
				t.unloadHinge(&batch[0], l, &t.joined[joint], work)
			}
		}
		for batch, joints := range c.joints.each(piece) {
			for l, joint := range joints {
				t.unloadJoint(&batch[0], l, &t.joined[joint], work)
			}
		}
	}
}

// sweep makes one pass over every constraint, colour after colour.
func (t *stepper) sweep(p *pass) {
	t.pass = p
	for _, c := range t.used {
		if t.current = c; c == &t.colours[colours] {
			t.sweepSome(span{to: slivers}, kernel.Plain)
			continue
		}
		t.each(slivers, sliversPerPart(c.cost()), func(t *stepper, work *part) { t.sweepSome(work.span, t.set) })
	}
}

func (t *stepper) sweepSome(of span, set kernel.Set) {
	c := t.current
	runShare(t, t.pass.joints, set, c.joints.batches, len(c.joints.joined), of)
	runShare(t, t.pass.hinges, set, c.hinges.batches, len(c.hinges.joined), of)
	runShare(t, t.pass.contacts, set, c.contacts, c.contactCount, of)
}
