package sweep

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/outfile"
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

	assets  map[digest][]byte   // those that are not built in
	needs   []map[string]digest // by setting, then by name
	journal *journal

	mu   sync.Mutex
	done int
}

// Run carries a plan out on all cores. The game's autopilot plays every seat.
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
	s := &Sweep{Plan: plan, Game: game, Rows: make([]*Row, plan.Runs()), assets: map[digest][]byte{}}
	for setting := range plan.Settings() {
		_, carried, err := game.Prepare(sim.Config{Version: plan.Rules, Seed: plan.Seeds[0], Options: plan.options(setting)})
		if err != nil {
			return nil, err
		}
		needs := map[string]digest{}
		for name, data := range carried {
			needs[name] = fmt.Sprintf("%x", sha256.Sum256(data))
			s.assets[needs[name]] = data
		}
		if s.needs = append(s.needs, needs); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return s, nil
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

// Config returns what a run starts from. It has every option, since another build may
// have other defaults, and the assets that are not built in.
func (s *Sweep) Config(run int) sim.Config {
	setting := s.settingOf(run)
	options, _ := s.Game.Rules.Resolve(s.options(setting)) // New has checked them
	config := sim.Config{Version: s.Rules, Seed: s.seedOf(run), Options: options, Assets: map[string][]byte{}}
	for name, digest := range s.needs[setting] {
		config.Assets[name] = s.assets[digest]
	}
	return config
}

// Run does what is left to do, some runs at once.
func (s *Sweep) Run(ctx context.Context, jobs int) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for _, run := range s.Pending() {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			row, recording, err := RunOne(running, s.Game, s.Config(run), s.Ticks)
			if err != nil {
				return err
			}
			return s.accept(run, row, recording)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (s *Sweep) accept(run int, row Row, recording []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if recording != nil && s.Failures != "" {
		out := outfile.Output{Name: filepath.Join(s.Failures, fmt.Sprintf("run-%d.isr", run+1)), Numbered: true}
		if err := out.Save(recording); err != nil {
			return err
		}
		row.Replay = filepath.Base(out.Name)
	}
	if s.Rows[run] == nil {
		s.done++
	}
	if s.Rows[run] = &row; s.Progress != nil {
		s.Progress(s.done)
	}
	if row.SetAside { // that is no result of the run, so a resumed sweep tries it again
		return nil
	}
	return s.journal.add(journalEntry{Run: run, Row: &row})
}
