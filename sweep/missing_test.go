//go:build !js

package sweep

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/stats"
)

// dwindling has as many values as its seed, and loses the greatest in each tick.
var dwindling = &isotick.Game{Rules: &sim.Rules{Name: "dwindling", Setup: func(s *sim.Simulation, c sim.Config) error {
	left := func() *stats.Summary { return stats.Of([]int{10, 20, 30, 40}[:max(int(c.Seed)-int(s.Tick()), 0)]) }
	sim.RegisterStatistic(s, "mean", "", func() double.Num { return left().Mean() })
	sim.RegisterStatistic(s, "variance", "", func() double.Num { return left().Variance() })
	return nil
}}}

func TestAFigureOfTooFewValuesIsMissingAndNotZero(t *testing.T) {
	progress := filepath.Join(t.TempDir(), "progress")
	for _, pending := range []int{3, 0} { // the second time from the journal
		s, err := New(t.Context(), dwindling, Plan{Ticks: 2, Seeds: []uint64{2, 3, 4}, Series: true})
		must(t, err)
		if must(t, s.Resume(progress, "")); len(s.Pending()) != pending {
			t.Fatalf("runs %v are pending, and %d should be", s.Pending(), pending)
		}
		must(t, s.Run(t.Context(), 2))

		rows := regexp.MustCompile(`[0-9a-f]{16,}`).ReplaceAllString(csvOf(t, s), "HASH")
		if !strings.Contains(rows, "2,2,HASH,,,,") || !strings.Contains(rows, "3,2,HASH,10,,,") || !strings.Contains(rows, "4,2,HASH,15,50,,") {
			t.Errorf("the rows are\n%s", rows)
		}
		var series strings.Builder
		must(t, s.WriteSeries(datafile.NewCSV(&series)))
		if !regexp.MustCompile(`\n2,0,0,15,50\s+2,1,\d+,10,\s+2,2,\d+,,\s`).MatchString(series.String()) {
			t.Errorf("the series is\n%s", &series)
		}

		summary := s.Summarise()[0]
		mean := summary.Stats[0]
		variance, err := json.Marshal(summary.Stats[1])
		if summary.Failed != 0 || mean.Count != 2 || mean.Mean != 12.5 || !strings.HasPrefix(string(variance), `{"name":"variance","count":1,"mean":50,"sd":null,`) {
			t.Errorf("the summary is %+v, with %s", summary, variance)
		}
		must(t, errors.Join(err, s.Close(false)))
	}
}
