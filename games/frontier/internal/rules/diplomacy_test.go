package rules

import (
	"slices"
	"testing"

	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

func TestARequestLapsesOrIsRejected(t *testing.T) {
	s := strips(t, nil)
	s.accept(1, intent.RequestAlliance{Target: 2})
	s.accept(2, intent.RejectAlliance{Target: 1})
	s.refuse(2, intent.RejectAlliance{Target: 1}, errNoRequest)
	s.refuse(1, intent.RequestAlliance{Target: 2}, errCooldown)
	s.run(296)
	s.accept(1, intent.RequestAlliance{Target: 2})
	s.run(199)
	s.accept(2, intent.RequestAlliance{Target: 1})
	want(t, "allied by a late answer", s.AreAllies(s.Player(1), 2), false)
}

func TestAnAllianceLastsUnlessBothExtendIt(t *testing.T) {
	s := strips(t, nil)
	s.ally(1, 2)
	s.refuse(1, intent.RequestAlliance{Target: 2}, errAlreadyFriends)
	want(t, "ticks to the prompt", 1+s.runUntil(3000, "the prompt", func() bool {
		return slices.ContainsFunc(event.AllianceKey.Handle(s.sim).All(), func(e event.Alliance) bool { return e.Stage == event.Expiring })
	}), 2700)
	s.accept(1, intent.ExtendAlliance{Target: 2})
	s.refuse(1, intent.ExtendAlliance{Target: 2}, errAlreadyWilling)
	s.accept(2, intent.ExtendAlliance{Target: 1})
	s.accept(2, intent.ExtendAlliance{Target: 1})
	want(t, "the new term", 1+s.runUntil(4000, "its end", func() bool { return !s.AreAllies(s.Player(2), 1) }), 3000)
	s.refuse(1, intent.BreakAlliance{Target: 2}, errNotAllied)
}

func TestBetrayalMakesATraitorUnlessExcused(t *testing.T) {
	for name, excuse := range map[string]func(*scene){
		"":             func(*scene) {},
		"traitor":      func(s *scene) { s.Player(1).TraitorUntil = 100 },
		"disconnected": func(s *scene) { s.disconnect(1) },
	} {
		s := strips(t, nil)
		s.ally(1, 2)
		excuse(s)
		s.accept(2, intent.BreakAlliance{Target: 1})
		want(t, "traitor, with excuse "+name, s.Player(2).IsTraitor(s.sim.Tick()+298), name == "")
		want(t, "still a traitor", s.Player(2).IsTraitor(s.sim.Tick()+299), false)
		want(t, "a neighbour's distrust", s.Attitude(s.Player(3), 2) == rulebook.Distrustful, name == "")
	}
}

func TestDonations(t *testing.T) {
	s := strips(t, sim.Options{"teams": "duos"})
	s.Player(1).Gold = 5000
	s.refuse(1, intent.DonateGold{Target: 3, Gold: 10}, errNotFriend)
	want(t, "gold received", s.earnings(2, func() { s.accept(1, intent.DonateGold{Target: 2, Gold: 4000}) }), 4000)
	s.refuse(1, intent.DonateTroops{Target: 2}, errCooldown)

	s.Player(2).Troops, s.Player(1).Troops = 90_000, 0
	s.accept(2, intent.DonateTroops{Target: 1})
	want(t, "a third", s.Player(1).Troops, 30_000+s.growth(1, 30_000))
	wantBetween(t, "gratitude", s.Tie(s.Player(1), 2).Relation.Floor(), 50, 50)

	s.run(100)
	s.Player(2).Troops, s.Player(1).Troops = 90_000, rulebook.Cap(s.Player(1))-10
	s.accept(2, intent.DonateTroops{Target: 1})
	want(t, "what the giver keeps", s.Player(2).Troops, 89_990+s.growth(2, 89_990))
	s.run(100)
	s.refuse(2, intent.DonateTroops{Target: 1}, errRecipientFull)
}

func TestCooldowns(t *testing.T) {
	for cooldown, command := range map[sim.Tick]any{
		30:  intent.QuickChat{Target: 2, Phrase: state.Help},
		50:  intent.Emoji{Emoji: state.Heart},
		100: intent.EmbargoAll{},
		150: intent.TargetPlayer{Target: 2},
	} {
		s := strips(t, nil)
		s.accept(1, command)
		s.run(cooldown - 2)
		s.refuse(1, command, errCooldown)
		s.accept(1, command)
	}
}

func TestEmbargoAllSparesTeammates(t *testing.T) {
	s := strips(t, sim.Options{"teams": "duos"})
	s.accept(1, intent.EmbargoAll{})
	want(t, "trade", [2]bool{s.MayTrade(s.Player(2), s.Player(1)), s.MayTrade(s.Player(3), s.Player(1))}, [2]bool{true, false})
	s.refuse(1, intent.Embargo{Target: 3}, errEmbargoed)
	s.refuse(3, intent.Embargo{Target: 1, Stop: true}, errNoEmbargo)
	s.refuse(1, intent.Attack{Target: 2}, errFriend)
	s.refuse(1, intent.TargetPlayer{Target: 2}, errMarkFriend)
}
