package display

import (
	"fmt"
	"math"

	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

func (d *display) showPanels() {
	d.showReadouts()
	d.showTint()
	d.showTeam()
	d.showBanner()
	if e, p, ok := state.PlayerAt(d.sim.World, d.subject()); ok && p.Status == state.Fighting && !d.sim.Over() {
		d.showVitals(&p)
		d.showOffer(&p)
		d.pointAtStragglers(d.place(e))
	}
}

// subject is the seat whose panels show: the viewpoint's, or the only one.
func (d *display) subject() sim.Seat {
	if d.sim.Seats() == 1 {
		return 1
	}
	return d.viewpoint.Seat
}

func (d *display) showReadouts() {
	d.HUD("Score", state.TallyKey.In(d.sim.World).Get().Score)
	if q := state.QuestKey.In(d.sim.World).Get(); d.match.Mode == state.QuestMode {
		quest := &tables.Quests[q.Number-1]
		d.HUD("Time left", view.Clock(1000*max(int64(quest.Limit)-wholeSeconds(q.Clock), 0)))
		d.HUD("Wave", fmt.Sprint(q.Next, " of ", len(quest.Timeline)))
	} else {
		d.HUD("Time", view.Clock(d.sim.Time().Milliseconds()))
	}
	d.HUD("Creatures", state.CreatureKey.In(d.sim.World).Count())
}

// A panel places items in pixels from one point of the screen. It is drawn in
// the order of its calls.
type panel struct {
	*view.Frame
	key   uint32
	space view.Space
}

// The keys of the panels, in the order of drawing. page.js knows them and their layer.
const (
	vitalsKey = iota
	teamKey
	offerKey
	bannerKey
)

func (p panel) add(item view.Item) {
	item.Layer, item.Key, item.Space, item.Jump = panelLayer, p.key, p.space, true
	p.Show(item)
}

func (p panel) card(centre, size view.Point, edge view.Color) {
	p.add(view.Item{Shape: view.Rect, At: centre, Size: size, Radius: 10, Fill: ink.Fade(0.82), Stroke: edge, Width: 1.5})
}

func (p panel) text(text string, at, size view.Point, align view.Align, colour view.Color) {
	p.add(view.Item{Shape: view.Text, Text: text, At: at, Size: size, Align: align, Fill: colour, Bold: colour != pale})
}

// bar fills a share of itself, from its left end.
func (p panel) bar(left, size view.Point, share float64, colour view.Color) {
	for _, part := range [...]struct {
		width  float64
		colour view.Color
	}{{size.X, white.Fade(0.1)}, {math.Round(size.X * min(max(share, 0), 1)), colour}} {
		p.add(view.Item{
			Shape: view.Rect, At: left.Add(view.XY(part.width/2, 0)), Size: view.XY(part.width, size.Y),
			Radius: min(size.Y, part.width) / 2, Fill: part.colour,
		})
	}
}

func healthShare(p *state.Player) float64 { return float64(p.Health) / float64(p.MaxHealth) }

func (d *display) showVitals(p *state.Player) {
	out, line := panel{d.Frame, vitalsKey, view.Bottom}, view.XY(0, 14)
	out.card(view.XY(0, -40), view.XY(560, 56), white.Fade(0.12))

	colour := green
	if p.Health*100 < p.MaxHealth*tables.Powers.AdrenalineBelow {
		colour = red
	}
	out.text("Health", view.XY(-262, -51), line, view.AlignLeft, pale)
	out.text(fmt.Sprint(p.Health), view.XY(-102, -51), line, view.AlignRight, white)
	out.bar(view.XY(-262, -31), view.XY(160, 10), healthShare(p), colour)

	ammo, loaded := fmt.Sprint(p.Ammo), float64(p.Ammo)/float64(tables.Weapons[p.Weapon].Magazine)
	if p.Reload.Sign() > 0 {
		ammo, loaded = "Reloading", reloaded(p)
	}
	out.text(title(p.Weapon), view.XY(-80, -51), line, view.AlignLeft, pale)
	out.text(ammo, view.XY(80, -51), line, view.AlignRight, white)
	out.bar(view.XY(-80, -31), view.XY(160, 10), loaded, gold)

	if !tables.Modes[d.match.Mode].Perks {
		out.text("Kills", view.XY(102, -40), line, view.AlignLeft, pale)
		out.text(fmt.Sprint(p.Kills), view.XY(262, -40), view.XY(0, 22), view.AlignRight, white)
		return
	}
	from, to := tables.ScoreFor(p.Level), tables.ScoreFor(p.Level+1)
	out.text("Level", view.XY(102, -51), line, view.AlignLeft, pale)
	out.text(fmt.Sprint(p.Level), view.XY(262, -51), line, view.AlignRight, white)
	out.bar(view.XY(102, -31), view.XY(160, 10), float64(state.TallyKey.In(d.sim.World).Get().Score-from)/float64(to-from), violet)
}

func (d *display) showOffer(p *state.Player) {
	const width, pitch, height = 236, 248, -122
	out, choices := panel{d.Frame, offerKey, view.Bottom}, p.Offer.Choices()
	if len(choices) == 0 && p.Picks > 0 && tables.PerksLeft(p) {
		out.card(view.XY(0, -94), view.XY(190, 32), gold.Fade(0.8))
		out.text(fmt.Sprint("Perks to pick: ", p.Picks), view.XY(0, -94), view.XY(0, 16), view.AlignCenter, gold)
	}
	for i, perk := range choices {
		at := view.XY(pitch*(float64(i)-float64(len(choices)-1)/2), height)
		name := title(perk)
		if p.Ranks[perk] > 0 {
			name = fmt.Sprint(name, " ", p.Ranks[perk]+1)
		}
		out.card(at, view.XY(width, 76), gold.Fade(0.7))
		out.add(view.Item{Shape: view.Rect, At: at.Add(view.XY(-91, -14)), Size: square(24), Radius: 6, Fill: gold})
		out.text(fmt.Sprint(i+1), at.Add(view.XY(-91, -14)), view.XY(0, 16), view.AlignCenter, ink)
		out.text(name, at.Add(view.XY(-69, -14)), view.XY(170, 19), view.AlignLeft, white)
		out.text(perkTexts[perk], at.Add(view.XY(-103, 18)), view.XY(206, 14), view.AlignLeft, pale)
	}
}

func (d *display) showTeam() {
	if d.sim.Seats() == 1 {
		return
	}
	out := panel{d.Frame, teamKey, view.TopRight}
	for _, p := range state.PlayerKey.In(d.sim.World).All() {
		at, colour := view.XY(-102, 48*float64(p.Seat)-14), seatColours[p.Seat-1]
		note := fmt.Sprint(p.Health)
		if p.Status != state.Fighting {
			note = p.Status.String()
		}
		out.card(at, view.XY(180, 42), white.Fade(0.12))
		out.text(d.viewpoint.Name(p.Seat), at.Add(view.XY(-78, -7)), view.XY(112, 14), view.AlignLeft, colour)
		out.text(note, at.Add(view.XY(78, -7)), view.XY(0, 14), view.AlignRight, pale)
		out.bar(at.Add(view.XY(-78, 10)), view.XY(156, 5), healthShare(&p), colour)
	}
}

// introTicks is how long a match's name shows.
const introTicks = 180

func (d *display) showBanner() {
	var heading, detail string
	height := -170.0
	switch tally := state.TallyKey.In(d.sim.World).Get(); {
	case d.sim.Over():
		heading = outcomeTitles[d.match.Outcome]
		detail = fmt.Sprintf("Score %d  ·  %d kills  ·  %d%% of shots hit", tally.Score, tally.Kills, 100*tally.ShotsHit/max(tally.ShotsFired, 1))
	case d.match.Waiting > 0:
		heading = "Waiting for players"
		detail = fmt.Sprintf("The match ends in %d seconds", int(d.sim.Rate().Duration(sim.Tick(tables.Arena.Patience-d.match.Waiting)).Seconds()))
	case d.sim.Tick() >= introTicks:
		return
	case d.match.Mode == state.QuestMode:
		heading, detail = tables.Quests[state.QuestKey.In(d.sim.World).Get().Number-1].Title, "Clear every wave before the time runs out"
	default:
		heading, detail = title(d.match.Mode), "Last as long as you can"
	}
	out := panel{d.Frame, bannerKey, view.Middle}
	out.card(view.XY(0, height), view.XY(480, 112), white.Fade(0.15))
	out.text(heading, view.XY(0, height-15), view.XY(440, 40), view.AlignCenter, white)
	out.text(detail, view.XY(0, height+29), view.XY(440, 17), view.AlignCenter, pale)
}

// showTint washes the screen while time is slowed or the horde is frozen.
func (d *display) showTint() {
	const anyScreen = 8000 // pixels
	for key, wash := range [...]view.Color{
		violet.Fade(0.09 * min(d.match.Slow.Float64(), 1)),
		frost.Fade(0.08 * min(d.match.Freeze.Float64(), 1)),
	} {
		if uint8(wash) > 0 {
			d.Show(view.Item{Layer: tintLayer, Key: uint32(key), Space: view.Middle, Shape: view.Rect, Size: square(anyScreen), Fill: wash})
		}
	}
}

// stragglers is how few creatures must be left of a quest for arrows to show them.
const stragglers = 6

func (d *display) pointAtStragglers(from view.Point) {
	if d.match.Mode != state.QuestMode || state.CreatureKey.In(d.sim.World).Count() > stragglers {
		return
	}
	for e := range state.CreatureKey.In(d.sim.World).All() {
		if way := d.place(e).Sub(from); math.Hypot(way.X, way.Y) > cameraSize.Y/2 {
			d.Show(view.Item{
				Entity: e, Layer: labelLayer, Shape: view.Polygon, At: from, Angle: angleOf(way),
				Points: []view.Point{{X: 72}, {X: 60, Y: 6}, {X: 63}, {X: 60, Y: -6}}, Fill: red.Fade(0.8),
			})
		}
	}
}
