package spool

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
)

// ErrTooLarge is the error of a source that has more bytes than its limit.
var ErrTooLarge = errors.New("it is too large")

// Limit returns a reader of all of a source, and its size, or ErrTooLarge before
// anyone has worked through it. A file is asked for its size. Anything else, such as
// a pipe, is first copied into the buffer, which must be empty.
func (b *Buffer) Limit(from io.Reader, limit int64) (io.Reader, int64, error) {
	size, known := sizeOf(from)
	if !known {
		if _, err := io.Copy(b, io.LimitReader(from, limit+1)); err != nil {
			return nil, 0, err
		}
		size, from = b.Size(), b.Section(0, b.Size())
	}
	if size > limit {
		return nil, 0, ErrTooLarge
	}
	return io.LimitReader(from, size), size, nil // a file may be growing
}

func sizeOf(from io.Reader) (size int64, known bool) {
	if file, ok := from.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size(), true
		}
	}
	return 0, false
}

// ReadAll returns all of a source, or ErrTooLarge before taking memory for it.
func ReadAll(from io.Reader, limit int64) ([]byte, error) {
	var copied Buffer
	defer copied.Discard()
	from, size, err := copied.Limit(from, limit)
	if err != nil {
		return nil, err
	}
	all := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = all.ReadFrom(from)
	return all.Bytes(), err
}
