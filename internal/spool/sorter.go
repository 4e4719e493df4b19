package spool

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// A Sorter orders records by their keys, and keeps the order of those with one key.
// It sorts a batch at a time, and merges the batches as they are read. Its zero
// value is empty. Call Discard at the end.
type Sorter struct {
	batch   []byte
	entries []entry
	sorted  Buffer
	starts  []int64 // of the runs in sorted, in each of which keys never fall
	last    uint64  // the key that ends the last run
}

type entry struct {
	key      uint64
	from, to uint32 // in the batch
}

const entrySize = 16

// Add copies a record in.
func (s *Sorter) Add(key uint64, record []byte) error {
	from := len(s.batch)
	s.batch = append(binary.AppendUvarint(binary.AppendUvarint(s.batch, key), uint64(len(record))), record...)
	if s.entries = append(s.entries, entry{key, uint32(from), uint32(len(s.batch))}); len(s.batch)+len(s.entries)*entrySize < memory {
		return nil
	}
	return s.endBatch()
}

func (s *Sorter) endBatch() error {
	slices.SortFunc(s.entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.from, b.from)) })
	for _, e := range s.entries {
		if s.starts == nil || e.key < s.last {
			s.starts = append(s.starts, s.sorted.Size())
		}
		s.last = e.key
		if _, err := s.sorted.Write(s.batch[e.from:e.to]); err != nil {
			return err
		}
	}
	s.batch, s.entries = s.batch[:0], s.entries[:0]
	return nil
}

// Discard empties the sorter, and removes its file.
func (s *Sorter) Discard() {
	s.sorted.Discard()
	*s = Sorter{}
}

// A Cursor reads a Sorter's records in order.
type Cursor struct {
	runs   []*run // by their next records
	record []byte
}

// Read starts at the first record. Nothing may be added after it.
func (s *Sorter) Read() (*Cursor, error) {
	if err := s.endBatch(); err != nil {
		return nil, err
	}
	s.batch, s.entries = nil, nil
	c := &Cursor{}
	for i, start := range s.starts {
		end := s.sorted.Size()
		if i+1 < len(s.starts) {
			end = s.starts[i+1]
		}
		r := &run{source: bufio.NewReader(s.sorted.Section(start, end)), order: i}
		if err := r.readKey(); err != nil {
			return nil, err
		}
		c.insert(r)
	}
	return c, nil
}

// Peek returns the key of the next record, or false after the last.
func (c *Cursor) Peek() (key uint64, ok bool) {
	if len(c.runs) == 0 {
		return 0, false
	}
	return c.runs[0].key, true
}

// Next returns the record that Peek has found. It is good until the next call.
func (c *Cursor) Next() ([]byte, error) {
	r := c.runs[0]
	size, err := binary.ReadUvarint(r.source)
	if err != nil {
		return nil, err
	}
	c.record = slices.Grow(c.record[:0], int(size))[:size]
	if _, err := io.ReadFull(r.source, c.record); err != nil {
		return nil, err
	}
	c.runs = slices.Delete(c.runs, 0, 1)
	if err = r.readKey(); errors.Is(err, io.EOF) {
		return c.record, nil
	}
	c.insert(r)
	return c.record, err
}

// insert puts a run in its place. There is at most one for each batch, so they are few.
func (c *Cursor) insert(r *run) {
	at, _ := slices.BinarySearchFunc(c.runs, r, func(a, b *run) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.order, b.order)) })
	c.runs = slices.Insert(c.runs, at, r)
}

type run struct {
	source *bufio.Reader
	order  int
	key    uint64 // of its next record
}

func (r *run) readKey() (err error) {
	r.key, err = binary.ReadUvarint(r.source)
	return err
}
