package rules

import (
	"math"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// refuseUnchanged checks that a tick with a refused command ends as one without.
func (s *scene) refuseUnchanged(seat sim.Seat, command any, reason error) {
	s.t.Helper()
	var before ecs.Snapshot
	if err := s.sim.Save(&before); err != nil {
		s.t.Fatal(err)
	}
	s.refuse(seat, command, reason)
	refused := s.sim.Hash()
	if err := s.sim.Restore(&before); err != nil {
		s.t.Fatal(err)
	}
	if s.run(1); s.sim.Hash() != refused {
		s.t.Errorf("%T%+v was refused, but changed the state", command, command)
	}
}

func TestBadArgumentsChangeNothing(t *testing.T) {
	s := trading(t)
	s.ally(1, 3)
	city := s.erect(2, state.City, 260, 10)
	s.buy(2, state.WarshipItem, 230, 30)
	s.accept(2, intent.Attack{Target: 3, Troops: ecs.Some[int64](20_000)})
	s.accept(2, intent.Boat{X: 20, Y: 100})
	warship, _ := only(&s.Warships)
	attack, _ := only(&s.Attacks)
	boat, _ := only(&s.Transports)
	var unknown ecs.Entity
	if err := unknown.UnmarshalText([]byte("4000000000:7")); err != nil {
		t.Fatal(err)
	}
	s.Player(1).Gold = 100_000_000

	for amount, reason := range map[int64]error{0: errZeroAmount, -1: errNegativeAmount, math.MinInt64: errNegativeAmount, math.MaxInt64: errTooManyTroops, 1 << 32: errTooManyTroops} {
		s.refuseUnchanged(3, intent.Attack{Target: 2, Troops: ecs.Some(amount)}, reason)
		s.refuseUnchanged(1, intent.Boat{X: 270, Y: 30, Troops: ecs.Some(amount)}, reason)
		s.refuseUnchanged(1, intent.DonateTroops{Target: 3, Troops: ecs.Some(amount)}, reason)
	}
	for amount, reason := range map[int64]error{0: errNoGold, -1: errNoGold, math.MinInt64: errNoGold, math.MaxInt64: errTooLittleGold} {
		s.refuseUnchanged(1, intent.DonateGold{Target: 3, Gold: amount}, reason)
	}
	for _, at := range [][2]int32{{-1, 0}, {0, -1}, {280, 0}, {0, 120}, {1 << 16, 5}, {math.MaxInt32, math.MinInt32}} {
		s.refuseUnchanged(1, intent.Boat{X: at[0], Y: at[1]}, errOffMap)
		s.refuseUnchanged(1, intent.Build{Item: state.City, X: at[0], Y: at[1]}, errOffMap)
		s.refuseUnchanged(2, intent.MoveWarships{Units: [intent.MaxFleet]ecs.Entity{warship}, X: at[0], Y: at[1]}, errOffMap)
		newScene(t, s.Map, nil).refuseUnchanged(1, intent.Spawn{X: at[0], Y: at[1]}, errOffMap)
	}
	for _, unit := range []ecs.Entity{unknown, city, warship, attack, boat} {
		s.refuseUnchanged(1, intent.CancelAttack{Attack: unit}, errNotYourAttack)
		s.refuseUnchanged(1, intent.CancelBoat{Unit: unit}, errNotYourBoat)
		s.refuseUnchanged(1, intent.Upgrade{Unit: unit}, errNotYourStructure)
		s.refuseUnchanged(1, intent.Delete{Unit: unit}, errNotYourStructure)
		s.refuseUnchanged(1, intent.MoveWarships{Units: [intent.MaxFleet]ecs.Entity{unit}, X: 100}, errNotYourWarship)
	}
	for target, reason := range map[state.PlayerID]error{1: errSelf, 4: errNoSuchPlayer, math.MaxUint16: errNoSuchPlayer} {
		for _, command := range intentsOn(target) {
			s.refuseUnchanged(1, command, reason)
		}
	}
	for _, item := range []state.Item{state.NoItem, state.Warhead, 255} {
		s.refuseUnchanged(1, intent.Build{Item: item, X: 10, Y: 10}, errNoSuchItem)
	}
	s.refuseUnchanged(1, intent.Build{Item: state.City, Arc: 2}, errNoSuchArc)
	s.refuseUnchanged(1, intent.Emoji{Emoji: state.Emojis}, errNoSuchEmoji)
	s.refuseUnchanged(1, intent.QuickChat{Target: 2, Phrase: state.Phrases}, errNoSuchPhrase)
	s.refuseUnchanged(1, intent.MoveWarships{X: 100}, errNoWarships)
	s.Player(3).Troops = 4
	s.refuse(3, intent.Attack{Target: 2}, errNoTroops)
}

// intentsOn returns one of each intent that names a player.
func intentsOn(target state.PlayerID) []any {
	return []any{
		intent.Attack{Target: target}, intent.TargetPlayer{Target: target},
		intent.RequestAlliance{Target: target}, intent.RejectAlliance{Target: target},
		intent.ExtendAlliance{Target: target}, intent.BreakAlliance{Target: target},
		intent.Emoji{Target: target}, intent.QuickChat{Target: target}, intent.Embargo{Target: target},
		intent.DonateGold{Target: target, Gold: 1}, intent.DonateTroops{Target: target},
	}
}

func TestEveryIntentInEveryPhase(t *testing.T) {
	spawn := intent.Spawn{X: 150, Y: 20}
	others := append(intentsOn(2), intent.CancelAttack{}, intent.Boat{}, intent.CancelBoat{}, intent.MoveWarships{},
		intent.Build{Item: state.City}, intent.Upgrade{}, intent.Delete{}, intent.EmbargoAll{})

	early := newScene(t, plains(t, 200, 40), nil)
	want(t, "kinds of intent", 1+len(others), len(early.sim.Schema().Commands))
	early.accept(1, intent.Spawn{X: 20, Y: 20})
	early.accept(2, intent.Spawn{X: 28, Y: 20})

	late := started(t, plains(t, 200, 40), nil, box{0, 0, 40, 40}, box{40, 0, 80, 40}, box{10, 10, 20, 20})
	late.run(20)
	for _, command := range others {
		early.refuseUnchanged(1, command, errNotStarted)
		early.refuseUnchanged(3, command, errNotStarted)
		late.refuseUnchanged(3, command, errEliminated)
	}
	for _, command := range intentsOn(3) {
		late.refuseUnchanged(1, command, errTargetDead)
	}
	late.refuseUnchanged(1, spawn, errSpawnPhaseOver)
	late.refuseUnchanged(3, spawn, errSpawnPhaseOver)
}
