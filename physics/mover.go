package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// moving is the stepper's bodies that are awake. Mover 0 stands for all the others.
type moving struct {
	movers     []mover
	starts     []start
	env        kernel.Env
	batches    []kernel.Bodies
	firmMovers bool // some movers are not dynamic
	// knots has how far each mover has gone after each sub-step, from none to all.
	knots [maxSubSteps + 1][]kernel.Motion
	kinks [][maxKinks]kink
}

// A mover is where a body begins the step, and where it would go if nothing were in
// its way.
type mover struct {
	center, shift geom.Vec
	turn          float64
	facing        geom.Vec
	slot          *slot
}

// A start is the rest of how a body begins the step.
type start struct {
	center      fixed.Vec2
	angle, idle fixed.Num
	velocity    kernel.Motion

	pressed    bool // it has a contact with something that is much heavier, or cannot give way
	sunk       bool // and that is deep
	outweighed bool // it has met a dynamic body that is much heavier
	unguarded  bool // a contact with scenery has left a point to confining
	drowsy     bool // it has been coming to rest for long enough
	driven     bool // a motor acts on it
	walked     bool // it is a character that has moved

	// These are for confining it.
	wander       float32 // how far any of its points gets from a straight path
	detour       float32 // as the stepper's method says
	cleared      bool    // its path is known to be clear of all that have kept to theirs
	queued, held bool
	strikes      uint8
	kinks        uint8
	since        float64 // the time up to which its path is known to be clear
}

const moversPerPart = 128

func (t *stepper) gatherMovers() {
	t.index.tidy()
	n := len(t.index.awake) + 1
	for len(t.batches)*kernel.Lanes < n {
		var batch kernel.Bodies
		for l := range batch.Index {
			batch.Index[l] = int32(len(t.batches)*kernel.Lanes + l)
		}
		t.batches = append(t.batches, batch)
	}
	t.movers, t.starts, t.kinks = resized(t.movers, n), resized(t.starts, n), resized(t.kinks, n)
	env, whole := &t.env, (n+kernel.Lanes-1)/kernel.Lanes*kernel.Lanes
	env.Velocities, env.Travels, env.Traits = resized(env.Velocities, whole), resized(env.Travels, whole), resized(env.Traits, whole)
	clear(env.Velocities[n:])
	clear(env.Traits[n:])
	clear(env.Travels)
	for k := range t.subSteps + 1 {
		t.knots[k] = resized(t.knots[k], whole)
	}
	clear(t.knots[0])
	parts := t.each(n-1, moversPerPart, (*stepper).predict)
	t.fileDisplaced(parts)
	t.firmMovers = false
	for i := range parts {
		t.firmMovers = t.firmMovers || parts[i].firm
	}
}

func (t *stepper) fileDisplaced(parts []part) {
	for i := range parts {
		for _, p := range parts[i].displaced {
			t.index.file(p, p.tree)
		}
	}
}

// predict sets movers up, and gives their shapes boxes that hold their free flight.
func (t *stepper) predict(work *part) {
	work.displaced, work.firm = work.displaced[:0], false
	for i := work.from + 1; i <= work.to; i++ {
		slot := t.index.awake[i-1]
		t.index.prefetch(i)
		slot.body, work.firm = t.Bodies.Get(slot.entity), work.firm || slot.motion != Dynamic
		b, traits := slot.body, &t.env.Traits[i]
		b.island, slot.seen.island, slot.mover = 0, 0, int32(i)
		t.weigh(traits, b)
		velocity, spin := geom.NewVec(b.velocity), geom.Float(b.spin)
		v := &t.env.Velocities[i]
		v.X, v.Y, v.Turn = float32(velocity.X), float32(velocity.Y), float32(spin)
		from := &t.starts[i]
		*from = start{}
		from.center, from.angle, from.idle = b.center, b.angle, b.idle
		from.velocity.X, from.velocity.Y, from.velocity.Turn = float32(velocity.X), float32(velocity.Y), float32(spin)

		gains := geom.Mul(float64(t.subSteps+1), 0.5) // the mean number of them in its velocity
		velocity = velocity.Add(geom.Vec{X: float64(traits.GainX), Y: float64(traits.GainY)}.Scale(gains))
		spin = geom.Within(spin+geom.Mul(float64(traits.GainTurn), gains), float64(traits.SpinLimit))
		m := &t.movers[i]
		m.center, m.shift, m.turn, m.facing, m.slot = slot.center, limitSpeed(velocity).Scale(t.dt), geom.Mul(spin, t.dt), slot.facing, slot
		for _, p := range slot.proxies {
			p.launch(m.shift, m.turn)
			if p.mover = int32(i); p.loosen() {
				work.displaced = append(work.displaced, p)
			}
		}
	}
}

func limitSpeed(v geom.Vec) geom.Vec {
	const justUnder = maxSpeed - 1e-6
	if v.Dot(v) > maxSpeed*maxSpeed {
		return v.Scale(justUnder / v.Length())
	}
	return v
}

func (t *stepper) weigh(traits *kernel.Traits, b *Body) {
	*traits = kernel.Traits{}
	traits.Keep, traits.KeepTurn, traits.SpinLimit = 1, 1, maxSpin
	if reach := geom.Float(b.reach); reach > float64(maxSpeed)/maxSpin {
		traits.SpinLimit = float32(maxSpeed / reach)
	}
	if b.motion != Dynamic {
		return
	}
	gain := func(acceleration float64) float32 {
		return float32(geom.Within(geom.Mul(acceleration, t.h), 2*maxSpeed))
	}
	push := t.gravity.Scale(1 - geom.Float(b.lift)).Add(geom.NewVec(b.push))
	traits.GainX, traits.GainY, traits.GainTurn = gain(push.X), gain(push.Y), gain(geom.Float(b.twist))
	if b.damping != zero || b.spinDamping != zero {
		keep := func(damping fixed.Num) float32 { return float32(1 / (1 + geom.Mul(geom.Float(damping), t.h))) }
		traits.Keep, traits.KeepTurn = keep(b.damping), keep(b.spinDamping)
	}
	if traits.InverseMass = 1 / float32(geom.Float(b.mass)); !b.upright {
		gyration := float32(geom.Float(b.gyration))
		traits.Lever = 1 / mul32(gyration, gyration)
	}
}

// linear returns the part of a motion that is not turning.
func linear(m *kernel.Motion) geom.Vec { return geom.Vec{X: float64(m.X), Y: float64(m.Y)} }

// moveBodies writes the solver's result to the world and to the index.
func (t *stepper) moveBodies() {
	parts := t.each(len(t.movers)-1, moversPerPart, func(t *stepper, work *part) {
		work.displaced, work.deflected = work.displaced[:0], work.deflected[:0]
		for i := int32(work.from + 1); i <= int32(work.to); i++ {
			t.index.prefetch(int(i))
			deflected := t.strayed(i)
			if t.place(i, deflected, work); deflected || t.pressedHard(i) {
				work.deflected = append(work.deflected, i)
			}
		}
	})
	t.fileDisplaced(parts)
	t.queue = t.queue[:0]
	for i := range parts {
		t.queue = append(t.queue, parts[i].deflected...)
	}
}

// place puts a mover at the end of its path, and makes its shapes' swept boxes hold that
// path. It may be done again if the path changes.
func (t *stepper) place(i int32, crooked bool, work *part) {
	slot, from, v, travel := t.movers[i].slot, &t.starts[i], &t.env.Velocities[i], &t.knots[t.subSteps][i]
	b, shift, turn := slot.body, linear(travel), float64(travel.Turn)
	velocity := limitSpeed(linear(v))
	if b.motion == Dynamic {
		// A velocity that nothing changed keeps the bits that a float would lose.
		if crooked || v.X != from.velocity.X || v.Y != from.velocity.Y {
			b.velocity = velocity.Fixed()
		}
		if crooked || v.Turn != from.velocity.Turn {
			b.spin = b.limitSpin(geom.Fixed(float64(v.Turn)))
		}
		b.push, b.twist = fixed.Vec2{}, zero
		if t.sleep {
			b.idle = t.countIdle(i, b)
			from.drowsy = geom.Float(b.idle) >= sleepDelay-t.dt/2
		}
	}
	to := from.center.Add(shift.Fixed())
	b.center, b.angle = fixed.Vec2{X: within(to.X, maxPosition), Y: within(to.Y, maxPosition)}, from.angle.Add(geom.Fixed(turn))
	slot.seen.center, slot.seen.angle = b.center, b.angle
	slot.pose()

	// The path stays within some distance of a straight one on which the body does not turn.
	wander, swing := 0.0, math.Abs(turn)
	if from.kinks > 0 || crooked {
		from.detour = float32(t.detour(i))
		var room [maxCornersOfPath]corner
		for _, c := range t.corners(room[:0], i) {
			wander = max(wander, linear(c.travel).Sub(shift.Scale(c.when/float64(t.subSteps))).Stride())
			swing = max(swing, math.Abs(float64(c.travel.Turn)-turn))
		}
	} else {
		half := t.subSteps / 2
		wander = linear(&t.knots[half][i]).Sub(shift.Scale(float64(half) / float64(t.subSteps))).Stride()
	}
	from.wander = float32(wander + min(geom.Mul(slot.reach, swing), slot.bulge))
	back := gridShift(shift.Neg())
	for _, p := range slot.proxies {
		p.swept = p.tight.Grown(p.margin(swing, wander)).Swept(back[0], back[1])
		if !p.loose.Contains(&p.swept) {
			p.loosen()
			work.displaced = append(work.displaced, p)
		}
	}
}

// limitSpin takes away what rounding has added beyond the limit.
func (b *Body) limitSpin(spin fixed.Num) fixed.Num {
	if size := math.Abs(geom.Float(spin)); size < maxSpin-1 && geom.Mul(size, geom.Float(b.reach)) < maxSpeed-1 {
		return spin
	}
	return spin.Clamp(b.spinLimit().Neg(), b.spinLimit())
}

// forecast returns a shape's free flight.
func (t *stepper) forecast(p *proxy) geom.Sweep {
	if p.mover == 0 {
		return geom.Still(&p.hull)
	}
	m := &t.movers[p.mover]
	return geom.Sweep{Local: &p.local, From: m.center, Shift: m.shift, Facing: m.facing, Turn: m.turn, Reach: p.reach, Bulge: p.bulge}
}
