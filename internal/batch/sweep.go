package batch

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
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
	// Rows has each run's row, or nil while it is to do.
	Rows []*Row
	// Divergences are the runs that were done twice and gave two results.
	Divergences []Divergence
	// Failures is the folder for the replays of runs that fail.
	Failures string
	// Progress hears how many runs are done.
	Progress func(done int)

	game    *isotick.Game
	assets  map[digest][]byte   // those that are not built in
	needs   []map[string]digest // by setting, then by name
	journal *journal

	mu   sync.Mutex
	done int
}

// A Divergence is one run with two results.
type Divergence struct {
	Run    string `json:"run"`
	First  string `json:"first"`
	Second string `json:"second"`
	Worker string `json:"worker"` // that gave the second
}

// NewSweep loads the assets of every setting, so that a missing one is an
// error before the first run.
func NewSweep(ctx context.Context, game *isotick.Game, plan *Plan) (*Sweep, error) {
	s := &Sweep{Plan: plan, Rows: make([]*Row, plan.Runs()), game: game, assets: map[digest][]byte{}}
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

func (s *Sweep) toDo() (runs []int) {
	for run, row := range s.Rows {
		if row == nil {
			runs = append(runs, run)
		}
	}
	return runs
}

func (s *Sweep) config(run int) sim.Config {
	setting := s.settingOf(run)
	config := sim.Config{Version: s.Rules, Seed: s.seedOf(run), Options: s.options(setting), Assets: map[string][]byte{}}
	for name, digest := range s.needs[setting] {
		config.Assets[name] = s.assets[digest]
	}
	return config
}

// RunHere does what is left to do, some runs at once.
func (s *Sweep) RunHere(ctx context.Context, jobs int) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for _, run := range s.toDo() {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			row, recording, err := runOnce(running, s.game, s.config(run), s.Ticks)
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
	if recording != nil {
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
	if row.setAside { // that is no result of the run, so a resumed sweep tries it again
		return nil
	}
	return s.journal.add(journalEntry{Run: run, Row: &row})
}
