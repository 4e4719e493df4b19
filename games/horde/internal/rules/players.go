package rules

import (
	"iter"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

// A fighter is a player who is alive and connected. Like any pointer into the
// world, it is good until the running system returns.
type fighter struct {
	*state.Player
	at, velocity *fixed.Vec2
}

func (g *game) fighting() iter.Seq[fighter] {
	return func(yield func(fighter) bool) {
		for _, row := range g.players.All() {
			if p, at, velocity := row.Get(); p.Status == state.Fighting && !yield(fighter{p, at, velocity}) {
				return
			}
		}
	}
}

func (g *game) advancePlayers(step *sim.Step) {
	dt := g.playerDT(step)
	g.fighters = g.fighters[:0]
	for f := range g.fighting() {
		in := g.inputs.Of(f.Seat)
		f.Aim = in.Aim
		f.walk(in, dt)
		countDown(&f.Shield, step.DT)
		for _, hook := range g.perks.playerTick.All() {
			hook(step, f)
		}
		g.workWeapon(step, f, in, dt)
		g.fighters = append(g.fighters, *f.at)
	}
}

func (f fighter) walk(in state.Input, dt fixed.Num) {
	stick := fixed.Vec2{X: fixed.Int(in.MoveX), Y: fixed.Int(in.MoveY)}
	*f.velocity = stick.Scale(percent(tables.Player.Speed, f.Pace).DivInt(state.FullTilt))
	*f.at = inArena(f.at.Add(f.velocity.Scale(dt)), tables.Player.Radius)
}

// bite has the creatures that touch a player bite together. A short shield
// follows, so that there is time to break out.
func (g *game) bite(step *sim.Step) {
	if g.frozen() {
		return
	}
	for f := range g.fighting() {
		if f.Shield.Sign() > 0 {
			continue
		}
		var damage int32
		for _, v := range g.touching(*f.at, tables.Player.Radius) {
			c, _ := g.creatures.data.Read(v.Entity)
			damage += tables.Creatures[c.Kind].Bite
		}
		if damage > 0 {
			g.wound(step, f, min(damage, tables.Player.WorstBite))
		}
	}
}

func (g *game) wound(step *sim.Step, f fighter, amount int32) {
	amount = min(amount, f.Health)
	f.Health -= amount
	f.Shield = tables.Player.BiteShield
	state.DamageKey.Emit(step, state.Damage{Player: f.Seat, Amount: amount, Health: f.Health})
	if f.Health > 0 {
		return
	}
	for _, hook := range g.perks.death.All() {
		if hook(step, f); f.Health > 0 {
			return
		}
	}
	f.Status, f.Offer.Count, *f.velocity = state.Dead, 0, fixed.Vec2{}
	state.PlayerDeathKey.Emit(step, state.PlayerDeath{Player: f.Seat, Kills: f.Kills})
}

func (g *game) heal(step *sim.Step, f fighter, amount int32) {
	if amount = min(amount, f.MaxHealth-f.Health); amount > 0 {
		f.Health += amount
		state.HealKey.Emit(step, state.Heal{Player: f.Seat, Amount: amount, Health: f.Health})
	}
}

// raiseLevels follows the team's score, so that a late joiner catches up.
func (g *game) raiseLevels(step *sim.Step) {
	if !g.mode.Perks {
		return
	}
	for f := range g.fighting() {
		if g.tally.Score >= tables.ScoreFor(f.Level+1) {
			f.Level++
			f.Picks++
			state.LevelUpKey.Emit(step, state.LevelUp{Player: f.Seat, Level: f.Level})
		}
	}
}

func percent(n fixed.Num, share int32) fixed.Num { return n.MulInt(int64(share)).DivInt(100) }
