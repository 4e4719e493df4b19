//go:build !js

package sweep

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/tests/testgames"
)

var savers = testgames.Savers()

func TestMain(m *testing.M) {
	Isolate(savers, dwindling)
	m.Run()
}

func axesOf(t *testing.T, sets ...string) (axes []Axis) {
	for _, set := range sets {
		axis, err := ParseAxis(set)
		must(t, err)
		axes = append(axes, axis)
	}
	return axes
}

func TestRangesAreExactAndHaveBothEnds(t *testing.T) {
	for set, want := range map[string]string{
		"rate=0:0.5:0.1": "[0 0.1 0.2 0.3 0.4 0.5]", "share=0.7:1:0.1": "[0.7 0.8 0.9 1]", "rate=1e-12:3e-12:1e-12": "[1e-12 2e-12 3e-12]",
		"people=1, 10 : 30 : 10": "[1 10 20 30]", "people=1:10:4": "[1 5 9]", "wage=0.99:1.01:0.01": "[0.99 1.00 1.01]", "name=1:3:1": "[1:3:1]",
		"rate=0:1": "needs a step", "rate=1:0:0.5": "backward", "rate=0:1:0": "above zero", "rate=0:0.1:1": "the order is", "rate=0:1:1e-9": "at most 10000",
		"rate=0:x:1": "three numbers", "rate=0:1:1e-99999999": "three numbers", "people=1:2:0.5": "not a whole number", "share=0:1e-9:1e-10": "too fine",
	} {
		plan, err := Plan{Axes: axesOf(t, set)}.Resolve(savers.Rules)
		if err == nil && fmt.Sprint(plan.Axes[0].Values) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, %v", set, plan, err)
		}
	}
}

func TestAHypercubeHasOneValueInEachStratumOfEachOption(t *testing.T) {
	ranges := map[string][3]string{"rate": {"1e-12", "7e-12", "7e-12"}, "share": {"0.25", "0.9", "0.9"}, "people": {"1", "1400", "1401"}, "wage": {"0", "13.99", "14"}}
	for _, n := range []int{1, 7, 200} {
		draft := Plan{Hypercube: n, HypercubeSeed: uint64(n), Axes: axesOf(t, "end=1:2:1")}
		for name, ends := range ranges {
			draft.Axes = append(draft.Axes, Axis{name, []string{ends[0] + ":" + ends[1]}})
		}
		plan, err := draft.Resolve(savers.Rules)
		must(t, err)
		orders := map[string]bool{}
		for _, column := range plan.Design {
			rat := func(text string) *big.Rat { n, _ := new(big.Rat).SetString(text); return n }
			low, strata := rat(ranges[column.Name][0]), []int64(nil)
			for _, value := range column.Values {
				share := new(big.Rat).Quo(new(big.Rat).Sub(rat(value), low), new(big.Rat).Sub(rat(ranges[column.Name][2]), low))
				strata = append(strata, floorOf(share.Mul(share, big.NewRat(int64(n), 1))).Int64())
			}
			orders[fmt.Sprint(strata)] = true
			if slices.Sort(strata); len(slices.Compact(strata)) != n || strata[0] != 0 || strata[n-1] != int64(n-1) {
				t.Errorf("%d values of %s lie in the strata %v", n, column.Name, strata)
			}
		}
		if plan.Settings() != 2*n || n > 1 && len(orders) != len(ranges) {
			t.Errorf("there are %d settings, and %d orders", plan.Settings(), len(orders))
		}
	}
	// A published design must be drawn again by any later release.
	plan, err := Plan{Hypercube: 4, HypercubeSeed: 1, Axes: axesOf(t, "rate=0:1", "people=1:2")}.Resolve(savers.Rules)
	if got := fmt.Sprint(plan.Design, err); got != "[{rate [0.091 0.8123 0.6738 0.3941]} {people [2 1 2 1]}] <nil>" {
		t.Errorf("got %s", got)
	}
}

func TestADesignIsReadAsASpreadsheetSavesIt(t *testing.T) {
	const want = "[{rate [0.5 1e-12]} {people [1200 3]} {wage [19.99 0.00]} {fault [none leak]}]"
	for text, want := range map[string]string{
		"rate,people,wage,fault\n0.5,1200,19.99,none\n1e-12,3,0,leak":                                                     want,
		"\ufeffMy study;;;;\r\n;;;;\r\nRate;People;Wage;Fault;# note\r\n50%;1.200;19,99;None;x\r\n1,00E-12;3;0;LEAK;\r\n": want,
		"rate,peple\n1,2":  `row 1, column "peple": savers has no such option (put # in front of its name to ignore it); did you mean "people"?`,
		"rate,seed\n1,2":   "seeds are given apart",
		"rate,people\n,2":  `row 2, column "rate": the cell is empty`,
		"people\n200%":     "is a percentage",
		"share\n1\n1e-10":  `row 3, column "share": savers option share: 1e-10 is too fine`,
		"rate,people\n,\n": "no settings",
	} {
		if design, err := ParseDesign(savers.Rules, "d.csv", []byte(text)); !strings.Contains(fmt.Sprint(design, err), want) {
			t.Errorf("%q gives %v, %v", text, design, err)
		}
	}
}

func TestRunsShareAProcessOnlyIfThePlanSaysSo(t *testing.T) {
	s, err := Run(t.Context(), savers, Plan{Ticks: 3, Seeds: []uint64{1, 2, 3}, Axes: axesOf(t, "fault=leak")})
	must(t, err)
	if paid := s.Summarise()[0].Stats[0]; paid.Min != 1+2+3 || paid.Max != 1+2+3 {
		t.Errorf("a package variable has reached another run: %+v", paid)
	}
	s, err = Run(t.Context(), product, Plan{Ticks: 3})
	if err == nil || !strings.Contains(err.Error(), "call sweep.Isolate") || s.Done() != 0 {
		t.Errorf("a game that is not isolated gave %d rows and %v", s.Done(), err)
	}
}

func TestRunsThatShareAProcessAndSomeStateAreAnError(t *testing.T) {
	s, err := New(t.Context(), savers, Plan{ShareProcess: true, Ticks: 3, Seeds: []uint64{1, 2}, Axes: axesOf(t, "fault=leak")})
	must(t, err)
	path := filepath.Join(t.TempDir(), "progress")
	must(t, s.Resume(path, ""))
	if err := s.Run(t.Context(), 1); !errors.Is(err, ErrSharedState) {
		t.Errorf("got %v", err)
	}
	must(t, s.Close(false))
	if _, err := os.Stat(path); err == nil {
		t.Error("the wrong rows are kept for another try")
	}
}

func TestASeriesResumesFromAJournalCutAnywhere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "progress")
	finish := func(journal bool) (string, int) {
		s, err := New(t.Context(), savers, Plan{ShareProcess: true, Ticks: 3, Seeds: []uint64{1, 2}, Series: true, SeriesEvery: 2, Axes: axesOf(t, "wage=1", "rate=0")})
		if must(t, err); journal {
			must(t, s.Resume(path, "build"))
		}
		var out strings.Builder
		resumedWith := s.Done()
		must(t, errors.Join(s.Run(t.Context(), 1), s.WriteSeries(datafile.NewCSV(&out)), s.Close(false)))
		return out.String(), resumedWith
	}
	want := "wage,rate,seed,tick,elapsed_ms,paid,wealth\n"
	for _, seed := range "12" {
		want += fmt.Sprintf("1.00,0,%[1]c,0,0,0,1.99999975\n1.00,0,%[1]c,2,33,600,1.99999975\n1.00,0,%[1]c,3,50,900,1.99999975\n", seed)
	}
	if got, _ := finish(false); got != want {
		t.Fatalf("got\n%s", got)
	}
	finish(true)
	whole, err := os.ReadFile(path)
	must(t, err)
	for end := len(whole); end > bytes.IndexByte(whole, '\n'); end -= 3 {
		must(t, os.WriteFile(path, whole[:end], 0o666))
		got, resumedWith := finish(true)
		if _, again := finish(true); got != want || (resumedWith == 2) != (end == len(whole)) || again != 2 {
			t.Fatalf("cut at %d: resumed with %d and then %d runs, and gave\n%s", end, resumedWith, again, got)
		}
	}
}

func TestBandsKeepRunsThatHaveEnded(t *testing.T) {
	// Each pays 1 a tick, until it ends at tick 400, 800 or 1200.
	s, err := Run(t.Context(), savers, Plan{Seeds: []uint64{1, 2, 3}, Series: true, Axes: axesOf(t, "people=1", "wage=0.01", "end=400")})
	must(t, err)
	bands, err := s.Bands("paid")
	must(t, errors.Join(err, s.Close(true)))
	points := bands[0].Points
	if len(bands) != 1 || len(points) > maxPoints+1 || len(points) < maxPoints/2 || points[0] != (Point{}) || points[len(points)-1] != (Point{1200, 440, 800, 1160}) {
		t.Errorf("%d bands have %d points, from %v to %v", len(bands), len(points), points[0], points[len(points)-1])
	}
	for _, point := range points {
		if point.Median != min(point.Tick, 800) {
			t.Fatalf("got %v", point)
		}
	}
}
