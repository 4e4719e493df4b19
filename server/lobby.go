//go:build !js

package server

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/isotick/isotick/sim"
)

const (
	// longestWait is how long a request waits for a match to change.
	longestWait = 25 * time.Second
	// creationCost is how many requests creating a match counts as.
	creationCost = 30
)

func (s *Server) signIn(r *http.Request) (User, error) {
	if s.config.SignIn == nil {
		return User{MayHost: true}, nil
	}
	user, err := s.config.SignIn(r)
	if err != nil {
		return user, problem{http.StatusUnauthorized, err.Error()}
	}
	return user, nil
}

func (s *Server) listGames(_ http.ResponseWriter, r *http.Request) (any, error) {
	type option struct {
		Name    string `json:"name"`
		Help    string `json:"help"`
		Default string `json:"default"`
		Accepts string `json:"accepts"`
	}
	type game struct {
		Name    string   `json:"name"`
		Summary string   `json:"summary"`
		Options []option `json:"options"`
		Choices []option `json:"choices"`
	}
	describe := func(declared []sim.AnyOption) []option {
		options := []option{}
		for _, o := range declared {
			info := o.Describe()
			options = append(options, option{info.Name, info.Help, info.Default, info.Accepts})
		}
		return options
	}
	user, err := s.signIn(r)
	var games []game
	for _, g := range s.config.Games {
		games = append(games, game{g.Rules.Name, g.Summary, describe(g.Rules.AllOptions()), describe(g.Rules.SeatOptions)})
	}
	return map[string]any{"games": games, "may_host": user.MayHost}, err
}

func (s *Server) listMatches(_ http.ResponseWriter, r *http.Request) (any, error) {
	if _, err := s.signIn(r); err != nil {
		return nil, err
	}
	infos := []MatchInfo{}
	for _, m := range s.allMatches() {
		infos = append(infos, m.Info())
	}
	infos = slices.DeleteFunc(append(infos, s.others()...), func(info MatchInfo) bool { return info.Private || info.Result != nil })
	for i := range infos {
		infos[i].Chat = nil
	}
	return map[string]any{"matches": infos}, nil
}

// others returns the matches of other servers.
func (s *Server) others() (infos []MatchInfo) {
	if s.config.Elsewhere == nil {
		return nil
	}
	for _, info := range s.config.Elsewhere() {
		if info.Elsewhere = true; s.match(info.ID) == nil {
			infos = append(infos, info)
		}
	}
	return infos
}

func (s *Server) elsewhere(id string) (MatchInfo, bool) {
	if idPattern.MatchString(id) {
		for _, info := range s.others() {
			if info.ID == id {
				return info, true
			}
		}
	}
	return MatchInfo{}, false
}

func (s *Server) mayCreate(r *http.Request) error {
	switch user, err := s.signIn(r); {
	case err != nil:
		return err
	case !user.MayHost:
		return problem{http.StatusForbidden, "you may not create matches on this server"}
	case !s.gate.allow(r.RemoteAddr, creationCost):
		return errTooFast
	}
	return nil
}

func (s *Server) createMatch(_ http.ResponseWriter, r *http.Request) (any, error) {
	var config MatchConfig
	if err := s.mayCreate(r); err != nil {
		return nil, err
	}
	if err := readBody(r.Body, &config); err != nil {
		return nil, err
	}
	m, err := s.create(config, false)
	if err != nil {
		return nil, err
	}
	return map[string]any{"match": m.Info(), "host_token": m.hostToken}, nil
}

var errNoMatch = problem{http.StatusNotFound, "there is no such match; it may have finished, or the server was restarted"}

func (s *Server) match(id string) *Match {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.matches[id]
}

func (s *Server) inMatch(next matchRoute) route {
	return func(w http.ResponseWriter, r *http.Request) (any, error) {
		if m := s.match(r.PathValue("id")); m != nil {
			return next(w, r, m)
		}
		return nil, errNoMatch
	}
}

// showMatch waits for a revision after the one that the request has, if it names one.
func (s *Server) showMatch(_ http.ResponseWriter, r *http.Request) (any, error) {
	m := s.match(r.PathValue("id"))
	if m == nil {
		if info, found := s.elsewhere(r.PathValue("id")); found {
			return info, nil
		}
		return s.archived(r)
	}
	info, changed := m.look()
	if r.URL.Query().Get("after") == strconv.FormatInt(info.Revision, 10) && (info.Result == nil || !info.Stopping) {
		select {
		case <-changed:
		case <-time.After(longestWait):
		case <-r.Context().Done():
		}
		info = m.Info()
	}
	return info, nil
}

func (s *Server) takeSeat(_ http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	user, err := s.signIn(r)
	if err != nil {
		return nil, err
	}
	var request seatRequest
	if err := readBody(r.Body, &request); err != nil {
		return nil, err
	}
	if name := []rune(user.Name); len(name) > 0 {
		request.Name = string(name[:min(len(name), maxNameRunes)])
	}
	t, err := m.enter(request, s.traceOf(r, request))
	if err != nil {
		return nil, err
	}
	if err := s.choose(r, m, t.Token, request.Choices); err != nil {
		return nil, cmp.Or(err, m.leave(t.Token))
	}
	return t, nil
}

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func showSeat(_ http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	var t ticket
	err := m.as(bearer(r), func(who *member) error {
		t = m.ticket(who, bearer(r))
		return nil
	})
	return t, err
}

func leaveSeat(_ http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	err := m.leave(bearer(r))
	if errors.Is(err, errFinished) { // they keep their place in the result, and have none in a rematch
		err = m.asEvenAfterwards(bearer(r), func(who *member) error {
			delete(m.members, who.key)
			return nil
		})
	}
	return struct{}{}, err
}

func (m *Match) leave(token string) error {
	return m.as(token, func(who *member) error {
		m.expel(who, "the seat was given up")
		return nil
	})
}

type chatRequest struct {
	Text string `json:"text"`
}

func chat(_ http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	var request chatRequest
	if err := readBody(r.Body, &request); err != nil {
		return nil, err
	}
	return struct{}{}, m.asEvenAfterwards(bearer(r), func(who *member) error { return m.say(who, request.Text) })
}
