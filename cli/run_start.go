package cli

import (
	"fmt"
	"strconv"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/sim"
)

// start does all that can go wrong with the inputs, before any output is touched.
func (r *run) start(s *Shell, name string) (m *isotick.Session, err error) {
	game, err := s.Game(name)
	if err != nil {
		return nil, err
	}
	if _, err := game.Rules.OptionsFor(r.config); err != nil && (r.resume.path == "" || r.resume.branch) {
		return nil, WithStatus(BadUsage, err)
	}
	if r.script, err = r.readScript(s); err != nil {
		return nil, err
	}
	if r.resume.path != "" {
		m, err = r.restore(s, game)
	} else {
		m, err = r.setUp(s, game)
	}
	switch {
	case err != nil:
		return nil, err
	case len(r.names) > m.Sim.Seats():
		return nil, Usagef("--name is given %s, but this run has %s", Plural(len(r.names), "time"), Plural(m.Sim.Seats(), "seat"))
	case r.names != nil:
		m.Names = r.names
	}
	if r.script == nil {
		return m, nil
	}
	m.Provider = r.script
	return m, r.script.Bind(m.Sim)
}

func (r *run) readScript(s *Shell) (*jsonl.Script, error) {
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

func (r *run) setUp(s *Shell, game *isotick.Game) (*isotick.Session, error) {
	if r.script != nil {
		if err := r.seatPlayers(game.Rules, r.script.Players); err != nil {
			return nil, err
		}
	}
	if err := r.readsOptionFiles(s); err != nil {
		return nil, err
	}
	r.config.Version = max(r.resume.rules, 0)
	return game.Start(r.config)
}

// seatPlayers raises the number of players to that of a script, unless the user set it.
func (r *run) seatPlayers(rules *sim.Rules, needed int) error {
	seats := rules.SeatsOption()
	_, set := r.config.Options[seats.Name]
	if n, _ := strconv.Atoi(seats.Default); seats.Name == "" || set || n >= needed {
		return nil
	}
	r.config.Options[seats.Name] = strconv.Itoa(needed)
	if _, err := rules.Resolve(r.config.Options); err != nil {
		return fmt.Errorf("%s: it names player %d: %w", r.inputs, needed, err)
	}
	return nil
}

// restore goes on from the file of --resume.
func (r *run) restore(s *Shell, game *isotick.Game) (*isotick.Session, error) {
	m, err := r.resume.open(s, game, r.config)
	if err != nil {
		return nil, err
	}
	if err := r.resume.checkTicks(s, m, r.ticks); err != nil || !r.resume.branch {
		return m, err
	}
	if err := r.readsOptionFiles(s); err != nil {
		return nil, err
	}
	if !r.flags.Changed("seed") {
		r.config.Seed = m.Sim.Seed()
	}
	m, err = m.Branch(r.config.Seed, r.config.Options, r.resume.keepState)
	return m, explainBranch(err)
}

func (r *run) readsOptionFiles(s *Shell) error {
	for _, value := range r.config.Options {
		if err := s.readsIfFile(value); err != nil {
			return err
		}
	}
	return nil
}
