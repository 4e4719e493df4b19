package computer

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// invade ships troops to a shore that is free or weakly held. A nation with nothing
// to attack by land sends all that it can spare, unless it may be to an islet.
func (c *mind) invade() {
	troops, idle := c.above(c.reserve), c.isIdle()
	if troops <= 0 || idle && c.above(c.trigger) < 0 {
		return
	}
	shore, found := c.chooseShore()
	if !found {
		return
	}
	if !idle || c.HolderAt(shore) == state.Nobody {
		troops = min(troops, c.self.Troops/rulebook.Transports.OneIn)
	}
	c.Intents.Boat.Try(c.self, intent.Boat{X: int32(shore.X), Y: int32(shore.Y), Troops: ecs.Some(troops)})
}

func (c *mind) isIdle() bool { return len(c.enemies) == 0 && c.freeBorder == 0 }

// chooseShore returns the nearest inviting shore of a few. The nation is coastal,
// so the map has some.
func (c *mind) chooseShore() (best state.Point, found bool) {
	from := c.randomPoint(c.self)
	for range judgement.ShoreSamples {
		at := c.Point(c.shores[c.Rand.IntN(len(c.shores))])
		if (!found || at.DistanceSquared(from) < best.DistanceSquared(from)) && c.isInviting(c.Player(c.HolderAt(at))) {
			best, found = at, true
		}
	}
	// The range grows without bound, so that no island is safe for good.
	reach := judgement.SeaRange + int64(c.Now()-c.Start)/judgement.SeaRangeTicks
	return best, found && best.DistanceSquared(from) <= reach*reach
}

func (c *mind) isInviting(q *state.Player) bool {
	if q.ID == state.Nobody {
		return true
	}
	for _, n := range c.neighbours {
		if n.Holder == q.ID {
			return false
		}
	}
	return q != c.self && !c.AreFriends(c.self, q) && c.suits(weakest, q)
}
