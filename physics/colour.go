package physics

import "math/bits"

// colours is how many sets of constraints there are in which no two share a
// dynamic body. One that finds none free goes in a last set, solved one by one.
const colours = 32

// A colour is joints and contacts that can be solved in any order, or at once.
type colour struct {
	joints   []jointSolver
	contacts []*constraint
	batches  []batch // of the contacts
}

// colourFor gives a constraint between two bodies the first colour that is free.
// One with a body that cannot give way takes the last, to have the last word.
func (s *solver) colourFor(a, b *slot) *colour {
	free, n := ^(a.colours | b.colours), colours
	switch {
	case free == 0:
	case a.motion == Dynamic && b.motion == Dynamic:
		n = bits.TrailingZeros32(free)
	default:
		n = bits.Len32(free) - 1
	}
	if a.motion == Dynamic {
		a.colours |= 1 << n
	}
	if b.motion == Dynamic {
		b.colours |= 1 << n
	}
	return &s.colours[n]
}

// sweep makes one pass over every constraint, colour after colour.
func (s *solver) sweep(p pass) {
	for i := range s.colours {
		c := &s.colours[i]
		for j := range c.joints {
			s.solveJoint(&c.joints[j], p)
		}
		s.solveBatches(c.batches, p)
	}
}
