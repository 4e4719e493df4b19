package plain

import (
	"bytes"
	"errors"
	"math/bits"
	"slices"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
)

// A Conversion turns the canonical bytes of one layout into those of another.
type Conversion struct {
	// Changes is empty if the bytes stay as they are. A field that was only renamed
	// is no change.
	Changes []Change

	from, to int // the sizes of a value
	steps    []step
}

// A step carries over one scalar or array.
type step struct {
	from, to place
	each     *Conversion // of an array's elements
	renumbering
}

// Loss returns the first change that would lose data.
func (c *Conversion) Loss() (Change, bool) {
	if i := slices.IndexFunc(c.Changes, func(c Change) bool { return c.Lossy }); i >= 0 {
		return c.Changes[i], true
	}
	return Change{}, false
}

// Apply converts n values. Each starts as base, which gives the fields that have no
// old value; nil means zeros. It fails at a value of an enum that no longer exists,
// and at a number that a double cannot hold exactly.
func (c *Conversion) Apply(values []byte, n int, base []byte) ([]byte, error) {
	if len(c.Changes) == 0 {
		return values, nil
	}
	if base == nil {
		base = make([]byte, c.to)
	}
	out := bytes.Repeat(base, n)
	return out, c.convert(out, values, n)
}

func (c *Conversion) convert(out, values []byte, n int) error {
	for i := range n {
		for j := range c.steps {
			s := &c.steps[j]
			if err := s.convert(out[i*c.to+s.to.at:][:s.to.Size], values[i*c.from+s.from.at:][:s.from.Size]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *step) convert(to, from []byte) error {
	switch {
	case s.each != nil:
		return s.each.convert(to, from, s.from.length)
	case s.to.kind == kindDouble && s.from.kind != kindDouble:
		return s.toDouble(to, from)
	case !s.from.isInteger():
		copy(to, from)
		return nil
	}
	value := s.from.integer(from)
	if words, lost := s.lost[value]; lost {
		return errors.New(Change{Path: s.from.path, What: "holds " + words}.String())
	}
	if moved, ok := s.moved[value]; ok {
		value = moved
	}
	Value{data: to}.setBits(uint64(value))
	return nil
}

// toDouble converts an integer or a fixed.Num.
func (s *step) toDouble(to, from []byte) error {
	old := Value{&Type{kind: s.from.kind}, from}
	size := old.unsigned()
	converted := double.Int(size)
	if s.from.kind != kindUint {
		size, converted = uint64(max(old.signed(), -old.signed())), double.Int(old.signed())
	}
	if s.from.kind == kindNum {
		converted = double.FromFixed(fixed.Raw(old.signed()))
	}
	if bits.Len64(size)-bits.TrailingZeros64(size) > 53 {
		return errors.New(Change{Path: s.from.path, What: "holds " + old.scalar() + ", which a double would round"}.String())
	}
	Value{data: to}.setBits(converted.Bits())
	return nil
}
