package replay

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// ErrIncomplete means that a replay ends without its last chunk, as when its
// recorder was killed or still runs. The ticks before are sound.
var ErrIncomplete = chunk.ErrCut

// A Reader reads a replay in constant memory, and needs no simulation. To
// re-simulate one, use a [Player].
type Reader struct {
	Header *Header

	chunks  *chunk.Reader
	current chunk.Chunk
	ticks   tickDecoder
	next    sim.Tick
	end     sim.Tick // of the current chunk
	failed  bool     // the last tick did
	err     error    // what Next repeats

	first   place
	index   index   // of the chunks met, to check the file's own against
	skipped bool    // some were never met
	ending  *ending // once it is known
}

// NewReader reads the header, with the assets and snapshot that it carries.
func NewReader(from io.Reader) (*Reader, error) {
	chunks, err := format.NewReader(from)
	if err != nil {
		return nil, err
	}
	h, err := readHeader(chunks)
	if errors.Is(err, chunk.ErrCut) {
		return nil, fmt.Errorf("it is cut short at byte %d, within its header, so none of it can be played", chunks.Offset())
	}
	if err != nil {
		return nil, err
	}
	return &Reader{
		Header: h, chunks: chunks, ticks: tickDecoder{header: h, inputs: newInputPacking(h.Input)},
		next: h.Start, end: h.Start, first: place{h.Start, chunks.Offset()},
	}, nil
}

// Next returns the next tick, which is good until the next call. After the last
// the error is io.EOF, or [ErrIncomplete] if the replay was never finished.
func (r *Reader) Next() (*Tick, error) {
	if r.err == nil && r.next == r.end {
		r.err = r.nextChunk()
	}
	if r.err != nil {
		return nil, r.err
	}
	tick := r.ticks.decode(r.next)
	if r.next++; r.next == r.end {
		r.ticks.finish()
	}
	if r.failed {
		r.ticks.fail(errors.New("it follows one that failed"))
	}
	if r.failed = tick.Failure != ""; r.ticks.err != nil {
		r.err = r.current.Damaged(fmt.Errorf("tick %d: %w", tick.Index, r.ticks.err))
		return nil, r.err
	}
	return tick, nil
}

func (r *Reader) nextChunk() (err error) {
	switch r.current, err = r.chunks.Next(); {
	case errors.Is(err, ErrIncomplete):
		return fmt.Errorf("%w, at tick %d", err, r.next)
	case err != nil:
		return err
	case r.current.Kind == kindTicks:
		return r.openTicks()
	case r.current.Kind == kindEnd:
		return r.readEnding()
	}
	return r.current.Damaged(fmt.Errorf("its kind %c does not belong among the ticks", r.current.Kind))
}

func (r *Reader) openTicks() error {
	d := wire.NewDecoder(r.current.Payload)
	first, count := sim.Tick(d.Uint("its first tick", maxTick)), d.Count("its number of ticks", maxChunkTicks)
	if first != r.next || count == 0 {
		d.Failf("it has %d ticks from tick %d, but tick %d is next", count, first, r.next)
	}
	if d.Err() != nil {
		return r.current.Damaged(d.Err())
	}
	r.index.add(place{first, r.current.Offset})
	r.ticks.reset(d.Rest())
	r.end = first + sim.Tick(count)
	return nil
}

func (r *Reader) readEnding() error {
	n, err := decodeEnding(r.current.Payload)
	if err == nil && (n.end != r.next || !r.skipped && !slices.Equal(n.places, r.index.places)) {
		err = errors.New("its index does not match the ticks before it")
	}
	if err != nil {
		return r.current.Damaged(err)
	}
	if err := r.chunks.ExpectEnd(); err != nil {
		return err
	}
	r.ending = n
	return io.EOF
}

// Claims returns what the replay claims, once Next has returned io.EOF or End
// has found the end. It is nil before, and if the replay makes none.
func (r *Reader) Claims() *Claims {
	if r.ending == nil {
		return nil
	}
	return r.ending.claims
}

// End returns the tick after the last, without reading those before. It returns
// false if the replay is unfinished or its source is no io.Seeker.
func (r *Reader) End() (sim.Tick, bool) {
	if r.ending == nil {
		r.lookAtEnding()
	}
	if r.ending == nil {
		return 0, false
	}
	return r.ending.end, true
}

func (r *Reader) lookAtEnding() {
	back := r.chunks.Offset()
	if r.chunks.Jump(back) != nil {
		return
	}
	r.ticks.data = slices.Clone(r.ticks.data) // the next chunk takes their buffer
	if c, err := r.chunks.Last(kindEnd); err == nil {
		if n, err := decodeEnding(c.Payload); err == nil {
			r.ending = n
		}
	}
	if err := r.chunks.Jump(back); err != nil {
		r.err = err
	}
}

// Seek makes a tick the next one, in either direction. The source must be an
// io.Seeker that has the replay at offset 0. Past the end, the error is Next's.
func (r *Reader) Seek(tick sim.Tick) error {
	if tick < r.Header.Start {
		return fmt.Errorf("it starts at tick %d, after tick %d", r.Header.Start, tick)
	}
	places := r.index.places
	if _, finished := r.End(); finished {
		places = r.ending.places
	}
	from, ok := before(places, tick)
	if !ok {
		from = r.first
	}
	if err := r.chunks.Jump(from.offset); err != nil {
		return err
	}
	r.skipped = r.skipped || from.offset > max(r.index.latest, r.first.offset)
	r.next, r.end, r.failed, r.err = from.tick, from.tick, false, nil
	for r.next < tick {
		if _, err := r.Next(); err != nil {
			return err
		}
	}
	return nil
}
