//go:build !js

package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/isotick/isotick/netplay"
)

// What one link may send. Beyond the packets it is dropped, and beyond the bytes
// it is made to wait.
const (
	packetsPerSecond = 500 // and two for each tick
	packetBurst      = 5000
	bytesPerSecond   = 4 << 20
)

// tokenTimeout is how long a new link has to send its token.
const tokenTimeout = 5 * time.Second

// A link is a member's connection.
type link struct {
	*conduit
	member *member
	guests []*member // who play at the same machine
	peer   *netplay.Peer
}

func acceptWebSocket(w http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	options := &websocket.AcceptOptions{
		InsecureSkipVerify: true, // the routes have checked the origin
		// Only browsers ask for it. Their wasm has no compressor for the snapshots that they give.
		CompressionMode: websocket.CompressionNoContextTakeover,
	}
	if conn, err := websocket.Accept(w, r, options); err == nil {
		go m.serve(newWebSocket(conn, netplay.MaxClientPacket), r.RemoteAddr)
	}
	return answered{}, nil
}

func (s *Server) acceptWebTransport(w http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	if r.ProtoMajor != 3 {
		return nil, errors.New("WebTransport needs HTTP/3")
	}
	session, err := s.webTransport.Upgrade(w, r)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(session.Context(), tokenTimeout)
	defer cancel()
	if stream, err := session.AcceptStream(ctx); err == nil {
		m.serve(newSession(session, stream, netplay.MaxClientPacket), r.RemoteAddr)
	} else {
		_ = session.CloseWithError(0, "no stream was opened")
	}
	return answered{}, nil
}

// serve takes a socket's token, and then its packets until it ends. The token is
// no part of the URL, since proxies log those.
func (m *Match) serve(s socket, remote string) {
	timeout := time.AfterFunc(tokenTimeout, s.abort)
	token, err := s.read()
	var l *link
	if timeout.Stop(); err == nil {
		tokens := strings.Split(string(token), " ")
		err = m.as(tokens[0], func(who *member) error {
			guests, err := m.guestsOf(who, tokens[1:])
			if err == nil {
				l, err = m.connect(who, guests, s, remote)
			}
			return err
		})
	}
	if err != nil {
		m.log.Debug("link refused", "remote", remote, "error", err.Error())
		s.abort()
		return
	}
	err = l.receive(m.intake(l))
	m.with(func() {
		l.peer.Drop(fmt.Sprintf("the connection ended: %v", err))
		m.flush(l)
	})
}

// guestsOf returns the other players on a member's connection. Any who has since left or
// been kicked makes it fail, since a client cannot change its seats.
func (m *Match) guestsOf(who *member, tokens []string) (guests []*member, err error) {
	for _, token := range tokens {
		guest := m.members[keyOf(token)]
		if guest == nil || guest == who || guest.seat == 0 || slices.Contains(guests, guest) {
			return nil, errNoToken
		}
		guests = append(guests, guest)
	}
	return guests, nil
}

func (l *link) members() []*member { return append([]*member{l.member}, l.guests...) }

func (m *Match) connect(who *member, guests []*member, s socket, remote string) (*link, error) {
	l := &link{member: who, guests: guests}
	for _, each := range l.members() {
		if old := each.link; old != nil {
			old.peer.Refuse("the seat was taken over by another connection")
			m.flush(old)
		}
	}
	peer, err := m.relay.Connect(m.now(), who.seat, who.name, s.transport().carries())
	if err != nil {
		return nil, err
	}
	for _, guest := range guests {
		if err := peer.AddSeat(guest.seat, guest.name); err != nil {
			peer.Refuse(err.Error()) // the client hears why with its first packet
		}
	}
	l.conduit, l.peer, m.links[l], m.patient = newConduit(s), peer, true, false
	for _, each := range l.members() {
		each.link = l
	}
	m.server.running.Go(func() { <-l.done })
	m.server.metrics.links(s.transport()).Inc()
	m.log.Info("connected", "seat", who.seat, "name", who.name, "transport", s.transport(), "remote", remote)
	if n := m.config.StartWith; n > 0 && m.connectedPlayers() >= n {
		m.start()
	}
	m.touch()
	return l, nil
}

// intake returns what hands a link's packets to the relay.
func (m *Match) intake(l *link) func([]byte) {
	most := packetsPerSecond + 2*int(m.rate.Ticks/m.rate.Seconds)
	packets, bytes := rate.NewLimiter(rate.Limit(most), packetBurst), rate.NewLimiter(bytesPerSecond, bytesPerSecond)
	return func(packet []byte) {
		m.server.metrics.received.Add(len(packet))
		time.Sleep(bytes.ReserveN(time.Now(), len(packet)).Delay())
		allowed := packets.Allow()
		m.with(func() {
			if allowed {
				l.peer.Receive(m.now(), packet)
			} else {
				l.peer.Refuse(fmt.Sprintf("it sent over %d packets a second", most))
			}
			m.flush(l)
		})
	}
}

// flush sends what the relay has for a link, and closes it if it has ended.
func (m *Match) flush(l *link) {
	if !m.links[l] {
		return
	}
	packets, size := l.peer.Outgoing(), 0
	for _, p := range packets {
		size += len(p.Data)
	}
	m.server.metrics.sent.Add(size)
	if !l.send(packets) {
		l.peer.Drop("it does not take its packets fast enough")
	}
	if err := l.peer.Err(); err != nil {
		m.unlink(l, err)
	}
}

func (m *Match) unlink(l *link, cause error) {
	why := "dropped"
	if errors.Is(cause, netplay.ErrFinished) {
		why = "finished"
	} else if errors.Is(cause, netplay.ErrRefused) {
		why = "refused"
	}
	l.close()
	delete(m.links, l)
	for _, each := range l.members() {
		each.link = nil
	}
	m.server.metrics.links(l.transport()).Dec()
	m.server.metrics.ends(why).Inc()
	m.log.Info("disconnected", "seat", l.member.seat, "tick", m.status.Tick, "reason", cause.Error())
	m.touch()
}
