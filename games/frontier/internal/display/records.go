package display

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// hashTicks is how often the state's hash is reported.
const hashTicks = 10

// record reports what a page needs beside the picture. docs/reference/frontier.md lists the
// numbers of each kind.
func (d *display) record() {
	for e, a := range state.AllianceKey.In(d.World).All() {
		d.Record("alliance", e.Index(), "", int64(a.Members[0]), int64(a.Members[1]), int64(a.Expires),
			int64(bit(a.Willing[0])), int64(bit(a.Willing[1])))
	}
	for e, a := range state.AttackKey.In(d.World).All() {
		e = d.Alias(e)
		d.Record("attack", e.Index(), "", a.Troops.Floor(), int64(a.Owner), int64(a.Target), int64(a.RetreatAt), generation(e))
	}
	for e, b := range state.BombKey.In(d.World).All() {
		d.Record("bomb", e.Index(), "", int64(b.Item), int64(b.Owner), int64(b.Victim), int64(b.To.X), int64(b.To.Y), int64(b.Trajectory.End))
	}
	if d.now%hashTicks == 0 {
		d.hashed, d.hash = d.now, d.sim.Hash()
	}
	if d.hash != 0 {
		d.Record("hash", 0, "", int64(d.hashed), int64(d.hash))
	}
	for _, m := range d.news.messages {
		d.Record("message", m.number, m.text, int64(m.tick), int64(m.player), int64(m.other))
	}
	d.recordPlayers()
	d.recordUnits()
	d.recordChoices()
	if winner := &d.sides[d.match.Winner]; winner.ID != state.Nobody {
		d.Record("win", 0, winner.name, int64(winner.ID), int64(winner.Team), int64(bit(d.match.WonByLand)))
	}
}

func (d *display) recordPlayers() {
	for i := range d.sides {
		if s := &d.sides[i]; s.ID != state.Nobody && s.Alive() {
			at, size := s.heart(), 0.0
			if len(s.labels) > 0 {
				size = s.labels[0].size
			}
			d.Record("player", uint32(s.ID), s.name, s.Troops, s.Gold, int64(s.Tiles), int64(s.Kind), int64(s.Team),
				int64(s.land), int64(s.TraitorUntil), int64(bit(s.Kind == state.Human && !d.sim.Present(sim.Seat(s.ID)))), rulebook.Cap(&s.Player),
				int64(at.X), int64(at.Y), int64(2*size))
		}
	}
}

// recordUnits reports the units that a player can give orders to.
func (d *display) recordUnits() {
	for e, s := range state.StructureKey.In(d.World).All() {
		e = d.Alias(e)
		d.Record("unit", e.Index(), "", int64(s.Level), int64(s.Item), int64(s.Owner), generation(e), int64(s.At.X), int64(s.At.Y))
	}
	for e, w := range state.WarshipKey.In(d.World).All() {
		e = d.Alias(e)
		d.Record("unit", e.Index(), "", int64(w.Health), int64(state.WarshipItem), int64(w.Owner), generation(e))
	}
	for e, t := range state.TransportKey.In(d.World).All() {
		e = d.Alias(e)
		d.Record("unit", e.Index(), "", t.Troops, int64(state.NoItem), int64(t.Owner), generation(e))
	}
}

// generation completes an entity whose index is a record's key.
func generation(e ecs.Entity) int64 { return int64(e.ID() >> 32) }
