package wire

// A Codec writes fields or reads them, so that a format lists its fields only once.
// Writing never changes a field, and checks none: what In fails with is then ignored.
type Codec struct {
	Reading bool
	In      Decoder
	Out     Encoder
}

// Encode returns the bytes of some fields.
func Encode(fields func(*Codec)) []byte {
	var c Codec
	fields(&c)
	return c.Out
}

// Decode reads some fields, which must be all of a payload.
func Decode(payload []byte, fields func(*Codec)) error {
	c := Codec{Reading: true, In: *NewDecoder(payload)}
	fields(&c)
	return c.In.Finish()
}

// Set gives a field a value, but only while reading.
func Set[T any](c *Codec, field *T, value T) {
	if c.Reading {
		*field = value
	}
}

// Uint writes n, or reads a number of at most limit, and returns whichever it was.
func (c *Codec) Uint(what string, n, limit uint64) uint64 {
	if c.Reading {
		return c.In.Uint(what, limit)
	}
	c.Out.Uint(n)
	return n
}

// Flag is Uint for a bool.
func (c *Codec) Flag(set bool) bool {
	if c.Reading {
		return c.In.Bool()
	}
	c.Out.Bool(set)
	return set
}

// Bool is a field of 0 or 1.
func (c *Codec) Bool(b *bool) { Set(c, b, c.Flag(*b)) }

// Number is a field from 0 to limit, in as few bytes as it needs.
func Number[T ~uint8 | ~uint32 | ~uint64 | ~int | ~int64](c *Codec, what string, n *T, limit T) {
	Set(c, n, T(c.Uint(what, uint64(*n), uint64(limit))))
}

// Word is a field of eight bytes.
func Word[T ~uint64 | ~int64](c *Codec, n *T) {
	if c.Reading {
		*n = T(c.In.Uint64())
	} else {
		c.Out.Uint64(uint64(*n))
	}
}

// Text is a string after its length.
func (c *Codec) Text(s *string) {
	if c.Reading {
		*s = c.In.Text()
	} else {
		c.Out.Text(*s)
	}
}

// Bytes is some bytes after their length. Those that it reads are not copied.
func (c *Codec) Bytes(what string, b *[]byte) {
	if size := c.Uint(what, uint64(len(*b)), uint64(c.In.Len())); c.Reading {
		*b = c.In.Bytes(int(size))
	} else {
		c.Out.Bytes(*b)
	}
}

// List is a count of at most limit, and that many items of at least one byte each. A
// list that is being read starts empty, and grows only as its items are read.
func List[T any](c *Codec, what string, items *[]T, limit int, item func(*T)) {
	n := int(c.Uint(what, uint64(len(*items)), uint64(limit)))
	if c.Reading && n > c.In.Len() {
		c.In.Failf("%s is %d, but only %d bytes are left", what, n, c.In.Len())
	}
	Set(c, items, nil)
	for i := 0; i < n && (!c.Reading || c.In.err == nil); i++ {
		if c.Reading {
			*items = append(*items, *new(T))
		}
		item(&(*items)[i])
	}
}
