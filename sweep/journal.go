package sweep

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay"
)

const maxJournalLine = 1 << 20

// ErrOtherSweep is the error of a journal that another plan or build wrote.
var ErrOtherSweep = errors.New("it holds the progress of a sweep with other settings or of another build")

// A journal keeps each finished run and divergence on disk, a line each, so that an
// interrupted sweep can go on. Its first line says which sweep it is of. A run's
// series follows its line.
type journal struct {
	file *os.File
	size int64
	err  error // after which its end is damaged, so nothing more is added
}

type journalEntry struct {
	Run        int         `json:"run"`
	Row        *Row        `json:"row,omitempty"`
	Series     int64       `json:"series,omitempty"` // bytes
	Divergence *Divergence `json:"divergence,omitempty"`
}

// Resume takes over the rows in a journal, and keeps new ones there. It makes
// the file if need be. Build tells programs apart, whose results may differ.
func (s *Sweep) Resume(path, build string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	if err := outfile.Lock(file); err != nil {
		return errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	var parent *replay.Parent
	if fork := s.settings[0].fork; fork != nil {
		parent = &fork.Parent
	}
	identity, _ := json.Marshal([]any{s.Game.Rules.Name, s.Plan, s.settings, parent, build}) // plain data always marshals
	heading := fmt.Sprintf(`{"isotick_sweep":1,"of":"%x"}`+"\n", sha256.Sum256(identity))
	good, err := s.readJournal(file, heading)
	if err == nil { // a line that was cut off goes
		err = os.Truncate(path, good)
	}
	if err == nil && good == 0 {
		good = int64(len(heading))
		_, err = file.WriteString(heading)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	s.journal = &journal{file: file, size: good}
	return nil
}

// readJournal returns how many bytes of it are good.
func (s *Sweep) readJournal(from io.Reader, heading string) (good int64, err error) {
	lines := bufio.NewReaderSize(from, maxJournalLine)
	first, _ := lines.ReadSlice('\n') // what it lacks makes it differ
	if len(first) == 0 {
		return 0, nil
	}
	if string(first) != heading {
		return 0, ErrOtherSweep
	}
	for good = int64(len(first)); ; {
		line, err := lines.ReadSlice('\n')
		var e journalEntry
		start := good + int64(len(line))
		if err != nil || json.Unmarshal(line, &e) != nil || !hasSeries(lines, e.Series) || !s.takeOver(e, start) {
			return good, nil // the runs from here on are done again
		}
		good = start + e.Series
	}
}

// hasSeries reads a series of some size, and reports whether it is whole.
func hasSeries(from io.Reader, size int64) bool {
	series := &io.LimitedReader{R: from, N: size}
	return checkSeries(series) == nil && series.N == 0
}

func (s *Sweep) takeOver(e journalEntry, seriesStart int64) (usable bool) {
	if e.Divergence != nil {
		s.Divergences = append(s.Divergences, *e.Divergence)
		return true
	}
	if e.Row == nil || e.Run < 0 || e.Run >= len(s.Rows) || e.Row.check() != nil {
		return false
	}
	if s.Rows[e.Run] == nil {
		s.done++
	}
	s.Rows[e.Run], s.series[e.Run] = e.Row, section{seriesStart, e.Series}
	return true
}

func (j *journal) add(e journalEntry, series io.Reader) error {
	if j == nil {
		return nil
	}
	if j.err == nil {
		line, _ := json.Marshal(e) // plain data always marshals
		var written int64
		written, j.err = io.Copy(j.file, io.MultiReader(bytes.NewReader(append(line, '\n')), io.LimitReader(series, e.Series)))
		j.size += written
	}
	return j.err
}

// Close lets go of the series and closes the journal, which it removes if it is no
// longer needed.
func (s *Sweep) Close(finished bool) error {
	if s.spooled.Discard(); s.journal == nil {
		return nil
	}
	err := s.journal.file.Close()
	if finished || s.done == 0 || s.spoilt {
		err = errors.Join(err, os.Remove(s.journal.file.Name()))
	}
	return err
}
