//go:build !js

package server

import (
	"cmp"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

// A MatchConfig says what match to create. Only Game is needed.
type MatchConfig struct {
	Game    string      `json:"game"`
	Options sim.Options `json:"options"` // they also say how many seats there are
	// Seed is chosen at random if it is nil.
	Seed *uint64      `json:"seed"`
	Mode netplay.Mode `json:"mode"` // the default is that of [netplay.NewMatch]
	// Title names it in the list, and Private keeps it out of there.
	Title   string `json:"title"`
	Private bool   `json:"private"`
	// StartWith starts it once so many players are connected, or all of its seats
	// if it has fewer. With 0 only the host starts it.
	StartWith int `json:"start_with"`
	// Ticks, if not 0, is where it ends unless the game does before.
	Ticks sim.Tick `json:"ticks"`
	// Resume, if not nil, is a match to go on from, as Game.Resume returns it. It gives
	// the seed and the options, and its simulation is only read.
	Resume *isotick.Session `json:"-"`
}

// maxRandomSeed keeps a seed exact as a number in JavaScript.
const maxRandomSeed = 1 << 53

// Create opens a match. Unlike one that is created through the lobby, it may load
// the files that its options name, and waits for its first player for good.
func (s *Server) Create(config MatchConfig) (*Match, error) { return s.create(config, true) }

func (s *Server) create(config MatchConfig, own bool) (*Match, error) {
	game, err := isotick.FindGame(s.config.Games, config.Game)
	if err != nil {
		return nil, err
	}
	if config.Title, err = cleanText("the title", config.Title, maxTitleRunes); err != nil {
		return nil, err
	}
	if config.StartWith < 0 || config.Ticks < 0 {
		return nil, fmt.Errorf("start_with is %d and ticks is %d, but neither can be negative", config.StartWith, config.Ticks)
	}
	s.settingUp.Lock()
	defer s.settingUp.Unlock()
	if err := s.makeRoom(); err != nil {
		return nil, err
	}
	described, err := describe(game, config, own)
	if err != nil {
		return nil, err
	}
	described.Mode, config.Resume = cmp.Or(config.Mode, described.Mode), nil
	m, err := s.newMatch(game, config, described)
	if err != nil {
		return nil, err
	}
	m.patient = own
	if err := s.add(m); err != nil {
		return nil, err
	}
	return m, nil
}

func describe(game *isotick.Game, config MatchConfig, mayLoad bool) (_ *netplay.Match, err error) {
	if config.Resume != nil {
		return describeResumed(game, config)
	}
	start := sim.Config{Seed: *cmp.Or(config.Seed, new(mathrand.Uint64N(maxRandomSeed))), Options: config.Options}
	begin := game.StartWithoutFiles
	if mayLoad {
		begin = game.Start
	}
	session, err := begin(start)
	if err != nil {
		return nil, err
	}
	return session.Online()
}

func describeResumed(game *isotick.Game, config MatchConfig) (*netplay.Match, error) {
	switch s := config.Resume.Sim; {
	case s.Game() != game.Rules.Name:
		return nil, fmt.Errorf("the saved match is of %s, not of %s", s.Game(), game.Rules.Name)
	case s.Over():
		return nil, fmt.Errorf("the saved match ended at tick %d", s.Tick())
	case config.Ticks != 0 && config.Ticks <= s.Tick():
		return nil, fmt.Errorf("the saved match is at tick %d, so it cannot end at tick %d; ticks count from its start", s.Tick(), config.Ticks)
	}
	return config.Resume.Online()
}

func (s *Server) newMatch(game *isotick.Game, config MatchConfig, described *netplay.Match) (_ *Match, err error) {
	m := &Match{
		server: s, id: newID(), config: config, created: time.Now(), hostToken: rand.Text(),
		options: described.Header.Options, mode: described.Mode, seed: described.Header.Seed, rate: described.Header.Rate,
		seats: make([]seat, described.Seats), members: map[tokenKey]*member{}, links: map[*link]bool{},
		changed: make(chan struct{}), poke: make(chan struct{}, 1), done: make(chan struct{}), revision: 1,
	}
	m.config.StartWith = min(config.StartWith, len(m.seats))
	m.log = s.config.Log.With("match", m.id)
	m.recording = recording{folder: s.config.Folder, id: m.id}
	limits := s.config.Limits
	relay := netplay.RelayConfig{Ticks: config.Ticks, OnDesync: m.reportDesync, Timeout: limits.Silence, MaxSnapshot: limits.Snapshot}
	if s.config.Folder != "" {
		relay.Record = &m.recording
	}
	if s.config.Referee {
		relay.Referee = game.Reopen
	}
	m.relay, err = netplay.NewRelay(described, relay)
	return m, err
}

var errStopping = problem{http.StatusServiceUnavailable, "the server is shutting down"}

// makeRoom forgets a finished match early if it must.
func (s *Server) makeRoom() error {
	matches := s.allMatches()
	if len(matches) < s.config.Limits.Matches {
		return nil
	}
	for _, m := range matches {
		if m.finished() {
			s.remove(m)
			return nil
		}
	}
	return problem{http.StatusServiceUnavailable, fmt.Sprintf("the server has %d matches, which is its limit; try again later", len(matches))}
}

func (s *Server) add(m *Match) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.stopping {
		return errStopping
	}
	s.matches[m.id] = m
	s.metrics.matches.Inc()
	m.log.Info("match created", "game", m.config.Game, "mode", m.mode, "seats", len(m.seats), "seed", m.seed)
	s.running.Go(m.run)
	if s.config.OnChange != nil {
		s.running.Go(m.tellOfChanges)
	}
	return nil
}

func (s *Server) remove(m *Match) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.matches, m.id)
}
