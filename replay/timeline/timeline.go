// Package timeline tells what happens in a run: events, commands and the moves of seats.
package timeline

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/sim"
)

// The kinds of entry that no game declares, beside the moves of seats.
const (
	kindRefused  = "refused"
	kindGameOver = "game_over"
)

// An Entry is one thing that happened.
type Entry struct {
	Tick      sim.Tick `json:"tick"`
	ElapsedMS int64    `json:"elapsed_ms"` // when the tick began
	Kind      string   `json:"kind"`
	Source    string   `json:"source"` // seat, command, event or game
	Player    *int64   `json:"player"`
	Detail    string   `json:"detail"`
	Data      any      `json:"data"`
}

// A Timeline turns the results of ticks into entries.
type Timeline struct {
	sim          *sim.Simulation
	types        *jsonl.Types
	emit         func(Entry)
	tick         sim.Tick
	elapsedMS    int64
	present, met [sim.MaxSeats + 1]bool
}

// New starts at a simulation's present state.
func New(s *sim.Simulation, emit func(Entry)) *Timeline {
	t := &Timeline{sim: s, types: jsonl.NewTypes(s), emit: emit, elapsedMS: s.Time().Milliseconds()}
	for seat := range t.present {
		t.present[seat] = s.Present(sim.Seat(seat))
	}
	t.met = t.present
	return t
}

// Kinds lists the kinds of entry that the game can have.
func (t *Timeline) Kinds() []string {
	kinds := []string{sim.Joined.String(), sim.Left.String(), sim.Reconnected.String(), kindRefused, kindGameOver}
	schema := t.sim.Schema()
	for _, d := range append(schema.Events, schema.Commands...) {
		kinds = append(kinds, d.Name)
	}
	return kinds
}

// Add is the layer that takes each tick.
func (t *Timeline) Add(result *sim.TickResult) error {
	t.tick = result.Source.Index
	t.addSeatMoves()
	for _, c := range result.Accepted {
		value, _ := t.types.Command(c) // or the step would have refused it
		t.note("command", c.Kind, new(int64(c.Seat)), detail(value), value)
	}
	for _, r := range result.Refusals {
		data := map[string]string{"kind": r.Kind, "reason": r.Reason.Error()}
		t.note("command", kindRefused, new(int64(r.Seat)), fmt.Sprintf("%s: %v", r.Kind, r.Reason), data)
	}
	for event := range result.Events() {
		t.note("event", event.Kind, playerOf(event.Value), cmp.Or(event.Text, detail(event.Value)), event.Value)
	}
	if t.sim.Over() {
		t.note("game", kindGameOver, nil, "", struct{}{})
	}
	t.elapsedMS = t.sim.Time().Milliseconds()
	return nil
}

func (t *Timeline) note(source, kind string, player *int64, detail string, data any) {
	t.emit(Entry{t.tick, t.elapsedMS, kind, source, player, detail, data})
}

func (t *Timeline) addSeatMoves() {
	for seat := 1; seat <= t.sim.Seats(); seat++ {
		move := sim.Joined
		switch present := t.sim.Present(sim.Seat(seat)); {
		case present == t.present[seat]:
			continue
		case !present:
			move = sim.Left
		case t.met[seat]:
			move = sim.Reconnected
		}
		t.present[seat], t.met[seat] = move != sim.Left, true
		t.note("seat", move.String(), new(int64(seat)), "", struct{}{})
	}
}

// playerOf returns the number in an event's field Player, or nil. Players count from 1.
func playerOf(event ecs.Value) *int64 {
	field, _ := event.Field("Player")
	if player, _ := strconv.ParseInt(field.String(), 10, 64); player > 0 {
		return &player
	}
	return nil
}

func detail(value ecs.Value) string {
	if !plain.TypeOf(value).IsStruct() {
		return value.String()
	}
	return strings.TrimSuffix(strings.TrimPrefix(value.String(), "{"), "}")
}
