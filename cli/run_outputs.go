package cli

import (
	"cmp"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/checkpoint"
	"github.com/isotick/isotick/sim"
)

// outputs are the files that a run writes as it goes.
type outputs struct {
	files     []*outfile.File
	finishers []func() error
}

// openOutputs adds their layers to a match. A file that grows replaces its old
// self last, when nothing can keep the run from starting.
func (r *run) openOutputs(s *Shell, m *isotick.Session) (*outputs, error) {
	o := &outputs{}
	if err := r.openData(o, m); err != nil {
		return o, err
	}
	growing := len(o.files)
	if r.record.Name != "" {
		if err := o.addRecording(s, &r.record, m.Record); err != nil {
			return o, err
		}
	}
	if r.checkpoints {
		if err := o.addCheckpoints(s, r.checkpointFile, r.checkpointEvery, m); err != nil {
			return o, err
		}
	}
	for _, file := range o.files[growing:] {
		if err := file.Publish(); err != nil {
			return o, err
		}
	}
	return o, nil
}

func (o *outputs) keep(file *outfile.File, err error) (*outfile.File, error) {
	if err == nil {
		o.files = append(o.files, file)
	}
	return file, err
}

func (o *outputs) finish() error {
	var errs []error
	for _, finish := range o.finishers {
		errs = append(errs, finish())
	}
	return join(errs...)
}

func (o *outputs) discard() {
	for _, file := range o.files {
		file.Discard()
	}
}

func (o *outputs) addRecording(s *Shell, out *outfile.Output, start func(io.Writer) (*replay.Recorder, error)) error {
	file, err := o.keep(out.Record())
	if err != nil {
		return err
	}
	recorder, err := start(file)
	if err != nil {
		return err
	}
	var told atomic.Bool
	recorder.OnError = func(err error) {
		s.Note("%v; what was recorded before can be played", err)
		told.Store(true)
	}
	o.finishers = append(o.finishers, func() error {
		if err := recorder.Close(); err != nil {
			return statusError{err, Failed, told.Load()}
		}
		return file.Commit()
	})
	return nil
}

func (o *outputs) addCheckpoints(s *Shell, out *outfile.Output, every sim.Tick, m *isotick.Session) error {
	file, err := o.keep(out.Record())
	if err != nil {
		return err
	}
	recorder, err := checkpoint.NewRecorder(file, m.Sim, every)
	if err != nil {
		return err
	}
	var stopped error
	m.Layers.Metadata = append(m.Layers.Metadata, func(result *sim.TickResult) error {
		// It takes ticks also once it has stopped, or its draws would pile up.
		if err := recorder.Record(result); err != nil && stopped == nil {
			stopped = fmt.Errorf("checkpoints stopped at tick %d: %w", m.Sim.Tick(), err)
			s.Note("%v", stopped)
		}
		return nil
	})
	o.finishers = append(o.finishers, func() error {
		if stopped != nil {
			return statusError{stopped, Failed, true}
		}
		return cmp.Or(recorder.Close(), file.Commit())
	})
	return nil
}
