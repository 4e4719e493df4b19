//go:build !js

package window

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/view"
)

const (
	backdropColor, cardColor, lineColor = 0x0b1018ff, 0x0f1622f0, 0xffffff24
	textColor, paleColor                = 0xf2f5faff, 0xa9b4c4ff
	goldColor, redColor                 = 0xffc94dff, 0xff7468ff

	// These count a view's pixels.
	textSize, rowHeight, padding, widestCard = 16, 24, 20, 760

	noticeLife, hintLife = 4 * time.Second, 6 * time.Second
	maxNotices           = 3
	maxRows              = 22
)

// notices are the messages that show for a few seconds.
type notices struct {
	sync.Mutex // the sound device reports from a goroutine
	shown      []notice
	told       map[string]time.Time // problems
}

type notice struct {
	text  string
	color view.Color
	until time.Time
}

func (n *notices) news(text string) {
	n.Lock()
	defer n.Unlock()
	n.add(text, textColor)
}

// problem shows an error, unless that is nil or has been shown in the last minute.
func (n *notices) problem(err error) {
	if err == nil {
		return
	}
	n.Lock()
	defer n.Unlock()
	if n.told == nil {
		n.told = map[string]time.Time{}
	}
	if text := heading(err.Error()); time.Since(n.told[text]) > time.Minute {
		n.told[text] = time.Now()
		n.add(text, redColor)
	}
}

func (n *notices) add(text string, color view.Color) {
	n.shown = slices.DeleteFunc(n.shown, func(other notice) bool { return other.text == text })
	n.shown = append(n.shown[max(len(n.shown)+1-maxNotices, 0):], notice{text, color, time.Now().Add(noticeLife)})
}

func (n *notices) current() []notice {
	n.Lock()
	defer n.Unlock()
	n.shown = slices.DeleteFunc(n.shown, func(old notice) bool { return time.Now().After(old.until) })
	return slices.Clone(n.shown)
}

// heading capitalises a sentence or a name.
func heading(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// A card is a panel of text.
type card struct {
	title, text string
	color       view.Color // of the text
	rows        []row
	keys        string // what the player can do next
}

type row struct{ label, value string }

// DrawMessages is the second half of Draw: the help, the waiting room, the result and the like.
func (w *Window) DrawMessages(screen *ebiten.Image) {
	w.painter.Begin(screen)
	defer w.painter.Begin(screen)
	m := w.match
	switch {
	case w.menu:
		w.drawSheet(card{title: heading(w.game.Rules.Name), text: w.game.Summary, rows: w.helpRows(), keys: "Enter: go back      " + labelOf("KeyQ") + ": quit"})
	case m.showsResult():
		w.drawSheet(m.resultCard())
	case w.Scene() == nil && m.conn != nil:
		w.drawSheet(w.waitingCard())
	case w.paused:
		w.drawCard(card{title: "Paused"}, view.Middle, -150)
	case m.conn != nil && m.result == nil && w.drawConnection():
	case time.Since(m.began) < hintLife && m.people[0].seat != 0:
		w.drawCard(card{rows: append(w.controlRows(), row{"Help", "Esc"})}, view.BottomRight, -12)
	}
	top := 12.0
	for _, n := range w.notice.current() {
		top += w.drawCard(card{text: n.text, color: n.color}, view.Top, top) + 6
	}
}

func (m *match) resultCard() card {
	c, figures := card{title: "The match is over", keys: "Enter: play again      " + labelOf("KeyQ") + ": quit"}, m.figures
	if own := m.result.Player; own != nil {
		if c.title, c.text = own.Heading, own.Detail; own.Rank > 0 {
			c.rows = []row{{"Rank", own.Place()}}
		}
		if len(own.Figures) > 0 {
			figures = own.Figures
		}
	}
	if err := m.result.Err; err != nil {
		c.title, c.text, c.color = "The match has stopped", heading(err.Error()), redColor
	}
	for _, figure := range figures {
		c.rows = append(c.rows, row{figure.Label, figure.Value})
	}
	return c
}

func (w *Window) waitingCard() card {
	info := w.match.lobby.Load()
	c := card{title: "Waiting for the start", text: info.Link, keys: labelOf("KeyQ") + ": leave"}
	if status := w.match.conn.Status(); status.Phase == netplay.Lost {
		c.title = "The connection is lost; trying again"
	}
	for _, seat := range info.Seats {
		name := view.Viewpoint{}.Name(seat.Seat)
		if seat.Free {
			name = "free"
		}
		c.rows = append(c.rows, row{fmt.Sprintf("Seat %d", seat.Seat), cmp.Or(seat.Name, name)})
	}
	return c
}

// drawConnection reports whether it had more to say than the round-trip time.
func (w *Window) drawConnection() bool {
	status := w.match.conn.Status()
	w.show(view.Item{
		Shape: view.Text, Space: view.TopRight, At: view.XY(-12, 18), Size: view.XY(0, 13), Align: view.AlignRight,
		Text: fmt.Sprintf("%d ms", status.RoundTrip.Milliseconds()), Fill: paleColor, Stroke: backdropColor, Width: 1.5,
	})
	text := map[netplay.Phase]string{
		netplay.Waiting: "Waiting for the others", netplay.Paused: "The match is paused",
		netplay.Lost: "The connection is lost; trying again", netplay.Joining: "Joining",
	}[status.Phase]
	if behind := w.Scene().Rate.Duration(1) * time.Duration(w.match.behind); text == "" && behind > time.Second {
		text = fmt.Sprintf("Catching up: %.0f s to go", behind.Seconds())
	}
	if text != "" {
		w.drawCard(card{title: text}, view.Middle, -150)
	}
	return text != ""
}

func (w *Window) show(item view.Item) { _ = w.projector.DrawItem(item) } // only a sprite can fail

func (w *Window) drawSheet(c card) {
	w.show(view.Item{Shape: view.Rect, Space: view.Middle, Size: w.painter.Size().Scale(2 / w.projector.Pixel()), Fill: 0x05080db3})
	w.drawCard(c, view.Middle, 0)
}

// drawCard draws a card at some distance below a point of the screen, and returns its height.
func (w *Window) drawCard(c card, space view.Space, down float64) float64 {
	const titleSize, gap = 28, 10
	room := min(widestCard, w.painter.Size().X/w.projector.Pixel()-3*padding)
	var items []view.Item
	var width, y float64
	write := func(text string, size float64, align view.Align, bold bool, color view.Color) float64 {
		items = append(items, view.Item{Shape: view.Text, Space: space, At: view.XY(0, y), Size: view.XY(room, size), Align: align, Bold: bold, Text: text, Fill: color})
		return size * w.projector.Measure(text, bold)
	}
	if c.title != "" {
		y += gap / 2
		width = write(c.title, titleSize, view.AlignLeft, true, textColor)
		y += rowHeight + gap
	}
	for _, line := range w.wrap(c.text, room) {
		width = max(width, write(line, textSize, view.AlignLeft, false, cmp.Or(c.color, textColor)))
		y += rowHeight
	}
	for i, r := range c.rows[:min(len(c.rows), maxRows)] {
		if i == 0 && c.text != "" {
			y += gap
		}
		width = max(width, write(r.label, textSize, view.AlignLeft, false, paleColor)+2*padding+write(r.value, textSize, view.AlignRight, true, textColor))
		y += rowHeight
	}
	if c.keys != "" {
		y += gap
		width = max(width, write(c.keys, textSize, view.AlignLeft, true, goldColor))
		y += rowHeight
	}
	size := view.XY(min(width, room)+2*padding, y+padding)
	center := view.XY(0, down)
	switch space {
	case view.Top:
		center.Y += size.Y / 2
	case view.BottomRight:
		center = view.XY(down, down).Sub(size.Scale(0.5))
	}
	w.show(view.Item{Shape: view.Rect, Space: space, At: center, Size: size, Radius: 10, Fill: cardColor, Stroke: lineColor, Width: 1})
	for _, item := range items {
		side := map[view.Align]float64{view.AlignLeft: -1, view.AlignRight: 1}[item.Align]
		item.At = center.Add(view.XY(side*(size.X/2-padding), item.At.Y+(rowHeight-y)/2))
		w.show(item)
	}
	return size.Y
}

// wrap breaks a text into the first lines that fit a width.
func (w *Window) wrap(text string, width float64) (lines []string) {
	const maxLines = 8
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && textSize*w.projector.Measure(line+word, false) > width {
				lines, line = append(lines, strings.TrimSpace(line)), ""
			}
			line += word + " "
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines[:min(len(lines), maxLines)]
}
