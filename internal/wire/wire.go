// Package wire writes and reads the fields of binary formats: files, snapshots,
// packets and scenes.
//
//isotick:deterministic
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf8"
)

// An Encoder builds a payload field by field.
type Encoder []byte

// Uint appends a number in as few bytes as it needs.
func (e *Encoder) Uint(n uint64) { *e = binary.AppendUvarint(*e, n) }

// Count appends a length or another int that is not negative.
func (e *Encoder) Count(n int) { e.Uint(uint64(n)) }

// Uint64 appends a number in eight bytes.
func (e *Encoder) Uint64(n uint64) { *e = binary.LittleEndian.AppendUint64(*e, n) }

// Bytes appends bytes as they are.
func (e *Encoder) Bytes(b []byte) { *e = append(*e, b...) }

// Bool appends 0 or 1.
func (e *Encoder) Bool(b bool) {
	if *e = append(*e, 0); b {
		(*e)[len(*e)-1] = 1
	}
}

// Text appends a string after its length.
func (e *Encoder) Text(s string) {
	e.Count(len(s))
	*e = append(*e, s...)
}

// A Decoder reads what an Encoder wrote, from bytes of any origin. After its
// first failure it returns zeros.
type Decoder struct {
	data []byte // what is left
	size int    // of the whole payload
	err  error
}

// NewDecoder starts on a payload.
func NewDecoder(payload []byte) *Decoder { return &Decoder{data: payload, size: len(payload)} }

var errShort = errors.New("its fields end early")

// Fail notes an error, unless it is nil or there was one before.
func (d *Decoder) Fail(err error) {
	if d.err == nil && err != nil {
		d.data, d.size, d.err = nil, d.Offset(), err
	}
}

// Failf is Fail with a new error.
func (d *Decoder) Failf(format string, args ...any) { d.Fail(fmt.Errorf(format, args...)) }

// Err returns the first failure.
func (d *Decoder) Err() error { return d.err }

// Offset returns how many bytes were read. After a failure, that is where it happened.
func (d *Decoder) Offset() int { return d.size - len(d.data) }

// Finish is Err that also fails if bytes are left.
func (d *Decoder) Finish() error {
	if len(d.data) > 0 {
		d.Failf("%d bytes are left over", len(d.data))
	}
	return d.err
}

// Uint reads a number of at most limit. What names it in an error.
func (d *Decoder) Uint(what string, limit uint64) uint64 {
	n, size := binary.Uvarint(d.data)
	switch {
	case size <= 0:
		d.Fail(errShort)
	case n > limit:
		d.Failf("%s is %d, over the limit of %d", what, n, limit)
	default:
		d.data = d.data[size:]
		return n
	}
	return 0
}

// Count is Uint for an int.
func (d *Decoder) Count(what string, limit int) int { return int(d.Uint(what, uint64(limit))) }

// Bool reads 0 or 1.
func (d *Decoder) Bool() bool { return d.Uint("a flag", 1) == 1 }

// Uint64 reads eight bytes.
func (d *Decoder) Uint64() uint64 { return d.Fixed(8) }

// Fixed reads a little-endian number of up to eight bytes.
func (d *Decoder) Fixed(size int) uint64 {
	var word [8]byte
	copy(word[:], d.Bytes(size))
	return binary.LittleEndian.Uint64(word[:])
}

// Bytes returns the next n bytes without copying them, or nil.
func (d *Decoder) Bytes(n int) []byte {
	if n > len(d.data) {
		d.Fail(errShort)
		return nil
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

// Len returns how many bytes are left.
func (d *Decoder) Len() int { return len(d.data) }

// Rest returns all that is left.
func (d *Decoder) Rest() []byte { return d.Bytes(len(d.data)) }

// Text reads a string.
func (d *Decoder) Text() string {
	text := d.Bytes(d.Count("the length of a text", len(d.data)))
	if !utf8.Valid(text) {
		d.Failf("the text %.40q is not UTF-8", text)
	}
	return string(text)
}
