package physics

//isotick:allow-floats see package geom

import (
	"math/bits"

	"github.com/isotick/isotick/physics/internal/kernel"
)

// colours is how many sets of constraints there are in which no two share a dynamic
// body. One that finds none free goes in a last set, solved one by one.
const colours = 32

// A colour is joints and contacts that can be solved in any order, or at once.
type colour struct {
	contacts     []kernel.Contacts
	contactCount int
	joints       []kernel.Joints
	joined       []int32 // the joint in each lane, by its place among the step's
}

// colour gives each joint, and then each contact, a lane in a colour.
func (t *stepper) colour() {
	t.taken = resized(t.taken, len(t.movers))
	clear(t.taken)
	for i := range t.colours {
		c := &t.colours[i]
		c.contacts, c.contactCount, c.joined = c.contacts[:0], 0, c.joined[:0]
	}
	for i := range t.joined {
		j := &t.joined[i]
		a, b := j.a, j.b
		if t.env.Traits[b].InverseMass == 0 {
			a, b = b, a
		}
		j.colour = t.colourFor(a, b, t.env.Traits[a].InverseMass == 0)
		set := &t.colours[j.colour]
		j.lane, set.joined = int32(len(set.joined)), append(set.joined, int32(i))
	}
	for i := range t.constraints {
		if c := &t.constraints[i]; c.present {
			c.colour = t.colourFor(c.a, c.b, c.firm)
			t.colours[c.colour].add(c, int32(i+1))
			if r, from := &t.env.Records[i+1], &t.starts[c.b]; c.firm {
				from.pressed = true
				from.sunk = from.sunk || float64(-min(r.First.Gap, r.Second.Gap)) > t.pairs[i].b.depth/4
			}
		}
	}
	t.used = t.used[:0]
	for i := range t.colours {
		if c := &t.colours[i]; c.contactCount+len(c.joined) > 0 {
			c.joints, t.used = resized(c.joints, (len(c.joined)+kernel.Lanes-1)/kernel.Lanes), append(t.used, c)
		}
	}
}

// colourFor gives a constraint between two movers the first colour that is free. If a
// cannot give way it takes the last, to have the last word.
func (t *stepper) colourFor(a, b int32, firm bool) uint8 {
	if firm {
		n := bits.Len32(^t.taken[b]) - 1
		if n < 0 {
			return colours
		}
		t.taken[b] |= 1 << n
		return uint8(n)
	}
	n := bits.TrailingZeros32(^(t.taken[a] | t.taken[b]))
	t.taken[a] |= 1 << n
	t.taken[b] |= 1 << n
	return uint8(n)
}

func (set *colour) add(c *constraint, record int32) {
	c.lane = int32(set.contactCount)
	l, n := set.contactCount%kernel.Lanes, set.contactCount/kernel.Lanes
	if set.contactCount++; l == 0 {
		if n == cap(set.contacts) {
			set.contacts = append(set.contacts, kernel.Contacts{})
		}
		set.contacts = set.contacts[:n+1]
		batch := &set.contacts[n]
		batch.A, batch.B, batch.Record = kernel.Indexes{}, kernel.Indexes{}, kernel.Indexes{}
	}
	batch := &set.contacts[n]
	batch.A[l], batch.B[l], batch.Record[l] = c.a, c.b, record
}

// contactLane returns where the solver has a contact.
func (t *stepper) contactLane(c *constraint) (*kernel.Contacts, int) {
	return &t.colours[c.colour].contacts[c.lane/kernel.Lanes], int(c.lane & (kernel.Lanes - 1))
}

func (t *stepper) jointLane(j *joined) (*kernel.Joints, int) {
	return &t.colours[j.colour].joints[j.lane/kernel.Lanes], int(j.lane & (kernel.Lanes - 1))
}
