//go:build !js

package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	matchesPath  = "/api/matches"
	linkPath     = "/link"
	healthPath   = "/healthz"
	metricsPath  = "/metrics"
	maxBodyBytes = 16 << 10
)

// A problem is an error with its HTTP status. Any other error is the request's fault.
type problem struct {
	status int
	text   string
}

func (p problem) Error() string { return p.text }

// A route returns what to answer as JSON, or answered if it has done so itself.
type (
	route      func(http.ResponseWriter, *http.Request) (any, error)
	matchRoute func(http.ResponseWriter, *http.Request, *Match) (any, error)
	answered   struct{}
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, r := range map[string]route{
		"GET /api/games":                      s.listGames,
		"GET " + matchesPath:                  s.listMatches,
		"POST " + matchesPath:                 s.createMatch,
		"GET " + matchesPath + "/{id}":        s.showMatch,
		"GET " + matchesPath + "/{id}/replay": s.sendReplay,
	} {
		mux.Handle(pattern, s.answer(r))
	}
	for pattern, r := range map[string]matchRoute{
		"POST /seats":              s.takeSeat,
		"GET /seat":                showSeat,
		"DELETE /seat":             leaveSeat,
		"POST /chat":               chat,
		"POST /choices":            s.takeChoices,
		"POST /host":               claimHost,
		"POST /rematch":            s.askRematch,
		"GET " + linkPath:          acceptWebSocket,
		"CONNECT " + linkPath:      s.acceptWebTransport,
		"DELETE /seats/{seat}":     asHost(kick),
		"DELETE /members/{member}": asHost(kickMember),
		"POST /readmit":            asHost(plainly((*Match).Readmit)),
		"POST /start":              asHost(plainly((*Match).Start)),
		"POST /pause":              asHost(plainly(func(m *Match) { m.SetPaused(true) })),
		"POST /resume":             asHost(plainly(func(m *Match) { m.SetPaused(false) })),
		"POST /end":                asHost(plainly((*Match).End)),
	} {
		mux.Handle(strings.Replace(pattern, " ", " "+matchesPath+"/{id}", 1), s.answer(s.inMatch(r)))
	}
	mux.Handle(matchesPath+"/", s.answer(noRoute))
	mux.HandleFunc("GET "+healthPath, s.health)
	mux.Handle("GET "+metricsPath, s.metrics)
	mux.HandleFunc("/", s.page)
	return s.guard(mux)
}

func noRoute(_ http.ResponseWriter, r *http.Request) (any, error) {
	return nil, problem{http.StatusNotFound, fmt.Sprintf("the lobby has no route %s %.100s", r.Method, r.URL.Path)}
}

func (s *Server) answer(r route) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		if !s.gate.allow(request.RemoteAddr, 1) {
			respond(w, nil, errTooFast)
			return
		}
		body, err := r(w, request)
		if _, done := body.(answered); !done {
			respond(w, body, err)
		}
	}
}

var errTooFast = problem{http.StatusTooManyRequests, "too many requests come from this address; wait a few seconds"}

type errorBody struct {
	Error string `json:"error"`
}

func respond(w http.ResponseWriter, body any, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(requestTimeout))
	if err != nil {
		p := problem{status: http.StatusBadRequest}
		errors.As(err, &p)
		w.WriteHeader(p.status)
		body = errorBody{err.Error()}
	}
	_ = json.NewEncoder(w).Encode(body) // if the client has gone, nobody is left to tell
	_ = http.NewResponseController(w).Flush()
	_ = http.NewResponseController(w).SetWriteDeadline(time.Time{})
}

// readBody reads a JSON object. An empty body is an empty one.
func readBody(from io.Reader, into any) error {
	body, err := io.ReadAll(io.LimitReader(from, maxBodyBytes+1))
	if err != nil || len(body) == 0 {
		return err
	}
	if len(body) > maxBodyBytes {
		return problem{http.StatusRequestEntityTooLarge, fmt.Sprintf("the request has over %d bytes, which is the limit", maxBodyBytes)}
	}
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(string(body), "\ufeff")))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("the request is not the JSON object that this route takes: %w", err)
	}
	return nil
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	s.mutex.Lock()
	stopping := s.stopping
	s.mutex.Unlock()
	if stopping {
		respond(w, nil, errStopping)
	} else {
		respond(w, map[string]string{"status": "ok"}, nil)
	}
}

func (s *Server) page(w http.ResponseWriter, r *http.Request) {
	id, isInvite := strings.CutPrefix(r.URL.Path, invitePath)
	if info, found := s.elsewhere(id); isInvite && found && !r.URL.Query().Has("after") { // with that, a page waits here for a takeover
		http.Redirect(w, r, info.Link, http.StatusTemporaryRedirect)
	} else if s.config.Page != nil {
		s.config.Page.ServeHTTP(w, r)
	} else {
		http.Error(w, "This server has no page. Give an invite link to the game's \"join\" command.", http.StatusNotFound)
	}
}
