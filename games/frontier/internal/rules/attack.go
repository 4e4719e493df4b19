package rules

import (
	"cmp"
	"errors"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

var (
	errFriend        = errors.New("allies and teammates cannot be attacked")
	errImmune        = errors.New("humans and nations are immune for a short while after the spawn phase")
	errNoBorder      = errors.New("you share no border with the target; send a boat")
	errNotYourAttack = errors.New("you have no such attack")
	errRetreating    = errors.New("the attack is already retreating")
)

type war struct {
	Attacks execution[state.Attack]
	fronts  *ecs.Lists[state.FrontTile]
	posts   []state.Point
}

func (m *Match) setUpAttacks() {
	m.fronts = state.FrontsKey.Register(m.sim.World)
	m.Attacks = newExecution(m, state.AttackKey, attackPriority, m.advanceAttack)
	newIntent(m, &m.Intents.Attack, "attack", m.checkAttack, m.attack)
	newIntent(m, &m.Intents.CancelAttack, "cancel_attack", m.checkRetreat, m.orderRetreat)
	m.Attacks.endWithOwner(func(a *state.Attack) state.PlayerID { return a.Owner })
}

func (m *Match) checkAttack(p *state.Player, order intent.Attack) error {
	if err := cmp.Or(m.checkEnemy(p, order.Target), checkMuster(p, order.Troops, rulebook.ProfileOf(p).AttackOneIn)); err != nil {
		return err
	}
	return refuseIf(!m.Territory.Touches(p.ID, order.Target), errNoBorder)
}

// checkEnemy accepts a target that a player may take land from.
func (m *Match) checkEnemy(p *state.Player, target state.PlayerID) error {
	if target == state.Nobody {
		return nil
	}
	if err := m.checkOther(p, target); err != nil {
		return err
	}
	other := m.Player(target)
	return cmp.Or(
		refuseIf(m.atPeace(p, other), errFriend),
		refuseIf(m.Now() < m.ImmuneUntil && p.Kind == state.Human && other.Kind != state.Bot, errImmune),
	)
}

// atPeace is [Match.AreFriends], except that a disconnected teammate's land is
// there for the taking.
func (m *Match) atPeace(p, target *state.Player) bool {
	return m.AreAllies(p, target.ID) || p.IsTeammate(target) && !m.isDisconnected(target)
}

func (m *Match) attack(p *state.Player, order intent.Attack) {
	troops := muster(p, order.Troops, rulebook.ProfileOf(p).AttackOneIn)
	p.Troops -= troops
	m.declareWar(p, m.Player(order.Target), troops)
	army := state.Attack{Owner: p.ID, Target: order.Target, Troops: fixed.Int(troops)}
	m.absorbEarlier(&army)
	m.march(army, m.Border(p, order.Target))
}

// declareWar is all that follows from an attack, other than the fighting.
func (m *Match) declareWar(p, victim *state.Player, troops int64) {
	p.HasAttacked = true
	if p.Kind == state.Human || victim.Kind == state.Human {
		event.AttackKey.Emit(m.step, event.Attack{Player: p.ID, Target: victim.ID, Troops: troops})
	}
	if victim.ID == state.Nobody || victim.Kind == state.Bot {
		return
	}
	m.changeRelation(victim, p.ID, rulebook.Diplomacy.Attack[victim.Difficulty])
	if p.Kind != state.Bot {
		tie := m.editTie(victim, p.ID)
		tie.EmbargoUntil = max(tie.EmbargoUntil, m.Now()+rulebook.Diplomacy.EmbargoTime)
	}
}

// absorbEarlier merges a player's attacks on one target. A retreat is left to run
// its course, or a new attack would be a way round its loss.
func (m *Match) absorbEarlier(army *state.Attack) {
	for e, a := range m.Attacks.All {
		if a.Owner == army.Owner && a.Target == army.Target && a.RetreatAt == 0 {
			army.Troops = army.Troops.Add(a.Troops).Min(fixed.Int(rulebook.Population.Limit))
			m.Attacks.Stop(e)
		}
	}
}

// march starts an attack on some tiles with what is left after meeting the
// target's own attacks, one for one.
func (m *Match) march(army state.Attack, tiles []state.Tile) {
	for e, opposed := range m.Attacks.All {
		if opposed.Owner == army.Target && opposed.Target == army.Owner {
			fallen := army.Troops.Min(opposed.Troops)
			army.Troops, opposed.Troops = army.Troops.Sub(fallen), opposed.Troops.Sub(fallen)
			if isSpent(opposed) {
				m.Attacks.Stop(e)
			}
		}
	}
	if isSpent(&army) {
		return
	}
	e := m.Attacks.Start(army)
	a := m.Attacks.Get(e)
	a.Front, a.Width = m.fronts.New(e), int32(len(tiles))
	front := m.openFront(a, len(tiles))
	for _, t := range tiles {
		front.push(m.frontTile(a, t, m.Territory.Support(t, a.Owner), 0))
	}
	front.close()
}

func isSpent(a *state.Attack) bool { return a.Troops.Less(fixed.Int(1)) }

func (m *Match) checkRetreat(p *state.Player, order intent.CancelAttack) error {
	a := m.Attacks.Get(order.Attack)
	if a == nil || a.Owner != p.ID {
		return errNotYourAttack
	}
	return refuseIf(a.RetreatAt != 0, errRetreating)
}

func (m *Match) orderRetreat(_ *state.Player, order intent.CancelAttack) {
	m.Attacks.Get(order.Attack).RetreatAt = m.Now() + rulebook.Combat.RetreatTime
}

func (m *Match) advanceAttack(e ecs.Entity, a *state.Attack) (done bool) {
	attacker, defender := m.Player(a.Owner), m.Player(a.Target)
	lossPercent := int64(0)
	switch {
	case m.atPeace(attacker, defender):
	case a.RetreatAt > m.Now():
		return false
	case a.RetreatAt != 0:
		if a.Target != state.Nobody {
			lossPercent = rulebook.Combat.RetreatLossPercent
		}
	case m.fight(e, a, attacker, defender):
		return false
	}
	sendHome(attacker, percent(a.Troops.Floor(), 100-lossPercent))
	return true
}
