package rules

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/sim"
)

// A scene is a match without computer players, arranged by hand.
type scene struct {
	*Match
	t testing.TB
}

// box is the tiles from (left, top) up to, but not including, (right, bottom).
type box struct{ left, top, right, bottom int }

func (b box) points() (points []state.Point) {
	for y := b.top; y < b.bottom; y++ {
		for x := b.left; x < b.right; x++ {
			points = append(points, pt(x, y))
		}
	}
	return points
}

func pt(x, y int) state.Point { return state.Point{X: int16(x), Y: int16(y)} }

// plains draws a map of flat land with some water.
func plains(t testing.TB, width, height int, water ...box) *terrain.Map {
	tiles := slices.Repeat([]byte{byte(terrain.Land(0))}, width*height)
	for _, b := range water {
		for _, p := range b.points() {
			tiles[int(p.Y)*width+int(p.X)] = byte(terrain.Water)
		}
	}
	board, err := terrain.New("plains", width, height, tiles, nil)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func newMatch(board *terrain.Map, options sim.Options) (m *Match, err error) {
	all := sim.Options{"players": "3", "bots": "0", "immunity": "0"}
	maps.Copy(all, options)
	rules := sim.Rules{Name: "frontier", Versions: Versions, Seats: SeatsOption, Options: Options, Setup: func(s *sim.Simulation, config sim.Config) (err error) {
		m, err = New(s, config)
		return err
	}}
	_, err = rules.New(sim.Config{Seed: 1, Options: all, Assets: map[string][]byte{state.MapAsset: board.Encode()}})
	return m, err
}

// newScene returns a match in its spawn phase.
func newScene(t testing.TB, board *terrain.Map, options sim.Options) *scene {
	t.Helper()
	m, err := newMatch(board, options)
	if err != nil {
		t.Fatal(err)
	}
	s := &scene{m, t}
	s.run(1)
	return s
}

// started returns a match past its spawn phase, in which player i+1 owns lands[i].
// Nobody can win it by land.
func started(t testing.TB, board *terrain.Map, options sim.Options, lands ...box) *scene {
	t.Helper()
	s := newScene(t, board, options)
	s.ImmuneUntil, s.Start, s.Land = s.ImmuneUntil-s.Start, 0, 2*s.Land
	for i, land := range lands {
		s.give(state.PlayerID(i+1), land)
	}
	return s
}

func (s *scene) give(id state.PlayerID, land box) {
	for _, at := range land.points() {
		if s.Map.At(int(at.X), int(at.Y)).IsLand() {
			s.hand(s.Tile(at), s.Player(s.HolderAt(at)), s.Player(id), state.Holding(id))
		}
	}
	if id != state.Nobody {
		s.Player(id).Life = state.Living
	}
}

func (s *scene) run(ticks sim.Tick) {
	s.t.Helper()
	if err := s.sim.Advance(int(ticks)); err != nil {
		s.t.Fatal(err)
	}
}

// runUntil runs until something holds, and returns how many ticks that took.
func (s *scene) runUntil(limit sim.Tick, what string, holds func() bool) (ticks sim.Tick) {
	s.t.Helper()
	for ; !holds(); ticks++ {
		if ticks == limit {
			s.t.Fatalf("%s: not within %d ticks", what, limit)
		}
		s.run(1)
	}
	return ticks
}

// send runs a tick with one command in it, and returns the reason if it is refused.
func (s *scene) send(seat sim.Seat, command any) error {
	s.t.Helper()
	if err := s.sim.Queue().Command(s.sim.Tick(), seat, command); err != nil {
		s.t.Fatal(err)
	}
	s.run(1)
	if refusals := s.sim.Result().Refusals; len(refusals) > 0 {
		return refusals[0].Reason
	}
	return nil
}

func (s *scene) accept(seat sim.Seat, command any) {
	s.t.Helper()
	s.refuse(seat, command, nil)
}

func (s *scene) refuse(seat sim.Seat, command any, reason error) {
	s.t.Helper()
	if err := s.send(seat, command); !errors.Is(err, reason) {
		s.t.Fatalf("%T%+v from seat %d: got %v, want %v", command, command, seat, err, reason)
	}
}

// pay gives a player just the gold for an item.
func (s *scene) pay(seat sim.Seat, item state.Item) {
	p := s.Player(state.PlayerID(seat))
	p.Gold += s.Price(p, item)
}

func (s *scene) buy(seat sim.Seat, item state.Item, x, y int32) {
	s.t.Helper()
	s.pay(seat, item)
	s.accept(seat, intent.Build{Item: item, X: x, Y: y})
}

// erect builds a structure and waits until it is finished.
func (s *scene) erect(seat sim.Seat, item state.Item, x, y int32) ecs.Entity {
	s.t.Helper()
	s.buy(seat, item, x, y)
	list := s.Player(state.PlayerID(seat)).Structures
	e := s.units.At(list, s.units.Len(list)-1)
	s.run(rulebook.Items[item].BuildTime)
	return e
}

func (s *scene) ally(a, b sim.Seat) {
	s.t.Helper()
	s.accept(a, intent.RequestAlliance{Target: state.PlayerID(b)})
	s.accept(b, intent.RequestAlliance{Target: state.PlayerID(a)})
}

func (s *scene) disconnect(seat sim.Seat) {
	s.t.Helper()
	if err := s.sim.Queue().SetPresent(s.sim.Tick(), seat, false); err != nil {
		s.t.Fatal(err)
	}
	s.run(1)
}

// earnings returns the gold that a player gains while something runs, beyond the
// income of each tick.
func (s *scene) earnings(id state.PlayerID, during func()) int64 {
	gold, tick := s.Player(id).Gold, s.sim.Tick()
	during()
	return s.Player(id).Gold - gold - rulebook.Humans.Income*int64(s.sim.Tick()-tick)
}

// only returns the single execution of a kind.
func only[T any](x *execution[T]) (entity ecs.Entity, data *T) {
	if n := x.Data.Count(); n != 1 {
		panic(errors.New("not exactly one " + x.Data.Name()))
	}
	for e, d := range x.All {
		entity, data = e, d
	}
	return entity, data
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func wantBetween[T ~int | ~int32 | ~int64](t testing.TB, what string, got, low, high T) {
	t.Helper()
	if got < low || got > high {
		t.Errorf("%s: got %v, want %v to %v", what, got, low, high)
	}
}

// strips is three players side by side, each with 40×40 tiles, and free land to the
// right of them.
func strips(t testing.TB, options sim.Options) *scene {
	return started(t, plains(t, 200, 40), options, box{0, 0, 40, 40}, box{40, 0, 80, 40}, box{80, 0, 120, 40})
}

// strait has player 1 to the west of 200 tiles of sea, and 2 and 3 to its east.
func strait(t testing.TB) *scene {
	return started(t, plains(t, 280, 120, box{40, 0, 240, 120}), nil, box{0, 0, 40, 120}, box{240, 0, 280, 60}, box{240, 60, 280, 120})
}
