package command

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/jsonl"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// playersOption is the option that a script may raise.
const playersOption = "players"

// A match is a live simulation, with what a recording of it needs.
type match struct {
	sim.Runner
	carried map[string][]byte
	names   []string
	script  *jsonl.Script // nil if the autopilot plays
}

// start does all that can go wrong with the inputs, before any output is touched.
func (r *run) start(s *Session, name string) (_ *match, err error) {
	game, err := s.Game(name)
	if err != nil {
		return nil, err
	}
	if _, err := game.Rules.Resolve(r.config.Options); err != nil {
		return nil, WithStatus(BadUsage, err)
	}
	m := &match{names: r.names}
	if m.script, err = r.readScript(s); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			m.close()
		}
	}()
	if r.resume != "" {
		err = inFile(r.resume, r.restore(s, game, m))
	} else {
		err = r.setUp(s, game, m)
	}
	switch {
	case err != nil:
		return nil, err
	case len(r.names) > m.Sim.Seats():
		return nil, Usagef("--name is given %s, but this run has %s", Plural(len(r.names), "time"), Plural(m.Sim.Seats(), "seat"))
	case m.script != nil:
		m.Provider = m.script
		return m, m.script.Bind(m.Sim)
	}
	m.Provider = game.Autopilots(m.Sim)
	return m, nil
}

func (m *match) close() {
	if m.script != nil {
		m.script.Close()
	}
}

func (r *run) readScript(s *Session) (*jsonl.Script, error) {
	if r.inputs == "" {
		return nil, nil
	}
	file, err := s.open(r.inputs)
	if err != nil {
		return nil, inFile(r.inputs, err)
	}
	defer file.close()
	script, err := jsonl.ReadScript(r.inputs, file)
	switch {
	case err != nil:
	case script.Players == 0:
		s.Note("%s: it has no inputs or commands, so no player does anything", r.inputs)
	case script.HasHeader:
		s.Note("%s: only its ticks are used; the seed and the options come from the command line", r.inputs)
	}
	return script, err
}

func (r *run) setUp(s *Session, game *isotick.Game, m *match) error {
	if m.script != nil {
		if err := r.seatPlayers(game.Rules, m.script.Players); err != nil {
			return err
		}
	}
	for _, value := range r.config.Options {
		if err := s.readsIfFile(value); err != nil {
			return err
		}
	}
	config, carried, err := game.Prepare(r.config)
	if err != nil {
		return err
	}
	m.carried = carried
	m.Sim, err = game.Rules.New(config)
	return err
}

// seatPlayers raises the number of players to that of a script, unless the user set it.
func (r *run) seatPlayers(rules *sim.Rules, needed int) error {
	defaults, _ := rules.Resolve(nil) // defaults need no check
	usual, declared := defaults[playersOption]
	_, set := r.config.Options[playersOption]
	if n, _ := strconv.Atoi(usual); !declared || set || n >= needed {
		return nil
	}
	r.config.Options[playersOption] = strconv.Itoa(needed)
	if _, err := rules.Resolve(r.config.Options); err != nil {
		return fmt.Errorf("%s: it names player %d: %w", r.inputs, needed, err)
	}
	return nil
}

// restore plays a replay to its end. A saved state is one with no ticks.
func (r *run) restore(s *Session, game *isotick.Game, m *match) error {
	p, err := s.startReplay(r.resume)
	if err != nil {
		return err
	}
	defer p.close()
	if err := r.checkResumed(game, p.Header); err != nil {
		return err
	}
	p.showProgress(noTick)
	err = p.play(noTick, nil)
	m.Sim, m.carried = p.player.Sim, p.Header.Config().Assets
	if m.names == nil {
		m.names = p.Header.Names
	}
	switch {
	case errors.Is(err, replay.ErrIncomplete):
		s.Note("%s: %v; going on from there", r.resume, err)
	case err != nil:
		return err
	}
	if r.ticks < m.Sim.Tick() {
		return Usagef("it is at tick %d, past --ticks %d, which counts from the start of the match", m.Sim.Tick(), r.ticks)
	}
	if r.ticks == m.Sim.Tick() {
		s.Note("%s: it is at tick %d already; --ticks counts from the start of the match", r.resume, r.ticks)
	}
	return nil
}

// checkResumed refuses settings that a match under way cannot take.
func (r *run) checkResumed(game *isotick.Game, h *replay.Header) error {
	switch {
	case h.Game != game.Rules.Name:
		return fmt.Errorf("it is a match of %s, not of %s", h.Game, game.Rules.Name)
	case r.flags.Given("seed") && r.config.Seed != h.Seed:
		return Usagef("it has the seed %d, which cannot change; leave --seed out", h.Seed)
	case r.config.Version != 0 && r.config.Version != h.Version.Rules:
		return Usagef("it has rules %d, which cannot change; leave --rules out", h.Version.Rules)
	}
	given, _ := game.Rules.Resolve(r.config.Options) // both have been checked
	saved, _ := game.Rules.Resolve(h.Options)
	for _, name := range slices.Sorted(maps.Keys(r.config.Options)) {
		if given[name] != saved[name] {
			return Usagef("it has the option %s=%.64q, which cannot change; leave it out of --set", name, saved[name])
		}
	}
	return nil
}
