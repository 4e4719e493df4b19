package sweep

import (
	"math"
	"slices"
	"strconv"

	"github.com/isotick/isotick/sim"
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
	Name string  `json:"name"`
	Mean float64 `json:"mean"`
	// Deviation is that of a sample, and 0 for a single run.
	Deviation float64 `json:"sd"`
	Min       float64 `json:"min"`
	P5        float64 `json:"p5"`
	P25       float64 `json:"p25"`
	Median    float64 `json:"median"`
	P75       float64 `json:"p75"`
	P95       float64 `json:"p95"`
	Max       float64 `json:"max"`

	// Values are those of the runs, from the least.
	Values []float64 `json:"-"`
}

// KnownStatistics returns the names that the first run will have, or nil if it
// cannot be set up.
func (s *Sweep) KnownStatistics() []string {
	first, err := s.Game.Reopen(s.Config(0))
	if err != nil {
		return nil
	}
	names := []string{ticksName}
	for _, stat := range first.Schema().Statistics {
		names = append(names, stat.Name)
	}
	return names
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

func valuesOf(rows []*Row, name string) (values []float64) {
	for _, row := range rows {
		if value, err := strconv.ParseFloat(row.statistic(name), 64); err == nil {
			values = append(values, value)
		} else if name == ticksName {
			values = append(values, float64(row.Ticks))
		}
	}
	return values
}

func spreadOf(name string, values []float64) Spread {
	slices.Sort(values)
	n := float64(len(values))
	// Sums of the distances from the least value stay exact when all are equal.
	var above, squares float64
	for _, value := range values {
		above += value - values[0]
	}
	mean := values[0] + above/n
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	quantile := func(p float64) float64 { // interpolated between the two nearest ranks
		rank, share := math.Modf(p * (n - 1))
		low, high := values[int(rank)], values[min(int(rank)+1, len(values)-1)]
		return low + share*(high-low)
	}
	return Spread{
		name, mean, math.Sqrt(squares / max(n-1, 1)),
		quantile(0), quantile(0.05), quantile(0.25), quantile(0.5), quantile(0.75), quantile(0.95), quantile(1), values,
	}
}
