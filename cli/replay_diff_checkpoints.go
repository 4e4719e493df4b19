package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/isotick/isotick/replay/checkpoint"
	"github.com/isotick/isotick/sim"
)

func diffCheckpointsCommand() Command {
	return Command{
		Name: "replay diff-checkpoints", Args: "A B", Task: &diffCheckpoints{},
		Summary: "Find the first checkpoint at which two runs differ",
		Help: `A and B are files of checkpoints, or the recordings beside them. Nothing is
simulated, so they may come from other builds and other games.`,
		Examples: []string{"old.isr.chk new.isr.chk"},
	}
}

type diffCheckpoints struct{ report comparison }

func (d *diffCheckpoints) Flags(f *Flags) { d.report.flags(f) }

// A side is one of the two files, at one of its checkpoints.
type side struct {
	*checkpointFile
	point *checkpoint.Checkpoint // nil past the last
	last  sim.Tick
	err   error
}

func (s *side) advance() {
	if s.point, s.err = s.next(); s.point != nil {
		s.last = s.point.Tick
	}
	if errors.Is(s.err, io.EOF) {
		s.err = nil
	}
}

func (d *diffCheckpoints) Run(s *Shell, args []string) (Report, error) {
	var sides [2]side
	for i, path := range args {
		file, err := s.openCheckpoints(path)
		if err != nil {
			return nil, err
		}
		defer file.close()
		sides[i].checkpointFile = file
		sides[i].advance()
	}
	a, b := &sides[0], &sides[1]
	d.report.Expected, d.report.Actual = a.path, b.path
	d.report.Origins = checkpoint.Differences("", a.Origin, b.Origin, true)
	return &d.report, d.diff(a, b)
}

// diff compares the checkpoints of the ticks that both sides have.
func (d *diffCheckpoints) diff(a, b *side) error {
	for a.point != nil && b.point != nil {
		order := cmp.Compare(a.point.Tick, b.point.Tick)
		if order == 0 {
			if err := d.report.compare(a.point, b.point); err != nil {
				return err
			}
		}
		if order <= 0 {
			a.advance()
		}
		if order >= 0 {
			b.advance()
		}
	}
	for _, s := range []*side{a, b} {
		for s.point != nil {
			s.advance()
		}
	}
	switch {
	case statusOf(b.err) == Failed:
		return b.err
	case a.err != nil || b.err != nil:
		return cmp.Or(a.err, b.err)
	case a.last != b.last:
		return WithStatus(Diverged, fmt.Errorf("%s ends at tick %d, but %s at tick %d", a.path, a.last, b.path, b.last))
	}
	return nil
}
