package display

import "github.com/isotick/isotick/games/horde/internal/state"

// writeRecords gives a page the facts for menus of its own. docs/reference/horde.md lists
// their numbers.
func (d *display) writeRecords() {
	t := state.TallyKey.In(d.sim.World).Get()
	d.Record("match", 0, d.match.Outcome.String(), t.Score, t.Kills, t.ShotsFired, t.ShotsHit)
	for e, p := range state.PlayerKey.In(d.sim.World).All() {
		at, _ := d.positions.Get(e)
		d.Record("player", uint32(p.Seat), p.Status.String(), at.X.Round(), at.Y.Round(),
			int64(p.Health), int64(p.MaxHealth), int64(p.Ammo), int64(p.Level), int64(p.Picks), p.Kills)
		if p.Seat == d.viewpoint.Seat {
			d.recordOffer(&p)
		}
	}
}

func (d *display) recordOffer(p *state.Player) {
	for i, perk := range p.Offer.Choices() {
		d.Record("choice", uint32(i+1), title(perk)+": "+perkTexts[perk], int64(p.Offer.Number), int64(p.Ranks[perk]))
	}
}
