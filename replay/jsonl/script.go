package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/isotick/isotick/internal/spool"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// maxScript is the most bytes of a script. All of it is checked before its first tick.
const maxScript = 256 << 20

// A Script is inputs and commands for a run. Its rows may come in any order, and
// wait in a temporary file if they are many.
type Script struct {
	// Players is the highest that a row names.
	Players int
	// HasHeader says that it is a whole export, of which only the ticks count.
	HasHeader bool

	name      string
	rows      spool.Sorter // by tick
	unreached int
	types     *Types
	cursor    *spool.Cursor
	held      held
}

// ReadScript reads a script, which must be closed. The name is for errors.
func ReadScript(name string, from io.Reader) (*Script, error) {
	var copied spool.Buffer
	defer copied.Discard()
	from, _, err := copied.Limit(from, maxScript)
	if errors.Is(err, spool.ErrTooLarge) {
		err = fmt.Errorf("it has over %d MiB, the limit of a script", maxScript>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s := &Script{name: name}
	if err := s.read(newRowReader(name, from)); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Script) read(rows rowReader) error {
	var record wire.Codec
	var load tickLoad
	for {
		row, err := rows.next()
		switch {
		case err != nil || row.typ == "":
			return err
		case row.typ != typeTick:
			s.HasHeader = s.HasHeader || row.typ == typeHeader
			continue
		}
		tick, err := parseTick(row.Fields, rows.Number())
		if err == nil {
			err = load.add(tick)
		}
		if err != nil {
			return rows.blame(err)
		}
		for _, seat := range tick.seats() {
			s.Players = max(s.Players, int(seat))
		}
		record.Out = record.Out[:0]
		tick.spooled(&record)
		if err := s.rows.Add(uint64(tick.tick.Index), record.Out); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		s.unreached++
	}
}

// Close removes the script's temporary file.
func (s *Script) Close() { s.rows.Discard() }

// Bind checks the script against the simulation that it is to drive. Rows
// before that one's tick are skipped, but their inputs hold.
func (s *Script) Bind(to *sim.Simulation) (err error) {
	s.types = NewTypes(to)
	if err := s.check(to.Seats()); err != nil {
		return err
	}
	if s.cursor, err = s.rows.Read(); err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	for tick, ok := s.cursor.Peek(); ok && sim.Tick(tick) < to.Tick(); tick, ok = s.cursor.Peek() {
		if _, err := s.advance(sim.Tick(tick)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Script) check(seats int) error {
	cursor, err := s.rows.Read()
	if err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	var load tickLoad
	for _, ok := cursor.Peek(); ok; _, ok = cursor.Peek() {
		row, err := s.take(cursor)
		if err != nil {
			return err
		}
		for _, seat := range row.seats() {
			if seat == 0 || int(seat) > seats {
				return s.blame(row, fmt.Errorf("there is no player %d: players count from 1, and this run has %d", seat, seats))
			}
		}
		if err := load.add(row); err != nil {
			return s.blame(row, err)
		}
	}
	return nil
}

// take returns a cursor's next row, resolved.
func (s *Script) take(cursor *spool.Cursor) (*tickRow, error) {
	tick, _ := cursor.Peek()
	record, err := cursor.Next()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	row := new(tickRow)
	row.tick.Index = sim.Tick(tick)
	err = wire.Decode(bytes.Clone(record), row.spooled) // inputs are held for longer than the record
	if err == nil {
		err = s.types.resolve(row)
	}
	if err != nil {
		return nil, s.blame(row, err)
	}
	return row, nil
}

func (s *Script) blame(row *tickRow, err error) error {
	return fmt.Errorf("%s:%d: %w", s.name, row.line, err)
}

// Next makes the bound script a [sim.Provider] that is always ready.
func (s *Script) Next(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	next, err := s.advance(tick)
	if err != nil {
		return nil, sim.Ended, err
	}
	return &next.ResolvedTick, sim.Ready, nil
}

// advance applies all the rows of a tick as one.
func (s *Script) advance(tick sim.Tick) (*replay.Tick, error) {
	var due tickRow
	due.tick.Index = tick
	for at, ok := s.cursor.Peek(); ok && sim.Tick(at) == tick; at, ok = s.cursor.Peek() {
		row, err := s.take(s.cursor)
		if err != nil {
			return nil, err
		}
		s.unreached--
		due.tick.Seats = append(due.tick.Seats, row.tick.Seats...)
		due.inputs, due.commands = append(due.inputs, row.inputs...), append(due.commands, row.commands...)
	}
	return s.held.apply(&due), nil
}

// Unreached returns how many rows the run has not come to.
func (s *Script) Unreached() int { return s.unreached }
