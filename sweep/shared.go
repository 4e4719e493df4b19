package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
)

// ErrSharedState is the error of a sweep whose runs shared a process and changed each
// other's results.
var ErrSharedState = errors.New("the rules keep state outside the world, such as in a package variable, so the rows cannot be trusted; " +
	"isotick vet finds it, and a process for each run makes it harmless")

// recheckEvery is how many runs in a shared process there are for each that is done again.
const recheckEvery = 16

// recheck does a sample of the runs again, alone and backward, so that each follows
// another run than it did.
func (s *Sweep) recheck(ctx context.Context) error {
	if len(s.Rows) < 2 {
		return nil
	}
	for run := (len(s.Rows) - 1) / recheckEvery * recheckEvery; run >= 0; run -= recheckEvery {
		again, err := s.Job(run).doHere(ctx, s.Game, io.Discard)
		if err != nil {
			return err
		}
		if first := s.Rows[run]; first.Hash != again.Row.Hash || first.Error != again.Row.Error || !slices.Equal(first.Stats, again.Row.Stats) {
			s.spoilt = true
			return fmt.Errorf("%s gave another result when it was run again: %w", s.Describe(run), ErrSharedState)
		}
	}
	return nil
}
