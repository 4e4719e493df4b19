package sweep

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/plain"
)

// One run's series travels and is stored as lines of text. The first has its columns as
// JSON, and each other has a tick's numbers with commas between. A run that could not be
// set up has no lines.

type sampleWriter struct {
	to  io.Writer
	err error
}

func (w *sampleWriter) Begin(columns []datafile.Column) error {
	w.err = json.NewEncoder(w.to).Encode(columns)
	return w.err
}

func (w *sampleWriter) Write(cells []string) error {
	_, w.err = io.WriteString(w.to, strings.Join(cells, ",")+"\n")
	return w.err
}

func (w *sampleWriter) Close() error { return nil }

// A sampleReader reads a series of any origin.
type sampleReader struct {
	lines   *bufio.Scanner
	columns []datafile.Column
}

var errBadSeries = errors.New("its series is damaged")

func newSampleReader(from io.Reader) (*sampleReader, error) {
	r := &sampleReader{lines: bufio.NewScanner(from)}
	if r.lines.Buffer(nil, maxJournalLine); !r.lines.Scan() {
		return r, r.lines.Err()
	}
	unfit := func(c datafile.Column) bool {
		return plain.CheckName(c.Name) != nil || c.Type != datafile.Int && c.Type != datafile.Float
	}
	if json.Unmarshal(r.lines.Bytes(), &r.columns) != nil || len(r.columns) == 0 || r.columns[0].Name != "tick" || slices.ContainsFunc(r.columns, unfit) {
		return nil, errBadSeries
	}
	return r, nil
}

// each visits the rows. Their cells are numbers, or empty where a statistic panicked.
func (r *sampleReader) each(visit func(cells []string) error) error {
	for r.lines.Scan() {
		cells := strings.Split(r.lines.Text(), ",")
		if len(cells) != len(r.columns) || slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && !isNumber(cell) }) {
			return errBadSeries
		}
		if err := visit(cells); err != nil {
			return err
		}
	}
	return r.lines.Err()
}

func checkSeries(from io.Reader) error {
	r, err := newSampleReader(from)
	if err != nil {
		return err
	}
	return r.each(func([]string) error { return nil })
}

// samples opens the series of a run that is done.
func (s *Sweep) samples(run int) (*sampleReader, error) {
	var from io.Reader
	if at := s.series[run]; s.journal != nil {
		from = io.NewSectionReader(s.journal.file, at.start, at.size)
	} else {
		from = s.spooled.Section(at.start, at.start+at.size)
	}
	r, err := newSampleReader(from)
	if err != nil {
		return nil, fmt.Errorf("run %d: %w", run+1, err)
	}
	return r, nil
}
