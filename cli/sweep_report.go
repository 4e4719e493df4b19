//go:build !js

package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/sweep"
)

// maxListedFailures is how many failed runs a report names. The rows have all.
const maxListedFailures = 10

type sweepReport struct {
	Game        string              `json:"game"`
	Rules       int                 `json:"rules"`
	Out         string              `json:"out"`
	Series      string              `json:"series,omitempty"`
	Runs        int                 `json:"runs"`
	Failed      int                 `json:"failed"`
	Failures    []failedRun         `json:"failures"` // the first few
	Divergences []sweep.Divergence  `json:"divergences"`
	Settings    []sweep.Summary     `json:"settings"`
	Provenance  datafile.Provenance `json:"provenance"`
}

type failedRun struct {
	Run    string `json:"run"`
	Error  string `json:"error"`
	Replay string `json:"replay,omitempty"`
}

func newSweepReport(runs *sweep.Sweep, out string, stats []string) *sweepReport {
	r := &sweepReport{
		Game: runs.Game.Rules.Name, Rules: runs.Rules, Out: out, Runs: runs.Runs(),
		Failures: []failedRun{}, Divergences: append([]sweep.Divergence{}, runs.Divergences...), Settings: runs.Summarise(),
	}
	for run, row := range runs.Rows {
		if row.Error == "" {
			continue
		}
		if r.Failed++; r.Failed <= maxListedFailures {
			failed := failedRun{Run: runs.Describe(run), Error: row.Error}
			if row.Replay != "" {
				failed.Replay = filepath.Join(runs.Failures, row.Replay)
			}
			r.Failures = append(r.Failures, failed)
		}
	}
	for i := 0; len(stats) > 0 && i < len(r.Settings); i++ {
		r.Settings[i].Stats = slices.DeleteFunc(r.Settings[i].Stats, func(s sweep.Spread) bool { return !slices.Contains(stats, s.Name) })
	}
	return r
}

func (r *sweepReport) verdict() error {
	switch {
	case len(r.Divergences) > 0:
		return WithStatus(Diverged, fmt.Errorf("workers disagreed on %s; compare their builds with \"doctor\"", Plural(len(r.Divergences), "run")))
	case r.Failed > 0:
		return fmt.Errorf("%d of %s failed", r.Failed, Plural(r.Runs, "run"))
	}
	return nil
}

func (r *sweepReport) Print(p *Page) {
	for _, setting := range r.Settings {
		heading := Plural(setting.Runs, "run")
		if setting.Failed > 0 {
			heading += fmt.Sprintf(", of which %d failed", setting.Failed)
		}
		if setting.Label != "" {
			heading = setting.Label + ": " + heading
		}
		if p.Line("%s", heading); len(setting.Stats) > 0 {
			p.Row("", "", "MEAN", "SD", "MIN", "5%", "25%", "MEDIAN", "75%", "95%", "MAX")
		}
		for _, s := range setting.Stats {
			p.Row(spreadCells(s, setting.Runs-setting.Failed)...)
		}
		p.Line("")
	}
	for _, failed := range r.Failures {
		if p.Line("%s failed: %s", failed.Run, failed.Error); failed.Replay != "" {
			p.Line("  %s reproduces it", failed.Replay)
		}
	}
	for _, d := range r.Divergences {
		p.Line("%s diverged: %s, and %s on %s", d.Run, d.First, d.Second, d.Worker)
	}
	p.Line("Wrote %s to %s.", Plural(r.Runs, "row"), r.Out)
	if r.Series != "" {
		p.Line("Wrote their series to %s.", r.Series)
	}
}

func spreadCells(s sweep.Spread, runs int) []any {
	name, deviation := s.Name, "-"
	if s.Count < runs {
		name += fmt.Sprintf(" (in %s)", Plural(s.Count, "run"))
	}
	if s.Deviation != nil {
		deviation = roughly(*s.Deviation)
	}
	cells := []any{"", name, roughly(s.Mean), deviation}
	for _, figure := range []float64{s.Min, s.P5, s.P25, s.Median, s.P75, s.P95, s.Max} {
		cells = append(cells, roughly(figure))
	}
	return cells
}

// roughly prints four digits, or all those before the point that a float has.
func roughly(figure float64) string {
	if size := math.Abs(figure); size >= 1000 && size < 1e16 {
		return strconv.FormatFloat(figure, 'f', 0, 64)
	}
	return strconv.FormatFloat(figure, 'g', 4, 64)
}
