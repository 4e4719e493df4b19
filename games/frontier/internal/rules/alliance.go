package rules

import (
	"cmp"
	"errors"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
)

var (
	errAlreadyFriends = errors.New("the target is already your ally or teammate")
	errNoRequest      = errors.New("the target has not asked you for an alliance")
	errNotAllied      = errors.New("the target is not your ally")
	errAlreadyWilling = errors.New("you have already agreed to extend the alliance")
)

type diplomacy struct {
	Alliances execution[state.Alliance]
	witnesses []territory.Neighbour
}

func (m *Match) setUpAlliances() {
	m.Alliances = newExecution(m, state.AllianceKey, alliancePriority, m.advanceAlliance)
	newIntent(m, &m.Intents.RequestAlliance, "request_alliance", m.checkRequest, m.requestAlliance)
	newIntent(m, &m.Intents.RejectAlliance, "reject_alliance", m.checkRejection, m.rejectAlliance)
	newIntent(m, &m.Intents.ExtendAlliance, "extend_alliance", m.checkExtension, m.extendAlliance)
	newIntent(m, &m.Intents.BreakAlliance, "break_alliance",
		func(p *state.Player, order intent.BreakAlliance) error { return m.checkAlly(p, order.Target) },
		func(p *state.Player, order intent.BreakAlliance) { m.betray(p, m.Player(order.Target)) })
	m.onElimination.Add("alliances", func(p *state.Player) {
		for _, tie := range m.Ties(p) {
			if !tie.Alliance.IsZero() {
				m.standDown(p.ID, tie.Other)
			}
			m.Alliances.Stop(tie.Alliance)
		}
		m.forget(p)
	})
}

func (m *Match) announce(p, other state.PlayerID, stage event.Stage) {
	event.AllianceKey.Emit(m.step, event.Alliance{Player: p, Other: other, Stage: stage})
}

func (m *Match) hasOffer(p *state.Player, from state.PlayerID) bool {
	return m.Now() < m.Tie(p, from).OfferUntil
}

func (m *Match) checkRequest(p *state.Player, request intent.RequestAlliance) error {
	switch err := m.checkOther(p, request.Target); {
	case err != nil:
		return err
	case m.AreFriends(p, m.Player(request.Target)):
		return errAlreadyFriends
	case m.hasOffer(p, request.Target):
		return nil
	}
	return m.checkCooldown(m.Tie(p, request.Target).RequestAfter)
}

func (m *Match) requestAlliance(p *state.Player, request intent.RequestAlliance) {
	r, other := &rulebook.Diplomacy, m.Player(request.Target)
	if m.hasOffer(p, other.ID) {
		m.ally(p, other)
		return
	}
	m.editTie(p, other.ID).RequestAfter = m.Now() + r.RequestCooldown
	m.editTie(other, p.ID).OfferUntil = m.Now() + r.RequestTime
	m.announce(p.ID, other.ID, event.Requested)
}

func (m *Match) ally(p, q *state.Player) {
	r := &rulebook.Diplomacy
	alliance := m.Alliances.Start(state.Alliance{Members: [2]state.PlayerID{p.ID, q.ID}, Expires: m.Now() + r.AllianceTime})
	for _, side := range [...][2]*state.Player{{p, q}, {q, p}} {
		member, other := side[0], side[1].ID
		m.changeRelation(member, other, r.Alliance)
		tie := m.editTie(member, other)
		tie.Alliance, tie.OfferUntil = alliance, 0
		if tie.EmbargoUntil != state.Forever {
			tie.EmbargoUntil = 0
		}
		if m.revised && member.Marked == other {
			member.MarkedUntil = 0 // or the player's other friends would go on attacking
		}
		m.recallBombs(member, side[1])
	}
	m.tally.AlliancesFormed++
	m.announce(p.ID, q.ID, event.Formed)
}

func (m *Match) checkRejection(p *state.Player, answer intent.RejectAlliance) error {
	return cmp.Or(m.checkOther(p, answer.Target), refuseIf(!m.hasOffer(p, answer.Target), errNoRequest))
}

func (m *Match) rejectAlliance(p *state.Player, answer intent.RejectAlliance) {
	m.editTie(p, answer.Target).OfferUntil = 0
	m.announce(p.ID, answer.Target, event.Rejected)
}

func (m *Match) checkAlly(p *state.Player, other state.PlayerID) error {
	return cmp.Or(m.checkOther(p, other), refuseIf(!m.AreAllies(p, other), errNotAllied))
}

// membership returns a player's alliance with another, and their index in it.
func (m *Match) membership(p *state.Player, other state.PlayerID) (*state.Alliance, int) {
	a := m.Alliances.Get(m.Tie(p, other).Alliance)
	return a, slices.Index(a.Members[:], p.ID)
}

func (m *Match) checkExtension(p *state.Player, wish intent.ExtendAlliance) error {
	if err := m.checkAlly(p, wish.Target); err != nil {
		return err
	}
	a, side := m.membership(p, wish.Target)
	return refuseIf(a.Willing[side], errAlreadyWilling)
}

func (m *Match) extendAlliance(p *state.Player, wish intent.ExtendAlliance) {
	a, side := m.membership(p, wish.Target)
	if a.Willing[side] = true; a.Willing[1-side] {
		a.Willing, a.Expires = [2]bool{}, m.Now()+rulebook.Diplomacy.AllianceTime
		m.announce(p.ID, wish.Target, event.Extended)
	}
}

func (m *Match) advanceAlliance(_ ecs.Entity, a *state.Alliance) (done bool) {
	switch a.Expires - m.Now() {
	case rulebook.Diplomacy.ExtensionPrompt:
		m.announce(a.Members[0], a.Members[1], event.Expiring)
	case 0:
		m.announce(a.Members[0], a.Members[1], event.Expired)
		m.untie(m.Player(a.Members[0]), m.Player(a.Members[1]))
		m.standDown(a.Members[0], a.Members[1])
		m.standDown(a.Members[1], a.Members[0])
		return true
	}
	return false
}

func (m *Match) untie(p, q *state.Player) {
	m.editTie(p, q.ID).Alliance = ecs.Entity{}
	m.editTie(q, p.ID).Alliance = ecs.Entity{}
}

func (m *Match) betray(p, victim *state.Player) {
	r := &rulebook.Diplomacy
	m.Alliances.Stop(m.Tie(p, victim.ID).Alliance)
	m.untie(p, victim)
	m.changeRelation(victim, p.ID, r.Betrayal)
	traitor := !victim.IsTraitor(m.Now()) && !m.isDisconnected(victim)
	event.BetrayalKey.Emit(m.step, event.Betrayal{Player: p.ID, Victim: victim.ID, Traitor: traitor})
	if !traitor {
		return
	}
	p.TraitorUntil = m.Now() + r.TraitorTime
	m.witnesses = m.Territory.AppendNeighbours(m.witnesses[:0], p.ID)
	for _, n := range m.witnesses {
		if territory.IsLand(n.Holder) && n.Holder != state.Nobody && n.Holder != victim.ID {
			m.changeRelation(m.Player(n.Holder), p.ID, r.Witness)
		}
	}
}
