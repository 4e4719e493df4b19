package netplay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/isotick/isotick/sim"
)

// The errors of [Client.Command] and [Client.Input], for use with [errors.Is].
var (
	// ErrTooManyCommands means that a command was not sent, because the player is over
	// the rate limit or the relay has not taken the earlier ones. Try again later.
	ErrTooManyCommands = errors.New("too many commands")
	// ErrSpectator means that the client has no seat to play in.
	ErrSpectator = errors.New("a spectator cannot play")
)

// controls are what a client's own players do.
type controls struct {
	players []*player // none for a spectator
	forms   forms
	early   []action      // from before the welcome
	paidOff time.Duration // when the commands so far will be within the rate

	sampled inputRing // the players' inputs, one after the other, with counts for buttons
	unsent  sim.Tick  // the first tick whose input has not been sent
	open    sim.Tick  // the first that has none yet

	changes     int             // how many sampled ticks have changed a button
	sentChanges [sentMemory]int // as of each datagram with inputs, by serial
	heard       int             // as of the newest that the relay is known to have
}

// A player is one of a client's seats.
type player struct {
	seat    sim.Seat
	held    []byte // the input that each tick gets until there is another
	buttons buttons
	commandQueue
}

// An action is a call of Input or Command.
type action struct {
	seat    sim.Seat // 0 for the client's first
	isInput bool
	value   reflect.Value
}

// Input sets the player's input, as a value of the game's type or a pointer to one.
// It goes into every tick until the next call. Each bool that goes from false to true
// is a press, which enters the ticks exactly once, however brief or late it is.
//
// Before the match runs, the input is held until the start. If the client does not
// know the game yet, a value of the wrong type becomes the error of a later Update.
func (c *Client) Input(input any) error { return c.act(0, true, input) }

// Command sends a command, as a value of one of the game's types or a pointer to
// one. Unless there is an error, it enters exactly one tick, even if the link is lost
// in between. Before the match runs, it is held as an input is.
func (c *Client) Command(command any) error { return c.act(0, false, command) }

// InputFor is [Client.Input] for one of several seats that share the client.
func (c *Client) InputFor(seat sim.Seat, input any) error { return c.act(seat, true, input) }

// CommandFor is [Client.Command] for one of several seats that share the client.
func (c *Client) CommandFor(seat sim.Seat, command any) error { return c.act(seat, false, command) }

// Seats returns the seats that the client plays, once the relay has said which they are.
func (c *Client) Seats() (seats []sim.Seat) {
	for _, p := range c.controls.players {
		seats = append(seats, p.seat)
	}
	return seats
}

func (c *Client) act(seat sim.Seat, isInput bool, value any) error {
	copied, err := copyOf(value)
	switch a := (action{seat, isInput, copied}); {
	case err != nil:
		return err
	case c.err != nil || c.finished():
		return cmp.Or(c.err, ErrFinished)
	case c.match.Header == nil:
		return c.controls.hold(a)
	default:
		return c.perform(a)
	}
}

// hold keeps an action until the game is known. Of the inputs beyond the limit, only
// the latest is kept.
func (own *controls) hold(a action) error {
	last := -1
	for i, earlier := range own.early {
		if a.isInput && earlier.isInput && earlier.seat == a.seat {
			last = i
		}
	}
	switch full := len(own.early) >= maxCommandsAhead; {
	case last >= 0 && (full || reflect.DeepEqual(own.early[last].value.Interface(), a.value.Interface())):
		own.early[last] = a
	case full && !a.isInput:
		return errBacklog
	default:
		own.early = append(own.early, a)
	}
	return nil
}

// performHeld does what was held until the welcome.
func (c *Client) performHeld() (err error) {
	for _, a := range c.controls.early {
		if err == nil && c.seat != 0 {
			err = c.perform(a)
		}
	}
	c.controls.early = nil
	return err
}

// find returns the place of a seat among the players, or -1.
func (own *controls) find(seat sim.Seat) int {
	return slices.IndexFunc(own.players, func(p *player) bool { return p.seat == seat })
}

func (c *Client) perform(a action) error {
	who := c.controls.find(cmp.Or(a.seat, c.seat))
	switch {
	case c.seat == 0:
		return ErrSpectator
	case who < 0:
		return fmt.Errorf("seat %d is not among this client's, which are %v", a.seat, c.Seats())
	}
	place, data, err := c.controls.forms.encode(a.value, a.isInput)
	switch {
	case err != nil:
		return err
	case a.isInput:
		c.controls.players[who].set(data)
		return nil
	}
	return c.sendCommand(command{player: who, place: place, data: data})
}

func (p *player) set(input []byte) {
	p.held = input
	p.buttons.follow(input)
}

// Obey does for the client's seats what a provider has for a tick, as [Run.Pilot] does.
// Commands over the rate limit are left out, and counted in the status.
func (c *Client) Obey(p sim.Provider, index sim.Tick) error {
	tick, status, err := p.Next(index)
	if err != nil || status != sim.Ready {
		return err
	}
	for _, input := range tick.Inputs {
		switch who := c.controls.find(input.Seat); {
		case who < 0:
		case len(input.Data) != c.match.InputSize:
			return fmt.Errorf("an input has %d bytes, not %d", len(input.Data), c.match.InputSize)
		default:
			c.controls.players[who].set(bytes.Clone(input.Data))
		}
	}
	for _, order := range tick.Commands {
		m := command{player: c.controls.find(order.Seat), data: bytes.Clone(order.Data)}
		if m.player < 0 {
			continue
		}
		if m.place = placeOf(order.Kind, c.match.Header.Commands); m.place < 0 || len(m.data) > sim.MaxMessageSize {
			return fmt.Errorf("the match has no command %.64q of %d bytes", order.Kind, len(m.data))
		}
		_ = c.sendCommand(m)
	}
	return nil
}

// restart forgets the inputs of a link that is gone. The welcome says which presses counted.
func (own *controls) restart() {
	own.sampled, own.open, own.unsent, own.heard = nil, 0, 0, own.changes
}

// sampleInputs gives the held inputs to each tick whose input must leave now.
func (c *Client) sampleInputs() {
	own := &c.controls
	if !c.caughtUp || c.seat == 0 || c.clock.phase != Playing {
		return
	}
	due := c.clock.due(c.match.Header.Rate, c.now+c.sync.input)
	for own.open = max(own.open, c.clock.tick, due-maxInputCopies+1); own.open < due; own.open++ {
		if c.match.InputSize > 0 {
			own.sampled.put(own.open, own.sample())
		}
	}
}

func (own *controls) sample() (inputs []byte) {
	changed := false
	for _, p := range own.players {
		if own.changes-own.heard < maxUnheardChanges && p.buttons.pass() {
			changed = true
		}
		inputs = append(inputs, p.held...)
		p.buttons.write(inputs[len(inputs)-len(p.held):], asCount)
	}
	if changed {
		own.changes++
	}
	return inputs
}

// inputAt returns what a player has sent for a tick, or nil.
func (own *controls) inputAt(tick sim.Tick, who int) []byte {
	inputs, p := own.sampled.get(tick), own.players[who]
	if inputs == nil {
		return nil
	}
	input := bytes.Clone(inputs[who*len(p.held):][:len(p.held)])
	for _, b := range p.buttons {
		input[b.at] &= asValue
	}
	return input
}

// sendDatagram sends the inputs that are new, and with them as many earlier ones
// as make up for losses. With nothing new it sends a heartbeat now and then.
func (c *Client) sendDatagram() {
	own := &c.controls
	fresh := own.open > own.unsent && c.match.InputSize > 0
	if !fresh && c.now-c.link.beat < heartbeat {
		return
	}
	m := inputs{serial: c.link.nextSerial(), caughtUp: c.caughtUp, first: own.open}
	if m.need = c.screen.received; c.run != nil {
		m.need = c.run.received()
	}
	from := own.unsent
	if c.link.transport == Datagrams && fresh {
		from -= sim.Tick(max(spares(c.sync.upLoss), 1)) + ticksIn(c.match.Header.Rate, c.sync.up.spread())
	}
	for m.first > max(from, own.open-maxInputCopies+1, 0) && own.sampled.get(m.first-1) != nil {
		m.first--
	}
	for tick := m.first; tick < own.open; tick++ {
		m.values = append(m.values, own.sampled.get(tick))
	}
	if own.unsent = own.open; len(m.values) > 0 {
		own.sentChanges[m.serial%sentMemory] = own.changes
	}
	c.sync.noteSent(c.now, m.serial)
	c.link.sendDatagram(c.now, &m)
}

// noteEcho takes the serial of a datagram that has reached the relay, and that of the latest sent.
func (own *controls) noteEcho(echo, latest serial) {
	if (latest-echo)%serials < sentMemory {
		own.heard = max(own.heard, own.sentChanges[echo%sentMemory])
	}
}
