package sweep

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/internal/spool"
	"github.com/isotick/isotick/sim"
)

// A digest is the SHA-256 of an asset, in hex.
type digest = string

// A Sweep is a plan being carried out.
type Sweep struct {
	*Plan
	Game *isotick.Game
	// Rows has each run's row, or nil while it is to do.
	Rows []*Row
	// Divergences are the runs that were done twice and gave two results.
	Divergences []Divergence
	// Failures is the folder for the replays of runs that fail. Without one they are not kept.
	Failures string
	// Progress hears how many runs are done.
	Progress func(done int)

	settings []setting
	assets   map[digest][]byte // those that are not built in
	inputs   []datafile.Input  // all assets
	known    func() []datafile.Column

	mu      sync.Mutex
	done    int
	spoilt  bool // its rows must not be taken over
	journal *journal
	spooled spool.Buffer // holds the series if there is no journal
	series  []section    // by run
}

// A setting is what the runs of one share.
type setting struct {
	Needs  map[string]digest // the assets that are not built in, by name
	config sim.Config
	fork   *isotick.Fork
}

// A section is where a run's series is.
type section struct{ start, size int64 }

// Run carries a plan out on all cores. The game's autopilot plays every seat. It is an
// error if [Isolate] does not know the game, unless the plan has ShareProcess. If the plan
// has a series, close the sweep after reading it.
func Run(ctx context.Context, game *isotick.Game, plan Plan) (*Sweep, error) {
	s, err := New(ctx, game, plan)
	if err != nil {
		return nil, err
	}
	return s, s.Run(ctx, runtime.GOMAXPROCS(0))
}

// New readies a sweep. It loads the assets of every setting, so that a missing one
// is an error before the first run.
func New(ctx context.Context, game *isotick.Game, draft Plan) (*Sweep, error) {
	plan, err := draft.Resolve(game.Rules)
	if err != nil {
		return nil, err
	}
	s := &Sweep{Plan: plan, Game: game, Rows: make([]*Row, plan.Runs()), series: make([]section, plan.Runs()), assets: map[digest][]byte{}}
	s.known = sync.OnceValue(s.readStatistics)
	for setting := range plan.Settings() {
		if err := errors.Join(ctx.Err(), s.addSetting(plan.options(setting))); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Sweep) addSetting(options sim.Options) (err error) {
	added := setting{Needs: map[string]digest{}, config: sim.Config{Version: s.Rules, Seed: s.Seeds[0], Options: options}}
	prepare := s.Game.Prepare
	if s.From != nil {
		prepare = s.Game.PrepareWithoutFiles // the fork has loaded what its options chose
		if added.fork, added.config, err = s.From.Fork(options, s.KeepState); err != nil {
			return err
		}
		if len(s.settings) > 0 { // they share their memory
			added.fork.Snapshot, added.fork.Parent = s.settings[0].fork.Snapshot, s.settings[0].fork.Parent
		}
	}
	prepared, carried, err := prepare(added.config)
	if err != nil {
		return err
	}
	added.config.Engine, added.config.Options, added.config.Assets = prepared.Engine, prepared.Options, map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(prepared.Assets)) {
		sum := fmt.Sprintf("%x", sha256.Sum256(prepared.Assets[name]))
		if input := (datafile.Input{Kind: "asset", Name: name, SHA256: sum}); !slices.Contains(s.inputs, input) {
			s.inputs = append(s.inputs, input)
		}
		if data, ok := carried[name]; ok {
			if s.assets[sum] == nil {
				s.assets[sum] = data
			}
			added.Needs[name], added.config.Assets[name] = sum, s.assets[sum]
		}
	}
	s.settings = append(s.settings, added)
	return nil
}

// Done returns how many runs have a row.
func (s *Sweep) Done() int { return s.done }

// Pending returns the runs that have no row yet.
func (s *Sweep) Pending() (runs []int) {
	for run, row := range s.Rows {
		if row == nil {
			runs = append(runs, run)
		}
	}
	return runs
}

// Job returns what a run starts from. Jobs share the memory of equal assets and snapshots.
func (s *Sweep) Job(run int) *Job {
	setting := s.settings[s.settingOf(run)]
	setting.config.Seed = s.seedOf(run)
	return &Job{setting.config, setting.fork, s.Ticks, s.Series, s.SeriesEvery}
}

// Run does what is left to do, some runs at once.
func (s *Sweep) Run(ctx context.Context, jobs int) error {
	do := (*Job).Do
	if s.ShareProcess {
		do = (*Job).doHere
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for _, run := range s.Pending() {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			var series spool.Buffer
			defer series.Discard()
			outcome, err := do(s.Job(run), running, s.Game, &series)
			if err != nil {
				return err
			}
			if outcome.Row.SetAside { // it stops anywhere
				series.Discard()
			}
			return s.accept(run, outcome, series.Section(0, series.Size()), series.Size())
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if ctx.Err() != nil || !s.ShareProcess {
		return ctx.Err()
	}
	return s.recheck(ctx)
}

func (s *Sweep) accept(run int, o Outcome, series io.Reader, size int64) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	row := o.Row
	if o.Recording != nil && s.Failures != "" {
		out := outfile.Output{Name: filepath.Join(s.Failures, fmt.Sprintf("run-%d.isr", run+1)), Numbered: true}
		if err := out.Save(o.Recording); err != nil {
			return err
		}
		row.Replay = filepath.Base(out.Name)
	}
	switch at := &s.series[run]; {
	case row.SetAside: // that is no result of the run, so a resumed sweep tries it again
	case s.journal != nil:
		err = s.journal.add(journalEntry{Run: run, Row: &row, Series: size}, series)
		*at = section{s.journal.size - size, size}
	default:
		*at = section{s.spooled.Size(), size}
		_, err = io.Copy(&s.spooled, series)
	}
	if err != nil {
		return err
	}
	if s.Rows[run] == nil {
		s.done++
	}
	if s.Rows[run] = &row; s.Progress != nil {
		s.Progress(s.done)
	}
	return nil
}
