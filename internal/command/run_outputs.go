package command

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"sync/atomic"

	"github.com/isotick/isotick/internal/checkpoint"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/sim"
)

// outputs are the files that a run writes as it goes.
type outputs struct {
	files     []*outfile.File
	finishers []func() error
}

// openOutputs adds their layers to a match. A file that grows replaces its old
// self last, when nothing can keep the run from starting.
func (r *run) openOutputs(s *Session, m *match) (*outputs, error) {
	o := &outputs{}
	if err := tryFile(r.save); err != nil {
		return o, err
	}
	if r.series != "" {
		if err := o.addSeries(r.series, r.seriesEvery, m); err != nil {
			return o, err
		}
	}
	growing := len(o.files)
	if r.record != "" {
		if err := o.addRecording(s, r.record, m); err != nil {
			return o, err
		}
	}
	if r.checkpoints {
		if err := o.addCheckpoints(s, r.record+checkpointSuffix, r.checkpointEvery, m); err != nil {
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

func (o *outputs) create(path string) (*outfile.File, error) {
	file, err := outfile.Create(path)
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

func (o *outputs) addRecording(s *Session, path string, m *match) error {
	file, err := o.create(path)
	if err != nil {
		return err
	}
	recorder, err := m.newRecorder(file)
	if err != nil {
		return err
	}
	var told atomic.Bool
	recorder.OnError = func(err error) {
		s.Note("%v; what was recorded before can be played", err)
		told.Store(true)
	}
	m.Layers.Record = append(m.Layers.Record, recorder.Record)
	o.finishers = append(o.finishers, func() error {
		if err := recorder.Close(); err != nil {
			return statusError{err, Failed, told.Load()}
		}
		return file.Commit()
	})
	return nil
}

func (o *outputs) addCheckpoints(s *Session, path string, every sim.Tick, m *match) error {
	file, err := o.create(path)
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

// addSeries writes the statistics at the first tick, the last, and each
// multiple of every. Errors stay with the file, which reports them at the end.
func (o *outputs) addSeries(path string, every sim.Tick, m *match) error {
	file, err := o.create(path)
	if err != nil {
		return err
	}
	rate := m.Sim.Rate()
	every = cmp.Or(every, sim.Tick(rate.Ticks/rate.Seconds), 1)
	table, last := csv.NewWriter(file), sim.Tick(-1)
	addRow := func() {
		if m.Sim.Tick() == last || m.Sim.State() == sim.Failed {
			return
		}
		last = m.Sim.Tick()
		row := []string{fmt.Sprint(last), fmt.Sprint(m.Sim.Time().Milliseconds())}
		for _, stat := range m.Sim.Statistics() {
			row = append(row, stat.Value)
		}
		_ = table.Write(row)
	}
	names := []string{"tick", "elapsed_ms"}
	for _, stat := range m.Sim.Statistics() {
		names = append(names, stat.Name)
	}
	_ = table.Write(names)
	addRow()
	m.Layers.Metadata = append(m.Layers.Metadata, func(*sim.TickResult) error {
		if m.Sim.Tick()%every == 0 {
			addRow()
		}
		return nil
	})
	o.finishers = append(o.finishers, func() error {
		addRow()
		table.Flush()
		return file.Commit()
	})
	return nil
}
