package replay

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/isotick/isotick/internal/autosync"
	"github.com/isotick/isotick/sim"
)

// flushDelay leaves a tenth of a second for the write itself, so that a killed
// recorder loses at most its last second.
const flushDelay = 900 * time.Millisecond

// A Recorder writes a live run as a replay. A tick reaches the file within a
// second, from a timer's goroutine if need be, so also in a pause. If the file
// has a Sync method, as an os.File does, that is called about once a second,
// beside the ticks.
type Recorder struct {
	// OnError, if not nil, hears once that recording has stopped, as when the
	// disk is full. The run goes on. It may be called from another goroutine.
	OnError func(error)

	sim   *sim.Simulation
	file  *autosync.Writer
	mutex sync.Mutex
	// The mutex guards the rest.
	writer *Writer
	timer  *time.Timer
	err    error
	closed bool
}

// NewRecorder writes a header that [NewHeader] has just made of the simulation,
// and seals the simulation. Add [Recorder.Record] to its runner's layers.
func NewRecorder(to io.Writer, s *sim.Simulation, h *Header) (*Recorder, error) {
	if h.Start != s.Tick() || h.Hash != s.Hash() {
		return nil, fmt.Errorf("replay: the simulation has changed since its header was made at tick %d", h.Start)
	}
	file := autosync.NewWriter(to)
	writer, err := NewWriter(file, h)
	if err != nil {
		return nil, err
	}
	s.Seal()
	r := &Recorder{sim: s, file: file, writer: writer}
	r.timer = time.AfterFunc(flushDelay, r.Flush)
	return r, nil
}

// Record is the [sim.Layer] that keeps a tick. It never fails, since a lost
// recording should not end the run; see OnError and Close.
func (r *Recorder) Record(result *sim.TickResult) error {
	tick := Tick{ResolvedTick: *result.Source}
	if result.Failure != nil {
		tick.Failure = failureText(result.Failure)
	} else {
		tick.Hash, tick.Hashed = result.Hash(), true
	}
	r.attempt(func() error {
		if r.writer.first == r.writer.next {
			r.timer.Reset(flushDelay)
		}
		return r.writer.Write(&tick)
	})
	return nil
}

func failureText(f *sim.Failure) string {
	text := fmt.Sprintf("%s: %v", f.Task, f.Err)
	return strings.ToValidUTF8(text[:min(len(text), maxFailureBytes)], "")
}

// Flush writes the ticks so far without waiting for the timer.
func (r *Recorder) Flush() { r.attempt(r.writer.Flush) }

// attempt does something to the file, unless recording has stopped.
func (r *Recorder) attempt(write func() error) {
	r.mutex.Lock()
	var failed error
	if r.err == nil && !r.closed {
		if err := write(); err != nil {
			_ = r.writer.Flush() // if the fault was the tick's, keep those before it
			failed = fmt.Errorf("recording stopped by tick %d: %w", r.writer.next, err)
			r.err = failed
		}
	}
	r.mutex.Unlock()
	if failed != nil && r.OnError != nil {
		r.OnError(failed)
	}
}

// Close finishes the replay, and returns the error that stopped it if one did.
// It makes no claims if the run failed or went on unrecorded. It does not close
// the file.
func (r *Recorder) Close() error {
	r.timer.Stop()
	r.attempt(func() error {
		r.closed = true
		if r.writer.failed || r.sim.State() == sim.Failed || r.sim.Tick() != r.writer.next {
			return r.writer.Finish(nil)
		}
		return r.writer.Finish(NewClaims(r.sim))
	})
	unsynced := r.file.Wait()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return cmp.Or(r.err, unsynced)
}
