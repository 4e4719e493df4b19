package computer

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// wageWar takes free land if there is any, and else the first target that the
// doctrine's preferences yield.
func (c *mind) wageWar() {
	c.listEnemies()
	if c.coastal && (c.isIdle() || c.oneIn(c.doctrine.BoatOneIn)) {
		c.invade()
	}
	if !c.isBombedLand() && c.expand() {
		return
	}
	for _, preference := range c.doctrine.Preferences {
		if c.pursue(preference) {
			return
		}
	}
}

func (c *mind) attack(target state.PlayerID, troops int64) bool {
	return troops > 0 && c.Intents.Attack.Try(c.self, intent.Attack{Target: target, Troops: ecs.Some(troops)})
}

// expand attacks free land, and reports whether that is all for this decision. A
// scrap of it is no reason to leave neighbours in peace.
func (c *mind) expand() bool {
	switch {
	case c.freeBorder == 0:
		return false
	case c.freeBorder < habits.ScrapBorder && c.above(c.trigger) > 0:
		c.attack(state.Nobody, c.self.Troops/habits.ScrapOneIn)
		return false
	}
	c.attack(state.Nobody, c.above(c.expansionReserve))
	return true
}

// isBombedLand reports whether most of the free land next door has fallout.
func (c *mind) isBombedLand() bool {
	if c.freeBorder == 0 || c.Fallout == 0 {
		return false
	}
	border, bombed := c.Border(c.self, state.Nobody), 0
	for _, t := range border {
		if c.HasFallout(t) {
			bombed++
		}
	}
	return 2*bombed > len(border)
}

// pursue acts on a preference, and reports whether that is all for this decision.
func (c *mind) pursue(p preference) bool {
	spare := c.above(c.reserve)
	switch {
	case p == retaliation:
		aggressor, _ := c.aggressor()
		return aggressor != nil && c.attack(aggressor.ID, spare)
	case c.above(c.trigger) < 0:
		return false
	case p == bombedLand:
		return c.freeBorder > 0 && c.attack(state.Nobody, spare/2) && len(c.enemies) == 0
	case p == bots:
		return c.attackBots()
	}
	target := c.weakestEnemy(func(q *state.Player) bool { return c.suits(p, q) })
	return target != nil && c.attack(target.ID, spare)
}

func (c *mind) suits(p preference, q *state.Player) bool {
	if q.Troops > c.self.Troops && c.above(judgement.RestlessPercent) < 0 {
		return false
	}
	switch p {
	case veryWeak:
		return q.Troops < c.self.Troops/judgement.VeryWeakOneIn
	case marked:
		return c.isMarked(q)
	case traitors:
		return q.IsTraitor(c.Now())
	case hated:
		return c.Attitude(c.self, q.ID) == rulebook.Hostile
	case beleaguered:
		return c.troopsAgainst(q) > q.Troops/2
	}
	return true
}

func (c *mind) weakestEnemy(accept func(*state.Player) bool) (weakest *state.Player) {
	for _, q := range c.enemies {
		if (weakest == nil || q.Troops < weakest.Troops) && accept(q) {
			weakest = q
		}
	}
	return weakest
}

// attackBots sends enough against each of the weakest bots, as far as troops go.
func (c *mind) attackBots() (attacked bool) {
	for range c.doctrine.BotsAtOnce {
		bot := c.weakestEnemy(func(q *state.Player) bool { return q.Kind == state.Bot && !c.isAttacking(q) })
		if bot == nil {
			break
		}
		needed := judgement.Overkill*bot.Troops + judgement.BotTileTroops*int64(bot.Tiles)
		if attacked && c.above(c.reserve) < bot.Troops || !c.attack(bot.ID, min(needed, c.above(c.reserve))) {
			break
		}
		attacked = true
	}
	return attacked
}

func (c *mind) isAttacking(q *state.Player) bool {
	for _, a := range c.Attacks.All {
		if a.Owner == c.self.ID && a.Target == q.ID {
			return true
		}
	}
	return false
}

// aggressor returns who has the biggest attack on this player, and that attack.
func (c *mind) aggressor() (aggressor *state.Player, troops int64) {
	for _, a := range c.Attacks.All {
		if a.Target == c.self.ID && a.Troops.Floor() > troops {
			aggressor, troops = c.Player(a.Owner), a.Troops.Floor()
		}
	}
	return aggressor, troops
}

func (c *mind) troopsAgainst(q *state.Player) (troops int64) {
	for _, a := range c.Attacks.All {
		if a.Target == q.ID {
			troops += a.Troops.Floor()
		}
	}
	return troops
}

func (c *mind) isMarked(q *state.Player) bool {
	players := c.Everyone()
	for i := range players {
		if friend := &players[i]; friend.Marked == q.ID && c.Now() < friend.MarkedUntil && c.AreFriends(c.self, friend) {
			return true
		}
	}
	return false
}
