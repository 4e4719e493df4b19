package rules

import (
	"slices"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

func (g *game) advanceShots(step *sim.Step) {
	for e, row := range g.shots.All() {
		shot, at := row.Get()
		weapon := &tables.Weapons[shot.Weapon]
		if weapon.Homing.Sign() > 0 {
			g.home(shot, *at, weapon.Homing.Mul(step.DT))
		}
		if g.fly(step, shot, at, weapon); shot.Range.Sign() > 0 {
			continue
		}
		if weapon.Splash.Sign() > 0 {
			g.explode(step, shot, *at, weapon.Splash)
		}
		g.sim.World.Destroy(e)
	}
}

// home turns a shot toward its target. For a new one it looks ahead of itself,
// so that it goes roughly where it was aimed.
func (g *game) home(shot *state.Shot, at fixed.Vec2, turn fixed.Num) {
	if !g.alive(shot.Target) {
		sight := shot.Range.DivInt(4)
		nearest, _ := g.pack.Nearest(at.Add(shot.Direction.Scale(sight)), sight, g.alive)
		shot.Target = nearest.Entity
	}
	if target, ok := g.position.Read(shot.Target); ok {
		shot.Direction = shot.Direction.Lerp(target.Sub(at).Normalize(), turn).Normalize()
	}
}

// fly moves a shot and strikes what lies on its way, nearest first. A shot that
// can strike no more stops there, with no range left.
func (g *game) fly(step *sim.Step, shot *state.Shot, at *fixed.Vec2, weapon *tables.Weapon) {
	stride := weapon.Speed.Mul(step.DT).Min(shot.Range)
	half := fixed.Raw(stride.Raw() / 2)
	g.near = g.pack.InRadius(g.near[:0], at.Add(shot.Direction.Scale(half)), half.Add(tables.Pack.LargestRadius))
	shot.Range = shot.Range.Sub(stride)
	for {
		victim, along, ok := g.firstInPath(shot, *at, stride)
		if !ok {
			break
		}
		if g.strike(step, shot, victim, weapon); shot.Hits == weapon.Pierce {
			stride, shot.Range = along, fixed.Num{}
			break
		}
	}
	*at = at.Add(shot.Direction.Scale(stride))
}

// firstInPath picks from g.near the first creature that a stride touches, and
// says how far along the stride it lies.
func (g *game) firstInPath(shot *state.Shot, from fixed.Vec2, stride fixed.Num) (first spatial.Entry, least fixed.Num, found bool) {
	for _, entry := range g.near {
		along := entry.Position.Sub(from).Dot(shot.Direction).Clamp(fixed.Num{}, stride)
		if found && !along.Less(least) {
			continue
		}
		if g.touches(entry, from.Add(shot.Direction.Scale(along)), fixed.Num{}) && !slices.Contains(shot.Struck[:shot.Hits], entry.Entity) {
			first, least, found = entry, along, true
		}
	}
	return first, least, found
}

func (g *game) strike(step *sim.Step, shot *state.Shot, victim spatial.Entry, weapon *tables.Weapon) {
	if shot.Hits == 0 {
		g.tally.ShotsHit++
	}
	shot.Struck[shot.Hits] = victim.Entity
	shot.Hits++
	if weapon.Splash.Sign() == 0 { // or else the explosion deals the damage
		g.hurt(step, victim, blow{shot.Damage, shot.Owner, weapon.Cause, shot.Direction})
	}
}

func (g *game) explode(step *sim.Step, shot *state.Shot, at fixed.Vec2, radius fixed.Num) {
	g.hurtAround(step, at, radius, blow{damage: shot.Damage, by: shot.Owner, cause: state.Explosion})
	g.showExplosion(step, at, radius)
}
