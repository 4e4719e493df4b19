package netplay

import (
	"encoding/json"
	"fmt"

	"github.com/isotick/isotick/internal/plain"
)

// A browser plays an authoritative match without the game's code. So it writes its
// inputs and commands as JSON, which the relay turns into bytes.

// describeForPage returns what a page must know of the game's types.
func (r *Relay) describeForPage() string {
	type form struct {
		Kind      string      `json:"kind"`
		Buttons   [][2]string `json:"buttons"`
		Fractions [][2]string `json:"fractions"`
	}
	forms := make([]*form, len(r.types))
	for i, t := range r.types {
		if t == nil {
			continue
		}
		if forms[i] = (&form{}); i > 0 {
			forms[i].Kind = r.match.Header.Commands[i-1].Kind
		}
		forms[i].Buttons, forms[i].Fractions = t.BoolsAndFractions()
	}
	text, _ := json.Marshal(forms) // it has only strings
	return string(text)
}

// parse returns the bytes of what a page wrote, or tells the page what is wrong with it.
func (p *Peer) parse(place int, fields string) []byte {
	value, err := p.relay.types[1+place].ParseJSON([]byte(fields))
	if err != nil {
		p.link.send(&notice{err.Error()})
		return nil
	}
	return plain.Bytes(value)
}

// takePageInput takes an input that holds until the next.
func (p *Peer) takePageInput(m *pageInput) error {
	s := p.relay.seat(p.seat)
	if p.relay.types[0] == nil || len(m.changes) != len(s.buttons) {
		return errUnexpected(m)
	}
	data := p.parse(inputPlace, m.json)
	if data == nil {
		return nil
	}
	for i, count := range m.changes {
		s.buttons[i].made = max(s.buttons[i].made, count)
	}
	s.latest.data, s.steady = data, true
	return nil
}

// takePageCommand passes a malformed command on as an empty one, so that it keeps its number.
func (p *Peer) takePageCommand(m *pageCommand) error {
	if m.place >= len(p.relay.match.Header.Commands) {
		return fmt.Errorf("there is no command number %d", m.place)
	}
	return p.relay.takeCommand(p.relay.seat(p.seat), &command{place: m.place, data: p.parse(m.place, m.json)})
}
