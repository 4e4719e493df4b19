package trace

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/sim"
)

// DiffOptions narrow a comparison. The zero value compares all, exactly.
type DiffOptions struct {
	From      sim.Tick
	Tolerance Tolerance
}

// A Tolerance is how far apart two numbers may be. Its zero value is exact.
type Tolerance struct{ most *big.Rat }

// Set reads a decimal.
func (t *Tolerance) Set(text string) error {
	if t.most = number(text); t.most == nil || t.most.Sign() < 0 {
		return errors.New("it is not a number of at least 0")
	}
	return nil
}

// A side is one trace being read.
type side struct {
	*Reader
	tick *tick // nil at the end
}

type comparison struct {
	Report
	a, b      side
	tolerance *big.Rat
	changed   map[string]*keySet // by part: keys that either side wrote since they were compared
	met       map[string]bool    // parts that were compared
	unmatched map[string]bool
}

// Diff compares two traces at the ticks that both hold, until it has found the
// first difference of state and of draws.
func Diff(a, b *Reader, options DiffOptions) (*Report, error) {
	c := &comparison{
		a: side{Reader: a}, b: side{Reader: b}, tolerance: options.Tolerance.most,
		changed: map[string]*keySet{}, met: map[string]bool{}, unmatched: map[string]bool{},
	}
	a.state.changed, b.state.changed = c.noteChange, c.noteChange
	if err := errors.Join(c.start(&c.a, options.From), c.start(&c.b, options.From)); err != nil {
		return nil, err
	}
	if err := c.run(); err != nil {
		return nil, err
	}
	if c.Unmatched = []string{}; c.Ticks > 0 { // else a side may have shown none of its parts
		c.listUnmatched()
	}
	if c.State == nil && c.Draw == nil && c.Values+c.Draws == 0 && c.Cut == "" {
		return nil, fmt.Errorf("%s and %s have nothing in common to compare: %s", a.name, b.name, c.whyNothing())
	}
	return &c.Report, nil
}

func (c *comparison) whyNothing() string {
	if c.Ticks == 0 {
		return "they share no tick"
	}
	return strings.Join(append([]string{"they share no field"}, c.Unmatched[:min(len(c.Unmatched), 8)]...), "; ")
}

func (c *comparison) start(s *side, from sim.Tick) error {
	if from > 0 {
		if err := s.skipTo(from); err != nil {
			return s.blame(err)
		}
	}
	err := c.advance(s)
	for err == nil && s.tick != nil && s.tick.index < from {
		err = c.advance(s)
	}
	return err
}

// run reads both traces to their ends, so that damage is never passed as equal,
// unless there is nothing more to find.
func (c *comparison) run() (err error) {
	for err == nil && (c.a.tick != nil || c.b.tick != nil) && (c.State == nil || c.Draw == nil) {
		switch a, b := c.a.tick, c.b.tick; {
		case b == nil || a != nil && a.index < b.index:
			err = c.advance(&c.a)
		case a == nil || b.index < a.index:
			err = c.advance(&c.b)
		default:
			c.compare(a, b)
			err = errors.Join(c.advance(&c.a), c.advance(&c.b))
		}
	}
	return err
}

func (c *comparison) advance(s *side) (err error) {
	s.tick, err = s.read()
	switch {
	case errors.Is(err, chunk.ErrCut):
		c.Cut = s.name
		return nil
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return s.blame(err)
	}
	for _, name := range s.tick.parts {
		// Keys would pile up in a part that is seldom or never compared.
		if changed := c.changed[name]; changed != nil && len(changed.keys) > 2*changed.distinct+1024 {
			changed.keys = slices.DeleteFunc(changed.sorted(), func(k key) bool { return !c.a.has(name, k) && !c.b.has(name, k) })
			changed.distinct = len(changed.keys)
		}
	}
	return nil
}

func (s *side) has(name string, k key) bool {
	return s.state.parts[name] != nil && s.state.parts[name].has(k)
}

// A keySet holds keys with repeats, until it is sorted.
type keySet struct {
	keys     []key
	distinct int // how many it had when it was last thinned out
}

func (s *keySet) sorted() []key {
	slices.SortFunc(s.keys, compareKeys)
	s.keys = slices.Compact(s.keys)
	return s.keys
}

func (c *comparison) noteChange(name string, k key) {
	if c.State != nil {
		return
	}
	changed := c.changed[name]
	if changed == nil {
		changed = &keySet{}
		c.changed[name] = changed
	}
	changed.keys = append(changed.keys, k)
}

func (c *comparison) compare(a, b *tick) {
	c.Ticks++
	if c.Draw == nil && a.hasDraws && b.hasDraws {
		c.compareDraws(a, b)
	}
	if a.hash != "" && b.hash != "" {
		if c.Values++; c.Hash == nil && a.hash != b.hash && c.tolerance == nil {
			c.Hash = &HashDifference{a.index, a.hash, b.hash}
		}
	}
	if c.State != nil {
		return
	}
	for _, name := range a.parts {
		if slices.Contains(b.parts, name) {
			c.comparePart(a.index, name)
		}
	}
}
