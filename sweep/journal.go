package sweep

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/isotick/isotick/internal/outfile"
)

const maxJournalLine = 1 << 20

// ErrOtherSweep is the error of a journal that another plan or build wrote.
var ErrOtherSweep = errors.New("it holds the progress of a sweep with other settings or of another build")

// A journal keeps each finished run and divergence on disk, a line each, so that an
// interrupted sweep can go on. Its first line says which sweep it is of.
type journal struct{ file *os.File }

type journalEntry struct {
	Run        int         `json:"run"`
	Row        *Row        `json:"row,omitempty"`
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
	identity, _ := json.Marshal([]any{s.Game.Rules.Name, s.Plan, s.needs, build}) // plain data always marshals
	heading := fmt.Sprintf(`{"isotick_sweep":1,"of":"%x"}`+"\n", sha256.Sum256(identity))
	good, err := s.readJournal(file, heading)
	if err == nil { // a line that was cut off goes
		err = os.Truncate(path, good)
	}
	if err == nil && good == 0 {
		_, err = file.WriteString(heading)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	s.journal = &journal{file}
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
		if err != nil || json.Unmarshal(line, &e) != nil || !s.takeOver(e) {
			return good, nil // the runs from here on are done again
		}
		good += int64(len(line))
	}
}

func (s *Sweep) takeOver(e journalEntry) (usable bool) {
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
	s.Rows[e.Run] = e.Row
	return true
}

func (j *journal) add(e journalEntry) error {
	if j == nil {
		return nil
	}
	return json.NewEncoder(j.file).Encode(e)
}

// Close closes the journal, and removes it if it is no longer needed.
func (s *Sweep) Close(finished bool) error {
	if s.journal == nil {
		return nil
	}
	err := s.journal.file.Close()
	if finished || s.done == 0 {
		err = errors.Join(err, os.Remove(s.journal.file.Name()))
	}
	return err
}
