//go:build !js && !wasip1

package server

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/sim"
)

func TestBothTransportsShareAMatch(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	m := s.open("2", MatchConfig{StartWith: 2, Ticks: 10})
	watcher := join(t, m.Link(), DialConfig{Spectate: true})
	a, b := join(t, m.Link(), DialConfig{Name: "Ada", Transport: WebTransport}), join(t, m.Link(), DialConfig{Transport: WebSocket})
	<-m.Done()
	if hash := rerun(t, m.Info().Result.Replay); errors.Join(a.wait(), b.wait(), watcher.wait()) != nil ||
		a.Status().Hash != hash || b.Status().Hash != hash || watcher.Status().Hash != hash || a.Status().Tick != 10 {
		t.Errorf("by %s: %+v (%v), %+v (%v)", a.Transport(), a.Status(), a.err, b.Status(), b.err)
	}
	metrics := s.expect(200, "GET /metrics", "", "")["text"].(string)
	for _, line := range []string{"isotick_ticks_total 10\n", `isotick_links_ended_total{why="finished"} 3`, `isotick_links{transport="webtransport"} 0`, "isotick_matches 0"} {
		if !strings.Contains(metrics, line) {
			t.Errorf("the metrics lack %q", line)
		}
	}
	if log := s.log.String(); !strings.Contains(log, `"name":"Ada"`) || strings.Contains(log, a.Token()) || strings.Contains(log, m.HostToken()) {
		t.Error("the log lacks a name, or has a token")
	}
}

// sever closes the server's end of a seat's connection.
func (m *Match) sever(seat sim.Seat) { m.with(func() { go m.seats[seat-1].member.link.abort() }) }

func TestClientConnectsAgainByItself(t *testing.T) {
	slow(t)
	m := newSite(t, Config{}).open("2", MatchConfig{StartWith: 2})
	a, b := join(t, m.Link(), DialConfig{Transport: WebTransport}), join(t, m.Link(), DialConfig{Transport: WebSocket})
	awaitPlay(t, m)
	before := m.Info().Revision
	m.sever(1)
	m.sever(2)
	await(t, m, func(i MatchInfo) bool { return i.Revision >= before+4 && i.Seats[0].Connected && i.Seats[1].Connected })
	playOut(t, m, a, b)
}

func TestWebSocketIsTheFallback(t *testing.T) {
	slow(t)
	s := newSite(t, Config{})
	_ = s.quic.Close()
	m := s.open("1", MatchConfig{StartWith: 1})
	p := join(t, m.Link(), DialConfig{})
	if playOut(t, m, p); p.Transport() != WebSocket {
		t.Error(p.Transport())
	}
}

func TestShutdownFinishesTheRecording(t *testing.T) {
	slow(t)
	s := newSite(t, Config{Referee: true})
	m, unused := s.open("1", MatchConfig{StartWith: 1}), s.open("1", MatchConfig{})
	p := join(t, m.Link(), DialConfig{})
	awaitPlay(t, m)
	if err := s.Shutdown(t.Context()); err != nil || unused.Info().Result.Replay != "" {
		t.Error(err, unused.Info().Result)
	}
	agree(t, m, p)
}

func TestDesyncLeavesABundle(t *testing.T) {
	slow(t)
	s := newSite(t, Config{})
	m := s.open("2", MatchConfig{StartWith: 2})
	a := join(t, m.Link(), DialConfig{})
	b := join(t, m.Link(), DialConfig{Games: []*isotick.Game{testgames.Orchard(testgames.Edition{DriftAt: 20})}})
	await(t, m, func(MatchInfo) bool { return strings.Contains(s.log.String(), "but the referee had") })
	playOut(t, m, a, b)
	file, err := os.Open(filepath.Join(s.config.Folder, m.id+"-tick-20-seat-2.isd"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if bundle := must(evidence.Read(file)); bundle.Expected == nil || bundle.Actual == nil {
		t.Errorf("%+v", bundle)
	}
}

func TestCarriedAssetReachesTheClients(t *testing.T) {
	slow(t)
	soil := make([]byte, 3<<20) // more than may wait for one socket
	_, _ = rand.Read(soil)
	path := filepath.Join(t.TempDir(), "soil")
	if err := os.WriteFile(path, soil, 0o666); err != nil {
		t.Fatal(err)
	}
	m := must(newSite(t, Config{}).Create(MatchConfig{Game: "orchard", Options: sim.Options{"players": "2", "soil": path}, StartWith: 2}))
	playOut(t, m, join(t, m.Link(), DialConfig{}), join(t, m.Link(), DialConfig{Transport: WebSocket}))
}

func TestKickedPlayerStaysOut(t *testing.T) {
	slow(t)
	s := newSite(t, Config{})
	m := s.open("2", MatchConfig{StartWith: 2})
	a, b := join(t, m.Link(), DialConfig{}), join(t, m.Link(), DialConfig{})
	awaitPlay(t, m)
	s.expect(200, "DELETE "+m.path()+"/seats/2", m.HostToken(), "")
	if err := b.wait(); !errors.Is(err, netplay.ErrRefused) || !strings.Contains(err.Error(), "kicked") {
		t.Error(err)
	}
	s.expect(401, "GET "+m.path()+"/seat", b.Token(), "")
	s.expect(409, "POST "+m.path()+"/seats", "", "")

	s.expect(200, "POST "+m.path()+"/pause", m.HostToken(), "")
	await(t, m, func(i MatchInfo) bool { return i.Phase == "paused" })
	s.expect(200, "POST "+m.path()+"/end", m.HostToken(), "")
	agree(t, m, a)
}

// rawLink connects with a token and no client.
func rawLink(t *testing.T, m *Match, transport Transport, token string) (*dialer, socket) {
	d := must(newDialer(m.Link(), DialConfig{Transport: transport, Spectate: true, Token: token}))
	connect := d.enter
	if token != "" {
		connect = d.connect
	}
	s := must(connect(t.Context()))
	t.Cleanup(s.abort)
	return d, s
}

func readToEnd(s socket) (all []byte) {
	for {
		packet, err := s.read()
		if all = append(all, packet...); err != nil {
			return all
		}
	}
}

func TestMisbehavingLinksEndAndPlayGoesOn(t *testing.T) {
	slow(t)
	s := newSite(t, Config{})
	m := s.open("1", MatchConfig{StartWith: 1})
	p := join(t, m.Link(), DialConfig{})
	heartbeat := []byte{7, 1, 0, 0}
	for _, transport := range transports {
		for _, c := range []struct {
			packet []byte
			times  int
			told   string
		}{
			{[]byte{200}, 1, "malformed"},
			{heartbeat, math.MaxInt32, "packets a second"},
			{make([]byte, netplay.MaxClientPacket+1), 1, ""},
		} {
			_, link := rawLink(t, m, transport, "")
			go func() {
				for i := 0; i < c.times && link.write(c.packet) == nil; i++ {
				}
			}()
			if told := readToEnd(link); !strings.Contains(string(told), c.told) {
				t.Errorf("by %s it was not told of %q", transport, c.told)
			}
		}
		if _, link := rawLink(t, m, transport, m.HostToken()); len(readToEnd(link)) > 0 {
			t.Errorf("by %s a link without a seat's token was answered", transport)
		}
	}
	await(t, m, func(i MatchInfo) bool { return i.Spectators == 0 })
	playOut(t, m, p)
}

// A stuckSocket takes no packet until it is aborted.
type stuckSocket struct {
	webSocket
	aborted context.Context
	stop    func()
}

func (s stuckSocket) write([]byte) error { <-s.aborted.Done(); return net.ErrClosed }
func (s stuckSocket) finish()            {}
func (s stuckSocket) abort()             { s.stop() }

func TestQueueOfASlowSocketIsBounded(t *testing.T) {
	for size, most := range map[int]int{1: 2 * maxQueuedPackets, 64 << 10: maxQueuedBytes / (64 << 10)} {
		ctx, stop := context.WithCancel(t.Context())
		c, taken := newConduit(stuckSocket{aborted: ctx, stop: stop}), 0
		for taken <= most && c.send([]netplay.Packet{{Data: make([]byte, size)}}) {
			taken++
		}
		if taken > most || taken < most/2 {
			t.Fatalf("it took %d packets of %d bytes", taken, size)
		}
		<-c.done
	}
}

func TestDialSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	m := s.open("1", MatchConfig{})
	games, other := []*isotick.Game{orchard}, &isotick.Game{Rules: &sim.Rules{Name: "chess"}}
	link, _, _ := strings.Cut(m.Link(), "#")
	for _, c := range []struct {
		link   string
		config DialConfig
		want   string
	}{
		{"example", DialConfig{Games: games}, "not an invite link"},
		{m.Link()[:len(m.Link())-5], DialConfig{Games: games}, "cut short"},
		{link + "#pin=" + must(newSelfSigner()).pin, DialConfig{Games: games}, "not the one that made this link"},
		{strings.Replace(m.Link(), m.id, newID(), 1), DialConfig{Games: games}, "no such match"},
		{m.Link(), DialConfig{Games: []*isotick.Game{other}}, `no game "orchard"`},
		{m.Link(), DialConfig{Games: games, Seat: 2}, "no seat 2"},
		{m.Link(), DialConfig{Games: games, Token: "guess"}, "token is not one of this match"},
		{link, DialConfig{Games: games, Transport: WebTransport}, "needs a link with https or a pin"},
	} {
		if _, err := Dial(t.Context(), c.link, c.config); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if !m.Info().Seats[0].Free {
		t.Error("a dial that failed has kept the seat")
	}
	p := join(t, link, DialConfig{Games: []*isotick.Game{testgames.Orchard(testgames.Edition{Soil: "clay"})}})
	if err := p.wait(); !strings.Contains(fmt.Sprint(err), `asset "soil"`) {
		t.Error(err)
	}
	await(t, m, func(i MatchInfo) bool { return i.Seats[0].Free })
}

func TestOperatorsCertificate(t *testing.T) {
	t.Parallel()
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour)}
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	trusted := &tls.Config{RootCAs: x509.NewCertPool()}
	trusted.RootCAs.AddCert(must(x509.ParseCertificate(der)))

	s := newSite(t, Config{Certificate: &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}})
	m := s.open("2", MatchConfig{})
	if _, err := Dial(t.Context(), m.Link(), DialConfig{Games: s.config.Games}); err == nil || !strings.HasPrefix(m.Link(), "https:") || strings.Contains(m.Link(), "#") {
		t.Errorf("%s without its authority: %v", m.Link(), err)
	}
	if _, err := Dial(t.Context(), strings.Replace(m.Link(), "https:", "http:", 1), DialConfig{Games: s.config.Games}); err == nil {
		t.Error("it also answers plain HTTP")
	}
	for _, transport := range transports {
		join(t, m.Link(), DialConfig{TLS: trusted, Transport: transport})
	}
	await(t, m, func(i MatchInfo) bool { return i.Seats[0].Connected && i.Seats[1].Connected })
}
