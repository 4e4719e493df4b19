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
		if d.viewpoint.Plays(p.Seat) {
			d.recordOffer(&p)
		}
	}
}

func (d *display) recordOffer(p *state.Player) {
	first := 1
	if p.Seat != d.viewpoint.Seat { // a guest
		first += 10 * int(p.Seat)
	}
	for i, perk := range p.Offer.Choices() {
		d.Record("choice", uint32(first+i), title(perk)+": "+perkTexts[perk], int64(p.Offer.Number), int64(p.Ranks[perk]))
	}
}
