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
	keptMessages              = 32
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

var allianceNews = [...]string{
	event.Requested: "%s asks %s for an alliance",
	event.Rejected:  "%s rejects an alliance with %s",
	event.Formed:    "%s allies with %s",
	event.Expiring:  "The alliance of %s and %s will soon end",
	event.Extended:  "%s and %s extend their alliance",
	event.Expired:   "The alliance of %s and %s has ended",
}

var bombNames = [state.Items]string{state.AtomBomb: "an atom bomb", state.HydrogenBomb: "a hydrogen bomb", state.MIRV: "a MIRV"}

func newNews(d *display) news {
	return news{listeners: []func(){
		listen(d, event.AttackKey, func(e event.Attack) {
			d.tell(e.Target != state.Nobody && e.Target == d.viewer, e.Player, e.Target, "%s attacks %s with "+brief(e.Troops)+" troops")
		}),
		listen(d, event.EliminationKey, func(e event.Elimination) {
			d.tell(d.sides[e.Player].Kind != state.Bot && e.By != state.Nobody || d.involved(e.By, e.Player), e.By, e.Player, "%s conquers %s")
		}),
		listen(d, event.AllianceKey, func(e event.Alliance) {
			d.tell(d.involved(e.Player, e.Other), e.Player, e.Other, allianceNews[e.Stage])
		}),
		listen(d, event.BetrayalKey, func(e event.Betrayal) {
			d.tell(d.sides[e.Victim].Kind != state.Bot || d.involved(e.Player, e.Victim), e.Player, e.Victim, "%s breaks with %s")
		}),
		listen(d, event.DonationKey, func(e event.Donation) {
			gift := brief(e.Troops) + " troops"
			if e.Gold > 0 {
				gift = brief(e.Gold) + " gold"
			}
			d.tell(d.involved(e.Player, e.Target), e.Player, e.Target, "%s gives %s "+gift)
		}),
		listen(d, event.MessageKey, func(e event.Message) {
			d.tell(d.involved(e.Player, e.Target), e.Player, e.Target, "%s to %s: "+spoken(e.Phrase))
		}),
		listen(d, event.LaunchKey, func(e event.Launch) {
			d.tell(e.Item.IsBomb(), e.Player, e.Victim, "%s launches "+bombNames[e.Item]+" at %s")
		}),
		listen(d, event.DetonationKey, func(e event.Detonation) { d.explode(e.At, blastRadius(e.Item)) }),
		listen(d, event.SinkingKey, func(e event.Sinking) { d.explode(e.At, 6) }),
		listen(d, event.InterceptionKey, func(e event.Interception) { d.ripple(e.At, 16, intercept, time.Second) }),
		listen(d, event.LandingKey, func(e event.Landing) { d.ripple(e.At, 10, d.sides[e.Player].bright, time.Second) }),
	}}
}

func (d *display) involved(a, b state.PlayerID) bool {
	return d.viewer != state.Nobody && (a == d.viewer || b == d.viewer)
}

// tell adds a message about two players, if it matters to the viewer.
func (d *display) tell(matters bool, player, other state.PlayerID, format string) {
	if n := &d.news; matters {
		n.count++
		n.messages = append(n.messages, message{n.count, d.now, player, other, fmt.Sprintf(format, d.sides[player].name, d.sides[other].name)})
		n.messages = slices.Delete(n.messages, 0, max(len(n.messages)-keptMessages, 0))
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
	for line, m := range slices.Backward(d.news.messages) {
		line = len(d.news.messages) - 1 - line
		if line == shownMessages || d.now >= m.tick+messageTicks {
			break
		}
		strip := view.Item{
			Key: m.number, Layer: panelLayer, Shape: view.Rect, Space: view.Bottom, At: view.XY(0, -22-22*float64(line)),
			Size: view.XY(min(messageText*letterWidth*float64(utf8.RuneCountInString(m.text)), messageWidth)+8, 20), Radius: 10, Fill: panelColor,
		}
		text := strip
		text.Shape, text.Text, text.Size, text.Fill = view.Text, m.text, view.XY(strip.Size.X-16, messageText), white.Fade(1-0.12*float64(line))
		d.Show(strip, text)
	}
}
