//go:build !js

package sweep

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

var (
	sign  = sim.TextOption("sign", "", "")
	times = sim.IntOption("times", 1, -9, 9, "")
)

// product's one statistic is its seed times an option.
var product = &isotick.Game{Rules: &sim.Rules{
	Name: "product", Options: []sim.AnyOption{sign, times},
	Setup: func(s *sim.Simulation, c sim.Config) error {
		value := ecs.RegisterResource(s.World, "value", int64(c.Seed)*int64(times.In(c.Options))).Get()
		sim.RegisterStatistic(s, "times", "", func() int64 { return *value })
		return nil
	},
}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSweep(t *testing.T, seeds string, sets ...string) *Sweep {
	draft := Plan{Ticks: -1, ShareProcess: true}
	var err error
	draft.Seeds, err = ParseSeeds(seeds)
	must(t, err)
	for _, set := range sets {
		axis, err := ParseAxis(set)
		must(t, err)
		draft.Axes = append(draft.Axes, axis)
	}
	s, err := New(t.Context(), product, draft)
	must(t, err)
	return s
}

func csvOf(t *testing.T, s *Sweep) string {
	var out strings.Builder
	must(t, s.WriteCSV(&out))
	return out.String()
}

func TestRowsAreInOrderAndTextStaysText(t *testing.T) {
	s := newSweep(t, "7,2", `sign==1+1,"@a,b"`, "times=-03")
	must(t, s.Run(t.Context(), 4))
	a, b := s.Rows[0].Hash, s.Rows[1].Hash
	want := "sign,times,seed,ticks,hash,stat_times,error,replay\n" +
		"'=1+1,-3,7,0," + a + ",-21,,\n'=1+1,-3,2,0," + b + ",-6,,\n" +
		`"'@a,b",-3,7,0,` + a + ",-21,,\n" + `"'@a,b",-3,2,0,` + b + ",-6,,\n"
	if got := csvOf(t, s); got != want || a == b {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSummaryAgainstKnownValues(t *testing.T) {
	s := newSweep(t, "1-10", "times=2,0")
	must(t, s.Run(t.Context(), 2))
	summaries := s.Summarise()
	// For 2, 4, ... 20 the variance is 110/3, and quantiles interpolate between ranks.
	got := summaries[0].Stats[0]
	if text := fmt.Sprintf("%.4f", []float64{got.Mean, *got.Deviation, got.Min, got.P5, got.P25, got.Median, got.P95, got.Max}); text != "[11.0000 6.0553 2.0000 2.9000 6.5000 11.0000 19.1000 20.0000]" {
		t.Errorf("got %s", text)
	}
	if zero := summaries[1]; zero.Label != "times=0" || *zero.Stats[0].Deviation != 0 {
		t.Errorf("got %+v", zero)
	}
}

func TestAJournalCutAnywhereResumesToTheSameRows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "progress")
	finish := func() (rows string, resumedWith int) {
		s := newSweep(t, "1-3")
		must(t, s.Resume(path, "build"))
		resumedWith = s.Done()
		must(t, errors.Join(s.Run(t.Context(), 1), s.Close(false)))
		return csvOf(t, s), resumedWith
	}
	want, _ := finish()
	whole, err := os.ReadFile(path)
	must(t, err)
	for end := bytes.IndexByte(whole, '\n') + 1; end <= len(whole); end += 7 {
		must(t, os.WriteFile(path, whole[:end], 0o666))
		got, resumedWith := finish()
		if _, again := finish(); got != want || resumedWith != bytes.Count(whole[:end], []byte("\n"))-1 || again != 3 {
			t.Fatalf("cut at %d: resumed with %d and then %d rows, and gave\n%s", end, resumedWith, again, got)
		}
	}
	for _, err := range []error{newSweep(t, "1-4").Resume(path, "build"), newSweep(t, "1-3").Resume(path, "other")} {
		if !errors.Is(err, ErrOtherSweep) {
			t.Errorf("another sweep got %v", err)
		}
	}
}

func noRecording(io.Writer) ([]byte, error) { return nil, nil }

func TestARepeatIsHarmlessButAnotherHashIsADivergence(t *testing.T) {
	s := newSweep(t, "5")
	send := func(worker string, row Row) error { return s.Deliver(0, worker, row, noRecording) }
	good, other := Row{Hash: "00000000000000aa"}, Row{Hash: "00000000000000bb"}
	must(t, errors.Join(send("a", good), send("b", good), send("c", other)))
	if got := fmt.Sprint(s.Done(), s.Divergences); got != "1 [{seed 5 00000000000000aa 00000000000000bb c}]" {
		t.Errorf("got %s", got)
	}
	if send("d", Row{Stats: []sim.Statistic{{Name: "x", Value: "=1"}}}) == nil {
		t.Error("a statistic that is no number was accepted")
	}
}

func TestAResumedSweepKeepsDivergencesAndRetriesWhatWasSetAside(t *testing.T) {
	path, s := filepath.Join(t.TempDir(), "progress"), newSweep(t, "1-3")
	must(t, s.Resume(path, "build"))
	aside := Row{Error: "no room", SetAside: true}
	hashed := func(digit string) Row { return Row{Hash: strings.Repeat(digit, 16)} }
	for run, results := range [][]Row{{hashed("a"), hashed("b"), aside}, {aside}, {aside, hashed("c")}} {
		for _, result := range results {
			must(t, s.Deliver(run, "", result, noRecording))
		}
	}
	resumed := newSweep(t, "1-3")
	must(t, errors.Join(s.Close(false), resumed.Resume(path, "build"), resumed.Close(true)))
	if got := fmt.Sprint(s.Done(), resumed.Pending(), len(resumed.Divergences)); got != "3 [1] 1" {
		t.Errorf("got %s", got)
	}
}

func TestBadPlansSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		"": "neither a seed nor a range", "1..9": "neither", "-1": "neither", "9-1": "runs backward",
		"1-5,3": "seed 3 is given twice", "0-18446744073709551615": "at most 1000000 runs",
	} {
		if _, err := ParseSeeds(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for want, axes := range map[string][]Axis{
		`did you mean "times"?`: {{"time", []string{"1"}}},
		`the value "1" twice`:   {{"times", []string{"1", "01"}}},
		"is set twice":          {{"times", []string{"1"}}, {"times", []string{"2"}}},
		"at most 10000":         {{"sign", make([]string, MaxSettings+1)}},
	} {
		if _, err := (Plan{Seeds: []uint64{1}, Axes: axes}).Resolve(product.Rules); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("error %v lacks %q", err, want)
		}
	}
}

func FuzzSweepArguments(f *testing.F) {
	f.Add("1-3,9", `sign=a,"b,c"`, []byte(`{"run":0,"row":{"ticks":1}}`+"\n"))
	f.Fuzz(func(t *testing.T, seeds, set string, journal []byte) {
		list, err := ParseSeeds(seeds)
		if axis, errAxis := ParseAxis(set); err == nil && errAxis == nil {
			if plan, err := (Plan{Seeds: list, Axes: []Axis{axis}}).Resolve(product.Rules); err == nil && (plan.Runs() < 1 || plan.Runs() > MaxRuns) {
				t.Fatalf("%d runs", plan.Runs())
			}
		}
		s := newSweep(t, "1-2")
		if good, _ := s.readJournal(io.MultiReader(strings.NewReader("\n"), bytes.NewReader(journal)), "\n"); good > int64(len(journal)+1) || s.Done() > 2 {
			t.Fatalf("%d good bytes and %d rows", good, s.Done())
		}
	})
}
