package simtest

import (
	"errors"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/sim"
)

// A Scenario is a simulation under test. Its methods end the test at an error.
type Scenario struct {
	// Sim may be read at any time, and changed between ticks to arrange a scene.
	Sim *sim.Simulation

	t        testing.TB
	game     *isotick.Game
	pilots   sim.Provider
	film     *film // nil if nothing is recorded
	events   []sim.Event
	refusals []sim.Refusal
}

// Run starts a game and plays a scenario in it.
func Run(t testing.TB, game *isotick.Game, config sim.Config, play func(*Scenario)) {
	t.Helper()
	if !inProbe() {
		play(start(t, game, config, false))
	}
}

// Autopilot returns the scenario in which the autopilot plays for some ticks.
func Autopilot(ticks int) func(*Scenario) {
	return func(s *Scenario) {
		s.t.Helper()
		s.Autopilot(ticks)
	}
}

func start(t testing.TB, game *isotick.Game, config sim.Config, recorded bool) *Scenario {
	t.Helper()
	tellSeedOnFailure(t, game, config)
	s := &Scenario{t: t, game: game}
	session, err := game.Start(config)
	s.must(err)
	s.Sim = session.Sim
	_, err = player.Bind(game, s.Sim) // the key map must fit the inputs and commands
	s.must(err)
	if recorded {
		s.film = &film{sim: s.Sim, session: session, settled: s.Sim.Hash()}
	}
	return s
}

func tellSeedOnFailure(t testing.TB, game *isotick.Game, config sim.Config) {
	t.Helper()
	t.Cleanup(func() {
		t.Helper()
		if t.Failed() {
			t.Logf("%s was played with seed %d and options %v", game.Rules.Name, config.Seed, config.Options)
		}
	})
}

func (s *Scenario) must(err error) {
	s.t.Helper()
	if failure, ok := errors.AsType[*sim.Failure](err); ok {
		s.t.Fatalf("%v\n%s", err, failure.Stack)
	}
	if err != nil {
		s.t.Fatalf("%v", err)
	}
}

// Input sets a seat's input for the next tick. In later ticks the game fills it
// in, by default with the same.
func (s *Scenario) Input(seat sim.Seat, input any) {
	s.t.Helper()
	s.must(s.Sim.Queue().Input(s.Sim.Tick(), seat, input))
}

// Command sends a seat's command in the next tick.
func (s *Scenario) Command(seat sim.Seat, command any) {
	s.t.Helper()
	s.must(s.Sim.Queue().Command(s.Sim.Tick(), seat, command))
}

// Advance runs some ticks, or fewer if the game ends.
func (s *Scenario) Advance(ticks int) {
	s.t.Helper()
	s.advance(ticks, nil)
}

// AdvanceUntil runs ticks until done reports true. The test ends if that takes
// more than a limit, or if the game ends first.
func (s *Scenario) AdvanceUntil(limit int, done func() bool) {
	s.t.Helper()
	for ticks := 0; !done(); ticks++ {
		if ticks >= limit || s.Sim.Over() {
			s.t.Fatalf("it had not happened after %d ticks, at tick %d (game over: %v)", ticks, s.Sim.Tick(), s.Sim.Over())
		}
		s.Advance(1)
	}
}

// Autopilot is Advance with the game's autopilot in every seat. What was sent
// for a tick comes first, and an input takes the place of the autopilot's.
func (s *Scenario) Autopilot(ticks int) {
	s.t.Helper()
	if s.game.Autopilot == nil && s.Sim.Seats() > 0 {
		s.t.Fatalf("%s has seats but no autopilot, so nobody would play; use Advance", s.game.Rules.Name)
	}
	if s.pilots == nil {
		s.pilots = s.game.Autopilots(s.Sim)
	}
	s.advance(ticks, s.pilots)
}

func (s *Scenario) advance(ticks int, pilots sim.Provider) {
	s.t.Helper()
	for ; ticks > 0 && !s.Sim.Over(); ticks-- {
		if err := s.step(pilots); err != nil {
			s.must(err)
		}
	}
}

func (s *Scenario) step(pilots sim.Provider) error {
	tick, _, _ := s.Sim.Queue().Next(s.Sim.Tick()) // a queue is always ready
	if pilots != nil {
		flown, _, err := pilots.Next(tick.Index)
		if err != nil {
			return err
		}
		tick = merge(tick, flown)
	}
	if err := s.film.prepare(); err != nil {
		return err
	}
	result, err := s.Sim.Step(tick)
	if err != nil {
		return err
	}
	for _, events := range []iter.Seq[sim.Event]{result.Events(), result.Cues(), result.Reactions()} {
		s.events = slices.AppendSeq(s.events, events)
	}
	s.refusals = append(s.refusals, result.Refusals...)
	return s.film.record(result)
}

func merge(sent, flown *sim.ResolvedTick) *sim.ResolvedTick {
	inputs := slices.DeleteFunc(slices.Clone(flown.Inputs), func(in sim.Input) bool {
		return slices.ContainsFunc(sent.Inputs, func(other sim.Input) bool { return other.Seat == in.Seat })
	})
	return &sim.ResolvedTick{
		Index: sent.Index, Seats: sent.Seats, Inputs: slices.Concat(sent.Inputs, inputs), Commands: slices.Concat(sent.Commands, flown.Commands),
	}
}

// Statistic returns the present value of one of the game's statistics. Whole
// numbers are exact up to 2⁵³.
func (s *Scenario) Statistic(name string) float64 {
	s.t.Helper()
	var names []string
	for _, statistic := range s.Sim.Statistics() {
		if statistic.Name == name {
			if statistic.Value == "" {
				s.t.Fatalf("the statistic %q has no value at tick %d", name, s.Sim.Tick())
			}
			value, err := strconv.ParseFloat(statistic.Value, 64)
			s.must(err)
			return value
		}
		names = append(names, statistic.Name)
	}
	s.t.Fatalf("there is no statistic %q; %s", name, suggest.Hint(name, names))
	return 0
}

// EventsOf is [Events] for a key.
func EventsOf[T any](s *Scenario, key sim.EventKey[T]) []T {
	s.t.Helper()
	return Events[T](s, string(key))
}

// Events returns all events or cues of a kind so far, in order. T is the type that
// they were registered with.
func Events[T any](s *Scenario, kind string) (all []T) {
	s.t.Helper()
	schema, kinds := s.Sim.Schema(), []string{}
	for _, declared := range slices.Concat(schema.Events, schema.Cues) {
		if typ := plain.TypeOf(declared.Zero).Go(); declared.Name == kind && typ != reflect.TypeFor[T]() {
			s.t.Fatalf("the type of %q is %s, not %s", kind, typ, reflect.TypeFor[T]())
		}
		kinds = append(kinds, declared.Name)
	}
	if !slices.Contains(kinds, kind) {
		s.t.Fatalf("there is no event %q; %s", kind, suggest.Hint(kind, kinds))
	}
	for _, event := range s.events {
		if event.Kind == kind {
			all = append(all, *new(T))
			s.must(plain.Decode(plain.TypeOf(event.Value), &all[len(all)-1], plain.Bytes(event.Value)))
		}
	}
	return all
}

// Refusals returns all commands and inputs that were refused so far, in order.
func (s *Scenario) Refusals() []sim.Refusal { return slices.Clone(s.refusals) }
