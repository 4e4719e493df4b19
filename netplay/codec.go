package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

const (
	maxTick   = 1 << 40
	maxMicros = 1 << 51 // 71 years
)

// A message lists its fields once, for both directions of a codec.
type message interface {
	kind() kind
	fields(*codec)
}

// A codec writes fields, or reads them if it has a decoder. Bytes that it reads
// are not copied.
type codec struct {
	out wire.Encoder
	in  *wire.Decoder
	// inputSize is the match's in a turn, and that of all a client's seats in a datagram. Inputs travel without their length.
	inputSize int
}

func encode(m message) []byte {
	c := codec{out: append(make([]byte, 0, 32), byte(m.kind()))}
	m.fields(&c)
	return c.out
}

func decode(packet []byte, inputSize int) (message, error) {
	if len(packet) == 0 {
		return nil, errors.New("it is empty")
	}
	m := kind(packet[0]).message()
	if m == nil {
		return nil, fmt.Errorf("its kind %d is unknown", packet[0])
	}
	c := codec{in: wire.NewDecoder(packet[1:]), inputSize: inputSize}
	m.fields(&c)
	return m, c.in.Finish()
}

func (c *codec) reading() bool { return c.in != nil }

func number[T ~uint8 | ~uint16 | ~int | ~int64](c *codec, n *T, limit T) {
	if c.reading() {
		*n = T(c.in.Uint("a number", uint64(limit)))
	} else {
		c.out.Uint(uint64(*n))
	}
}

func (c *codec) signed(n *int64, limit int64) {
	zigzag := *n<<1 ^ *n>>63
	number(c, &zigzag, 2*limit)
	*n = zigzag>>1 ^ -(zigzag & 1)
}

func (c *codec) tick(t *sim.Tick) { number(c, t, maxTick) }

func (c *codec) seat(s *sim.Seat) { number(c, s, sim.MaxSeats) }

func (c *codec) time(d *time.Duration) {
	micros := d.Microseconds()
	if c.signed(&micros, maxMicros); c.reading() {
		*d = time.Duration(micros) * time.Microsecond
	}
}

func (c *codec) flag(b *bool) {
	if c.reading() {
		*b = c.in.Bool()
	} else {
		c.out.Bool(*b)
	}
}

// word is eight bytes, for a number that is as likely large as small.
func word[T ~uint64 | ~int64](c *codec, n *T) {
	if c.reading() {
		*n = T(c.in.Uint64())
	} else {
		c.out.Uint64(uint64(*n))
	}
}

// serial numbers a datagram. It wraps early, so that it takes two bytes at most.
func (c *codec) serial(n *serial) { number(c, n, serials-1) }

func (c *codec) fixedBytes(b *[]byte, size int) {
	if c.reading() {
		*b = c.in.Bytes(size)
	} else {
		c.out.Bytes(*b)
	}
}

func (c *codec) bytes(b *[]byte, limit int) {
	size := len(*b)
	number(c, &size, limit)
	c.fixedBytes(b, size)
}

// sparse is bytes without their runs of zeros.
func (c *codec) sparse(b *[]byte, limit int) {
	if c.reading() {
		*b = c.in.Sparse(limit)
	} else {
		c.out.Sparse(*b)
	}
}

func (c *codec) counts(counts *[]int64, limit int) {
	list(c, counts, limit, func(n *int64) { number(c, n, maxTick) })
}

func (c *codec) text(s *string, limit int) {
	if !c.reading() {
		c.out.Text(clip(*s, limit))
	} else if *s = c.in.Text(); len(*s) > limit {
		c.in.Failf("a text has over %d bytes", limit)
	}
}

// list is a count and that many items. It grows only as items are read.
func list[T any](c *codec, items *[]T, limit int, item func(*T)) {
	n := len(*items)
	number(c, &n, limit)
	for i := 0; i < n && (!c.reading() || c.in.Err() == nil); i++ {
		if c.reading() {
			*items = append(*items, *new(T))
		}
		item(&(*items)[i])
	}
}
