package netplay

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const orchardInput = 10

func samples() []message {
	a, b := []byte("0123456789"), []byte("01x345678y")
	return []message{
		&part{true, a}, &partTaken{}, &bye{partingRefused, "why", 7}, &hello{protocolVersion, wantsHeader}, &ready{9, 3}, &loaded{true},
		&inputs{300, 20, true, 17, [][]byte{a, b, b}}, &command{5, 2, 1, a}, &hashes{[]ecs.Hash{1, 1 << 63}, true}, &testimony{4, true, a},
		&claims{Ticks: 5, Random: 9, Statistics: []sim.Statistic{{Name: "score", Value: "1.5"}}},
		&welcome{[]standing{{2, 6, []int64{3}}}, 2, a, 2, []string{"x.In", "x.Go"}}, &name{1, "Zoë"}, &clock{Playing, 8, time.Second}, &proceed{2},
		&pulse{1, time.Minute, 2, time.Millisecond, whole / 2, 3, turns{0, [][]byte{{0, 0, 0}}}}, &turns{1, [][]byte{a}},
		&askSnapshot{1 << 20}, &askTestimony{3, 1 << 20}, &snapshot{6, 7, []int64{0, 2}, 99, a},
		&fallbacks{[]string{"https://b.example"}}, &scene{4, []int64{1}, a}, &notice{"why"}, &revision{[][2]string{{"team.2", "blue"}}, 7},
		&pageInput{[]int64{3}, `{"x": 1, "pick": true}`}, &pageCommand{0, `{"amount": 2}`},
	}
}

func TestEveryMessageSurvivesTheWireAndNoCutOneDoes(t *testing.T) {
	if len(samples()) != len(messages) {
		t.Error("a kind of message has no sample")
	}
	for _, m := range samples() {
		packet := encode(m)
		if back, err := decode(packet, orchardInput); err != nil || !reflect.DeepEqual(back, m) {
			t.Errorf("%+v came back as %+v: %v", m, back, err)
		}
		for n := range packet {
			if _, err := decode(packet[:n], orchardInput); err == nil {
				t.Errorf("%T decodes from %d of its %d bytes", m, n, len(packet))
			}
		}
	}
}

func TestClaimsCarryATimeOfCenturies(t *testing.T) {
	m := &claims{Ticks: 6, Carried: 1 << 40, Statistics: []sim.Statistic{{Name: "age", Value: "3"}}}
	if back, err := decode(encode(m), 0); err != nil || !reflect.DeepEqual(back, m) {
		t.Errorf("%+v came back as %+v: %v", m, back, err)
	}
}

func TestPinnedInputsDatagram(t *testing.T) {
	packet := encode(&inputs{serial: 300, need: 20, caughtUp: true, first: 23, values: [][]byte{{1, 2, 3}, {1, 9, 3}}})
	if want := []byte{7, 0xac, 2, 20, 5, 6, 1, 2, 3, 0b010, 9}; !bytes.Equal(packet, want) {
		t.Errorf("got % x, want % x", packet, want)
	}
}

func TestLongMessageIsPacedAndLimited(t *testing.T) {
	side := make([]byte, 40*partBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(side)
	for limit, fits := range map[int]bool{len(side) + 10: true, len(side): false} {
		var from, to link
		var got message
		var err error
		from.sendLong(encode(&testimony{side: side}))
		for got == nil && err == nil {
			packets := from.take()
			if len(packets) > partsInFlight {
				t.Fatalf("%d parts went at once", len(packets))
			}
			for i := 0; i < len(packets) && err == nil; i++ {
				got, err = to.receive(0, packets[i].Data, 0, limit)
			}
			for _, p := range to.take() {
				_, _ = from.receive(0, p.Data, 0, 0)
			}
		}
		if (err == nil) != fits || fits && !bytes.Equal(got.(*testimony).side, side) {
			t.Errorf("with a limit of %d: %v", limit, err)
		}
	}
}

func FuzzMessage(f *testing.F) {
	for _, m := range samples() {
		f.Add(encode(m))
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		m, err := decode(packet, orchardInput)
		if err != nil {
			return
		}
		if back, err := decode(encode(m), orchardInput); err != nil || !reflect.DeepEqual(back, m) {
			t.Errorf("%+v came back as %+v: %v", m, back, err)
		}
	})
}

// A pair is a relay with two clients, on lines without delay.
type pair struct {
	now     time.Duration
	relay   *Relay
	peers   [2]*Peer
	clients [2]*Client
	journal []byte
}

// tally adds up what two players send.
var tally = &sim.Rules{Name: "tally", Rate: sim.Rate{Ticks: 20, Seconds: 1}, Setup: func(s *sim.Simulation, _ sim.Config) error {
	type stick struct {
		X, Y int8
		Pick bool
	}
	type gift struct{ Amount uint8 }
	sum, sticks := ecs.RegisterResource(s.World, "sum", int64(0)).Get(), sim.RegisterInputs[stick](s)
	s.SetSeats(2)
	sim.RegisterCommand(s, sim.CommandKind[gift]{Name: "gift", Apply: func(_ *sim.Step, _ sim.Seat, g gift) { *sum += int64(g.Amount) }})
	s.AddSystem(sim.Func("add", 0, func(*sim.Step) { *sum += int64(sticks.Of(1).X) + int64(sticks.Of(2).Y) }))
	return nil
}}

func newRelay(t testing.TB, mode Mode) *Relay {
	s, _ := tally.New(sim.Config{})
	match, _ := NewMatch(s, nil)
	config := RelayConfig{Record: new(bytes.Buffer), Arbiter: tally.New, Journal: true}
	if match.Mode = mode; mode == Authoritative {
		config.Referee = tally.New
		config.View = &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
			return func(f *view.Frame) { f.HUD("Tick", r.Tick()) }
		}}
	}
	relay, err := NewRelay(match, config)
	if err != nil {
		t.Fatal(err)
	}
	return relay
}

func newPair(t testing.TB, mode Mode) *pair {
	relay := newRelay(t, mode)
	p := &pair{relay: relay}
	for i := range p.peers {
		p.peers[i], _ = relay.Connect(0, sim.Seat(i+1), "", Datagrams)
		p.clients[i], _ = NewClient(ClientConfig{Open: func(_ string, c sim.Config) (*sim.Simulation, error) { return tally.New(c) }})
		p.clients[i].Connect(0, Datagrams)
	}
	relay.Start()
	return p
}

func (p *pair) run(frames int) {
	for range frames {
		p.now += 50 * time.Millisecond
		p.relay.Update(p.now)
		if batch := p.relay.Unstored(); batch != nil {
			p.journal = append(p.journal, batch...)
			p.relay.Stored()
			p.relay.Update(p.now)
		}
		for i, c := range p.clients {
			for _, packet := range p.peers[i].Outgoing() {
				c.Receive(p.now, packet.Data)
			}
			_, _ = c.Update(p.now)
			for _, packet := range c.Outgoing() {
				p.peers[i].Receive(p.now, packet.Data)
			}
		}
	}
}

// fuzzPair slips two packets into a match, and checks that the first player does
// not notice.
func fuzzPair(f *testing.F, mode Mode, slip func(p *pair, packet []byte)) {
	for _, m := range samples() {
		f.Add(uint8(0), encode(m), encode(&ready{}))
		f.Add(uint8(24), encode(m), encode(m))
	}
	f.Fuzz(func(t *testing.T, when uint8, a, b []byte) {
		p := newPair(t, mode)
		p.run(int(when % 32))
		slip(p, a)
		p.run(1)
		slip(p, b)
		p.run(30)
		p.relay.Close()
		if p.run(5); p.clients[0].err != nil || !errors.Is(p.peers[0].Err(), ErrFinished) {
			t.Errorf("the other player ends with %v and %v", p.clients[0].err, p.peers[0].Err())
		}
	})
}

func FuzzRelay(f *testing.F) {
	fuzzPair(f, Rollback, func(p *pair, packet []byte) { p.peers[1].Receive(p.now, packet) })
}

func FuzzClient(f *testing.F) {
	fuzzPair(f, Rollback, func(p *pair, packet []byte) { p.clients[1].Receive(p.now, packet) })
}

func FuzzAuthoritativeRelay(f *testing.F) {
	fuzzPair(f, Authoritative, func(p *pair, packet []byte) {
		p.peers[1].isPage = true
		p.peers[1].Receive(p.now, packet)
		p.relay.Update(p.now)
		for _, sent := range p.peers[1].link.outbox {
			m, _ := decode(sent.Data, 0)
			if beat, ok := m.(*pulse); ok && len(beat.encoded) > 0 || m.kind() == kindTurns || m.kind() == kindSnapshot {
				panic("a secret was sent")
			}
		}
	})
}

func FuzzAuthoritativeClient(f *testing.F) {
	fuzzPair(f, Authoritative, func(p *pair, packet []byte) { p.clients[1].Receive(p.now, packet) })
}

func FuzzJournal(f *testing.F) {
	p := newPair(f, Rollback)
	p.run(30)
	f.Add(p.journal)
	p.relay.End()
	p.run(5)
	f.Add(p.journal)
	f.Fuzz(func(t *testing.T, batch []byte) {
		for _, mode := range []Mode{Rollback, Authoritative} {
			if r := newRelay(t, mode); r.Restore(batch) == nil {
				r.Update(0)
				r.Close()
			}
		}
	})
}

func TestPeerThatBreaksTheProtocolIsRefused(t *testing.T) {
	for name, packet := range map[string][]byte{
		"empty":             {},
		"unknown":           {200},
		"too long":          make([]byte, MaxClientPacket+1),
		"a second hello":    encode(&hello{protocolVersion, wantsHeader}),
		"the relay's own":   encode(&clock{phase: Paused}),
		"unasked part":      encode(&part{data: make([]byte, partBytes)}),
		"unasked snapshot":  encode(&snapshot{}),
		"unknown command":   encode(&command{place: 9}),
		"hashes from later": encode(&hashes{values: make([]ecs.Hash, 500)}),
	} {
		p := newPair(t, Rollback)
		p.run(30)
		p.peers[1].Receive(p.now, packet)
		if p.run(10); !errors.Is(p.clients[1].err, ErrRefused) || p.clients[0].Status().Tick < 10 || p.clients[0].run.Sim.Present(2) {
			t.Errorf("%s: %v, and the other is at %+v", name, p.clients[1].err, p.clients[0].Status())
		}
	}
}
