package rules

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

// followSeats brings players into the arena and out of it as they connect.
func (g *game) followSeats(step *sim.Step) {
	for _, move := range step.SeatMoves() {
		switch p := g.player(move.Seat); {
		case move.Kind == sim.Joined:
			g.admit(move.Seat)
		case p.Status == state.Dead:
		case move.Kind == sim.Left:
			p.Status = state.Away
		case g.sim.Version().Rules == 1:
			p.Status, p.Shield = state.Fighting, tables.Player.ArrivalShield
		default:
			p.Status = state.Fighting
		}
	}
	if g.sim.Version().Rules > 1 {
		g.wearShieldsOfTheAbsent(step)
	}
}

// wearShieldsOfTheAbsent keeps a player from saving a shield up by disconnecting.
func (g *game) wearShieldsOfTheAbsent(step *sim.Step) {
	for _, e := range g.match.Players {
		if p, joined := g.players.data.Read(e); joined && p.Status == state.Away && p.Shield.Sign() > 0 {
			countDown(&g.players.data.Get(e).Shield, step.DT)
		}
	}
}

// admit lines the seats up across the middle of the arena.
func (g *game) admit(seat sim.Seat) {
	t := &tables.Player
	at := tables.Centre
	at.X = at.X.Add(t.Spacing.MulInt(2*int64(seat) - 1 - int64(g.sim.Seats())).DivInt(2))
	p := state.Player{
		Seat: seat, Level: 1, Health: t.Health, MaxHealth: t.Health, Shield: t.ArrivalShield,
		Power: 100, Haste: 100, Pace: 100,
	}
	arm(&p, g.mode.Weapon)
	g.match.Players[seat-1] = g.players.Spawn(p, at, fixed.Vec2{})
}

// player returns nil for a seat that has not joined.
func (g *game) player(seat sim.Seat) *state.Player {
	return g.players.data.Get(g.match.Players[seat-1])
}

// judge ends the match when all have died, or when those still alive have been
// away for too long.
func (g *game) judge(step *sim.Step) {
	var count [state.Dead + 1]int
	for _, row := range g.players.All() {
		p, _, _ := row.Get()
		count[p.Status]++
	}
	switch {
	case count[state.Fighting] > 0:
		g.match.Waiting = 0
	case count[state.Dead] > 0 && count[state.Away] == 0:
		g.end(step, state.Overrun)
	case g.match.Waiting == tables.Arena.Patience:
		g.end(step, state.Abandoned)
	default:
		g.match.Waiting++
	}
}

// end keeps the first outcome of the last tick.
func (g *game) end(step *sim.Step, outcome state.Outcome) {
	if g.match.Outcome == state.Undecided {
		g.match.Outcome = outcome
		step.End()
	}
}
