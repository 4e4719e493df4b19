// Package spool holds and sorts more data than should be in memory. What fits in
// a few megabytes never touches the disk.
package spool

import (
	"bytes"
	"fmt"
	"io"

	"github.com/isotick/isotick/internal/outfile"
)

// memory is the most bytes that a Buffer or a Sorter keeps out of its file.
const memory = 4 << 20

// A Buffer is written once, and then read any number of times. Its zero value is
// empty. Call Discard at the end.
type Buffer struct {
	held    []byte // what follows the file's bytes
	file    outfile.Scratch
	spilled int64
}

func (b *Buffer) Write(data []byte) (int, error) {
	if b.held = append(b.held, data...); len(b.held) < memory {
		return len(data), nil
	}
	if err := b.spill(); err != nil {
		return 0, fmt.Errorf("it is too large for memory, and a temporary file failed: %w", err)
	}
	return len(data), nil
}

func (b *Buffer) spill() (err error) {
	if b.file.File == nil {
		if b.file, err = outfile.NewScratch(); err != nil {
			return err
		}
	}
	_, err = b.file.Write(b.held)
	b.spilled, b.held = b.Size(), b.held[:0]
	return err
}

// Size returns how many bytes were written.
func (b *Buffer) Size() int64 { return b.spilled + int64(len(b.held)) }

// Section reads the bytes from one offset up to another.
func (b *Buffer) Section(from, to int64) io.Reader {
	held := bytes.NewReader(b.held[max(from-b.spilled, 0):max(to-b.spilled, 0)])
	if from >= b.spilled {
		return held
	}
	return io.MultiReader(io.NewSectionReader(b.file, from, min(to, b.spilled)-from), held)
}

// Discard empties the buffer, and removes its file.
func (b *Buffer) Discard() {
	if b.file.File != nil {
		b.file.Discard()
	}
	*b = Buffer{}
}
