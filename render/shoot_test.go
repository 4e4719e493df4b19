package render

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// clock shows an item whose place is the tick.
var clock = &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
	return func(f *view.Frame) { f.Show(view.Item{At: view.XY(float64(r.Tick()), 0)}) }
}}

func TestATakeHasItsFrames(t *testing.T) {
	rules := &sim.Rules{Name: "idle", Setup: func(*sim.Simulation, sim.Config) error { return nil }}
	live := must(rules.New(sim.Config{}))
	var file bytes.Buffer
	recorder := must(replay.NewRecorder(&file, live, must(replay.NewHeader(live, nil))))
	runner := sim.Runner{Sim: live, Layers: sim.Layers{Record: []sim.Layer{recorder.Record}}}
	for range 10 {
		must(runner.Step())
	}
	must(0, recorder.Close())

	for take, want := range map[Take]string{
		{0, ToEnd, 5}:     "0 5 10 <nil>",
		{0, ToEnd, 4}:     "0 4 8 10 <nil>",
		{2, 3, 1.0 / 3}:   "2 2.33 2.67 3 <nil>",
		{1, 9, 4.5}:       "1 5.5 9 <nil>",
		{10, 10, 1}:       "10 <nil>",
		{ToEnd, ToEnd, 1}: "10 <nil>",
		{11, 11, 1}:       "tick 11 is after the replay, which ends at tick 10",
	} {
		player, got := must(replay.NewPlayer(must(replay.NewReader(bytes.NewReader(file.Bytes()))), rules.New)), ""
		stage := must(view.NewStage(clock, player.Sim.Reader(), view.Viewpoint{}))
		err := take.shoot(player, stage, func(blend float64) error {
			for hand := range stage.Scene().ItemsAt(blend) {
				got += fmt.Sprintf("%.3g ", hand.At.X)
			}
			return nil
		})
		if got += fmt.Sprint(err); got != want {
			t.Errorf("%v: got %s, want %s", take, got, want)
		}
	}
}
