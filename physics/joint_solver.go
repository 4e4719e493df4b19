package physics

//isotick:allow-floats see package geom

import (
	"cmp"
	"math"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// A joined is a joint that acts in this step.
type joined struct {
	*Joint
	entity       ecs.Entity
	slotA, slotB *slot
	a, b         int32 // movers
	lane         int32
	stiff        kernel.Softness // of what it holds rigidly
	colour       uint8
	hasLimits    bool // it has a strength
	hinge        bool // it only holds two points together, and is in no group
}

// listJoints lists the joints of the bodies that are awake, each under the first of its own.
func (t *stepper) listJoints() {
	if t.joined = t.joined[:0]; t.index.joints == 0 {
		return
	}
	for _, slot := range t.index.awake {
		for _, l := range slot.links {
			if other := l.other(slot); other.awake && other.mover < slot.mover || !other.awake && other.seen.island == switchedOff {
				continue
			}
			j := joined{entity: l.entity, slotA: l.slotA, slotB: l.slotB, a: l.slotA.mover, b: l.slotB.mover}
			if l.slotA == l.slotB {
				j.a = 0
			}
			t.joined = append(t.joined, j)
		}
	}
}

func (t *stepper) gatherJoints() {
	if t.index.relist {
		t.index.relist = false
		t.listJoints()
	}
	t.env.Stop = t.softness(t.stiffest(jointHertz, 4), jointDamping)
	anyLimits := t.strengths.Count() > 0
	for i := range t.joined {
		const ahead = 8
		if i+ahead < len(t.joined) {
			kernel.Prefetch(t.joined[i+ahead].Joint) // where it was in the last step
		}
		j := &t.joined[i]
		j.Joint, j.stiff, j.hasLimits = t.Joints.Get(j.entity), t.env.Stop, anyLimits && t.strengths.Has(j.entity)
		j.hinge = j.kind == Revolute && j.limit == Limit{} && j.motor.MaxForce == zero && j.spring.Hertz == zero
		if j.motor.Speed != zero && j.motor.MaxForce != zero {
			t.starts[j.a].driven, t.starts[j.b].driven = true, true
		}
	}
}

func (t *stepper) limitsOf(j *joined) (limits strength) {
	if j.hasLimits {
		limits, _ = t.strengths.Read(j.entity)
	}
	return limits
}

// A jointPose is how a joint lies.
type jointPose struct {
	armA, armB       geom.Vec // from the centres to the anchors
	apart, direction geom.Vec
	linear           bool // its free axis is along the direction
	aims             bool // and that is from anchor to anchor
}

// arm returns the way from the body's centre to a point in its own coordinates.
func (s *slot) arm(local fixed.Vec2) geom.Vec {
	return geom.NewVec(local.WrappingSub(s.seen.offset)).Turned(s.facing)
}

func (j *Joint) pose(a, b *slot) (p jointPose) {
	p.armA, p.armB = a.arm(j.anchorA), b.arm(j.anchorB)
	p.apart, p.direction = b.center.Sub(a.center).Add(p.armB.Sub(p.armA)), geom.Vec{X: 1}
	switch j.kind {
	case Mouse:
		p.armA, p.apart = geom.Vec{}, b.center.Sub(geom.NewVec(j.anchorA)).Add(p.armB)
	case Prismatic, Wheel:
		p.linear, p.direction = true, geom.NewVec(j.axis).Turned(a.facing)
	case Distance:
		p.linear, p.aims = true, true
		if p.apart != (geom.Vec{}) {
			p.direction = p.apart.Unit()
		}
	}
	return p
}

func setVector(v *kernel.Vectors, l int, to geom.Vec) { v.X[l], v.Y[l] = float32(to.X), float32(to.Y) }

// setSprings gives a lane a real spring, or else makes it rigid.
func (t *stepper) setSprings(s *kernel.Springs, l int, j *joined, spring Spring) {
	push, relax := j.stiff, kernel.Softness{Keep: 1}
	if spring.Hertz != zero {
		push = t.softness(geom.Float(spring.Hertz), geom.Float(spring.DampingRatio))
		relax = push
	}
	s.Keep[0][l], s.Pull[0][l], s.Keep[1][l], s.Pull[1][l] = push.Keep, push.Pull, relax.Keep, relax.Pull
}

// loadHinge fills in what the kernel that loads hinges needs.
func (t *stepper) loadHinge(batch *kernel.Hinges, l int, j *joined) {
	l &= kernel.Lanes - 1
	armA, armB := j.slotA.arm(j.anchorA), j.slotB.arm(j.anchorB)
	batch.A[l], batch.B[l] = j.a, j.b
	setVector(&batch.AnchorA, l, armA)
	setVector(&batch.AnchorB, l, armB)
	setVector(&batch.Apart, l, j.slotB.center.Sub(j.slotA.center).Add(armB.Sub(armA)))
	batch.AlongX.Impulse[l], batch.AlongY.Impulse[l] = t.impulse(j.impulses.locked[1]), t.impulse(j.impulses.locked[0])
}

// loadJoint fills in a lane that is zero.
func (t *stepper) loadJoint(batch *kernel.Joints, l int, j *joined) {
	l &= kernel.Lanes - 1
	a, b, traitsA, traitsB := j.slotA, j.slotB, &t.env.Traits[j.a], &t.env.Traits[j.b]
	inverseMass := traitsA.InverseMass + traitsB.InverseMass
	batch.A[l], batch.B[l] = j.a, j.b
	batch.ShareA[l], batch.ShareB[l] = traitsA.InverseMass/inverseMass, traitsB.InverseMass/inverseMass
	batch.LeverA[l], batch.LeverB[l] = mul32(batch.ShareA[l], traitsA.Lever), mul32(batch.ShareB[l], traitsB.Lever)

	pose, angle, stops := j.pose(a, b), geom.Float(b.seen.angle.WrappingSub(a.seen.angle).WrappingSub(j.angle)), j.limit
	if j.kind.slides() {
		span := Limit{fixed.Int(-maxExtent), fixed.Int(maxExtent)}
		if a.motion == Dynamic {
			span = j.span(a.body)
		}
		// Placed so far off that its lever would swamp all else, it is drawn in as by a rope.
		stops, pose.aims = cmp.Or(stops, span), pose.apart.Length() > geom.Mul(geom.Float(span.High), 2)
	}
	setVector(&batch.AnchorA, l, pose.armA)
	setVector(&batch.AnchorB, l, pose.armB)
	setVector(&batch.Apart, l, pose.apart)
	setVector(&batch.Direction, l, pose.direction)
	batch.Angle[l], batch.Linear[l], batch.Aims[l], batch.Slides[l] = float32(angle), bit[float32](pose.linear), bit[float32](pose.aims), bit[float32](pose.linear && !pose.aims)
	batch.HasFirst[l], batch.HasSecond[l], batch.Rolls[l] = bit[float32](!pose.aims), bit[float32](j.kind != Distance && j.kind != Wheel), bit[float32](j.kind == Wheel)

	// The kernel measures a free angle from where the step begins.
	if pose.linear {
		angle = 0
	}
	batch.Rest[l], batch.Low[l], batch.High[l] = float32(geom.Float(j.length)+geom.Float(j.spring.Offset)-angle), -kernel.Never, kernel.Never
	if stops != (Limit{}) {
		batch.Low[l], batch.High[l] = float32(geom.Float(stops.Low)-angle), float32(geom.Float(stops.High)-angle)
	}
	t.loadDrives(batch, l, j, geom.Mul(float64(inverseMass), t.h))

	if from, to := &j.impulses, &batch.Impulses; !pose.aims || j.kind == Distance {
		to.Locked[0][l], to.Locked[1][l] = t.impulse(from.locked[0]), t.impulse(from.locked[1])
		to.Motor[l], to.Spring[l], to.Low[l], to.High[l] = t.impulse(from.motor), t.impulse(from.spring), t.impulse(from.low), t.impulse(from.high)
	}
}

// loadDrives fills in a lane's springs and motor. It takes the impulse of a unit of force.
func (t *stepper) loadDrives(batch *kernel.Joints, l int, j *joined, perForce float64) {
	l &= kernel.Lanes - 1
	limit := func(force fixed.Num) float32 {
		return float32(geom.Min(geom.Mul(geom.Float(force), perForce), kernel.MaxJolt))
	}
	batch.MaxHold[l], batch.MaxSpring[l] = kernel.MaxJolt, kernel.MaxJolt
	if !j.kind.hasTarget() {
		t.setSprings(&batch.Hold, l, j, Spring{})
		batch.MotorSpeed[l], batch.MaxMotor[l] = float32(geom.Float(j.motor.Speed)), limit(j.motor.MaxForce)
		if j.spring.Hertz != zero || j.isRigid() {
			t.setSprings(&batch.Spring, l, j, j.spring)
		}
		return
	}
	spring := j.spring
	if spring.Hertz == zero {
		spring = Spring{Hertz: fixed.Int(targetHertz), DampingRatio: one}
	}
	if t.setSprings(&batch.Hold, l, j, spring); j.kind == Servo {
		t.setSprings(&batch.Spring, l, j, spring)
	}
	if j.motor.MaxForce != zero {
		batch.MaxHold[l] = limit(j.motor.MaxForce)
	}
	if torque := t.limitsOf(j).maxTorque; torque != zero {
		batch.MaxSpring[l] = limit(torque)
	}
}

// isRigid reports whether a joint holds its free axis too.
func (j *Joint) isRigid() bool {
	return j.spring.Hertz == zero && (j.kind == Weld || j.kind == Distance && j.limit == Limit{} && j.motor.MaxForce == zero)
}

func (t *stepper) unloadHinge(batch *kernel.Hinges, l int, j *joined, work *part) {
	j.impulses = jointImpulses{}
	j.impulses.locked[0], j.impulses.locked[1] = t.kept(batch.AlongY.Impulse[l]), t.kept(batch.AlongX.Impulse[l])
	if j.hasLimits {
		t.noteBreak(j, work)
	}
}

func (t *stepper) unloadJoint(batch *kernel.Joints, l int, j *joined, work *part) {
	from, to := &batch.Impulses, &j.impulses
	to.locked[0], to.locked[1] = t.kept(from.Locked[0][l]), t.kept(from.Locked[1][l])
	to.motor, to.spring, to.low, to.high = t.kept(from.Motor[l]), t.kept(from.Spring[l]), t.kept(from.Low[l]), t.kept(from.High[l])
	if j.hasLimits {
		t.noteBreak(j, work)
	}
}

// noteBreak notes if the impulses of a joint that has a strength break it.
func (t *stepper) noteBreak(j *joined, work *part) {
	limits := t.limitsOf(j)
	force, torque := j.load(j.slotA, j.slotB, float64(t.env.Traits[j.a].InverseMass+t.env.Traits[j.b].InverseMass))
	if limits.breakForce != zero && force.Length() > geom.Float(limits.breakForce) || limits.breakTorque != zero && math.Abs(torque) > geom.Float(limits.breakTorque) {
		a, b := j.Bodies()
		work.broken = append(work.broken, Break{j.entity, a, b, force.Fixed(), geom.Fixed(torque)})
	}
}

// load returns the force on B, and the torque on it about its anchor. It takes the sum
// of the bodies' inverse masses.
func (j *Joint) load(a, b *slot, inverseMass float64) (force geom.Vec, torque float64) {
	pose, i := j.pose(a, b), &j.impulses
	along, across := geom.Float(i.locked[1]), geom.Float(i.locked[0])
	torque = geom.Float(i.spring) + geom.Float(i.low) - geom.Float(i.high)
	if j.kind == Wheel {
		along += geom.Float(i.motor)
	} else {
		torque += geom.Float(i.motor)
	}
	if pose.linear {
		along, torque = torque, along
	}
	return geom.Vec{X: along, Y: across}.Turned(pose.direction).Scale(1 / inverseMass), torque / inverseMass
}

// JointForce returns the force, in N, with which a joint held its body B in the last step
// that it was awake, and the torque about its anchor, in N·m. A gets the opposite.
func (s *Space) JointForce(joint ecs.Entity) (force fixed.Vec2, torque fixed.Num, err error) {
	j, err := s.joint(joint)
	if err := cmp.Or(err, refuse(s.needsRevision2(true, "JointForce"))); err != nil {
		return fixed.Vec2{}, zero, err
	}
	s.ready()
	inverseMass := 0.0
	for _, e := range slices.Compact([]ecs.Entity{j.a, j.b}) {
		switch b, _ := s.Bodies.Read(e); {
		case s.index.find(e) == nil || !b.Enabled():
			return fixed.Vec2{}, zero, nil
		case b.motion == Dynamic:
			inverseMass += 1 / geom.Float(b.mass)
		}
	}
	f, t := j.load(s.index.find(j.a), s.index.find(j.b), inverseMass)
	return f.Fixed(), geom.Fixed(t), nil
}

func (t *stepper) breakJoints() {
	//isotick:allow no joint breaks twice
	slices.SortFunc(t.broken, func(a, b Break) int { return cmp.Compare(a.Joint.Index(), b.Joint.Index()) })
	for _, broken := range t.broken {
		t.Broke.Emit(t.tick, broken)
		t.world.Destroy(broken.Joint)
	}
}
