// Package chunk is the container of Isotick's binary files: a signature, then
// chunks that each carry their own checksums. A file can be read as it grows,
// and a cut can be told from damage. docs/spec/replay-format.md specifies it.
package chunk

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/isotick/isotick/internal/wire"
)

const (
	signatureSize = 8
	checksumSize  = 4
	// The head has its own checksum, or a damaged length would pass for a cut.
	headSize = 1 + 4 + checksumSize
)

// Overhead is how many bytes a chunk has beyond its payload.
const Overhead = headSize + checksumSize

// ErrCut means that the file ends where a chunk, or the rest of one, should be.
var ErrCut = errors.New("the file ends early")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A Format is one type of file.
type Format struct {
	Name    string       // as in "this is not a replay"
	Magic   string       // four bytes
	Version uint32       // that is written
	Oldest  uint32       // that is read, if not Version
	Limits  map[byte]int // the longest payload of each kind of chunk
}

// A Writer appends chunks to a file. After a failed write it writes nothing
// more, so the file stays a prefix of what was meant.
type Writer struct {
	format *Format
	to     io.Writer
	buffer []byte
	offset int64
	err    error
}

// NewWriter starts a file. The signature goes out with the first chunk.
// Inlining it fails to compile for s390x in Go 1.26.
//
//go:noinline
func (f *Format) NewWriter(to io.Writer) *Writer {
	return &Writer{format: f, to: to, buffer: binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version)}
}

// Continue appends to a file that has some bytes already.
func (f *Format) Continue(to io.Writer, size int64) *Writer {
	return &Writer{format: f, to: to, offset: size}
}

// Offset returns where in the file the next chunk will start.
func (w *Writer) Offset() int64 { return w.offset + int64(len(w.buffer)) }

// Write appends one chunk, in one call of the underlying writer.
func (w *Writer) Write(kind byte, payload []byte) error {
	if limit := w.format.Limits[kind]; w.err == nil && len(payload) > limit {
		w.err = fmt.Errorf("a chunk of kind %c would have %d bytes, over the limit of %d", kind, len(payload), limit)
	}
	if w.err != nil {
		return w.err
	}
	start := len(w.buffer)
	out := binary.LittleEndian.AppendUint32(append(w.buffer, kind), uint32(len(payload)))
	out = appendChecksum(out, out[start:])
	out = appendChecksum(append(out, payload...), payload)
	_, w.err = w.to.Write(out)
	w.buffer, w.offset = out[:0], w.offset+int64(len(out))
	return w.err
}

func appendChecksum(out, data []byte) []byte {
	return binary.LittleEndian.AppendUint32(out, crc32.Checksum(data, castagnoli))
}

// checked returns data without the checksum that ends it, if that is right.
func checked(data []byte) ([]byte, bool) {
	body := data[:len(data)-checksumSize]
	return body, binary.LittleEndian.Uint32(data[len(body):]) == crc32.Checksum(body, castagnoli)
}

// A Chunk is a piece of a file whose checksums are right.
type Chunk struct {
	Kind    byte
	Offset  int64
	Payload []byte // good until the next one is read
}

// Damaged returns an error that blames the chunk.
func (c Chunk) Damaged(cause error) error {
	return fmt.Errorf("it is damaged in the chunk at byte %d: %w", c.Offset, cause)
}

// A Reader reads a file's chunks. It allocates only for bytes that are there.
type Reader struct {
	Version uint32 // of the file

	format   *Format
	source   io.Reader
	buffered *bufio.Reader
	limited  io.LimitedReader
	buffer   bytes.Buffer
	offset   int64
}

// NewReader checks the signature of a file.
func (f *Format) NewReader(source io.Reader) (*Reader, error) {
	r := &Reader{format: f, source: source, buffered: bufio.NewReader(source)}
	signature, err := r.take(signatureSize)
	magic := signature[:min(len(signature), len(f.Magic))]
	switch {
	case err != nil && !errors.Is(err, ErrCut):
		return nil, err
	case len(signature) == 0:
		return nil, fmt.Errorf("it is empty, and so not %s", f.Name)
	case string(magic) != f.Magic[:len(magic)]:
		return nil, fmt.Errorf("this is not %s: it starts with %q instead of %q", f.Name, magic, f.Magic)
	case err != nil:
		return nil, errors.New("it is cut short in its first bytes")
	}
	r.Version = binary.LittleEndian.Uint32(signature[len(magic):])
	if r.Version < cmp.Or(f.Oldest, f.Version) || r.Version > f.Version {
		return nil, fmt.Errorf("it has format %d, but this build reads format %d; update isotick", r.Version, f.Version)
	}
	return r, nil
}

func (r *Reader) take(n int) ([]byte, error) {
	r.buffer.Reset()
	r.limited = io.LimitedReader{R: r.buffered, N: int64(n)}
	got, err := r.buffer.ReadFrom(&r.limited)
	if r.offset += got; err == nil && got < int64(n) {
		err = ErrCut
	}
	return r.buffer.Bytes(), err
}

// Next returns the next chunk. Every format has a last chunk, so the end of the
// file is always ErrCut.
func (r *Reader) Next() (Chunk, error) {
	c := Chunk{Offset: r.offset}
	head, err := r.take(headSize)
	if err != nil {
		return c, err
	}
	head, ok := checked(head)
	c.Kind = head[0]
	length := binary.LittleEndian.Uint32(head[1:])
	switch limit, known := r.format.Limits[c.Kind]; {
	case !ok:
		return c, c.Damaged(errors.New("the checksum of its head does not match"))
	case !known:
		return c, c.Damaged(fmt.Errorf("its kind %q is unknown", c.Kind))
	case int64(length) > int64(limit):
		return c, c.Damaged(fmt.Errorf("it has %d bytes, over the limit of %d", length, limit))
	}
	body, err := r.take(int(length) + checksumSize)
	if err != nil {
		return c, err
	}
	if c.Payload, ok = checked(body); !ok {
		return c, c.Damaged(errors.New("its checksum does not match"))
	}
	return c, nil
}

// Expect is Next for a place where only one kind of chunk may stand.
func (r *Reader) Expect(kind byte) (Chunk, error) {
	c, err := r.Next()
	if err == nil && c.Kind != kind {
		err = c.Damaged(fmt.Errorf("it has kind %c where %c belongs", c.Kind, kind))
	}
	return c, err
}

// Decode reads the fields of the next chunk, which must be of a kind.
func (r *Reader) Decode(kind byte, fields func(*wire.Codec)) error {
	c, err := r.Expect(kind)
	if err != nil {
		return err
	}
	if err := wire.Decode(c.Payload, fields); err != nil {
		return c.Damaged(err)
	}
	return nil
}

// ExpectEnd checks that nothing follows the last chunk.
func (r *Reader) ExpectEnd() error {
	switch _, err := r.buffered.Peek(1); {
	case err == nil:
		return fmt.Errorf("it is damaged: bytes follow its end, from byte %d", r.offset)
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

// Offset returns where in the file the next chunk starts.
func (r *Reader) Offset() int64 { return r.offset }

// Jump goes to an offset, or that far before the end of the file if it is
// negative. The source must be an io.Seeker. After an error nothing has moved.
func (r *Reader) Jump(offset int64) error {
	seeker, ok := r.source.(io.Seeker)
	if !ok {
		return errors.New("it comes from a stream, which cannot seek")
	}
	whence := io.SeekStart
	if offset < 0 {
		whence = io.SeekEnd
	}
	offset, err := seeker.Seek(offset, whence)
	if err == nil {
		r.offset = offset
		r.buffered.Reset(r.source)
	}
	return err
}

// LengthSize is how many bytes WithLength adds.
const LengthSize = 4

// WithLength ends a payload with its own length, so that Last can find it.
func WithLength(payload []byte) []byte {
	return binary.LittleEndian.AppendUint32(payload, uint32(len(payload)+LengthSize))
}

// Last reads the final chunk, which was made WithLength, from the end of the
// file. The reader is left there.
func (r *Reader) Last(kind byte) (Chunk, error) {
	if err := r.Jump(-LengthSize - checksumSize); err != nil {
		return Chunk{}, err
	}
	length, err := r.take(LengthSize)
	if err == nil {
		err = r.Jump(-int64(binary.LittleEndian.Uint32(length)) - Overhead)
	}
	if err != nil {
		return Chunk{}, err
	}
	return r.Expect(kind)
}
