//go:build !js

package debugger

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/web/internal/host"
)

type mood uint8

var moods = []string{"calm", "cross", "glad"}

func (m mood) MarshalText() ([]byte, error) {
	if int(m) >= len(moods) {
		return nil, fmt.Errorf("no mood %d", m)
	}
	return []byte(moods[m]), nil
}

func (m *mood) UnmarshalText(text []byte) error {
	i := slices.Index(moods, string(text))
	if *m = mood(i); i < 0 {
		return fmt.Errorf("no mood %q", text)
	}
	return nil
}

// Inn has a guest who comes in tick 10, is tagged in 20, changes mood in 25, loses
// the tag in 30 and leaves in 40. From tick 50 its time runs at half speed.
var Inn = &isotick.Game{Rules: &sim.Rules{Name: "inn", Rate: sim.Rate{Ticks: 10, Seconds: 1}, Setup: func(s *sim.Simulation, _ sim.Config) error {
	type guest struct {
		Coins int32
		Mood  mood
	}
	guests, asleep := ecs.Register[guest](s.World, "guest"), ecs.Register[struct{}](s.World, "asleep")
	only := ecs.RegisterResource(s.World, "only", ecs.Entity{}).Get()
	at := func(name string, tick sim.Tick, do func()) {
		s.AddSystem(sim.Func(name, 0, func(step *sim.Step) {
			if step.Tick == tick {
				do()
			}
		}))
	}
	at("arrive", 10, func() {
		*only = s.World.Spawn()
		guests.Add(*only, guest{Coins: 7})
	})
	at("lull", 20, func() { asleep.Add(*only, struct{}{}) })
	at("cheer", 25, func() { guests.Get(*only).Mood = 2 })
	at("wake", 30, func() { asleep.Remove(*only) })
	at("leave", 40, func() { s.World.Destroy(*only) })
	s.TimeScale.Add("slow", func(dt fixed.Num) fixed.Num {
		if s.Tick() >= 50 {
			return dt.DivInt(2)
		}
		return dt
	})
	sim.RegisterStatistic(s, "doubled", "twice the tick", func() int64 { return 2 * int64(s.Tick()) })
	return nil
}}}

func (v *visitor) sheetAt(tick int, query string) sheet {
	ask[any](v, "debug.seek", tick)
	work[any](v, "debug.trace", map[string]any{"tick": tick})
	return ask[sheet](v, "debug.read", readRequest{Query: query})
}

func TestWhatComesAndGoesIsMarkedWithItsSystem(t *testing.T) {
	v := visit(t, Inn, record(t, Inn, sim.Config{}, 100))
	for _, c := range []struct {
		tick              int
		field, row, notes string
	}{
		{9, "guest.Coins", "", "does not exist"},
		{10, "guest.Coins", "absent [{arrive 7}]", "created in this tick, by arrive"},
		{20, "asleep", "absent [{lull {}}]", ""},
		{30, "asleep", " [{wake absent}]", ""},
		{40, "guest.Mood", "glad [{leave absent}]", "removed in this tick, by leave"},
	} {
		field := "entity 0:1 " + c.field
		s, got := v.sheetAt(c.tick, field), ""
		for _, r := range s.Rows {
			if r.Field == field {
				got = r.Value + " ["
				for _, w := range r.Writes {
					got += fmt.Sprintf("{%s %s}", w.Task, w.After)
				}
				got += "]"
			}
		}
		if got != c.row || s.Field != field || s.Number != (c.field != "asleep") || !strings.Contains(s.Note, c.notes) || (s.Note == "") != (c.notes == "") {
			t.Errorf("tick %d: the row is %q, in %+v", c.tick, got, s)
		}
	}
	for from, want := range map[int]int{0: 20, 20: 30} {
		if got := work[*int](v, "debug.find", map[string]any{"field": "entity 0:1 asleep", "tick": from}); got == nil || *got != want {
			t.Errorf("after tick %d the tag changes in %v, want %d", from, got, want)
		}
	}
}

func TestTheChangeInADivergingTickIsFound(t *testing.T) {
	v := visit(t, orchard, record(t, testgames.Orchard(testgames.Edition{DriftAt: 70}), sim.Config{}, 200))
	for range 2 { // the second time, the cursor has been through the bad tick
		if next := work[*int](v, "debug.find", map[string]any{"field": "sim.clock.Tick", "tick": 69}); next == nil || *next != 70 {
			t.Errorf("the next change is in %v", next)
		}
	}
}

func TestPlotsHaveNamesAndStatistics(t *testing.T) {
	v := visit(t, Inn, record(t, Inn, sim.Config{}, 100))
	moods := work[[]column](v, "debug.plot", map[string]any{"field": "entity 0:1 guest.Mood", "to": 100})
	if first, last := moods[0], moods[len(moods)-1]; first.From != 11 || first.Text != "calm" || last.To != 40 || last.HighText != "glad" {
		t.Errorf("the moods go from %+v to %+v", first, last)
	}
	s := v.sheetAt(30, "statistic:doubled")
	doubled := work[[]column](v, "debug.plot", map[string]any{"field": s.Field, "to": 100})
	if last := s.Rows[len(s.Rows)-1]; !s.Number || last.Value != "60" || len(doubled) != 101 || doubled[77].Last != 154 {
		t.Errorf("the row is %+v, and the plot has %d columns", last, len(doubled))
	}
}

func TestAStatisticOfALiveMatchIsPlottedUpToItsPresent(t *testing.T) {
	game := *Inn
	game.View = &view.View{New: func(sim.Reader, view.Viewpoint) func(*view.Frame) { return func(*view.Frame) {} }}
	v := newVisitor(t, &game, Config{})
	ask[any](v, "start", host.Setup{Game: Inn.Rules.Name, Seed: "1"})
	for range 2 {
		v.pass(time.Second)
		ask[any](v, "debug.match", nil)
		present := v.tick()
		doubled := work[[]column](v, "debug.plot", map[string]any{"field": v.sheetAt(int(present), "statistic:doubled").Field, "to": present})
		if present == 0 || len(doubled) != int(present)+1 || doubled[present].Last != float64(2*present) {
			t.Errorf("at tick %d the plot is %+v", present, doubled)
		}
		ask[any](v, "pace", host.Pace{Speed: 1})
	}
}

func TestTheClockIsTheGamesOwn(t *testing.T) {
	paces := ask[[]pace](visit(t, Inn, record(t, Inn, sim.Config{}, 100)), "debug.clock", 0)
	if len(paces) != 2 || paces[1].Tick != 50 || math.Abs(paces[1].Seconds+50*paces[1].Period-7.5) > 1e-6 {
		t.Errorf("the paces are %+v", paces)
	}
}

func TestFrontiersEventsNamesAndTilesCanBeReached(t *testing.T) {
	if testing.Short() {
		t.Skip("it sets up the map of Earth")
	}
	v := visit(t, frontier.Game, record(t, frontier.Game, sim.Config{Seed: 1, Options: sim.Options{"bots": "20"}}, 3))
	type around struct {
		During []event
		More   int
	}
	first, all := ask[around](v, "debug.events", eventsRequest{}), ask[around](v, "debug.events", eventsRequest{Extra: 500})
	if first.More == 0 || all.More != 0 || len(all.During) != len(first.During)+first.More {
		t.Errorf("%d events and %d more; then %d and %d more", len(first.During), first.More, len(all.During), all.More)
	}
	found := v.sheetAt(3, "brazil")
	if len(found.Rows) != 1 || found.Rows[0].Label != "Brazil" {
		t.Fatalf("the search found %+v", found.Rows)
	}
	player := found.Rows[0].Link
	if name := ask[sheet](v, "debug.read", readRequest{Query: player}).Name; name != "Brazil" {
		t.Errorf("%s is called %q", player, name)
	}
	cells, _ := v.host.Match().Sim.World.Reader().Values("holdings")
	for key, value := range cells {
		if strings.HasSuffix(player, "["+value.String()+"]") {
			tile := ask[sheet](v, "debug.read", readRequest{Query: fmt.Sprintf("holdings[%d]", key.Index)}).Rows
			if i := slices.IndexFunc(tile, func(r row) bool { return r.Link == player && r.Name == "Brazil" }); i < 0 {
				t.Errorf("its tile has the rows %+v", tile)
			}
			return
		}
	}
	t.Error("it has no tile")
}
