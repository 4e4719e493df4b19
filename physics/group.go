package physics

//isotick:allow-floats see package geom

import (
	"github.com/isotick/isotick/physics/internal/kernel"
)

// One pass of the kernels is too little where a heavy body bears on a light one, or where
// an impact must reach several bodies at once. An island that has either, and is small
// enough, becomes a group, which the row solver works on as well.
const (
	maxGroup    = 256 // constraints
	smallGroup  = 12  // constraints, up to which any impact is worth solving exactly
	unevenRatio = 3   // of masses

	// The row solver gets about this many solves of a row for each task.
	rowBudget            = 6000
	minSweeps, maxSweeps = 8, 200
)

// grouping is the stepper's groups.
type grouping struct {
	tallies []tally // by the island's root
	groups  []group
	members []int32
	uneven  bool // any group is
	mixed   bool // the masses of all movers are
}

type tally struct {
	contacts, joints, bodies int32
	lightest, heaviest       float32 // inverse masses
	mass                     float32
	struck, bounces          bool
	group                    int32 // its place, plus one
}

// A group has pairs, places among the step's joints, and movers.
type group struct {
	contacts, joints, bodies []int32
	struck, uneven           bool
	solved                   int // solves of a row that its impacts have taken
}

// disjointSets has a parent for each mover.
type disjointSets []int32

func (f *disjointSets) reset(n int) {
	*f = resized(*f, n)
	for i := range *f {
		(*f)[i] = int32(i)
	}
}

func (f disjointSets) root(i int32) int32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f disjointSets) unite(a, b int32) {
	a, b = f.root(a), f.root(b)
	f[max(a, b)] = min(a, b)
}

func (t *stepper) isDynamic(mover int32) bool { return t.env.Traits[mover].InverseMass != 0 }

// dynamicEnd returns a mover of the joint that is dynamic.
func (t *stepper) dynamicEnd(j *joined) int32 {
	if t.isDynamic(j.a) {
		return j.a
	}
	return j.b
}

func (y *tally) weigh(inverseMass float32) {
	if y.bodies++; y.bodies == 1 {
		y.lightest, y.heaviest = inverseMass, inverseMass
	}
	y.lightest, y.heaviest, y.mass = max(y.lightest, inverseMass), min(y.heaviest, inverseMass), y.mass+1/inverseMass
}

func (y *tally) isUneven() bool { return y.lightest > mul32(y.heaviest, unevenRatio) }

// findGroups leaves in t.impacts only those that are in no group.
func (t *stepper) findGroups() {
	t.groups, t.heavy, t.uneven = t.groups[:0], t.heavy[:0], false
	var all tally
	for i := range t.movers {
		if t.isDynamic(int32(i)) {
			all.weigh(t.env.Traits[i].InverseMass)
		}
	}
	if t.mixed = all.isUneven(); len(t.impacts) == 0 && !t.mixed {
		return
	}
	if t.tallyIslands(); t.mixed && t.findHeavy() {
		t.cutRegions()
		t.tallyIslands()
	}
	if t.openGroups(); len(t.groups) > 0 {
		t.fillGroups()
	}
	loose := t.impacts[:0]
	for _, pair := range t.impacts {
		if c := &t.constraints[pair]; c.present && (t.tallyOf(c.b).group == 0 || t.isCut(c.a, c.b)) {
			loose = append(loose, pair)
		}
	}
	t.impacts = loose
}

func (t *stepper) tallyOf(mover int32) *tally { return &t.tallies[t.islandsOf.root(mover)] }

func (t *stepper) tallyIslands() {
	t.islandsOf.reset(len(t.movers))
	t.tallies = resized(t.tallies, len(t.movers))
	clear(t.tallies)
	for i := range t.constraints {
		if c := &t.constraints[i]; c.present && !t.isCut(c.a, c.b) {
			if t.tallies[c.b].contacts++; !c.firm {
				t.islandsOf.unite(c.a, c.b)
			}
		}
	}
	for i := range t.joined {
		j := &t.joined[i]
		if t.isCut(j.a, j.b) {
			continue
		}
		if t.tallies[t.dynamicEnd(j)].joints++; t.isDynamic(j.a) && t.isDynamic(j.b) {
			t.islandsOf.unite(j.a, j.b)
		}
	}
	for i := range int32(len(t.movers)) {
		own, y := &t.tallies[i], t.tallyOf(i)
		if y != own {
			y.contacts, y.joints, own.contacts, own.joints = y.contacts+own.contacts, y.joints+own.joints, 0, 0
		}
		if t.isDynamic(i) {
			y.weigh(t.env.Traits[i].InverseMass)
		}
	}
	for _, pair := range t.impacts {
		if c := &t.constraints[pair]; c.present && !t.isCut(c.a, c.b) {
			y := t.tallyOf(c.b)
			y.struck, y.bounces = true, y.bounces || c.restitution > 0
		}
	}
}

// openGroups chooses the islands, and gives each empty lists with room for its members.
func (t *stepper) openGroups() {
	t.members = resized(t.members, len(t.constraints)+len(t.joined)+len(t.movers))
	room := t.members
	take := func(n int32) (list []int32) {
		list, room = room[:0:n], room[n:]
		return list
	}
	for i := range t.tallies {
		y := &t.tallies[i]
		if size := y.contacts + y.joints; (size <= maxGroup || len(t.heavy) > 0 && t.regions[i] != 0) && (y.isUneven() || y.struck && (y.bounces || size <= smallGroup)) {
			t.groups = append(t.groups, group{take(y.contacts), take(y.joints), take(y.bodies), y.struck, y.isUneven(), 0})
			y.group, t.uneven = int32(len(t.groups)), t.uneven || y.isUneven()
		}
	}
}

func (t *stepper) fillGroups() {
	for i := range t.constraints {
		c := &t.constraints[i]
		if !c.present || t.isCut(c.a, c.b) {
			continue
		}
		if y := t.tallyOf(c.b); y.group != 0 {
			g := &t.groups[y.group-1]
			if g.contacts = append(g.contacts, int32(i)); g.uneven {
				t.env.Records[i+1].Give = t.giveUnder(y, c.a, c.b)
			}
		}
	}
	for i := range t.joined {
		j := &t.joined[i]
		if y := t.tallyOf(t.dynamicEnd(j)); y.group != 0 && !t.isCut(j.a, j.b) {
			g := &t.groups[y.group-1]
			if g.joints, j.hinge = append(g.joints, int32(i)), false; g.uneven {
				keep := 1 / (1 + mul32(1/j.stiff.Keep-1, t.giveUnder(y, j.a, j.b)))
				j.stiff = kernel.Softness{Keep: keep, Pull: mul32(j.stiff.Pull/j.stiff.Keep, keep)}
			}
		}
	}
	for i := range int32(len(t.movers)) {
		if y := t.tallyOf(i); y.group != 0 {
			g := &t.groups[y.group-1]
			g.bodies = append(g.bodies, i)
		}
	}
}

// giveUnder returns the share of its usual give that leaves a constraint between light
// bodies stiff enough to bear the heaviest of their island.
func (t *stepper) giveUnder(y *tally, a, b int32) float32 {
	const least = 1e-3
	return min(max(mul32(y.heaviest, 2)/(t.env.Traits[a].InverseMass+t.env.Traits[b].InverseMass), least), 1)
}

const groupsPerPart = 8

func (s *rowSolver) budget() int {
	return min(max(rowBudget/max(len(s.rows), 1), minSweeps), maxSweeps)
}

// refineAll goes on with a pass in the groups of uneven masses.
func (t *stepper) refineAll(p *pass) {
	if t.pass = p; !t.uneven {
		return
	}
	t.each(len(t.groups), groupsPerPart, func(t *stepper, work *part) {
		for i := work.from; i < work.to; i++ {
			if g := &t.groups[i]; g.uneven && len(g.contacts)+len(g.joints) > 1 {
				t.refine(g, &work.worker.rows)
			}
		}
	})
}

func (t *stepper) refine(g *group, s *rowSolver) {
	s.rows = s.rows[:0]
	for _, joint := range g.joints {
		t.addJointRows(s, &t.joined[joint], t.pass)
	}
	for _, pair := range g.contacts {
		t.addContactRows(s, &t.constraints[pair])
	}
	tolerance := float32(stillSpeed / 4)
	for i := range s.rows {
		tolerance = max(tolerance, mul32(s.rows[i].impulse, precision), mul32(s.rows[i].impulse, -precision))
	}
	s.converge(min(s.budget(), maxSweeps/4), tolerance)
	for i := range s.rows {
		*s.rows[i].home = s.rows[i].impulse
	}
	for _, pair := range g.contacts {
		batch, l := t.contactLane(&t.constraints[pair])
		batch.Peak[l] = max(batch.Peak[l], batch.Points[0].Impulse[l], batch.Points[1].Impulse[l])
	}
}

func (r *row) resume(home *float32) { r.home, r.impulse = home, *home }

// addContactRows adds what the kernel of the present pass solves.
func (t *stepper) addContactRows(s *rowSolver, c *constraint) {
	batch, l := t.contactLane(c)
	ends, first := t.couple(c.a, c.b), len(s.rows)
	for i := range batch.Points {
		p := &batch.Points[i]
		gap := p.Gap[l]
		if gap > kernel.Never/2 || t.pass == &relaxing && gap >= kernel.Closed && p.Impulse[l] == 0 {
			continue
		}
		r := s.add(&ends, batch.NormalX[l], batch.NormalY[l], p.ArmA[l], p.ArmB[l])
		if r.resume(&p.Impulse[l]); gap > 0 {
			r.bias = mul32(gap, t.env.PerH)
		} else if t.pass == &pushing {
			r.keep = batch.Keep[l]
			r.bias = mul32(r.keep, max(mul32(batch.Rate[l], gap), -pushSpeed))
		}
	}
	if len(s.rows) > first {
		s.addFriction(first, batch.Tangent.ArmA[l], batch.Tangent.ArmB[l], batch.Friction[l], batch.Belt[l]).resume(&batch.Tangent.Impulse[l])
	}
}

// addJointRows adds the parts of a joint that are not springs: as the kernel of a pass
// solves them, or, without one, as they meet an impact.
func (t *stepper) addJointRows(s *rowSolver, j *joined, p *pass) {
	if j.kind.hasTarget() {
		return
	}
	batch, l := t.jointLane(j)
	ends, impulses := t.couple(j.a, j.b), &batch.Impulses
	add := func(axis *kernel.Axis, way float32, home *kernel.Numbers, low, err float32) *row {
		r := s.add(&ends, mul32(axis.X[l], way), mul32(axis.Y[l], way), mul32(axis.ArmA[l], way), mul32(axis.ArmB[l], way))
		if r.low = low; p != nil {
			r.resume(&home[l])
		}
		if p == &pushing {
			soft := j.stiff
			if low == 0 {
				soft = t.env.Stop
			}
			r.keep, r.bias = soft.Keep, min(max(mul32(err, soft.Pull), -maxSpeed), maxSpeed)
		}
		return r
	}
	if most := batch.MaxMotor[l]; most > 0 {
		axis := &batch.Free
		if j.kind == Wheel {
			axis = &batch.Locked[1]
		}
		r := add(axis, 1, &impulses.Motor, -most, 0)
		if r.keep, r.bias, r.high = 1, -batch.MotorSpeed[l], most; p == nil {
			r.low, r.high = r.low-impulses.Motor[l], r.high-impulses.Motor[l]
		}
	}
	value := batch.Free.Value[l]
	if j.isRigid() {
		add(&batch.Free, 1, &impulses.Spring, -kernel.MaxJolt, value-batch.Rest[l])
	}
	stop := func(way float32, home *kernel.Numbers, gap float32) {
		if gap < kernel.Never/2 && (p != nil || gap < grazing) {
			if r := add(&batch.Free, way, home, 0, gap); gap > 0 && p != nil {
				r.keep, r.bias = 1, mul32(gap, t.env.PerH)
			}
		}
	}
	stop(1, &impulses.Low, value-batch.Low[l])
	stop(-1, &impulses.High, batch.High[l]-value)
	for i, has := range [...]float32{batch.HasFirst[l], batch.HasSecond[l]} {
		if has != 0 {
			add(&batch.Locked[i], 1, &impulses.Locked[i], -kernel.MaxJolt, batch.Locked[i].Value[l])
		}
	}
}
