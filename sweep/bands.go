package sweep

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/stats"
)

// A band has up to maxPoints, and fewer where the values of all seeds at that many would
// be over maxBandValues.
const maxPoints, maxBandValues = 500, 1 << 22

// A Band is the course of one statistic under one setting, across the seeds.
type Band struct {
	Label     string // of the setting
	Statistic string
	Points    []Point
}

// A Point is the spread of a statistic at one tick.
type Point struct{ Tick, P5, Median, P95 float64 }

// Bands describes the series of a finished sweep, by setting and then by statistic. With
// no names it takes every statistic. Runs that failed are left out. A run that ended
// before others counts with its last value, so that late ticks do not show only survivors.
func (s *Sweep) Bands(names ...string) (bands []Band, _ error) {
	columns, err := s.seriesColumns()
	if err != nil {
		return nil, err
	}
	columns = slices.DeleteFunc(columns[2:], func(c datafile.Column) bool { return len(names) > 0 && !slices.Contains(names, c.Name) })
	for setting := range s.Settings() {
		var runs []int
		for run := setting * len(s.Seeds); run < (setting+1)*len(s.Seeds); run++ {
			if s.Rows[run].Error == "" {
				runs = append(runs, run)
			}
		}
		if len(runs) == 0 || len(columns) == 0 {
			continue
		}
		more, err := s.bandsOf(runs, columns)
		if err != nil {
			return nil, err
		}
		bands = append(bands, more...)
	}
	return bands, nil
}

func (s *Sweep) bandsOf(runs []int, columns []datafile.Column) (bands []Band, _ error) {
	longest := slices.MaxFunc(runs, func(a, b int) int { return cmp.Compare(s.Rows[a].Ticks, s.Rows[b].Ticks) })
	ticks, err := s.spacedTicks(longest, min(max(maxBandValues/len(runs)/len(columns), 2), maxPoints))
	if err != nil {
		return nil, err
	}
	values := make([][][]double.Num, len(columns)) // by column, tick and run
	for i := range values {
		values[i] = make([][]double.Num, len(ticks))
	}
	for _, run := range runs {
		if err := s.gather(run, ticks, columns, values); err != nil {
			return nil, err
		}
	}
	for i, column := range columns {
		band := Band{Label: s.label(s.settingOf(longest)), Statistic: column.Name}
		for j, tick := range ticks {
			if len(values[i][j]) > 0 {
				q := stats.Quantiles(values[i][j], double.Of(0.05), double.Of(0.5), double.Of(0.95))
				band.Points = append(band.Points, Point{float64(tick), q[0].Float64(), q[1].Float64(), q[2].Float64()})
			}
		}
		if band.Points != nil {
			bands = append(bands, band)
		}
	}
	return bands, nil
}

// spacedTicks returns about limit of a run's sampled ticks or fewer, with its first and last.
func (s *Sweep) spacedTicks(run, limit int) (ticks []int64, _ error) {
	samples, err := s.samples(run)
	if err != nil {
		return nil, err
	}
	var last int64
	seen, stride := 0, 1
	err = samples.each(func(cells []string) error {
		if last = tickOf(cells); seen%stride == 0 {
			ticks = append(ticks, last)
		}
		if seen++; len(ticks) > limit {
			for i := 0; i < len(ticks); i += 2 {
				ticks[i/2] = ticks[i]
			}
			ticks, stride = ticks[:(len(ticks)+1)/2], 2*stride
		}
		return nil
	})
	return slices.Compact(append(ticks, last)), err
}

func tickOf(cells []string) int64 {
	tick, _ := strconv.ParseInt(cells[0], 10, 64) // it has been checked to be a number
	return tick
}

// gather adds a run's latest values at each of some ticks.
func (s *Sweep) gather(run int, ticks []int64, columns []datafile.Column, values [][][]double.Num) error {
	samples, err := s.samples(run)
	if err != nil {
		return err
	}
	var latest []string
	places, next := placesOf(columns, samples.columns), 0
	takeWhile := func(due func(tick int64) bool) {
		for ; next < len(ticks) && due(ticks[next]); next++ {
			for i, place := range places {
				if place < 0 || latest == nil {
					continue
				}
				if value, err := double.Parse(latest[place]); err == nil {
					values[i][next] = append(values[i][next], value)
				}
			}
		}
	}
	err = samples.each(func(cells []string) error {
		takeWhile(func(tick int64) bool { return tick < tickOf(cells) })
		latest = cells
		return nil
	})
	takeWhile(func(int64) bool { return true })
	return err
}
