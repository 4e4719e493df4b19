package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

const (
	characterSkin = 2e-3 // m: how far a character stays from things
	maxSlides     = 5    // surfaces that it follows in one move
)

// walking is the stepper's room for characters. They move after all other bodies have,
// one after another.
type walking struct {
	walker walker
	shoves []shove
}

// A shove is a change of velocity that a character gives a dynamic body.
type shove struct {
	body ecs.Entity
	by   geom.Vec
}

// A walker is one character while it moves.
type walker struct {
	t     *stepper
	state *Character
	shape *proxy
	// body casts the character's shape, and probe a point.
	body, probe caster

	shift, velocity, up geom.Vec
	ground              castHit // its proxy is nil in the air
}

func (t *stepper) moveCharacters() {
	t.shoves = t.shoves[:0]
	for e, row := range t.everyCharacter.All() {
		if slot := t.index.find(e); slot != nil && slot.awake && slot.motion == Kinematic && len(slot.proxies) > 0 {
			t.index.mend()
			t.walker.move(t, row.Get(), slot)
		}
	}
}

func (t *stepper) applyShoves() {
	for _, s := range t.shoves {
		t.Bodies.Get(s.body).gain(s.by, 0)
	}
}

func (w *walker) move(t *stepper, c *Character, slot *slot) {
	w.t, w.state, w.shape, w.shift, w.up = t, c, slot.proxies[0], geom.Vec{}, geom.NewVec(c.up).Unit()
	w.body.index, w.body.filter, w.body.self, w.body.skin = &t.index, w.shape.filter, slot, characterSkin
	w.probe.index, w.probe.filter, w.probe.self = &t.index, w.shape.filter, slot
	w.ground, c.bumps = castHit{}, [maxBumps]bump{}
	w.advance(geom.Vec{})
	w.unbury()

	stood := w.lastGround()
	w.velocity = geom.Vec{}
	carried := w.ride(stood)
	w.yield(stood)
	w.recover()

	w.velocity, w.ground = limitSpeed(geom.NewVec(c.velocity)), castHit{}
	switch drift := geom.NewVec(c.drift); {
	case stood.proxy == nil:
		w.fly(drift)
	case c.dropping && stood.isOneWay():
		w.body.dropping = true
		w.slide(w.up.Scale(-4*slop), false)
		w.body.dropping = false
		w.fly(w.leave(carried))
	case w.velocity.Dot(w.up) > stillSpeed:
		// It has been carried for this tick already.
		w.fly(geom.Vec{})
		w.leave(carried)
	default:
		if w.walk(stood); w.ground.proxy == nil {
			w.leave(carried)
		}
	}
	w.finish(slot)
}

// leave gives a character the velocity of the ground that it leaves, from how far that went
// in this step. It returns the level part, which it keeps apart from its own velocity.
func (w *walker) leave(carried geom.Vec) (drift geom.Vec) {
	velocity := carried.Scale(1 / w.t.dt)
	drift = velocity.Without(w.up)
	w.velocity, w.state.drift = w.velocity.Add(velocity.Sub(drift)), drift.Fixed()
	return drift
}

func (w *walker) finish(slot *slot) {
	t, c := w.t, w.state
	c.velocity, c.ground, c.dropping = limitSpeed(w.velocity).Fixed(), bump{}, false
	if w.ground.proxy != nil {
		c.ground, c.drift = w.note(w.ground), fixed.Vec2{}
	}
	slot.body.velocity = fixed.Vec2{}
	for k := 1; k <= t.subSteps; k++ {
		shift := w.shift.Scale(float64(k) / float64(t.subSteps))
		t.knots[k][slot.mover] = kernel.Motion{X: float32(shift.X), Y: float32(shift.Y)}
	}
	t.starts[slot.mover].walked = true
	t.placeAgain(slot.mover)
}

// advance moves the character without looking.
func (w *walker) advance(by geom.Vec) {
	m := &w.t.movers[w.shape.mover]
	w.shift = w.shift.Add(by)
	w.body.hull.Pose(&w.shape.local, m.center.Add(w.shift), m.facing)
}

// sweep moves the character as far along a way as it is free to go.
func (w *walker) sweep(by geom.Vec) (castHit, bool) {
	hit, ok := w.body.cast(by)
	if ok {
		by = by.Scale(hit.share)
	}
	w.advance(by)
	return hit, ok
}

// note adds a shape to those that the character has touched.
func (w *walker) note(hit castHit) bump {
	b := bump{hit.slot.entity, uint64(uint16(hit.key)), hit.normal.Fixed()}
	for i := range w.state.bumps {
		if known := &w.state.bumps[i]; known.body.IsZero() || known.part() == b.part() {
			*known = b
			break
		}
	}
	return b
}

// lastGround returns what the character stood on, if it is still there. After the
// character or its ground has been placed elsewhere, it is not.
func (w *walker) lastGround() castHit {
	last := &w.state.ground
	slot := w.t.index.find(last.body)
	if slot == nil || last.shape >= uint64(len(slot.proxies)) || slot.proxies[last.shape].tree == nil {
		return castHit{}
	}
	p, m := slot.proxies[last.shape], &w.body.meeting
	m.A, m.B = w.t.forecast(p), geom.Still(&w.body.hull)
	if m.Look(0, foresee); m.Gap > foresee {
		return castHit{}
	}
	normal := geom.NewVec(last.normal).Unit()
	feet := w.body.hull.Middle()
	feet = feet.Sub(normal.Scale(feet.Dot(normal) + w.body.hull.Extent(normal.Neg())))
	return castHit{proxy: p, point: feet, normal: normal}
}

// carriedBy returns how far a point of a shape's body has gone in this step.
func (w *walker) carriedBy(p *proxy, point geom.Vec) geom.Vec {
	travel := &w.t.knots[w.t.subSteps][p.mover]
	arm := point.Sub(w.t.movers[p.mover].center)
	return linear(travel).Add(arm.Turned(geom.Direction(float64(travel.Turn))).Sub(arm))
}

// ride takes the character along with its ground, and returns how far that went.
func (w *walker) ride(ground castHit) geom.Vec {
	if ground.proxy == nil {
		return geom.Vec{}
	}
	by := w.carriedBy(ground.proxy, ground.point).Add(ground.normal.Right().Scale(geom.Mul(ground.conveyor(), w.t.dt)))
	if ground.mover != 0 {
		w.body.passing = ground.slot
	}
	w.slide(by, false)
	w.body.passing = nil
	return by
}

func (w *walker) isFlat(normal geom.Vec) bool {
	return normal.Dot(w.up) >= geom.Float(w.state.slopeCosine)-1e-6
}

// height returns how far a point is above the character's feet.
func (w *walker) height(point geom.Vec) float64 {
	return point.Dot(w.up) + w.body.hull.Extent(w.up.Neg())
}

// supports reports whether the character can stand where it has hit. A round one can on
// the edge of a step, whatever the normal is there.
func (w *walker) supports(hit castHit) bool {
	const leastRise, inward = 0.02, 0.01
	step := geom.Float(w.state.stepHeight) + characterSkin
	if w.isFlat(hit.normal) || hit.normal.Dot(w.up) < leastRise || w.height(hit.point) > step {
		return w.isFlat(hit.normal)
	}
	w.probe.hull.Set(0, hit.point.Sub(hit.normal.Without(w.up).Unit().Scale(inward)).Add(w.up.Scale(step)))
	top, ok := w.probe.cast(w.up.Scale(-step - 2*inward))
	return ok && w.isFlat(top.normal) && w.height(top.point) <= step
}

// along turns a level way to follow a surface, and keeps its length.
func (w *walker) along(level, normal geom.Vec) geom.Vec {
	return normal.Right().Scale(level.Dot(w.up.Right()))
}

// walk follows the ground, and then looks for it underfoot.
func (w *walker) walk(from castHit) {
	w.velocity = w.velocity.Without(w.up)
	start := w.shift
	w.slide(w.along(w.velocity.Scale(w.t.dt), from.normal), true)

	reach := 2 * characterSkin
	if snap := geom.Float(w.state.snap); snap > 0 {
		cosine := geom.Float(w.state.slopeCosine)
		went := w.shift.Sub(start)
		reach = geom.Max(snap+reach, geom.Mul(went.Length(), math.Sqrt(1-geom.Mul(cosine, cosine))/cosine)+geom.Max(went.Dot(w.up), 0))
	}
	before := w.shift
	hit, ok := w.sweep(w.up.Scale(-reach))
	switch {
	case ok && w.supports(hit):
		w.ground = hit
	case ok && geom.Mul(hit.share, reach) < characterSkin && w.isWedged(hit):
		w.ground = castHit{proxy: hit.proxy, normal: w.up}
	default:
		w.ground = castHit{}
		w.advance(before.Sub(w.shift))
	}
}

// isWedged reports whether something keeps the character from sliding down a steep surface.
func (w *walker) isWedged(on castHit) bool {
	_, blocked := w.body.cast(w.up.Without(on.normal).Unit().Scale(-characterSkin))
	return blocked
}

// fly moves a character that is not walking.
func (w *walker) fly(drift geom.Vec) {
	gain := w.t.gravity.Scale(geom.Mul(1-geom.Float(w.shape.slot.body.lift), w.t.dt))
	by := limitSpeed(w.velocity.Add(gain.Scale(0.5)).Add(drift)).Scale(w.t.dt)
	w.velocity = limitSpeed(w.velocity.Add(gain))
	if w.slide(by, false); w.ground.proxy == nil {
		return
	}
	// It may have slid off what it landed on, or be rising from it.
	hit, ok := w.body.cast(w.up.Scale(-2 * characterSkin))
	if w.ground = (castHit{}); ok && w.velocity.Dot(w.up) <= stillSpeed {
		if w.ground = hit; !w.supports(hit) {
			w.ground.normal = w.up
		}
	}
}

// slide moves the character, and turns what is left of its way along each surface that it meets.
func (w *walker) slide(by geom.Vec, walking bool) {
	var last geom.Vec
	for range maxSlides {
		hit, ok := w.sweep(by)
		if !ok {
			return
		}
		w.note(hit)
		by = by.Scale(1 - hit.share)
		switch normal := hit.normal; {
		case w.up != geom.Vec{} && w.supports(hit):
			by = w.land(hit, by, walking)
			continue
		case walking:
			if !w.stepUp(by.Without(w.up)) {
				w.velocity = w.velocity.Without(normal.Without(w.up).Unit()).Add(w.shove(hit, normal.Without(w.up).Unit()))
			}
			return
		default:
			kept := w.shove(hit, normal)
			if geom.NewVec(w.state.drift).Dot(normal) < -stillSpeed {
				w.state.drift = fixed.Vec2{}
			}
			by, w.velocity = w.deflect(by, normal), w.deflect(w.velocity, normal).Add(kept)
		}
		if by.Dot(last) < -castGraze { // into a corner
			if w.velocity.Dot(last) < 0 {
				w.velocity = geom.Vec{}
			}
			if by.Dot(w.up) < 0 && hit.normal.Dot(w.up) > -castSlope && last.Dot(w.up) > -castSlope {
				w.ground = hit
			}
			return
		}
		last = hit.normal
	}
}

// land returns the rest of a way that has met the ground.
func (w *walker) land(hit castHit, by geom.Vec, walking bool) geom.Vec {
	w.ground = hit
	level := by.Without(w.up)
	switch {
	case walking:
		return w.along(level.Unit().Scale(by.Length()), hit.normal)
	case w.velocity.Dot(w.up) > 0:
		return by.Without(hit.normal)
	}
	w.velocity = w.velocity.Without(w.up)
	return w.along(level, hit.normal)
}

// deflect takes from a way or a velocity the part that leads into a surface. A slope that is
// too steep neither adds to a rise nor slows a fall.
func (w *walker) deflect(v, normal geom.Vec) geom.Vec {
	if v.Dot(normal) >= 0 {
		return v
	}
	along, rise := v.Without(normal), v.Dot(w.up)
	if normal.Dot(w.up) <= 0 || along.Dot(w.up) <= rise {
		return along
	}
	const flattest = 0.5 // the sine of the slope below which a fall is slowed after all
	uphill := w.up.Without(normal).Unit()
	return uphill.Scale(rise / geom.Max(uphill.Dot(w.up), flattest))
}

// stepUp tries to get over what is in the way by going up, on and down again.
func (w *walker) stepUp(level geom.Vec) bool {
	start, step := w.shift, geom.Float(w.state.stepHeight)
	if step == 0 {
		return false
	}
	feet := -w.body.hull.Extent(w.up.Neg())
	w.sweep(w.up.Scale(step + characterSkin))
	raised := w.shift
	w.sweep(level.Unit().Scale(geom.Max(level.Length(), 2*characterSkin)))
	if w.shift.Sub(raised).Length() > characterSkin {
		hit, ok := w.sweep(start.Sub(raised))
		if ok && w.supports(hit) && hit.point.Dot(w.up)-feet <= step {
			return true
		}
	}
	w.advance(start.Sub(w.shift))
	return false
}

// shove pushes a dynamic body against its normal, toward the character's speed. It returns
// the velocity with which the character can follow.
func (w *walker) shove(hit castHit, normal geom.Vec) geom.Vec {
	speed := -w.velocity.Dot(normal)
	if hit.motion != Dynamic || speed <= 0 {
		return geom.Vec{}
	}
	b, _ := w.t.Bodies.Read(hit.slot.entity)
	now := -geom.NewVec(b.velocity).Dot(normal)
	for _, earlier := range w.t.shoves {
		if earlier.body == hit.slot.entity {
			now -= earlier.by.Dot(normal)
		}
	}
	gain := geom.Min(speed-now, geom.Mul(geom.Float(w.state.push), w.t.dt)/geom.Float(b.mass))
	if gain > 0 {
		w.t.shoves, now = append(w.t.shoves, shove{hit.slot.entity, normal.Scale(-gain)}), now+gain
	}
	return normal.Scale(-geom.Min(geom.Max(now, 0), speed))
}
