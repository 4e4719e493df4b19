package cli

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// resumeFlags say which file a match goes on from, and under which rules.
type resumeFlags struct {
	flags *Flags
	path  string
	rules int // as replay.Resume takes it

	branch    bool // the seed and the options may change
	keepState bool
}

func (r *resumeFlags) bind(f *Flags, rulesHelp string) {
	r.flags = f
	f.Input(&r.path, "resume", "go on from a saved `FILE`, or from the end of a replay")
	f.Func("rules", rulesHelp, func(text string) error {
		text = strings.TrimSpace(text)
		switch n, ok := plain.WholeNumber(text); {
		case strings.EqualFold(text, "latest"):
			r.rules = replay.LatestRules
		case ok && n.Sign() > 0 && n.Uint64() <= math.MaxInt32:
			r.rules = int(n.Int64())
		default:
			return errors.New("it is neither a version from 1 up nor the word latest")
		}
		return nil
	})
}

func (r *resumeFlags) bindKeepState(f *Flags) {
	f.BoolVar(&r.keepState, "keep-state", false, "branch even with a seed or an option that shapes the first state, which stays as it was saved")
}

// explainBranch says how to get past the refusal of a branch.
func explainBranch(err error) error {
	if errors.Is(err, isotick.ErrShapesState) {
		return Usagef("%w; leave it out, or add --keep-state if it is meant only for what happens from here on", err)
	}
	return err
}

// checkTicks compares the tick of a resumed match with that of --ticks.
func (r *resumeFlags) checkTicks(s *Shell, m *isotick.Session, ticks sim.Tick) error {
	if ticks < m.Sim.Tick() {
		return inFile(r.path, Usagef("it is at tick %d, past --ticks %d, which counts from the start of the match", m.Sim.Tick(), ticks))
	}
	if ticks == m.Sim.Tick() {
		s.Note("%s: it is at tick %d already; --ticks counts from the start of the match", r.path, ticks)
	}
	return nil
}

const migrateHelp = "with --resume, migrate the match to version `N` of the rules, or to the latest"

// checkAlone is for a command that plays old rules only from a file.
func (r *resumeFlags) checkAlone() error {
	if r.path == "" && r.rules > 0 {
		return Usagef("--rules %d is for a saved match; add --resume FILE", r.rules)
	}
	return nil
}

// open loads the file. Given holds the seed and the options of the command line. If
// game is nil, it is the one that the file names. Its errors name the file.
func (r *resumeFlags) open(s *Shell, game *isotick.Game, given sim.Config) (_ *isotick.Session, err error) {
	defer func() { err = inFile(r.path, err) }()
	p, err := s.openReplay(r.path)
	if err != nil {
		return nil, err
	}
	defer p.close()
	if game == nil {
		if game, err = s.Game(p.Header.Game); err != nil {
			return nil, err
		}
	}
	if err := r.check(game, p.Header, given); err != nil {
		return nil, err
	}
	p.showProgress(noTick)
	resumed, err := game.ResumeFrom(p.Reader, r.rules, func(result *sim.TickResult) error {
		p.progress(result.Source.Index + 1)
		return s.Interrupted()
	})
	if err != nil {
		return nil, err
	}
	r.tell(s, p.Header, resumed.Resumed())
	return resumed, nil
}

// check refuses settings that a match under way cannot take.
func (r *resumeFlags) check(game *isotick.Game, h *replay.Header, config sim.Config) error {
	_, missing := game.Rules.FindVersion(h.Version.Rules)
	latest, _ := game.Rules.FindVersion(0) // there always is one
	switch {
	case h.Game != game.Rules.Name:
		return fmt.Errorf("it is a match of %s, not of %s", h.Game, game.Rules.Name)
	case r.flags.Changed("seed") && config.Seed != h.Seed && !r.branch:
		return Usagef("it has the seed %d, which cannot change; leave --seed out%s", h.Seed, r.orBranch())
	case r.rules > 0 && r.rules < h.Version.Rules:
		return Usagef("it has rules %d, and cannot go back to rules %d; leave --rules out", h.Version.Rules, r.rules)
	case missing != nil && r.rules == replay.SavedRules && h.Version.Rules < latest.Rules:
		return fmt.Errorf("%w, or migrate it with --rules latest", missing)
	case missing != nil && h.Version.Rules > latest.Rules:
		return missing
	}
	given, err := game.Rules.Resolve(config.Options)
	if err != nil {
		return WithStatus(BadUsage, err)
	}
	saved, err := game.Rules.Resolve(h.Options)
	for _, name := range slices.Sorted(maps.Keys(config.Options)) {
		if err == nil && given[name] != saved[name] && !r.branch {
			return Usagef("it has the option %s=%.64q, which cannot change; leave it out of --set%s", name, saved[name], r.orBranch())
		}
	}
	return err
}

func (r *resumeFlags) orBranch() string {
	if r.flags.Lookup("branch") == nil {
		return ""
	}
	return ", or add --branch"
}

func (r *resumeFlags) tell(s *Shell, h *replay.Header, resumed *replay.Resumed) {
	if resumed.Incomplete {
		s.Note("%s: %v, at tick %d; going on from there", r.path, replay.ErrIncomplete, resumed.Sim.Tick())
	}
	switch now := resumed.Sim.Version(); {
	case now != h.Version:
		s.Note("%s: migrated from %s to %s", r.path, versionText(h.Version), versionText(now))
	case resumed.From != nil && resumed.From != h.From:
		s.Note("%s: the game has changed since it was saved, so its state was loaded by name and has another hash", r.path)
	}
}

func versionText(v sim.Version) string {
	return "rules " + strconv.Itoa(v.Rules) + " on engine " + strconv.Itoa(v.Engine)
}

// openToPlay is open for a command that needs a match which is not over.
func (r *resumeFlags) openToPlay(s *Shell, game *isotick.Game, given sim.Config) (*isotick.Session, error) {
	resumed, err := r.open(s, game, given)
	if err == nil && resumed.Sim.Over() {
		return nil, inFile(r.path, fmt.Errorf("that match ended at tick %d, so there is nothing left to play", resumed.Sim.Tick()))
	}
	return resumed, err
}
