package display

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	keptMessages              = 16 // of the viewer's own, and as many of others
	shownMessages             = 4
	messageText, messageWidth = 13, 600 // pixels
	messageTicks              = 100     // how long one is on the screen
)

// news turns events into effects and messages.
type news struct {
	listeners []func()
	messages  []message // the latest, oldest first
	count     uint32
}

type message struct {
	number        uint32
	tick          sim.Tick
	player, other state.PlayerID
	own           bool // whether the viewer is one of the two
	text          string
}

// listen has a function called for each event of a kind.
func listen[T any](d *display, key sim.EventKey[T], react func(T)) func() {
	events := key.In(d.sim)
	return func() {
		for e := range events {
			react(e)
		}
	}
}

// The news is in the past tense, so that the same words fit "you" and a name.
var allianceNews = [...]string{
	event.Requested: "%s asked %s for an alliance",
	event.Rejected:  "%s rejected an alliance with %s",
	event.Formed:    "%s allied with %s",
	event.Expiring:  "The alliance between %s and %s will soon end",
	event.Extended:  "%s extended the alliance with %s",
	event.Expired:   "The alliance between %s and %s has ended",
}

var itemNames = [state.Items]string{
	state.City: "a city", state.Port: "a port", state.Factory: "a factory", state.DefencePost: "a defence post", state.Silo: "a silo",
	state.SAM: "a SAM", state.AtomBomb: "an atom bomb", state.HydrogenBomb: "a hydrogen bomb", state.MIRV: "a MIRV",
}

func newNews(d *display) news {
	return news{listeners: []func(){
		listen(d, event.AttackKey, func(e event.Attack) {
			d.tell(e.Target != state.Nobody && e.Target == d.viewer, e.Player, e.Target, "%s attacked %s with "+brief(e.Troops)+" troops")
		}),
		listen(d, event.EliminationKey, func(e event.Elimination) {
			d.tell(d.sides[e.Player].Kind != state.Bot || d.involved(e.By, e.Player), e.By, e.Player, conquestNews(e, e.By == d.viewer))
		}),
		listen(d, event.EncirclementKey, func(e event.Encirclement) {
			d.tellViewer(e.Player, e.Victim, "%s encircled "+brief(int64(e.Tiles))+" tiles and took them from %s")
		}),
		listen(d, event.CaptureKey, func(e event.Capture) {
			if e.Item == state.DefencePost {
				d.tellViewer(e.Player, e.Victim, "%s destroyed a defence post held by %s")
			} else {
				d.tellViewer(e.Player, e.Victim, "%s captured "+itemNames[e.Item]+" from %s")
			}
		}),
		listen(d, event.AllianceKey, func(e event.Alliance) { d.tellViewer(e.Player, e.Other, allianceNews[e.Stage]) }),
		listen(d, event.BetrayalKey, func(e event.Betrayal) {
			d.tell(d.sides[e.Victim].Kind != state.Bot || d.involved(e.Player, e.Victim), e.Player, e.Victim, "%s broke the alliance with %s")
		}),
		listen(d, event.DonationKey, func(e event.Donation) {
			gift := brief(e.Troops) + " troops"
			if e.Gold > 0 {
				gift = brief(e.Gold) + " gold"
			}
			d.tellViewer(e.Player, e.Target, "%s gave %s "+gift)
		}),
		listen(d, event.MessageKey, func(e event.Message) { d.tellViewer(e.Player, e.Target, "%s to %s: "+spoken(e.Phrase)) }),
		listen(d, event.LaunchKey, func(e event.Launch) {
			if e.Victim == state.Nobody {
				d.tell(true, e.Player, e.Victim, "%[1]s launched "+itemNames[e.Item])
			} else {
				d.tell(true, e.Player, e.Victim, "%s launched "+itemNames[e.Item]+" at %s")
			}
		}),
		listen(d, event.DetonationKey, func(e event.Detonation) { d.explode(e.At, blastRadius(e.Item)) }),
		listen(d, event.SinkingKey, func(e event.Sinking) {
			d.explode(e.At, 6)
			d.tellViewer(e.Player, e.Victim, "%s sank a "+[...]string{"boat", "warship"}[bit(e.Warship)]+" sent by %s")
		}),
		listen(d, event.InterceptionKey, func(e event.Interception) {
			d.ripple(e.At, 16, intercept, time.Second)
			if e.Item != state.Warhead { // of which there can be hundreds
				d.tellViewer(e.Player, e.Attacker, "%s shot down "+itemNames[e.Item]+" from %s")
			}
		}),
		listen(d, event.LandingKey, func(e event.Landing) { d.ripple(e.At, 10, d.sides[e.Player].bright, time.Second) }),
	}}
}

func conquestNews(e event.Elimination, own bool) string {
	switch {
	case e.By == state.Nobody:
		return "A bomb wiped %[2]s out"
	case e.Loot > 0 && own:
		return "%s conquered %s and gained " + brief(e.Loot) + " gold"
	}
	return "%s conquered %s"
}

func (d *display) involved(a, b state.PlayerID) bool {
	return d.viewer != state.Nobody && (a == d.viewer || b == d.viewer)
}

// tellViewer adds a message about two players, if the viewer is one of them.
func (d *display) tellViewer(player, other state.PlayerID, format string) {
	d.tell(d.involved(player, other), player, other, format)
}

// tell adds a message about two players, if it matters to the viewer. News of others
// never pushes out the viewer's own.
func (d *display) tell(matters bool, player, other state.PlayerID, format string) {
	if !matters {
		return
	}
	names := [2]string{d.sides[player].name, d.sides[other].name}
	if d.viewer != state.Nobody && other == d.viewer {
		names[1] = "you"
	}
	if d.viewer != state.Nobody && player == d.viewer {
		names[0] = [...]string{"you", "You"}[bit(format[0] == '%')]
	}
	n, own := &d.news, d.involved(player, other)
	n.count++
	n.messages = append(n.messages, message{n.count, d.now, player, other, own, fmt.Sprintf(format, names[0], names[1])})
	alike := 0
	for i, m := range slices.Backward(n.messages) {
		if alike += bit(m.own == own); alike > keptMessages {
			n.messages = slices.Delete(n.messages, i, i+1)
			break
		}
	}
}

// spoken turns a word such as "good_luck" into "good luck".
func spoken(word fmt.Stringer) string { return strings.ReplaceAll(word.String(), "_", " ") }

// hearNews takes this tick's events, in place of any that it had when it was
// shown before.
func (d *display) hearNews() {
	d.news.messages = slices.DeleteFunc(d.news.messages, func(m message) bool { return m.tick >= d.now })
	for _, listener := range d.news.listeners {
		listener()
	}
}

func (d *display) showNews() {
	var shown []message // the viewer's own first
	for _, own := range [...]bool{true, false} {
		for _, m := range slices.Backward(d.news.messages) {
			if m.own == own && len(shown) < shownMessages && d.now < m.tick+messageTicks {
				shown = append(shown, m)
			}
		}
	}
	for line, m := range shown {
		strip := view.Item{
			Key: m.number, Layer: panelLayer, Shape: view.Rect, Space: view.Bottom, At: view.XY(0, -22-22*float64(line)),
			Size: view.XY(min(messageText*letterWidth*float64(utf8.RuneCountInString(m.text)), messageWidth)+8, 20), Radius: 10, Fill: panelColor,
		}
		text := strip
		text.Shape, text.Text, text.Size, text.Fill = view.Text, m.text, view.XY(strip.Size.X-16, messageText), white.Fade(1-0.12*float64(line))
		d.Show(strip, text)
	}
}
