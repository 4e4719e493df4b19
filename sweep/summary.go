package sweep

import (
	"slices"

	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/stats"
)

// ticksName is the statistic that every run has.
const ticksName = "ticks"

// A Summary describes the runs of one setting.
type Summary struct {
	Label   string      `json:"-"`
	Options sim.Options `json:"options"`
	Runs    int         `json:"runs"`
	Failed  int         `json:"failed"`
	Stats   []Spread    `json:"stats"`
}

// A Spread describes one statistic over the runs that did not fail.
type Spread struct {
	Name string `json:"name"`
	// Count is the number of runs that ended with a value for it.
	Count int     `json:"count"`
	Mean  float64 `json:"mean"`
	// Deviation is that of a sample, and nil for a single value.
	Deviation *float64 `json:"sd"`
	Min       float64  `json:"min"`
	P5        float64  `json:"p5"`
	P25       float64  `json:"p25"`
	Median    float64  `json:"median"`
	P75       float64  `json:"p75"`
	P95       float64  `json:"p95"`
	Max       float64  `json:"max"`

	// Values are those of the runs, from the least.
	Values []float64 `json:"-"`
}

// KnownStatistics returns the names that the first run will have, or nil if it
// cannot be set up.
func (s *Sweep) KnownStatistics() (names []string) {
	for _, column := range s.known() {
		names = append(names, column.Name)
	}
	return names
}

func (s *Sweep) readStatistics() []datafile.Column {
	first, err := s.Game.Reopen(s.Job(0).Config)
	if err != nil {
		return nil
	}
	return append([]datafile.Column{{Name: ticksName, Type: datafile.Int}}, datafile.StatisticColumns(first)...)
}

// Summarise describes each setting of a finished sweep.
func (s *Sweep) Summarise() []Summary {
	names := s.statistics()
	if !slices.Contains(names, ticksName) {
		names = append(names, ticksName)
	}
	var summaries []Summary
	for rows := range slices.Chunk(s.Rows, len(s.Seeds)) {
		setting := len(summaries)
		good := slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return row.Error != "" })
		summary := Summary{s.label(setting), s.options(setting), len(rows), len(rows) - len(good), []Spread{}}
		for _, name := range names {
			if values := valuesOf(good, name); len(values) > 0 {
				summary.Stats = append(summary.Stats, spreadOf(name, values))
			}
		}
		summaries = append(summaries, summary)
	}
	return summaries
}

func valuesOf(rows []*Row, name string) (values []double.Num) {
	for _, row := range rows {
		if value, err := double.Parse(row.statistic(name)); err == nil {
			values = append(values, value)
		} else if name == ticksName {
			values = append(values, double.Int(row.Ticks))
		}
	}
	return values
}

func spreadOf(name string, values []double.Num) Spread {
	floats := func(numbers []double.Num) (floats []float64) {
		for _, n := range numbers {
			floats = append(floats, n.Float64())
		}
		return floats
	}
	all := stats.Of(values)
	q := floats(stats.Quantiles(values, double.Of(0.05), double.Of(0.25), double.Of(0.5), double.Of(0.75), double.Of(0.95)))
	sorted := floats(values)
	slices.Sort(sorted)
	var deviation *float64
	if len(values) > 1 {
		deviation = new(all.Deviation().Float64())
	}
	return Spread{name, len(values), all.Mean().Float64(), deviation, sorted[0], q[0], q[1], q[2], q[3], q[4], sorted[len(sorted)-1], sorted}
}
