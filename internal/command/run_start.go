package command

import (
	"fmt"
	"strconv"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/jsonl"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A match is a live simulation, with what a recording of it needs.
type match struct {
	sim.Runner
	newHeader func() (*replay.Header, error)
	names     []string
	script    *jsonl.Script // nil if the autopilot plays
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
	if r.resume.path != "" {
		err = r.restore(s, game, m)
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
	r.config.Version = max(r.resume.rules, 0)
	config, carried, err := game.Prepare(r.config)
	if err != nil {
		return err
	}
	m.newHeader = func() (*replay.Header, error) { return replay.NewHeader(m.Sim, carried) }
	m.Sim, err = game.Rules.New(config)
	return err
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
func (r *run) restore(s *Session, game *isotick.Game, m *match) error {
	resumed, err := r.resume.open(s, game, r.config)
	if err != nil {
		return err
	}
	if m.Sim, m.newHeader = resumed.Sim, resumed.NewHeader; m.names == nil {
		m.names = resumed.Names
	}
	if r.ticks < m.Sim.Tick() {
		return inFile(r.resume.path, Usagef("it is at tick %d, past --ticks %d, which counts from the start of the match", m.Sim.Tick(), r.ticks))
	}
	if r.ticks == m.Sim.Tick() {
		s.Note("%s: it is at tick %d already; --ticks counts from the start of the match", r.resume.path, r.ticks)
	}
	return nil
}
