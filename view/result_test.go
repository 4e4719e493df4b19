package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

func ExampleTerms() {
	terms := view.Terms{Statistics: map[string]view.Term{
		"clock":  {Label: "Time survived", Unit: view.Seconds},
		"weapon": {Names: map[string]string{"0": "Pistol", "3": "Railgun"}},
	}}
	fmt.Println(terms.Figures([]sim.Statistic{{Name: "clock", Value: "89.0733328"}, {Name: "weapon", Value: "3"}, {Name: "shots_fired", Value: "12345"}}))
	// Output: [{Time survived 1:29} {Weapon Railgun} {Shots fired 12,345}]
}

func TestAValueInWords(t *testing.T) {
	for _, c := range []struct {
		unit  string
		value any
		want  string
	}{
		{"", 0, "0"}, {"", 999, "999"}, {"", -1000, "-1,000"}, {"", -123, "-123"},
		{"", int64(1<<63 - 1), "9,223,372,036,854,775,807"},
		{"", fixed.Ratio(1, 3), "0.333"}, {"", "1200.004", "1,200"}, {"", "1234.567", "1,234.57"}, {"", "99.999", "100"},
		{"", "0.000000123456", "1.23e-07"}, {"", "6.02214e+23", "6.02e+23"}, {"", "1e+06", "1,000,000"},
		{"%", 85, "85%"}, {"tiles", 12000, "12,000 tiles"}, {"tiles", "all", "all"}, {"tiles", "Nan", "Nan"},
		{view.Seconds, "59.99999999", "1:00"}, {view.Seconds, "59.9", "0:59"}, {view.Seconds, 7289, "2:01:29"}, {view.Seconds, -61, "-1:01"},
	} {
		if got := (view.Term{Unit: c.unit}).Figure(c.value).Value; got != c.want {
			t.Errorf("%v %s is %q, want %q", c.value, c.unit, got, c.want)
		}
	}
}

func TestAPlaceInWords(t *testing.T) {
	for rank, want := range map[int]string{1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 11: "11th", 12: "12th", 21: "21st", 113: "113th", 402: "402nd"} {
		if got := (&view.Result{Rank: rank, Of: 500}).Place(); got != want+" of 500" {
			t.Errorf("rank %d is %q", rank, got)
		}
	}
}

func TestEachSeatHasItsResultAndAPanicIsAnError(t *testing.T) {
	s, err := (&sim.Rules{Name: "duel", Setup: func(s *sim.Simulation, _ sim.Config) error { s.SetSeats(2); return nil }}).New(sim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	v := &view.View{Result: func(_ sim.Reader, p view.Viewpoint) view.Result {
		return view.Result{
			Outcome: []view.Outcome{view.Won, view.Lost}[p.Seat-1], Rank: int(p.Seat), Of: 2,
			Figures: []view.Figure{{Label: "Name", Value: p.Name(p.Seat)}, {Label: "Coins", Value: "3"}},
		}
	}}
	results, err := v.Results(s.Reader(), []string{"Ada"})
	if got := fmt.Sprint(results, err); got != "[Victory, 1st of 2. Name: Ada; Coins: 3 Defeat, 2nd of 2. Name: Player 2; Coins: 3] <nil>" {
		t.Error(got)
	}
	if _, err := v.ResultOf(s.Reader(), view.Viewpoint{}); err == nil || !strings.Contains(err.Error(), "result") {
		t.Errorf("a panic gave %v", err)
	}
}
