package sweep

import (
	"cmp"
	"fmt"
	"io"

	"github.com/isotick/isotick/internal/spool"
)

// A Divergence is one run with two results.
type Divergence struct {
	Run    string `json:"run"`
	First  string `json:"first"`
	Second string `json:"second"`
	Worker string `json:"worker"` // that gave the second
}

// Deliver takes what [Job.Do] gave on another machine. It fetches the series and the
// recording only if it keeps the row. A second row for one run must have the hash of the first, or
// it becomes a [Divergence].
func (s *Sweep) Deliver(run int, worker string, row Row, fetch func(series io.Writer) (recording []byte, err error)) error {
	if run < 0 || run >= len(s.Rows) {
		return fmt.Errorf("worker %.80q sent a result for run %d, but there is no such run", worker, run+1)
	}
	if err := row.check(); err != nil {
		return fmt.Errorf("worker %.80q sent an unusable result for run %d: %w", worker, run+1, err)
	}
	switch first := s.Rows[run]; {
	case first != nil && (row.SetAside || !first.SetAside && first.Hash == row.Hash):
		return nil
	case first != nil && !first.SetAside:
		found := Divergence{s.Describe(run), cmp.Or(first.Hash, first.Error), cmp.Or(row.Hash, row.Error), worker}
		s.Divergences = append(s.Divergences, found)
		return s.journal.add(journalEntry{Run: run, Divergence: &found}, nil)
	}
	var series spool.Buffer
	defer series.Discard()
	recording, err := fetch(&series)
	if err != nil {
		return err
	}
	if err := checkSeries(series.Section(0, series.Size())); err != nil {
		return fmt.Errorf("worker %.80q sent an unusable result for run %d: %w", worker, run+1, err)
	}
	row.Replay = ""
	return s.accept(run, Outcome{row, recording}, series.Section(0, series.Size()), series.Size())
}
