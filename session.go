package isotick

import (
	"context"
	"io"

	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A Session is one match of a game. It runs, records and saves the match, and
// [Game.Resume] makes one from a save.
//
// Its runner has the simulation and the layers. The game's autopilot plays every
// seat, unless you set another Provider before the first tick.
type Session struct {
	sim.Runner
	Game *Game
	// Names are the players' display names, by seat. Recordings and saves keep them.
	Names []string

	carried map[string][]byte // the assets that are not built in
	resumed *replay.Resumed   // nil for a new match
	parent  *replay.Parent    // nil unless it is a branch
	began   sim.Tick
}

// Start begins a match.
func (g *Game) Start(config sim.Config) (*Session, error) { return g.start(config, true) }

// StartWithoutFiles is [Game.Start] for a config from a stranger. Like [Game.Reopen], it
// loads no files, so each asset must be in the config or built in.
func (g *Game) StartWithoutFiles(config sim.Config) (*Session, error) { return g.start(config, false) }

func (g *Game) start(config sim.Config, mayLoad bool) (*Session, error) {
	config, carried, err := g.prepare(config, mayLoad)
	if err != nil {
		return nil, err
	}
	s, err := g.Rules.New(config)
	if err != nil {
		return nil, err
	}
	return g.newSession(s, carried), nil
}

// Resume goes on from a save, or from the end of a replay. Rules is
// [replay.SavedRules], [replay.LatestRules], or the version to migrate to. Like
// [Game.Reopen], it loads no other files.
func (g *Game) Resume(file io.Reader, rules int) (*Session, error) {
	reader, err := replay.NewReader(file)
	if err != nil {
		return nil, err
	}
	return g.ResumeFrom(reader, rules)
}

// ResumeFrom is [Game.Resume] for a file whose header has been read. The layers get
// the ticks of a replay while it is played to its end.
func (g *Game) ResumeFrom(reader *replay.Reader, rules int, layers ...sim.Layer) (*Session, error) {
	resumed, err := replay.Resume(reader, g.Rules, g.Reopen, rules, layers...)
	if err != nil {
		return nil, err
	}
	return g.Continue(reader.Header, resumed), nil
}

// Continue makes a session of a state that came from the file with a header, such as
// one in the middle of a replay.
func (g *Game) Continue(header *replay.Header, state *replay.Resumed) *Session {
	s := g.newSession(state.Sim, header.Config().Assets)
	s.Names, s.resumed, s.parent = header.Names, state, header.Parent
	return s
}

func (g *Game) newSession(s *sim.Simulation, carried map[string][]byte) *Session {
	return &Session{Runner: sim.Runner{Sim: s, Provider: &autopilots{game: g, sim: s}}, Game: g, carried: carried, began: s.Tick()}
}

// Resumed says how the match was loaded. It is nil for a new match.
func (s *Session) Resumed() *replay.Resumed { return s.resumed }

// Run steps as fast as it can, until the match reaches a tick or ends, or the
// provider has no more. If the context ends first, the error is its cause. A panic in
// a layer or a provider is an error too, so the finished ticks can still be saved.
func (s *Session) Run(ctx context.Context, until sim.Tick) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = guard.Recovered(value, int64(s.Sim.Tick()), "outside the step")
		}
	}()
	for s.Sim.Tick() < until {
		if status, err := s.Step(); err != nil || status != sim.Ready {
			return err
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// Header describes the match as it is now, as a recording begins. Until a resumed
// match has stepped, it names the state that the match was migrated from.
func (s *Session) Header() (*replay.Header, error) {
	h, err := replay.NewHeader(s.Sim, s.carried)
	if err != nil {
		return nil, err
	}
	h.Names, h.Parent = s.Names, s.parent
	if s.resumed == nil {
		return h, nil
	}
	if h.Start == s.began {
		h.From = s.resumed.From
	}
	return h, s.addState(h) // a state at tick 0 need not be the one that set-up makes
}

func (s *Session) addState(h *replay.Header) (err error) {
	if h.Snapshot == nil {
		h.Snapshot, err = s.Sim.MarshalBinary()
	}
	return err
}

// Record writes a replay of the ticks from now on. Close the recorder after the last.
func (s *Session) Record(to io.Writer) (*replay.Recorder, error) {
	h, err := s.Header()
	if err != nil {
		return nil, err
	}
	recorder, err := replay.NewRecorder(to, s.Sim, h)
	if err == nil {
		s.Layers.Record = append(s.Layers.Record, recorder.Record)
	}
	return recorder, err
}

// Save writes the present state as a save, which is a replay with no ticks.
func (s *Session) Save(to io.Writer) error {
	h, err := s.Header()
	if err != nil {
		return err
	}
	if err := s.addState(h); err != nil {
		return err
	}
	w, err := replay.NewWriter(to, h)
	if err != nil {
		return err
	}
	return w.Finish(replay.NewClaims(s.Sim))
}

// Online describes the match for a relay, whose clients go on from its present state.
func (s *Session) Online() (*netplay.Match, error) {
	m, err := netplay.NewMatch(s.Sim, s.carried)
	if err == nil && s.resumed != nil {
		m.Header, err = s.Header()
	}
	return m, err
}

// autopilots makes a game's pilots at the first tick, so that a session with another
// provider never runs their code.
type autopilots struct {
	game   *Game
	sim    *sim.Simulation
	pilots sim.Provider
}

func (a *autopilots) Next(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	if a.pilots == nil {
		a.pilots = a.game.Autopilots(a.sim)
	}
	return a.pilots.Next(tick)
}
