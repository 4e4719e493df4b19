package sim_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

func TestACommandHoldsAListOfAnyLength(t *testing.T) {
	type route struct {
		Fast  bool
		Stops []int32
	}
	var got [][]int32
	rules := sim.Rules{Name: "routes", Setup: func(s *sim.Simulation, _ sim.Config) error {
		s.SetSeats(1)
		sim.RegisterCommand(s, sim.CommandKind[route]{Name: "route", Apply: func(_ *sim.Step, _ sim.Seat, r route) { got = append(got, r.Stops) }})
		return nil
	}}
	s, err := rules.New(sim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	want := [][]int32{{4, 0, -1, 0}, {}, make([]int32, 1023), {7, 0}}
	for _, stops := range want[:3] {
		if err := s.Queue().Command(0, 1, route{Stops: stops}); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Queue().Command(0, 1, &route{Stops: make([]int32, 1024)}); err == nil || !strings.Contains(err.Error(), "Stops has 1024 items") {
		t.Errorf("a list that is too long gave %v", err)
	}

	const text = `{"fast":true,"stops":[7,0]}`
	value, err := plain.TypeOf(s.Schema().Commands[0].Zero).ParseJSON([]byte(text))
	if back, _ := json.Marshal(value); err != nil || string(back) != text || value.String() != "{Fast: true, Stops: [7, 0]}" {
		t.Errorf("the JSON came back as %s and %v: %v", back, value, err)
	}
	tooLong := slices.Clone(plain.Bytes(value))
	tooLong[2] = 0xff
	tick, _, _ := s.Queue().Next(0)
	tick.Commands = append(tick.Commands, sim.Command{Seat: 1, Kind: "route", Data: plain.Bytes(value)}, sim.Command{Seat: 1, Kind: "route", Data: tooLong})
	if result, err := s.Step(tick); err != nil || len(result.Refusals) != 1 || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("the rules got %.100v, and refused %v: %v", got, result.Refusals, err)
	}
}
