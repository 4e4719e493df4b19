//go:build !js

package server

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

const (
	// hostGrace is how long a host may be away, as for a reload, before another is host.
	hostGrace      = 5 * time.Second
	maxBans        = 256
	maxDeviceBytes = 64
)

// people is what a match knows of its members beside their seats.
type people struct {
	lastID int // of a member
	// hosted says that the match needs a member to lead it, and host is that member
	// if there is one. Whoever has the host token has the same rights in any case.
	hosted   bool
	host     *member
	hostSeen time.Duration
	standIn  bool // the host is a program that leads only until a browser comes
	bans     []trace

	expiry    *time.Timer // nil until it is finished
	endedBy   string
	stopping  bool
	settings  sim.Config // what it is set up from
	firstHash ecs.Hash   // that they lead to
	fromSave  bool       // it does not begin in the state that they give

	rematching sync.Mutex // taken before the match's own; setting rematch takes both
	rematch    *Match
}

// A trace is what a person can be known by again, without their token. Any part may be zero.
type trace struct {
	Device  string       // the random name that a browser keeps for itself
	Name    string       // that they gave, or signed in with
	Network netip.Prefix // unless it is a proxy's or the server's own
}

func (s *Server) traceOf(r *http.Request, request seatRequest) trace {
	t := trace{Device: request.Device}
	if !s.proxied && !isLoopback(r.RemoteAddr) {
		t.Network = networkOf(r.RemoteAddr)
	}
	return t
}

func (t trace) matches(other trace) bool {
	return t.Device != "" && t.Device == other.Device || t.Name != "" && strings.EqualFold(t.Name, other.Name) ||
		t.Network.IsValid() && t.Network == other.Network
}

var errBanned = problem{http.StatusForbidden, "the host has removed you from this match, or somebody with your name or address"}

// ban expels a member and keeps them out. It spares an address that others in the
// match have too, as a household does.
func (m *Match) ban(who *member) {
	m.expel(who, "kicked by the host")
	t := who.trace
	for _, other := range m.members {
		if other.trace.Network == t.Network {
			t.Network = netip.Prefix{}
		}
	}
	m.bans = append(m.bans[max(len(m.bans)+1-maxBans, 0):], t)
}

// Readmit lets everybody who was kicked enter again.
func (m *Match) Readmit() {
	m.with(func() {
		m.bans = nil
		m.touch()
	})
}

// keepHosted makes another member the host once the host has gone. It prefers a
// player to a spectator, and before that one with a browser, who has the buttons.
func (m *Match) keepHosted(now time.Duration) {
	present := m.host != nil && m.members[m.host.key] == m.host
	if present && m.host.link != nil {
		m.hostSeen = now
	}
	if !m.hosted || present && now-m.hostSeen <= hostGrace && !m.standIn {
		return
	}
	rank := func(who *member) (rank int) {
		if who.trace.Device == "" {
			rank += 2
		}
		if who.seat == 0 {
			rank++
		}
		return rank
	}
	var heir *member
	for l := range m.links {
		if who := l.member; heir == nil || cmp.Or(rank(who)-rank(heir), who.id-heir.id) < 0 {
			heir = who
		}
	}
	if heir != nil && heir != m.host {
		m.setHost(heir)
		m.standIn = heir.trace.Device == ""
	}
}

func (m *Match) setHost(who *member) {
	m.hosted, m.host, m.hostSeen, m.standIn = true, who, m.now(), false
	m.touch()
}

type hostRequest struct {
	HostToken string `json:"host_token"`
}

// claimHost makes a member the host, for showing the host token.
func claimHost(_ http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	var request hostRequest
	if err := readBody(r.Body, &request); err != nil {
		return nil, err
	}
	if !m.isHostToken(request.HostToken) {
		return nil, errNotHost
	}
	return struct{}{}, m.as(bearer(r), func(who *member) error {
		m.setHost(who)
		return nil
	})
}

func (m *Match) isHostToken(token string) bool { return keyOf(token) == keyOf(m.hostToken) }

func (m *Match) leads(token string) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.isHostToken(token) || m.host != nil && m.members[keyOf(token)] == m.host
}

type hostAction func(*http.Request, *Match) error

func asHost(act hostAction) matchRoute {
	return func(_ http.ResponseWriter, r *http.Request, m *Match) (any, error) {
		switch {
		case !m.leads(bearer(r)):
			return nil, errNotHost
		case m.finished():
			return nil, errFinished
		}
		return struct{}{}, act(r, m)
	}
}

func plainly(act func(*Match)) hostAction {
	return func(_ *http.Request, m *Match) error {
		act(m)
		return nil
	}
}

func kick(r *http.Request, m *Match) error {
	seat, err := strconv.ParseUint(r.PathValue("seat"), 10, 8)
	if err != nil {
		return fmt.Errorf("%.20q is not a seat from 1 to %d", r.PathValue("seat"), sim.MaxSeats)
	}
	return m.Kick(sim.Seat(seat))
}

func kickMember(r *http.Request, m *Match) error {
	id, err := strconv.Atoi(r.PathValue("member"))
	if err != nil {
		return fmt.Errorf("%.20q is not the number of a member", r.PathValue("member"))
	}
	return m.KickMember(id)
}

// KickMember is [Match.Kick] for a player or a spectator, by their number in [MatchInfo].
func (m *Match) KickMember(id int) error {
	return m.try(func() error {
		for _, who := range m.members {
			if who.id == id {
				m.ban(who)
				return nil
			}
		}
		return problem{http.StatusNotFound, "that person is no longer in the match"}
	})
}

// blame notes who ends the match, unless it is ending already.
func (m *Match) blame(who string) {
	if m.relay.Status().Phase < netplay.Ending {
		m.endedBy = cmp.Or(m.endedBy, who)
	}
}

// announceStop tells the people of a match, finished or not, that the server is going down.
// It reports whether a browser is connected.
func (m *Match) announceStop() (browsers bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.stopping = true
	m.touch()
	for l := range m.links {
		browsers = browsers || l.member.trace.Device != ""
	}
	return browsers
}

func (m *Match) watchers() (watchers []WatcherInfo) {
	for l := range m.links {
		if who := l.member; who.seat == 0 {
			watchers = append(watchers, WatcherInfo{who.id, who.name, who == m.host})
		}
	}
	slices.SortFunc(watchers, func(a, b WatcherInfo) int { return a.Member - b.Member })
	return watchers
}
