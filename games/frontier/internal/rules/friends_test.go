package rules

import (
	"errors"
	"fmt"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// oldAllies makes an alliance that a bomb can betray.
func (s *scene) oldAllies(a, b sim.Seat) {
	s.t.Helper()
	s.ally(a, b)
	s.run(rulebook.Friends.Grace)
}

func (s *scene) wantLoyal(a, b state.PlayerID) {
	s.t.Helper()
	want(s.t, "allied", s.AreAllies(s.Player(a), b), true)
	want(s.t, "a traitor", s.Player(a).IsTraitor(s.sim.Tick()) || s.Player(b).IsTraitor(s.sim.Tick()), false)
}

func (s *scene) expireIn(ticks sim.Tick) {
	_, a := only(&s.Alliances)
	a.Expires = s.sim.Tick() + ticks
}

func TestABombOrderedAsAnOfferIsAcceptedCostsNothing(t *testing.T) {
	for _, bomb := range []state.Item{state.AtomBomb, state.HydrogenBomb, state.MIRV} {
		for _, bomber := range []sim.Seat{1, 2} { // a tick takes its commands by seat
			t.Run(fmt.Sprint(bomb, " from seat ", bomber), func(t *testing.T) {
				s, other := armed(t, nil), 3-bomber
				s.erect(2, state.Silo, 400, 100)
				a, b := state.PlayerID(bomber), state.PlayerID(other)
				order := intent.Build{Item: bomb, X: map[sim.Seat]int32{1: 300, 2: 50}[bomber], Y: 100}
				s.accept(bomber, intent.RequestAlliance{Target: b})
				s.pay(bomber, bomb)
				want(t, "gold gained", s.earnings(a, func() {
					commands := map[sim.Seat]any{bomber: order, other: intent.RequestAlliance{Target: a}}
					if err := errors.Join(s.sim.Queue().Command(s.sim.Tick(), 1, commands[1]), s.sim.Queue().Command(s.sim.Tick(), 2, commands[2])); err != nil {
						t.Fatal(err)
					}
					s.run(1)
				}), 0)
				want(t, "refusals", len(s.sim.Result().Refusals), int(bomber)-1)
				s.wantLoyal(a, b)
				want(t, "bombs in flight, launched, and MIRVs", [3]int{s.Bombs.Data.Count(), int(s.tally.BombsLaunched), int(s.MIRVs)}, [3]int{})
				want(t, "the other's attitude", s.Attitude(s.Player(b), a), rulebook.Friendly)

				s.refuse(bomber, order, errNewAlly) // as one that a slow connection held up
				s.run(rulebook.Friends.Grace)
				s.accept(bomber, order) // from the silo that is still loaded
				want(t, "a traitor by choice", s.Player(a).IsTraitor(s.sim.Tick()), true)
			})
		}
	}
}

func TestAnAllianceCallsOffAMIRVAndItsWarheads(t *testing.T) {
	for _, split := range []bool{false, true} {
		s := armed(t, nil)
		s.accept(1, intent.RequestAlliance{Target: 2})
		s.buy(1, state.MIRV, 300, 199)
		s.runUntil(50, "the split", func() bool { return !split || s.Bombs.Data.Count() > 1 })
		s.accept(2, intent.RequestAlliance{Target: 1})
		want(t, "bombs in flight", s.Bombs.Data.Count(), 0)
		want(t, "the ally's tiles", s.Player(2).Tiles, 100_000)
	}
}

func TestABlastSparesAFriendsLandTroopsAndStructures(t *testing.T) {
	for name, strike := range map[string]func(*scene){
		"grazed":              func(s *scene) { s.buy(1, state.AtomBomb, 575, 100) },
		"beside a warhead":    func(s *scene) { s.buy(1, state.MIRV, 599, 100) },
		"conquered in flight": func(s *scene) { s.buy(1, state.HydrogenBomb, 450, 100); s.give(3, box{400, 0, 600, 200}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := armed(t, nil)
			city := s.erect(2, state.City, 440, 100)
			s.erect(3, state.City, 610, 100)
			s.oldAllies(1, 3)
			strike(s)
			ally := s.Player(3)
			ally.Troops = rulebook.Cap(ally)
			tiles, troops, captured := ally.Tiles, ally.Troops, s.HolderAt(pt(440, 100)) == 3
			s.awaitImpact()
			s.wantLoyal(1, 3)
			want(t, "the bomb went off", s.Fallout > 0, true)
			want(t, "the ally's tiles", s.Player(3).Tiles, tiles)
			want(t, "the ally lost troops", s.Player(3).Troops < troops, false)
			want(t, "the ally lost a city", s.Player(3).Held[state.City] == 0 || captured && s.Structure(city) == nil, false)
		})
	}
}

func TestABlastSparesAFriendsShipsAndTrains(t *testing.T) {
	for _, bond := range []string{"strangers", "allies", "teammates"} {
		options := sim.Options{}
		if bond == "teammates" {
			options["teams"] = "2"
		}
		s := started(t, plains(t, 280, 120, box{40, 0, 240, 120}), options, box{0, 0, 40, 120}, box{240, 0, 280, 60}, box{240, 60, 280, 120})
		s.erect(1, state.Silo, 20, 60)
		port := s.erect(2, state.Port, 240, 20)
		s.erect(2, state.Factory, 270, 40)
		if bond == "allies" {
			s.oldAllies(1, 3)
		}
		s.findRoute(pt(140, 60), pt(141, 60), 1000) // and each stays there, at a speed of 0
		s.Transports.launch(func(e ecs.Entity) state.Transport {
			return state.Transport{Voyage: s.newVoyage(e, 0), Owner: 3, Troops: 1000}
		})
		s.Traders.launch(func(e ecs.Entity) state.Trader {
			return state.Trader{Voyage: s.newVoyage(e, 0), Owner: 3, Destination: port}
		})
		s.Warships.launch(func(e ecs.Entity) state.Warship {
			return state.Warship{Voyage: s.newVoyage(e, 0), Owner: 3, Health: 1000}
		})
		s.Trains.launch(func(e ecs.Entity) state.Train {
			train := state.Train{Voyage: s.newVoyage(e, 0), Owner: 3, Stops: s.stops.New(e)}
			s.stops.Append(train.Stops, state.Stop{Station: s.Structure(port).Station, Progress: 1})
			return train
		})
		s.buy(1, state.AtomBomb, 140, 60)
		s.awaitImpact()
		left := owned(&s.Transports, func(v *state.Transport) bool { return v.Owner == 3 }) + owned(&s.Traders, func(v *state.Trader) bool { return v.Owner == 3 }) +
			owned(&s.Warships, func(v *state.Warship) bool { return v.Owner == 3 }) + owned(&s.Trains, func(v *state.Train) bool { return v.Owner == 3 })
		want(t, "vehicles left among "+bond, left, map[string]int{"allies": 4, "teammates": 4}[bond])
	}
}

func owned[T any](x *execution[T], counts func(*T) bool) (n int) {
	for _, data := range x.All {
		if counts(data) {
			n++
		}
	}
	return n
}

func TestAShellInFlightSparesANewAlly(t *testing.T) {
	for _, warship := range []bool{false, true} {
		s := strait(t)
		s.erect(1, state.Port, 39, 30)
		s.erect(2, state.Port, 240, 30)
		s.buy(1, state.WarshipItem, 60, 30)
		s.accept(1, intent.RequestAlliance{Target: 2})
		if warship {
			s.buy(2, state.WarshipItem, 100, 30)
		} else {
			s.accept(2, intent.Boat{X: 39, Y: 30})
		}
		s.runUntil(150, "a shot", func() bool { return s.shells.Data.Count() > 0 })
		s.accept(2, intent.RequestAlliance{Target: 1})
		want(t, "shells", s.shells.Data.Count(), 0)
		s.run(50)
		want(t, "unharmed ships", owned(&s.Warships, func(w *state.Warship) bool { return w.Health == 1000 })+
			owned(&s.Transports, func(t *state.Transport) bool { return !t.Doomed }), 2)
	}
}

func TestAnInterceptorInFlightSparesANewAllysBomb(t *testing.T) {
	s := armed(t, nil)
	s.erect(3, state.SAM, 610, 100)
	s.accept(1, intent.RequestAlliance{Target: 3})
	s.buy(1, state.AtomBomb, 560, 100)
	s.runUntil(100, "the SAM's shot", func() bool { return s.interceptors.Data.Count() > 0 })
	s.accept(3, intent.RequestAlliance{Target: 1})
	s.awaitImpact()
	want(t, "intercepted", s.tally.BombsIntercepted, 0)
}

func TestASAMDefendsOneFriendFromAnother(t *testing.T) {
	for _, beside := range []bool{false, true} {
		for intercepted, friends := range [][]sim.Seat{{1}, {1, 2}} {
			s := armed(t, nil)
			s.erect(3, state.SAM, 610, 100)
			for _, friend := range friends {
				s.oldAllies(3, friend)
			}
			if beside {
				s.give(state.Nobody, box{558, 98, 563, 103})
			}
			s.buy(1, state.AtomBomb, 560, 100)
			s.awaitImpact()
			want(t, fmt.Sprint("intercepted, when aimed at free land: ", beside), s.tally.BombsIntercepted, int64(intercepted))
		}
	}
}

func TestABombThatAnAllyLetPassIsCalledOffWithTheAlliance(t *testing.T) {
	for name, end := range map[string]func(*scene){
		"expired": func(s *scene) { s.expireIn(0) },
		"eliminated": func(s *scene) {
			s.give(2, box{0, 0, 100, 200})
			s.give(1, box{79, 0, 80, 1})
			s.accept(2, intent.Attack{Target: 1})
		},
	} {
		s := armed(t, nil)
		s.oldAllies(1, 3)
		s.buy(1, state.AtomBomb, 500, 100)
		s.give(3, box{450, 0, 600, 200})
		s.run(40)
		end(s)
		s.awaitImpact()
		want(t, name+": allied", s.AreAllies(s.Player(3), 1), false)
		want(t, name+": fallout", s.Fallout, 0)
	}
}

func TestATransportThatAnAllyLetPassTurnsBackWithTheAlliance(t *testing.T) {
	s := strait(t)
	s.accept(1, intent.Boat{X: 240, Y: 30, Troops: ecs.Some[int64](5000)})
	s.ally(1, 2)
	s.expireIn(190)
	s.run(195)
	_, boat := only(&s.Transports)
	want(t, "recalled", boat.Recalled, true)
	want(t, "troops aboard", boat.Troops, 5000)
}

func TestAnAllianceLiftsTheMarkOnTheAlly(t *testing.T) {
	s := strips(t, nil)
	s.accept(1, intent.TargetPlayer{Target: 2})
	s.ally(1, 2)
	want(t, "marked", s.Player(1).MarkedUntil > s.sim.Tick(), false)
}
