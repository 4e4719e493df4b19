package horde_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

func (m *match) watch(seat sim.Seat) *view.Stage {
	stage, err := view.NewStage(horde.Game.View, m.Reader(), view.Viewpoint{Seat: seat})
	must(m.t, err)
	stage.Attach(&m.runner.Layers)
	return stage
}

func TestWatchingChangesNoHashAndNoDraw(t *testing.T) {
	history := func(seats ...sim.Seat) (lines []string) {
		m := newMatch(t, 3, sim.Options{"players": "2"})
		for _, seat := range seats {
			m.watch(seat)
		}
		m.Observe(sim.Observer{Draw: func(task sim.Task, draw rng.Draw) { lines = append(lines, fmt.Sprint(task, draw)) }})
		m.after(func(r *sim.TickResult) { lines = append(lines, r.Hash().String()) })
		m.play(ticks(300, minute/2))
		m.wantAction()
		return lines
	}
	headless := history()
	if !slices.ContainsFunc(headless, func(line string) bool { return strings.HasPrefix(line, "presentation:decals") }) {
		t.Error("the headless run drew nothing for decals")
	}
	if !slices.Equal(headless, history(1)) || !slices.Equal(headless, history(0, 2)) {
		t.Error("a watched run differs from the headless one")
	}
}

// changedFields returns the fields in which two structs differ.
func changedFields[T any](old, now T) map[string]any {
	changed, before := map[string]any{}, reflect.ValueOf(old)
	for field, value := range reflect.ValueOf(now).Fields() {
		if field.IsExported() && !reflect.DeepEqual(value.Interface(), before.FieldByIndex(field.Index).Interface()) {
			changed[field.Name] = value.Interface()
		}
	}
	return changed
}

// A jsonEncoder sends what the packed one does: only the fields that changed,
// of the things that changed.
type jsonEncoder struct{ last map[string]any }

func (e *jsonEncoder) size(t *testing.T, scene *view.Scene) int {
	now, update := map[string]any{}, map[string]any{"tick": scene.Tick}
	for _, item := range scene.Items {
		item.Points = slices.Clone(item.Points)
		putChanges(e, now, update, fmt.Sprint(item.Layer, "/", item.Entity, "/", item.Key), item)
	}
	for _, r := range scene.Records {
		r.Numbers = slices.Clone(r.Numbers)
		putChanges(e, now, update, fmt.Sprint(r.Kind, r.Key), r)
	}
	for _, r := range scene.HUD {
		putChanges(e, now, update, r.Label, r)
	}
	putChanges(e, now, update, "camera", scene.Camera)
	var news []any
	for _, effect := range scene.Effects {
		if effect.Born == scene.Tick {
			fields := changedFields(view.Effect{}, *effect)
			fields["Item"] = changedFields(view.Item{}, effect.Item)
			news = append(news, fields)
		}
	}
	for _, sound := range scene.Sounds {
		news = append(news, sound)
	}
	if e.last = now; news != nil {
		update["news"] = news
	}
	data, err := json.Marshal(update)
	must(t, err)
	return len(data)
}

func putChanges[T any](e *jsonEncoder, now, update map[string]any, id string, value T) {
	for now[id] != nil {
		id += "+"
	}
	old, _ := e.last[id].(T)
	if now[id] = value; len(changedFields(old, value)) > 0 {
		update[id] = changedFields(old, value)
	}
}

func TestPackedUpdatesAreAFifthOfJSONAtMost(t *testing.T) {
	for _, from := range []int{120, ticks(600, minute)} {
		m := newMatch(t, 1, sim.Options{"mode": "rush"})
		m.play(from)
		stage := m.watch(1)
		encoder, plain := view.NewEncoder(stage), jsonEncoder{}
		encoder.Append(nil)
		plain.size(t, stage.Scene())
		packed, text, updates := 0, 0, ticks(10, 120)
		for range updates {
			m.play(1)
			packed += len(encoder.Append(nil))
			text += plain.size(t, stage.Scene())
		}
		t.Logf("%d creatures: %d bytes an update, and %d as JSON", state.CreatureKey.In(m.World.Reader()).Count(), packed/updates, text/updates)
		if packed*5 > text || packed < 4*state.CreatureKey.In(m.World.Reader()).Count()*updates/2 {
			t.Fail()
		}
	}
}

func TestAViewThatStartsLateFindsTheDecals(t *testing.T) {
	m := newMatch(t, 1, sim.Options{"mode": "rush"})
	early := m.watch(1)
	m.play(600)
	decals := func(stage *view.Stage) (items []view.Item) {
		for _, e := range stage.Scene().Effects {
			if e.Shape == view.Sprite {
				items = append(items, e.Item)
			}
		}
		slices.SortFunc(items, func(a, b view.Item) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		return items
	}
	if want, got := decals(early), decals(m.watch(1)); len(want) < 10 || !reflect.DeepEqual(got, want) {
		t.Errorf("it has %d decals, and one that saw it all has %d", len(got), len(want))
	}
}

func TestTheGroundKeepsTheFirstMarksOfALongFight(t *testing.T) {
	m := newMatch(t, 1, nil)
	stage := m.watch(1)
	stage.Skimming = true
	stains := func(stage *view.Stage) map[view.Point]bool {
		places := map[view.Point]bool{}
		for _, e := range stage.Scene().Effects {
			if e.Life == 0 {
				places[e.At] = true
			}
		}
		return places
	}
	m.play(minute / 4)
	first := stains(stage)
	m.play(ticks(minute, 4*minute))
	last := stains(stage)
	for at := range first {
		if !last[at] {
			t.Errorf("the stain at %v is gone", at)
		}
	}
	if late := stains(m.watch(1)); len(first) < 10 || len(last) < 2*len(first) || !reflect.DeepEqual(late, last) {
		t.Errorf("there were %d stains, then %d, and a view that starts late has %d", len(first), len(last), len(late))
	}
}

func TestTheCameraKeepsThoseAtTheScreenInView(t *testing.T) {
	m := newMatch(t, 1, sim.Options{"players": "3"})
	stage, err := view.NewStage(horde.Game.View, m.Reader(), view.Viewpoint{Seat: 1, Guests: []sim.Seat{3}})
	must(t, err)
	must(t, m.Queue().Input(0, 1, state.Input{MoveX: -127, MoveY: -60}))
	must(t, m.Queue().Input(0, 3, state.Input{MoveX: 127, MoveY: 60}))
	for range 300 {
		must(t, m.Advance(1))
		must(t, stage.Refresh())
		for _, screen := range []view.Point{{X: 1280, Y: 720}, {X: 390, Y: 720}} {
			shown := stage.Scene().Camera.Fit(screen)
			for _, r := range stage.Scene().Records {
				if r.Kind != "player" || r.Key == 2 {
					continue
				}
				if way := view.XY(float64(r.Numbers[0]), float64(r.Numbers[1])).Sub(shown.Center); 2*max(way.X, -way.X) > shown.Size.X || 2*max(way.Y, -way.Y) > shown.Size.Y {
					t.Fatalf("at tick %d, %+v is outside %+v", m.Tick(), r, shown)
				}
			}
		}
	}
}

func wantWords(t *testing.T, stage *view.Stage, words ...string) {
	t.Helper()
	for _, word := range words {
		if !slices.ContainsFunc(stage.Scene().Items, func(item view.Item) bool { return item.Text == word }) {
			t.Errorf("tick %d does not show %q", stage.Scene().Tick, word)
		}
	}
}

func TestThePanelsFollowTheMatch(t *testing.T) {
	m := newMatch(t, 1, sim.Options{"mode": "quest", "players": "2"})
	stage, self := m.watch(2), state.Player{}
	wantWords(t, stage, "First Contact")
	for self.Offer.Count == 0 && !m.Over() {
		m.play(1)
		_, self, _ = state.PlayerAt(m.World.Reader(), 2)
	}
	wantWords(t, stage, "Player 1", "Player 2", "Health", "1", "2", "3")
	if r := stage.Scene().Records; r[0].Kind != "choice" || r[0].Numbers[0] != int64(self.Offer.Number) {
		t.Errorf("the records are %v", r)
	}

	must(t, m.Queue().SetPresent(m.Tick(), 1, false))
	must(t, m.Queue().SetPresent(m.Tick(), 2, false))
	must(t, m.Advance(1))
	must(t, stage.Refresh())
	wantWords(t, stage, "Waiting for players", "away")
	must(t, m.Advance(minute))
	must(t, stage.Refresh())
	wantWords(t, stage, "Abandoned")
}
