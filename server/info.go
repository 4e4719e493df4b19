//go:build !js

package server

import (
	"maps"
	"slices"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// MatchInfo is what the lobby says of a match. It holds no token.
type MatchInfo struct {
	ID      string       `json:"id"`
	Link    string       `json:"link"`
	Title   string       `json:"title"`
	Private bool         `json:"private"`
	Game    string       `json:"game"`
	Options sim.Options  `json:"options"` // with the players' choices, under names such as "team.2"
	Seed    uint64       `json:"seed"`    // 0 until an authoritative match is finished
	Mode    netplay.Mode `json:"mode"`
	// StartWith is how many connected players start it, or 0 if only the host does.
	StartWith int `json:"start_with"`
	// Revision grows whenever anything but Tick changes.
	Revision int64 `json:"revision"`
	// Phase is waiting, playing, paused, ending or finished. A match that is
	// Started is still waiting while its players load.
	Phase      string     `json:"phase"`
	Started    bool       `json:"started"`
	Tick       sim.Tick   `json:"tick"`
	Seats      []SeatInfo `json:"seats"`
	Spectators int        `json:"spectators"`
	// Watchers are those spectators.
	Watchers []WatcherInfo `json:"watchers,omitempty"`
	// Kicked is how many people are kept out.
	Kicked int        `json:"kicked,omitempty"`
	Chat   []ChatLine `json:"chat,omitempty"` // the latest lines; not in a list of matches
	Result *Result    `json:"result,omitempty"`
	// Rematch is the ID of the match that follows it, once somebody has asked for one.
	Rematch string `json:"rematch,omitempty"`
	// Archived says that only its replay is left, so it has no chat and no rematch.
	Archived bool `json:"archived,omitempty"`
	// Stopping says that the server is shutting down.
	Stopping bool `json:"stopping,omitempty"`
	// Elsewhere says that another server hosts it, which its link leads to.
	Elsewhere bool `json:"elsewhere,omitempty"`
	// Generation counts how often it has been resumed, and Fallbacks are its links on the
	// servers that can take it over.
	Generation int      `json:"generation"`
	Fallbacks  []string `json:"fallbacks,omitempty"`
	// Watchable says whether it takes spectators.
	Watchable bool `json:"watchable"`
}

// SeatInfo says who has a seat.
type SeatInfo struct {
	Seat      sim.Seat `json:"seat"`
	Name      string   `json:"name"`
	Free      bool     `json:"free"`
	Connected bool     `json:"connected"`
	Autopilot bool     `json:"autopilot,omitempty"` // plays it
	// Member is the player's number, which nobody else in the match will ever have.
	Member int  `json:"member,omitempty"`
	Host   bool `json:"host,omitempty"`
}

// WatcherInfo says who a spectator is.
type WatcherInfo struct {
	Member int    `json:"member"`
	Name   string `json:"name"`
	Host   bool   `json:"host,omitempty"`
}

// A Result is how a match finished, as its clients or its referee say.
type Result struct {
	Hash  ecs.Hash          `json:"hash"`
	Stats map[string]string `json:"stats"` // exact numbers
	// Figures are those statistics in the game's words.
	Figures []view.Figure `json:"figures,omitempty"`
	Desyncs int           `json:"desyncs"`
	Replay  string        `json:"-"` // the path of its file, if there is one
	// HasReplay says that the lobby has that file to download.
	HasReplay bool `json:"has_replay"`
	// EndedBy is "host" or "shutdown" for a match that was cut short by either.
	EndedBy string `json:"ended_by,omitempty"`
}

// Info returns how the match stands.
func (m *Match) Info() MatchInfo {
	info, _ := m.look()
	return info
}

// look also returns a channel that is closed at the next revision.
func (m *Match) look() (MatchInfo, <-chan struct{}) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	info := MatchInfo{
		ID: m.id, Link: m.Link(), Title: m.config.Title, Private: m.config.Private,
		Game: m.config.Game, Options: maps.Clone(m.options), Seed: m.publicSeed(), Mode: m.mode, StartWith: m.config.StartWith,
		Revision: m.revision, Phase: min(m.status.Phase, netplay.Ending).String(), Started: m.started, Tick: m.status.Tick,
		Chat: slices.Clone(m.chat), Elsewhere: m.abandoned, Generation: m.generation, Fallbacks: slices.Clone(m.fallbacks), Watchable: m.watchable(),
		Watchers: m.watchers(), Kicked: len(m.bans), Stopping: m.stopping,
	}
	info.Spectators = len(info.Watchers)
	if m.rematch != nil {
		info.Rematch = m.rematch.id
	}
	for i, s := range m.seats {
		seat := SeatInfo{Seat: sim.Seat(i + 1), Free: s.free(), Autopilot: m.automatic[i]}
		if s.member != nil {
			seat.Name, seat.Connected = s.member.name, s.member.link != nil
			seat.Member, seat.Host = s.member.id, s.member == m.host
		}
		info.Seats = append(info.Seats, seat)
	}
	if m.finished() && !m.abandoned {
		info.Phase, info.Result = netplay.Finished.String(), m.result()
	}
	return info, m.changed
}

func (m *Match) watchable() bool { return m.mode != netplay.Authoritative || m.config.Spectators }

func (m *Match) result() *Result {
	return &Result{
		Hash: m.status.Hash, Stats: statsOf(m.status.Claims), Figures: m.server.figuresOf(m.config.Game, m.status.Claims), Desyncs: m.status.Desyncs,
		Replay: m.recording.path, HasReplay: m.recording.path != "" && m.recording.err == nil, EndedBy: m.endedBy,
	}
}

func statsOf(claims *replay.Claims) map[string]string {
	stats := map[string]string{}
	if claims != nil {
		for _, stat := range claims.Statistics {
			stats[stat.Name] = stat.Value
		}
	}
	return stats
}

func (s *Server) figuresOf(name string, claims *replay.Claims) []view.Figure {
	game, err := isotick.FindGame(s.config.Games, name)
	if err != nil || claims == nil {
		return nil
	}
	return game.Terms.Figures(claims.Statistics)
}

// touch makes a new revision.
func (m *Match) touch() {
	close(m.changed)
	m.revision, m.changed = m.revision+1, make(chan struct{})
	m.keeper.dirty = true
	offer(m.keeper.wake, struct{}{})
}

func (m *Match) tellOfChanges() {
	for {
		info, changed := m.look()
		if m.server.config.OnChange(info); info.Result != nil || info.Elsewhere {
			return
		}
		<-changed
	}
}
