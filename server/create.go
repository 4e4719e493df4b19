//go:build !js

package server

import (
	"cmp"
	"crypto/rand"
	"errors"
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
	// Autopilot has the game's autopilot play each seat that nobody holds.
	Autopilot bool `json:"autopilot"`
	// Spectators lets anybody with the link watch an authoritative match. A player can then
	// see the spectators' view too, so it should show no secrets. Other modes always allow it.
	Spectators bool `json:"spectators"`
	// Resume, if not nil, is a match to go on from, as Game.Resume returns it. It gives
	// the seed and the options, and its simulation is only read.
	Resume *isotick.Session `json:"-"`

	follows *Match // of which it is the rematch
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
	if err := s.checkQuota(); err != nil {
		return nil, err
	}
	session, err := startSession(game, config, own)
	if err != nil {
		return nil, err
	}
	described, err := session.Online()
	if err != nil {
		return nil, err
	}
	described.Mode, config.Resume = cmp.Or(config.Mode, described.Mode), nil
	switch {
	case described.Mode == netplay.Authoritative && config.Seed != nil && !own:
		return nil, errors.New("the seed of an authoritative match is secret, so it cannot be chosen")
	case config.Autopilot && game.Autopilot == nil:
		return nil, fmt.Errorf("%s has no autopilot", config.Game)
	}
	m := s.blankMatch(newID(), config, described)
	m.own, m.patient, m.stateSize = own, own, stateSize(session.Sim)
	if err := s.open(m, game, described); err != nil {
		s.budget.release(m)
		return nil, err
	}
	return m, nil
}

func startSession(game *isotick.Game, config MatchConfig, mayLoad bool) (*isotick.Session, error) {
	if config.Resume != nil {
		return config.Resume, checkResumed(game, config)
	}
	start := sim.Config{Seed: *cmp.Or(config.Seed, new(mathrand.Uint64N(maxRandomSeed))), Options: config.Options}
	if config.follows != nil {
		start = config.follows.again(start.Seed)
	}
	begin := game.StartWithoutFiles
	if mayLoad {
		begin = game.Start
	}
	return begin(start)
}

func checkResumed(game *isotick.Game, config MatchConfig) error {
	switch s := config.Resume.Sim; {
	case s.Game() != game.Rules.Name:
		return fmt.Errorf("the saved match is of %s, not of %s", s.Game(), game.Rules.Name)
	case s.Over():
		return fmt.Errorf("the saved match ended at tick %d", s.Tick())
	case config.Ticks != 0 && config.Ticks <= s.Tick():
		return fmt.Errorf("the saved match is at tick %d, so it cannot end at tick %d; ticks count from its start", s.Tick(), config.Ticks)
	}
	return nil
}

// blankMatch returns a match that has no relay yet.
func (s *Server) blankMatch(id string, config MatchConfig, described *netplay.Match) *Match {
	m := &Match{
		server: s, id: id, config: config, created: time.Now(), born: time.Now(), hostToken: rand.Text(),
		options: described.Header.Options, mode: described.Mode, seed: described.Header.Seed, rate: described.Header.Rate,
		seats: make([]seat, described.Seats), members: map[tokenKey]*member{}, links: map[*link]bool{},
		changed: make(chan struct{}), poke: make(chan struct{}, 1), done: make(chan struct{}), revision: 1,
		automatic: make([]bool, described.Seats), keeper: keeper{wake: make(chan struct{}, 1), dirty: true},
	}
	m.config.StartWith = min(config.StartWith, len(m.seats))
	m.settings, m.config.follows = described.Header.Config(), nil
	m.firstHash, m.fromSave = described.Header.Hash, described.Header.Snapshot != nil
	if config.follows != nil {
		m.inherit(config.follows)
	}
	m.log = s.config.Log.With("match", m.id)
	m.recording = recording{folder: s.config.Folder, id: m.id}
	return m
}

// open gives a new match its memory, its relay and its journal, and runs it.
func (s *Server) open(m *Match, game *isotick.Game, described *netplay.Match) (err error) {
	var memory int64
	if m.alwaysSimulates() {
		memory = m.memoryFor(m.stateSize)
	}
	if err := s.budget.take(m, memory); err != nil {
		return err
	}
	if err := m.openRelay(game, described); err != nil {
		return err
	}
	if s.folder != nil {
		_ = s.folder.prepare() // keeps the key that the link pins; the journal or the replay tells of a failure
	}
	if s.store != nil {
		if m.keeper.first, err = m.charter(described); err != nil {
			return err
		}
		m.keeper.journal = s.store.Create(m.id)
	}
	return s.add(m)
}

func (m *Match) openRelay(game *isotick.Game, described *netplay.Match) (err error) {
	s := m.server
	relay := netplay.RelayConfig{
		Ticks: m.config.Ticks, OnDesync: m.reportDesync, Timeout: s.config.Limits.Silence, MaxSnapshot: s.config.Limits.Snapshot,
		View: game.View, Journal: s.store != nil,
		Autopilot: func(s *sim.Simulation, seat sim.Seat) sim.Provider { return game.Autopilots(s, seat) },
		OnNoReferee: func(err error) {
			m.log.Warn("the players' votes decide, since the server cannot simulate", "error", err.Error())
		},
		Arbiter: func(config sim.Config) (*sim.Simulation, error) {
			if err := s.budget.take(m, m.memoryFor(m.stateSize)); err != nil {
				return nil, err
			}
			return game.Reopen(config)
		},
	}
	if s.config.Folder != "" {
		relay.Record = &m.recording
	}
	if m.alwaysSimulates() {
		relay.Referee = game.Reopen
	}
	m.relay, err = netplay.NewRelay(described, relay)
	return err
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
	if m.generation == 0 {
		m.log.Info("match created", "game", m.config.Game, "mode", m.mode, "seats", len(m.seats), "seed", m.publicSeed())
	} else {
		m.log.Info("match resumed", "game", m.config.Game, "tick", m.status.Tick)
	}
	m.startKeeping()
	s.running.Go(m.run)
	if s.config.OnChange != nil {
		s.running.Go(m.tellOfChanges)
	}
	return nil
}

func (s *Server) remove(m *Match) {
	m.mutex.Lock()
	if m.expiry != nil { // which would hold on to it
		m.expiry.Stop()
	}
	m.mutex.Unlock()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.matches[m.id] == m { // it may have moved away and back
		delete(s.matches, m.id)
	}
}
