package netplay

import (
	"math"

	"github.com/isotick/isotick/sim"
)

// The messages of the authoritative mode.

func (*scene) kind() kind       { return kindScene }
func (*pageInput) kind() kind   { return kindPageInput }
func (*pageCommand) kind() kind { return kindPageCommand }
func (*notice) kind() kind      { return kindNotice }

// A scene is an update of a seat's view, to the state that a tick begins with.
type scene struct {
	tick     sim.Tick
	commands []int64 // how many of each of the client's seats are in the ticks before
	update   []byte
}

func (m *scene) fields(c *codec) {
	c.tick(&m.tick)
	c.counts(&m.commands, maxLocalPlayers)
	c.bytes(&m.update, maxLongBytes)
}

// A pageInput is a browser's input, from the next tick on.
type pageInput struct {
	changes []int64 // of each button, ever
	json    string
}

func (m *pageInput) fields(c *codec) {
	c.counts(&m.changes, maxInputBytes)
	c.text(&m.json, maxJSONBytes)
}

// A pageCommand is a browser's command, for the next tick.
type pageCommand struct {
	place int
	json  string
}

func (m *pageCommand) fields(c *codec) {
	number(c, &m.place, math.MaxUint16)
	c.text(&m.json, maxJSONBytes)
}

// A notice tells a browser what was wrong with its JSON.
type notice struct{ text string }

func (m *notice) fields(c *codec) { c.text(&m.text, maxTextBytes) }
