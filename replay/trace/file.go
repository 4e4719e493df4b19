package trace

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

const (
	headerChunk = 'H'
	blockChunk  = 'B'
	indexChunk  = 'X'

	// A block starts with the whole state. It ends once its changes outweigh
	// that by blockGrowth, and it has at least minBlockSize bytes.
	minBlockSize = 1 << 20
	blockGrowth  = 4

	textFormat, binaryFormat = 1, 2
)

var format = chunk.Format{
	Name: "a trace", Magic: "ISOT", Version: binaryFormat, Oldest: textFormat,
	Limits: map[byte]int{headerChunk: 1 << 24, blockChunk: maxBlockSize + 1<<20, indexChunk: 1 << 26},
}

// A writer writes a trace's blocks, in either format. Append each tick to its
// block, and then call endTick.
type writer struct {
	chunks *chunk.Writer
	ticks  sim.Tick

	block     wire.Encoder
	tickStart int
	largest   int // of the block's ticks
	index     wire.Encoder
	payload   wire.Encoder
}

// newWriter starts a file of format 2 if there are layouts, even none.
func newWriter(to io.Writer, h Header, layouts []*layout) (*writer, error) {
	written := format
	if layouts == nil {
		written.Version = textFormat
	}
	w := &writer{chunks: written.NewWriter(to)}
	return w, w.chunks.Write(headerChunk, wire.Encode(func(c *wire.Codec) { h.fields(c, written.Version, &layouts) }))
}

func (h *Header) fields(c *wire.Codec, version uint32, layouts *[]*layout) {
	c.Text(&h.Source)
	c.Bool(&h.Foreign)
	c.Bool(&h.Sampled)
	wire.List(c, "the number of grids", &h.Grids, maxParts, c.Text)
	if version == binaryFormat {
		layoutFields(c, layouts)
	}
}

// endTick reports whether it ended the block too, so that the next tick must stand alone.
func (w *writer) endTick(index sim.Tick) (ended bool, err error) {
	size := len(w.block) - w.tickStart
	if size > maxTickSize {
		w.block = w.block[:w.tickStart]
		return false, errTooLarge
	}
	if w.tickStart == 0 {
		w.index.Uint(uint64(index))
		w.index.Uint(uint64(w.chunks.Offset()))
	}
	w.ticks, w.tickStart, w.largest = w.ticks+1, len(w.block), max(w.largest, size)
	if len(w.block) < min(max(minBlockSize, blockGrowth*w.largest), maxBlockSize-maxTickSize) {
		return false, nil
	}
	return true, w.endBlock()
}

func (w *writer) endBlock() error {
	if len(w.block) == 0 {
		return nil
	}
	w.payload = w.payload[:0]
	w.payload.Count(len(w.block))
	w.payload = chunk.CompressFast(w.payload, w.block)
	w.block, w.tickStart, w.largest = w.block[:0], 0, 0
	return w.chunks.Write(blockChunk, w.payload)
}

func (w *writer) finish() error {
	if err := w.endBlock(); err != nil {
		return err
	}
	return w.chunks.Write(indexChunk, chunk.WithLength(w.index))
}

// A Reader reads a trace file.
type Reader struct {
	Header Header
	name   string
	state  *state // after the tick last read

	chunks *chunk.Reader
	source chunk.Chunk
	block  *wire.Decoder  // nil between blocks
	binary *binaryDecoder // nil for format 1
	tick   tick
	next   sim.Tick // the lowest index that may follow
}

// NewReader reads a trace's header. Its errors start with the name.
func NewReader(name string, from io.Reader) (*Reader, error) {
	r := &Reader{name: name, state: newState()}
	if err := r.open(from); err != nil {
		return nil, r.blame(err)
	}
	return r, nil
}

func (r *Reader) blame(err error) error { return fmt.Errorf("%s: %w", r.name, err) }

func (r *Reader) open(from io.Reader) (err error) {
	if r.chunks, err = format.NewReader(from); err != nil {
		return err
	}
	var layouts []*layout
	err = r.chunks.Decode(headerChunk, func(c *wire.Codec) { r.Header.fields(c, r.chunks.Version, &layouts) })
	if r.chunks.Version == binaryFormat {
		r.binary = newBinaryDecoder(layouts)
	}
	return err
}

// skipTo passes over the blocks before the one that holds a tick. Without an
// index it does nothing, and they are read instead.
func (r *Reader) skipTo(tick sim.Tick) error {
	offset := r.chunks.Offset()
	if r.chunks.Jump(offset) != nil {
		return nil
	}
	if c, err := r.chunks.Last(indexChunk); err == nil {
		for d := wire.NewDecoder(c.Payload); d.Len() > chunk.LengthSize; {
			first, at := d.Uint("tick", math.MaxInt64), d.Uint("offset", math.MaxInt64)
			if d.Err() != nil || sim.Tick(first) > tick {
				break
			}
			offset = int64(at)
		}
	}
	return r.chunks.Jump(offset)
}

// read returns the next tick, which is good until the next call, and brings the
// state up to it. After the last the error is io.EOF, or chunk.ErrCut if the file
// was never finished.
func (r *Reader) read() (*tick, error) {
	for r.block == nil || r.block.Len() == 0 {
		if err := r.nextBlock(); err != nil {
			return nil, err
		}
	}
	t := &r.tick
	*t = tick{index: sim.Tick(r.block.Uint("tick", math.MaxInt64-1)), draws: t.draws[:0]}
	if r.binary != nil {
		r.binary.decodeTick(r.block, t, r.state)
	} else {
		decodeTextTick(r.block, t, r.state)
	}
	if t.index < r.next {
		r.block.Fail(errors.New("its ticks do not rise"))
	}
	if err := r.block.Err(); err != nil {
		return nil, r.source.Damaged(err)
	}
	r.next = t.index + 1
	return t, nil
}

func (r *Reader) nextBlock() (err error) {
	if r.source, err = r.chunks.Next(); err != nil {
		return err
	}
	switch r.source.Kind {
	case indexChunk:
		if err := r.chunks.ExpectEnd(); err != nil {
			return err
		}
		return io.EOF
	case headerChunk:
		return r.source.Damaged(errors.New("it is a second header"))
	}
	var data []byte
	if err := wire.Decode(r.source.Payload, func(c *wire.Codec) { chunk.Compressed(c, "bytes", &data, maxBlockSize) }); err != nil {
		return r.source.Damaged(err)
	}
	if r.block = wire.NewDecoder(data); r.binary != nil {
		r.binary.startBlock()
	}
	return nil
}
