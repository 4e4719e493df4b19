package sweep

import (
	"errors"
	"slices"
	"strconv"

	"github.com/isotick/isotick/datafile"
)

var errNoSeries = errors.New("the sweep's plan does not ask for a series")

// WriteSeries writes a finished sweep's statistics over time, with one row for each run
// and sampled tick, and closes the writer. A run that failed has the ticks before that.
func (s *Sweep) WriteSeries(to datafile.Writer) error {
	sampled, err := s.seriesColumns()
	if err != nil {
		return err
	}
	columns := s.withOptions(datafile.Append([]datafile.Column{{Name: "seed", Type: datafile.Uint}}, "stat_", sampled...))
	if err := to.Begin(columns); err != nil {
		return err
	}
	for run := range s.Rows {
		samples, err := s.samples(run)
		if err != nil {
			return err
		}
		row := append(append(s.optionCells(run), strconv.FormatUint(s.seedOf(run), 10)), make([]string, len(sampled))...)
		figures, places := row[len(row)-len(sampled):], placesOf(samples.columns, sampled)
		if err := samples.each(func(cells []string) error {
			for i, cell := range cells {
				figures[places[i]] = cell
			}
			return to.Write(row)
		}); err != nil {
			return err
		}
	}
	return to.Close()
}

// seriesColumns lists every column that a run's series has, since options may add statistics.
func (s *Sweep) seriesColumns() ([]datafile.Column, error) {
	if !s.Series {
		return nil, errNoSeries
	}
	columns := []datafile.Column{{Name: "tick", Type: datafile.Int}, {Name: "elapsed_ms", Type: datafile.Int}}
	for run := range s.Rows {
		samples, err := s.samples(run)
		if err != nil {
			return nil, err
		}
		for i, place := range placesOf(samples.columns, columns) {
			if place < 0 {
				columns = append(columns, samples.columns[i])
			} else if samples.columns[i].Type == datafile.Float {
				columns[place].Type = datafile.Float
			}
		}
	}
	return columns, nil
}

// placesOf returns where each of some columns is among others, or -1.
func placesOf(some, others []datafile.Column) []int {
	places := make([]int, len(some))
	for i, column := range some {
		places[i] = slices.IndexFunc(others, func(other datafile.Column) bool { return other.Name == column.Name })
	}
	return places
}
