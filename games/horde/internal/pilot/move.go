package pilot

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
)

// The pilot tries each way in its mind and takes the one that costs least.
// Lengths are in whole arena units.
const (
	heedWithin = 260 // creatures farther off are no danger yet
	dread      = 4_000_000
	dreadFloor = 120 // keeps the cost of a collision finite

	wallMargin = 170
	wallCost   = 16 // over the square of the depth into the margin

	bonusPull = 9 // for each unit nearer to a bonus
	huntPull  = 3
	huntFrom  = 300

	// A new way must beat the present one by a share of its cost, plus a little.
	habitShare, habitFloor = 12, 60
)

// A glance is a moment ahead at which a way is judged.
type glance struct{ millis, weight int64 }

var glances = [...]glance{{150, 3}, {400, 2}, {750, 1}}

// A way is a stick position that four keys can make.
type way struct{ x, y int64 }

var ways = [...]way{{0, 0}, {127, 0}, {89, 89}, {0, 127}, {-89, 89}, {-127, 0}, {-89, -89}, {0, -127}, {89, -89}}

type point struct{ x, y int64 }

func pointOf(v fixed.Vec2) point { return point{v.X.Floor(), v.Y.Floor()} }

func (a point) squaredTo(b point) int64 { return (a.x-b.x)*(a.x-b.x) + (a.y-b.y)*(a.y-b.y) }
func (a point) to(b point) int64        { return fixed.Int(a.squaredTo(b)).Sqrt().Floor() }

func (p *pilot) move() {
	var costs [len(ways)]int64
	for _, g := range glances {
		p.judge(&costs, g)
	}
	p.tempt(&costs)
	best := p.presentWay()
	least := costs[best] - max(costs[best], 0)/habitShare - habitFloor
	for i, cost := range costs {
		if cost < least {
			best, least = i, cost
		}
	}
	p.input.MoveX, p.input.MoveY = int8(ways[best].x), int8(ways[best].y)
}

// presentWay reads back from the fighter's velocity which keys are down.
func (p *pilot) presentWay() int {
	v, _ := p.velocities.Get(p.entity)
	for i, w := range ways {
		if fixed.Int(w.x).Sign() == v.X.Sign() && fixed.Int(w.y).Sign() == v.Y.Sign() {
			return i
		}
	}
	return 0
}

// reached returns how far each way leads in some milliseconds.
func (p *pilot) reached(millis int64) (ends [len(ways)]point) {
	stride := tables.Player.Speed.Floor() * int64(p.self.Pace) * millis / (100 * 1000)
	for i, w := range ways {
		ends[i] = point{w.x * stride / state.FullTilt, w.y * stride / state.FullTilt}
	}
	return ends
}

// judge adds the danger of creatures and walls at one moment ahead.
func (p *pilot) judge(costs *[len(ways)]int64, g glance) {
	ends := p.reached(g.millis)
	for i := range p.seen {
		s := &p.seen[i]
		at := pointOf(s.offset)
		if at.squaredTo(point{}) > heedWithin*heedWithin {
			continue
		}
		v, radius := pointOf(s.velocity), s.kind.Radius.Floor()
		at = point{at.x + v.x*g.millis/1000, at.y + v.y*g.millis/1000}
		for w, end := range ends {
			costs[w] += int64(uint32(g.weight*dread/10) / uint32(max(at.squaredTo(end)-radius*radius, 0)+dreadFloor))
		}
	}
	self, size := pointOf(p.at), pointOf(tables.Arena.Size)
	for w, end := range ends {
		costs[w] += wallDanger(self.x+end.x, size.x) + wallDanger(self.y+end.y, size.y)
	}
}

func wallDanger(at, size int64) int64 {
	depth := max(wallMargin-min(at, size-at), 0)
	return depth * depth / wallCost
}

// tempt draws the pilot to the nearest bonus that it wants, or else to a
// creature that is out of range.
func (p *pilot) tempt(costs *[len(ways)]int64) {
	goal, pull := p.wantedBonus()
	if prey := p.nearest(); pull == 0 && prey != nil && pointOf(prey.offset).to(point{}) > huntFrom {
		goal, pull = pointOf(prey.offset), huntPull
	}
	for w, end := range p.reached(glances[0].millis) {
		costs[w] += pull * (end.to(goal) - goal.to(point{})) * 3
	}
}

func (p *pilot) wantedBonus() (goal point, pull int64) {
	for e, bonus := range state.BonusKey.In(p.world).All() {
		at := pointOf(p.place(e).Sub(p.at))
		if p.wants(bonus) && (pull == 0 || at.squaredTo(point{}) < goal.squaredTo(point{})) {
			goal, pull = at, bonusPull
		}
	}
	return goal, pull
}

func (p *pilot) wants(bonus state.Bonus) bool {
	switch bonus.Kind {
	case state.HealBonus:
		return p.self.Health < p.self.MaxHealth
	case state.WeaponBonus:
		return bonus.Weapon != p.self.Weapon
	}
	return true
}
