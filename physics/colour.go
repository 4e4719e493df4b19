package physics

//isotick:allow-floats see package geom

import (
	"math/bits"
	"slices"

	"github.com/isotick/isotick/physics/internal/kernel"
)

// colours is how many sets of constraints there are in which no two share a dynamic
// body. One that finds none free goes in a last set, solved one by one.
const colours = 32

// A colour is joints and contacts that can be solved in any order, or at once.
type colour struct {
	contacts     []kernel.Contacts
	last         *kernel.Contacts
	contactCount int
	joints       jointBatches[kernel.Joints]
	hinges       jointBatches[kernel.Hinges]
}

// jointBatches are the joints of one colour that the same kernels solve.
type jointBatches[T any] struct {
	batches []T
	joined  []int32 // the joint in each lane, by its place among the step's
}

// fit makes room for the joints, and clears the lanes that they leave.
func (b *jointBatches[T]) fit() {
	b.batches = resized(b.batches, (len(b.joined)+kernel.Lanes-1)/kernel.Lanes)
	clear(b.batches[len(b.joined)/kernel.Lanes:])
}

// cost returns about how long a pass over the colour takes, in batches of contacts.
func (c *colour) cost() int { return len(c.contacts) + len(c.hinges.batches) + 3*len(c.joints.batches) }

// colour gives each joint, and then each contact, a lane in a colour.
func (t *stepper) colour() {
	t.taken = resized(t.taken, len(t.movers))
	clear(t.taken)
	for i := range t.colours {
		c := &t.colours[i]
		c.contacts, c.contactCount, c.joints.joined, c.hinges.joined = c.contacts[:0], 0, c.joints.joined[:0], c.hinges.joined[:0]
	}
	for i := range t.joined {
		j := &t.joined[i]
		a, b := j.a, j.b
		if t.env.Traits[b].InverseMass == 0 {
			a, b = b, a
		}
		j.colour = t.colourFor(a, b, t.env.Traits[a].InverseMass == 0)
		lanes := &t.colours[j.colour].joints.joined
		if j.hinge {
			lanes = &t.colours[j.colour].hinges.joined
		}
		j.lane, *lanes = int32(len(*lanes)), append(*lanes, int32(i))
	}
	t.colourContacts()
	t.used, t.cost = t.used[:0], 0
	for i := range t.colours {
		if c := &t.colours[i]; c.contactCount+len(c.joints.joined)+len(c.hinges.joined) > 0 {
			c.joints.fit()
			c.hinges.fit()
			t.used, t.cost = append(t.used, c), t.cost+c.cost()
		}
	}
}

func (t *stepper) colourContacts() {
	constraints := t.constraints
	for i := range constraints {
		c := &constraints[i]
		if !c.present {
			continue
		}
		c.colour = t.colourFor(c.a, c.b, c.firm)
		set := &t.colours[c.colour]
		l := set.contactCount & (kernel.Lanes - 1)
		if l == 0 {
			set.open()
		}
		batch := set.last
		batch.A[l], batch.B[l], batch.Record[l], c.lane = c.a, c.b, int32(i+1), int32(set.contactCount)
		if set.contactCount++; c.firm || t.mixed && t.isLopsided(c.a, c.b) {
			t.notePressure(i)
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

// open adds a batch of contacts whose lanes are not in use.
func (c *colour) open() {
	n := len(c.contacts)
	c.contacts = slices.Grow(c.contacts, 1)[:n+1]
	c.last = &c.contacts[n]
	c.last.A, c.last.B, c.last.Record = kernel.Indexes{}, kernel.Indexes{}, kernel.Indexes{}
}

// contactLane returns where the solver has a contact.
func (t *stepper) contactLane(c *constraint) (*kernel.Contacts, int) {
	return &t.colours[c.colour].contacts[c.lane/kernel.Lanes], int(c.lane & (kernel.Lanes - 1))
}

func (t *stepper) jointLane(j *joined) (*kernel.Joints, int) {
	return &t.colours[j.colour].joints.batches[j.lane/kernel.Lanes], int(j.lane & (kernel.Lanes - 1))
}
