package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A File is a file of checkpoints, with its name for errors.
type File struct {
	*Reader
	Name string
}

// next returns nil after the last checkpoint.
func (f File) next() (*Checkpoint, error) {
	point, err := f.Next()
	if err == nil || errors.Is(err, io.EOF) {
		return point, nil
	}
	return nil, fmt.Errorf("%s: %w", f.Name, err)
}

// A Disagreement is the error of two runs that differ.
type Disagreement string

func (d Disagreement) Error() string { return string(d) }

func disagreement(format string, args ...any) error {
	return Disagreement(fmt.Sprintf(format, args...))
}

// A Comparison says how far two series of checkpoints agree.
type Comparison struct {
	Expected string `json:"expected"` // the two sides' names
	Actual   string `json:"actual"`
	Agreed   int    `json:"checkpoints"` // how many agree
	// LastAgreed is the tick of the last of those.
	LastAgreed *sim.Tick    `json:"last_agreed_tick"`
	Mismatch   *Mismatch    `json:"mismatch"`
	Origins    []Difference `json:"origin_differences,omitempty"`
	// Divergence is the first root hash of a replay that differs.
	Divergence *replay.Divergence `json:"-"`
}

// add takes two checkpoints of one tick, and fails if they differ.
func (c *Comparison) add(expected, actual *Checkpoint) error {
	if c.Mismatch = Compare(expected, actual); c.Mismatch == nil {
		c.Agreed, c.LastAgreed = c.Agreed+1, &expected.Tick
		return nil
	}
	what := ""
	if c.Mismatch.OnlyDraws {
		what = ": the state agrees, but the random draws do not"
	}
	return disagreement("%s and %s differ at the checkpoint of tick %d%s", c.Expected, c.Actual, expected.Tick, what)
}

// A side is one of two files, at one of its checkpoints.
type side struct {
	File
	point *Checkpoint // nil past the last
	last  sim.Tick
	err   error
}

func (s *side) advance() {
	if s.point, s.err = s.next(); s.point != nil {
		s.last = s.point.Tick
	}
}

// Diff compares the checkpoints of the ticks that two files have. It simulates nothing.
func Diff(expected, actual File) (*Comparison, error) {
	c := &Comparison{Expected: expected.Name, Actual: actual.Name, Origins: Differences("", expected.Origin, actual.Origin, true)}
	a, b := &side{File: expected}, &side{File: actual}
	a.advance()
	b.advance()
	for a.point != nil || b.point != nil {
		switch {
		case b.point == nil || a.point != nil && a.last < b.last:
			a.advance()
		case a.point == nil || b.last < a.last:
			b.advance()
		default:
			if err := c.add(a.point, b.point); err != nil {
				return c, err
			}
			a.advance()
			b.advance()
		}
	}
	switch {
	case b.err != nil && !errors.Is(b.err, replay.ErrIncomplete):
		return c, b.err
	case a.err != nil || b.err != nil:
		return c, cmp.Or(a.err, b.err)
	case a.last != b.last:
		return c, disagreement("%s ends at tick %d, but %s at tick %d", a.Name, a.last, b.Name, b.last)
	}
	return c, nil
}

// Verify plays a replay against its checkpoints. The replay's name is for errors.
func Verify(ctx context.Context, player *replay.Player, name string, points File) (*Comparison, error) {
	c := &Comparison{Expected: points.Name, Actual: "this build", Origins: Differences("", points.Origin, Origin(player.Sim), false)}
	v := verifier{c, player, name}
	err := v.check(ctx, points)
	if c.Mismatch == nil && c.Divergence != nil {
		err = fmt.Errorf("%s: %w", name, c.Divergence)
	}
	return c, err
}

type verifier struct {
	*Comparison
	player *replay.Player
	name   string
}

func (v verifier) check(ctx context.Context, points File) error {
	s := v.player.Sim
	collector := NewCollector(s)
	v.player.Layers.Metadata = append(v.player.Layers.Metadata, collector.Count)
	for {
		expected, err := points.next()
		if err != nil {
			return err
		}
		if expected == nil {
			break
		}
		if err := v.reach(ctx, expected.Tick); err != nil {
			return err
		}
		if s.Tick() != expected.Tick {
			return disagreement("%s has a checkpoint at tick %d, which %s does not reach; is it of another recording?", points.Name, expected.Tick, v.name)
		}
		if err := v.add(expected, collector.Take()); err != nil {
			return err
		}
	}
	last := s.Tick()
	if err := v.reach(ctx, math.MaxInt64); err != nil || s.Tick() == last {
		return err
	}
	return disagreement("%s ends at tick %d, but %s at tick %d; is it of another recording?", points.Name, last, v.name, s.Tick())
}

// reach plays on past hashes that differ, since the checkpoint will say more.
func (v verifier) reach(ctx context.Context, tick sim.Tick) error {
	for s := v.player.Sim; s.Tick() < tick && ctx.Err() == nil; {
		status, err := v.player.Step()
		if diverged, ok := errors.AsType[*replay.Divergence](err); ok {
			if v.Divergence = cmp.Or(v.Divergence, diverged); s.State() == sim.Failed || s.Over() {
				break
			}
		} else if err != nil {
			return fmt.Errorf("%s: %w", v.name, err)
		} else if status != sim.Ready {
			break
		}
	}
	return ctx.Err()
}
