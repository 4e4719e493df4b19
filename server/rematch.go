//go:build !js

package server

import (
	"context"
	"net/http"
	"slices"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

var errNotFinished = problem{http.StatusConflict, "the match is not finished yet"}

// askRematch answers with a finished match's successor. The first player to ask makes it.
func (s *Server) askRematch(_ http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	var next *Match
	err := m.asEvenAfterwards(bearer(r), func(who *member) error {
		if next = m.rematch; next == nil && who.seat == 0 && who != m.host {
			return problem{http.StatusForbidden, "only a player or the host can ask for a rematch"}
		}
		return nil
	})
	if err == nil && next == nil {
		if err = s.mayCreate(r); err == nil {
			next, err = m.Rematch()
		}
	}
	if err != nil {
		return nil, err
	}
	return next.Info(), nil
}

// Rematch returns the match that follows a finished one, and creates it the first time.
// It has the same settings, and a new seed unless one was given. Everybody who has not
// left keeps their seat, and their token works there too.
func (m *Match) Rematch() (*Match, error) {
	if m.Info().Result == nil {
		return nil, errNotFinished
	}
	m.rematching.Lock()
	defer m.rematching.Unlock()
	if m.rematch != nil {
		return m.rematch, nil
	}
	config := m.config
	if config.follows = m; m.mode == netplay.Authoritative { // the replay has given its seed away
		config.Seed = nil
	}
	next, err := m.server.create(config, false)
	if err != nil {
		return nil, err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.rematch = next
	m.touch()
	return next, nil
}

// again returns what a rematch is set up from.
func (m *Match) again(seed uint64) sim.Config {
	config := m.settings
	config.Seed = seed
	return config
}

// inherit takes over the people of a finished match, before anybody knows of this one.
func (m *Match) inherit(old *Match) {
	old.mutex.Lock()
	defer old.mutex.Unlock()
	// Somebody must be able to start it without those who do not come.
	m.hostToken, m.hosted, m.lastID, m.bans = old.hostToken, true, old.lastID, slices.Clone(old.bans)
	players := 0
	for key, was := range old.members {
		who := *was
		who.link = nil
		if int(who.seat) > len(m.seats) {
			continue
		}
		if m.members[key] = &who; was == old.host {
			m.host = &who
		}
		if who.seat != 0 {
			m.seats[who.seat-1].member = &who
			players++
		}
	}
	m.config.StartWith = min(m.config.StartWith, max(players, 1))
	for _, line := range old.chat {
		line.Revision = m.revision
		m.chat = append(m.chat, line)
	}
}

// Rematch asks for a rematch of a finished match, and returns its link. Dial that
// with [Conn.Token] to have the same seat. It also works after Close.
func (c *Conn) Rematch(ctx context.Context) (link string, err error) {
	var next MatchInfo
	d := c.dialer.Load()
	if err := d.each(ctx, "POST", "/rematch", &next); err != nil {
		return "", err
	}
	to := d.invite // the server's own link may have a name that this client does not know
	to.id = next.ID
	return to.String(), nil
}
