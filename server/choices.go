//go:build !js

package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

const (
	maxChoiceRunes = 64
	// choiceCost is how many more requests it counts as to have a game set up anew.
	choiceCost = 9
)

var errChoicesFixed = problem{http.StatusConflict, "the match has begun, so its players' choices are fixed"}

type choiceRequest struct {
	Choices sim.Options `json:"choices"`
}

func (s *Server) takeChoices(_ http.ResponseWriter, r *http.Request, m *Match) (any, error) {
	var request choiceRequest
	if err := readBody(r.Body, &request); err != nil {
		return nil, err
	}
	return struct{}{}, s.choose(r, m, bearer(r), request.Choices)
}

// choose sets some of the seat options of a token's holder, if the rules accept them.
func (s *Server) choose(r *http.Request, m *Match, token string, choices sim.Options) error {
	var who *member
	switch err := m.as(token, func(holder *member) error { who = holder; return nil }); {
	case err != nil || len(choices) == 0:
		return err
	case who.seat == 0:
		return problem{http.StatusForbidden, "a spectator has nothing to choose"}
	case !s.gate.allow(r.RemoteAddr, choiceCost):
		return errTooFast
	}
	var names []string
	for _, option := range m.game().Rules.SeatOptions {
		names = append(names, option.Describe().Name)
	}
	changes := sim.Options{}
	for _, name := range slices.Sorted(maps.Keys(choices)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("a player of %s has no choice of %.64q; %s", m.config.Game, name, suggest.Hint(name, names))
		}
		value, err := cleanText("the choice of "+name, choices[name], maxChoiceRunes)
		if err != nil {
			return err
		}
		changes[sim.SeatOptionName(name, who.seat)] = value
	}
	return m.revise(who.seat, who, changes)
}

func (m *Match) game() *isotick.Game {
	game, _ := isotick.FindGame(m.server.config.Games, m.config.Game) // it was found before
	return game
}

// forgetChoices gives a seat that was left the options that it had when the match was created.
// If the rules refuse those by now, it keeps the ones that it has.
func (m *Match) forgetChoices(seat sim.Seat) {
	changes := sim.Options{}
	for _, option := range m.game().Rules.SeatOptions {
		info := option.Describe()
		name := sim.SeatOptionName(info.Name, seat)
		if _, chosen := m.options[name]; chosen {
			changes[name] = cmp.Or(m.config.Options[name], info.Default)
		}
	}
	if len(changes) > 0 && !m.started {
		go func() { _ = m.revise(seat, nil, changes) }()
	}
}

// revise sets the game up with other options, provided that a seat still has its holder.
// So a match's options are always ones that its rules have accepted.
func (m *Match) revise(seat sim.Seat, holder *member, changes sim.Options) error {
	m.server.settingUp.Lock()
	defer m.server.settingUp.Unlock()
	game := m.game()
	var config sim.Config
	var fixed, same bool
	if err := m.try(func() (err error) {
		config, fixed = m.settings, m.started || m.fromSave
		wanted := maps.Clone(m.options)
		maps.Copy(wanted, changes)
		config.Options, err = game.Rules.Resolve(wanted)
		same = err == nil && !slices.ContainsFunc(game.Rules.SeatOptions, func(option sim.AnyOption) bool {
			info := option.Describe()
			name := sim.SeatOptionName(info.Name, seat)
			return cmp.Or(config.Options[name], info.Default) != cmp.Or(m.options[name], info.Default)
		})
		return err
	}); err != nil || same {
		return err
	}
	if fixed {
		return errChoicesFixed
	}
	described, err := describeAnew(game, config)
	if err != nil {
		return err
	}
	return m.try(func() error {
		if m.started || m.seats[seat-1].member != holder {
			return errChoicesFixed
		}
		err := m.relay.Revise(described)
		if err == nil {
			m.options, m.settings.Options, m.firstHash = config.Options, config.Options, described.Header.Hash
			m.touch()
		}
		return err
	})
}

func describeAnew(game *isotick.Game, config sim.Config) (*netplay.Match, error) {
	session, err := game.StartWithoutFiles(config)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // in the rules' own words
	}
	return session.Online()
}

// Choose changes some of the player's [sim.Rules.SeatOptions], before the match starts.
func (c *Conn) Choose(ctx context.Context, choices sim.Options) error {
	d := *c.dialer.Load()
	d.Token, _, _ = strings.Cut(d.Token, " ")
	return d.call(ctx, "POST", "/choices", choiceRequest{choices}, new(struct{}))
}
