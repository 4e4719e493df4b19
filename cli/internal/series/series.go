// Package series writes a run's statistics over time, as CSV.
package series

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"

	"github.com/isotick/isotick/sim"
)

// A Writer writes a row at the first tick, the last, and each multiple of an interval.
type Writer struct {
	sim         *sim.Simulation
	table       *csv.Writer
	every, last sim.Tick
}

// NewWriter writes the first row. An interval of 0 is a second's worth of ticks.
// Add Record to the runner's layers, and call Close at the end.
func NewWriter(to io.Writer, s *sim.Simulation, every sim.Tick) (*Writer, error) {
	rate := s.Rate()
	w := &Writer{s, csv.NewWriter(to), cmp.Or(every, sim.Tick(rate.Ticks/rate.Seconds), 1), -1}
	names := []string{"tick", "elapsed_ms"}
	for _, stat := range s.Schema().Statistics {
		names = append(names, stat.Name)
	}
	_ = w.table.Write(names) // Close reports it
	return w, w.addRow()
}

// Record is the layer that takes each tick. It fails only if a statistic panics,
// whose cell it leaves empty.
func (w *Writer) Record(*sim.TickResult) error {
	if w.sim.Tick()%w.every != 0 {
		return nil
	}
	return w.addRow()
}

func (w *Writer) addRow() error {
	if w.sim.Tick() == w.last || w.sim.State() == sim.Failed {
		return nil
	}
	w.last = w.sim.Tick()
	row := []string{fmt.Sprint(w.last), fmt.Sprint(w.sim.Time().Milliseconds())}
	figures, err := w.sim.ReadStatistics()
	for _, stat := range figures {
		row = append(row, stat.Value)
	}
	_ = w.table.Write(row) // Close reports it
	return err
}

// Close writes the last row. It does not close the file.
func (w *Writer) Close() error {
	err := w.addRow()
	w.table.Flush()
	return cmp.Or(w.table.Error(), err)
}
