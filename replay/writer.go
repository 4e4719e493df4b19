package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// A chunk of ticks goes out by itself when it has this many ticks or bytes.
const (
	chunkTicks = 256
	chunkBytes = 64 << 10
)

var errFinished = errors.New("the replay is finished")

// A Writer writes a replay, and needs neither a simulation nor a clock. To
// record a live run, use a [Recorder].
type Writer struct {
	chunks  *chunk.Writer
	ticks   tickEncoder
	payload wire.Encoder
	index   index
	first   sim.Tick // of those not yet written
	next    sim.Tick
	failed  bool  // the last tick did
	err     error // of the file, which takes no more
}

// NewWriter writes the header, which must not change afterwards.
func NewWriter(to io.Writer, h *Header) (*Writer, error) {
	written := format
	written.Version = h.format()
	w := &Writer{chunks: written.NewWriter(to), first: h.Start, next: h.Start}
	if err := h.write(w.chunks); err != nil {
		return nil, err
	}
	w.ticks = tickEncoder{header: h, inputs: newInputPacking(h.Input)}
	return w, nil
}

// Write adds the next tick. It may wait in memory until Flush.
func (w *Writer) Write(t *Tick) error {
	switch err := t.check(); {
	case w.err != nil:
		return w.err
	case w.failed:
		return fmt.Errorf("tick %d follows one that failed", t.Index)
	case t.Index != w.next:
		return fmt.Errorf("got tick %d, but tick %d is next", t.Index, w.next)
	case err != nil:
		return fmt.Errorf("tick %d: %w", t.Index, err)
	}
	w.ticks.encode(t)
	w.next, w.failed = w.next+1, t.Failure != ""
	if w.next-w.first >= chunkTicks || len(w.ticks.data) >= chunkBytes || w.failed {
		return w.Flush()
	}
	return nil
}

// Flush writes the ticks that wait, so that the file plays up to here.
func (w *Writer) Flush() error {
	if w.err != nil || w.first == w.next {
		return w.err
	}
	w.index.add(place{w.first, w.chunks.Offset()})
	w.payload = w.payload[:0]
	w.payload.Uint(uint64(w.first))
	w.payload.Uint(uint64(w.next - w.first))
	w.payload.Bytes(w.ticks.data)
	w.ticks.reset()
	w.first, w.err = w.next, w.chunks.Write(kindTicks, w.payload)
	return w.err
}

// Finish ends the replay with its index and its claims, which may be nil. It
// does not close the file.
func (w *Writer) Finish(claims *Claims) error {
	if err := w.Flush(); err != nil {
		return err
	}
	payload := (&ending{w.next, w.index.places, claims}).encode()
	if _, err := decodeEnding(payload); err != nil {
		return fmt.Errorf("the claims are not valid: %w", err)
	}
	w.err = errFinished
	return w.chunks.Write(kindEnd, payload)
}
