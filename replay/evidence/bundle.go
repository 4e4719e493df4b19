// Package evidence keeps, gathers and stores what two peers of a match really
// had when their hashes diverged. docs/spec/wire-protocol.md specifies the file.
package evidence

import (
	"bytes"
	"fmt"
	"io"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// A bundle's file begins with Magic, and its name ends with Extension.
const (
	Magic     = "ISOD"
	Extension = ".isd"
)

// MaxSideBytes is the most that one side takes in a file.
const MaxSideBytes = 64 << 20

// The kinds of chunk, in the order they come.
const (
	kindVerdict  = 'V'
	kindExpected = 'X'
	kindActual   = 'Y'
)

var format = chunk.Format{
	Name: "a desync bundle", Magic: Magic, Version: 1,
	Limits: map[byte]int{kindVerdict: 1 << 10, kindExpected: MaxSideBytes, kindActual: MaxSideBytes},
}

// A Verdict is what a relay found.
type Verdict struct {
	// Tick is the first whose result differs.
	Tick sim.Tick
	// Expected is the agreed hash after it, and Actual is the odd one.
	Expected, Actual ecs.Hash
	// DecidedBy is "majority", "referee" or "lowest seat". With the last, the
	// expected side is no likelier to be right than the other.
	DecidedBy string
}

func (v *Verdict) fields(c *wire.Codec) {
	wire.Number(c, "the tick", &v.Tick, 1<<48)
	wire.Word(c, &v.Expected)
	wire.Word(c, &v.Actual)
	c.Text(&v.DecidedBy)
}

// A Bundle is a verdict with the evidence of both sides. A side is nil if its
// peer left or had nothing to show.
type Bundle struct {
	Verdict
	Expected, Actual *Side
}

// Pack returns a bundle's file. Each side is empty or comes from [Side.Encode],
// and is stored unread, so that a relay never unpacks what a peer sends.
func Pack(v Verdict, expected, actual []byte) []byte {
	var file bytes.Buffer
	w := format.NewWriter(&file)
	_ = w.Write(kindVerdict, wire.Encode(v.fields)) // only a side over its limit fails, and cuts the file short
	_ = w.Write(kindExpected, expected)
	_ = w.Write(kindActual, actual)
	return file.Bytes()
}

// Read reads a bundle's file.
func Read(from io.Reader) (*Bundle, error) {
	r, err := format.NewReader(from)
	if err != nil {
		return nil, err
	}
	b := &Bundle{}
	if err := r.Decode(kindVerdict, b.fields); err != nil {
		return nil, err
	}
	if b.Expected, err = readSide(r, kindExpected); err != nil {
		return nil, fmt.Errorf("the expected side: %w", err)
	}
	if b.Actual, err = readSide(r, kindActual); err != nil {
		return nil, fmt.Errorf("the odd side: %w", err)
	}
	return b, r.ExpectEnd()
}

func readSide(r *chunk.Reader, kind byte) (*Side, error) {
	c, err := r.Expect(kind)
	if err != nil || len(c.Payload) == 0 {
		return nil, err
	}
	side := new(Side)
	if err := wire.Decode(bytes.Clone(c.Payload), side.fields); err != nil {
		return nil, c.Damaged(err)
	}
	return side, nil
}
