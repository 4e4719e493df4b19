package netplay

import (
	"math"
	"strings"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

const protocolVersion = 2

// A kind is the first byte of a packet.
type kind byte

const (
	// Both ways.
	kindPart kind = iota + 1
	kindPartTaken
	kindBye

	// To the relay.
	kindHello
	kindReady
	kindLoaded
	kindInputs
	kindCommand
	kindHashes
	kindTestimony
	kindClaims

	// To a client.
	kindWelcome
	kindName
	kindClock
	kindProceed
	kindPulse
	kindTurns
	kindAskSnapshot
	kindAskTestimony

	// From a donor to the relay, and on to a joiner.
	kindSnapshot

	// To a client.
	kindFallbacks

	// Of the authoritative mode.
	kindScene
	kindPageInput
	kindPageCommand
	kindNotice

	// To a client.
	kindRevision
)

var messages = map[kind]func() message{
	kindPart: empty[part], kindPartTaken: empty[partTaken], kindBye: empty[bye],
	kindHello: empty[hello], kindReady: empty[ready], kindLoaded: empty[loaded], kindInputs: empty[inputs],
	kindCommand: empty[command], kindHashes: empty[hashes], kindTestimony: empty[testimony], kindClaims: empty[claims],
	kindWelcome: empty[welcome], kindName: empty[name], kindClock: empty[clock], kindProceed: empty[proceed],
	kindPulse: empty[pulse], kindTurns: empty[turns], kindAskSnapshot: empty[askSnapshot],
	kindAskTestimony: empty[askTestimony], kindSnapshot: empty[snapshot], kindFallbacks: empty[fallbacks],
	kindScene: empty[scene], kindPageInput: empty[pageInput], kindPageCommand: empty[pageCommand], kindNotice: empty[notice],
	kindRevision: empty[revision],
}

func empty[T any]() message { return any(new(T)).(message) }

// message returns an empty one of the kind, or nil.
func (k kind) message() message {
	if create := messages[k]; create != nil {
		return create()
	}
	return nil
}

func (*part) kind() kind         { return kindPart }
func (*partTaken) kind() kind    { return kindPartTaken }
func (*bye) kind() kind          { return kindBye }
func (*hello) kind() kind        { return kindHello }
func (*ready) kind() kind        { return kindReady }
func (*loaded) kind() kind       { return kindLoaded }
func (*inputs) kind() kind       { return kindInputs }
func (*command) kind() kind      { return kindCommand }
func (*hashes) kind() kind       { return kindHashes }
func (*testimony) kind() kind    { return kindTestimony }
func (*claims) kind() kind       { return kindClaims }
func (*welcome) kind() kind      { return kindWelcome }
func (*name) kind() kind         { return kindName }
func (*clock) kind() kind        { return kindClock }
func (*proceed) kind() kind      { return kindProceed }
func (*pulse) kind() kind        { return kindPulse }
func (*turns) kind() kind        { return kindTurns }
func (*askSnapshot) kind() kind  { return kindAskSnapshot }
func (*askTestimony) kind() kind { return kindAskTestimony }
func (*snapshot) kind() kind     { return kindSnapshot }
func (*fallbacks) kind() kind    { return kindFallbacks }

// A part is a piece of a long message.
type part struct {
	last bool
	data []byte
}

func (m *part) fields(c *codec) { c.flag(&m.last); c.bytes(&m.data, partBytes) }

// A partTaken lets the other side send one more part.
type partTaken struct{}

func (*partTaken) fields(*codec) {}

// A bye is the last message on a link.
type bye struct {
	why  parting
	text string
	hash ecs.Hash // the agreed one at the end of a finished match, or 0
}

type parting uint8

const (
	partingFinished parting = iota
	partingDropped          // the client may come again
	partingRefused          // for good
	partingOutdated         // for good, since its build computes differently
)

func (m *bye) fields(c *codec) {
	number(c, &m.why, partingOutdated)
	c.text(&m.text, maxTextBytes)
	word(c, &m.hash)
}

// A hello is a client's first message.
type hello struct {
	version int
	wants   wish
}

// A wish is what a client must be told of the match.
type wish uint8

const (
	wantsNothing wish = iota // it has been here before
	wantsHeader
	wantsForms // it is a browser without the game's code
)

func (m *hello) fields(c *codec) {
	number(c, &m.version, math.MaxInt32)
	number(c, &m.wants, wantsForms)
}

// A welcome answers a hello.
type welcome struct {
	seats  []standing // none for a spectator
	mode   int        // its place among the modes
	header []byte     // the start of a replay, or a browser's forms, if the client wants it

	// Only in the authoritative mode.
	seatCount int
	types     []string // the names of the Go types of the input and of each command
}

// A standing is how far a seat has come, over all its links.
type standing struct {
	seat     sim.Seat
	commands int64   // how many the relay has received
	changes  []int64 // of each button, in the ticks so far
}

func (m *welcome) fields(c *codec) {
	list(c, &m.seats, maxLocalPlayers, func(s *standing) {
		c.seat(&s.seat)
		number(c, &s.commands, maxTick)
		c.counts(&s.changes, maxInputBytes)
	})
	number(c, &m.mode, len(modes)-1)
	if c.bytes(&m.header, maxLongBytes); modes[m.mode] == Authoritative {
		number(c, &m.seatCount, sim.MaxSeats)
		list(c, &m.types, math.MaxUint16, func(name *string) { c.text(name, maxTextBytes) })
	}
}

// A ready says that the client has set the game up.
type ready struct {
	tick   sim.Tick // whose state it has
	oldest sim.Tick // whose hash it can still report
}

func (m *ready) fields(c *codec) { c.tick(&m.tick); c.tick(&m.oldest) }

// A proceed tells a client to play on from the state that it has.
type proceed struct{ report sim.Tick } // the first tick whose hash is wanted

func (m *proceed) fields(c *codec) { c.tick(&m.report) }

// A snapshot is the state that a tick begins with.
type snapshot struct {
	tick sim.Tick
	hash ecs.Hash // the relay replaces a donor's with the agreed one
	// commands says how many of each seat's, by seat less one, are in the ticks
	// before. The relay fills it in.
	commands []int64
	size     int
	packed   []byte // empty for the state that the header describes
}

func (m *snapshot) fields(c *codec) {
	c.tick(&m.tick)
	word(c, &m.hash)
	c.counts(&m.commands, sim.MaxSeats)
	number(c, &m.size, maxStateBytes)
	c.bytes(&m.packed, maxLongBytes)
}

// A loaded says whether a snapshot had the agreed hash.
type loaded struct{ good bool }

func (m *loaded) fields(c *codec) { c.flag(&m.good) }

// A name is the display name of a seat's player.
type name struct {
	seat sim.Seat
	text string
}

func (m *name) fields(c *codec) { c.seat(&m.seat); c.text(&m.text, maxNameBytes) }

// A clock says when ticks close. It is sent at each change.
type clock struct {
	phase Phase
	tick  sim.Tick      // the next to close, or the end
	at    time.Duration // when that tick closes, in the relay's time, if Playing
}

func (m *clock) fields(c *codec) { number(c, &m.phase, Ending); c.tick(&m.tick); c.time(&m.at) }

// due returns the first tick that is still open at some time of the relay's.
func (m *clock) due(rate sim.Rate, now time.Duration) sim.Tick {
	if m.phase != Playing || now < m.at {
		return m.tick
	}
	return m.tick + 1 + ticksIn(rate, now-m.at)
}

// closes returns the first time at which a tick is no longer open.
func (m *clock) closes(rate sim.Rate, tick sim.Tick) time.Duration {
	return m.at + rate.Duration(tick-m.tick) + 1
}

// inputs is a client's datagram.
type inputs struct {
	serial   serial
	need     sim.Tick // the first turn that it lacks
	caughtUp bool
	first    sim.Tick
	values   [][]byte // for consecutive ticks
}

func (m *inputs) fields(c *codec) {
	c.serial(&m.serial)
	c.tick(&m.need)
	count := len(m.values) << 1
	if m.caughtUp {
		count |= 1
	}
	number(c, &count, maxInputCopies<<1|1)
	if m.caughtUp = count&1 == 1; c.reading() {
		m.values = make([][]byte, count>>1)
	}
	if len(m.values) == 0 {
		return
	}
	ahead := int64(m.first - m.need)
	c.signed(&ahead, maxTick)
	m.first = m.need + sim.Tick(ahead)
	c.fixedBytes(&m.values[0], c.inputSize)
	for i := 1; i < len(m.values); i++ {
		c.changes(&m.values[i], m.values[i-1])
	}
}

// changes is an input as it differs from the one before: for each eight bytes a
// mask, and then the bytes that it marks.
func (c *codec) changes(value *[]byte, before []byte) {
	if c.reading() {
		*value = append(*value, before...)
	}
	for at := 0; at < len(before); at += 8 {
		group, mask := (*value)[at:min(at+8, len(before))], byte(0)
		for i, b := range group {
			if b != before[at+i] {
				mask |= 1 << i
			}
		}
		c.byte(&mask)
		for i := range group {
			if mask>>i&1 == 1 {
				c.byte(&group[i])
			}
		}
	}
}

func (c *codec) byte(b *byte) {
	if !c.reading() {
		c.out = append(c.out, *b)
	} else if read := c.in.Bytes(1); read != nil {
		*b = read[0]
	}
}

// A command is one of a seat's, for the first tick that is open from one on.
type command struct {
	tick   sim.Tick
	player int // the place of its seat in the welcome
	place  int // of its kind in the header
	data   []byte
}

func (m *command) fields(c *codec) {
	c.tick(&m.tick)
	number(c, &m.player, maxLocalPlayers-1)
	number(c, &m.place, math.MaxUint16)
	c.sparse(&m.data, sim.MaxMessageSize)
}

// hashes are those after the next ticks that a client has not reported on.
type hashes struct {
	values []ecs.Hash
	over   bool // the last of them ended the game
}

func (m *hashes) fields(c *codec) {
	list(c, &m.values, maxHashesAtOnce, func(h *ecs.Hash) { word(c, h) })
	c.flag(&m.over)
}

// A pulse is the relay's datagram.
type pulse struct {
	serial   serial
	sent     time.Duration
	echo     serial        // of the client's latest datagram
	held     time.Duration // since that arrived
	loss     share         // of the client's datagrams
	compared sim.Tick      // nobody will be asked about the ticks before
	turns
}

func (m *pulse) fields(c *codec) {
	c.serial(&m.serial)
	c.time(&m.sent)
	c.serial(&m.echo)
	c.time(&m.held)
	number(c, &m.loss, whole)
	c.tick(&m.compared)
	m.turns.fields(c)
}

// turns are consecutive confirmed ticks, each an encoded turn.
type turns struct {
	first   sim.Tick
	encoded [][]byte
}

func (m *turns) fields(c *codec) {
	c.tick(&m.first)
	list(c, &m.encoded, maxTurnsAhead, func(b *[]byte) { c.bytes(b, MaxRelayPacket) })
}

// An askSnapshot asks a client for its confirmed state.
type askSnapshot struct{ limit int } // of the answer, in bytes

func (m *askSnapshot) fields(c *codec) { number(c, &m.limit, maxLongBytes) }

// An askTestimony asks a client for its evidence of a tick.
type askTestimony struct {
	tick  sim.Tick
	limit int // of the answer, in bytes
}

func (m *askTestimony) fields(c *codec) { c.tick(&m.tick); number(c, &m.limit, maxLongBytes) }

// A testimony is one side of a bundle, or nothing if the client has none.
type testimony struct {
	tick    sim.Tick
	repeats bool // stepping the tick again, in a new simulation, gave the same hash
	side    []byte
}

func (m *testimony) fields(c *codec) {
	c.tick(&m.tick)
	c.flag(&m.repeats)
	c.bytes(&m.side, maxLongBytes)
}

// fallbacks say where the match may go on if this relay fails.
type fallbacks struct{ places []string }

func (m *fallbacks) fields(c *codec) {
	list(c, &m.places, maxFallbacks, func(place *string) { c.text(place, maxTextBytes) })
}

// claims are what a client says of the match at its end.
type claims replay.Claims

func (m *claims) fields(c *codec) {
	c.tick(&m.Ticks)
	elapsed := m.Elapsed.Raw()
	word(c, &elapsed)
	m.Elapsed = fixed.Raw(elapsed)
	word(c, &m.Random)
	list(c, &m.Statistics, maxClaimBytes/2, func(s *sim.Statistic) {
		c.text(&s.Name, maxNameBytes)
		c.text(&s.Value, maxNameBytes)
	})
	if m.Carried != 0 || c.reading() && c.in.Len() > 0 {
		word(c, &m.Carried)
	}
}

// clip makes text valid UTF-8 of at most some bytes.
func clip(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
