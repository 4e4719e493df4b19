//go:build !js

package cli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sweep"
)

func sweepCommand() Command {
	return Command{
		Name: "sweep", Args: "GAME", Task: &sweeping{},
		Summary: "Run a game for every combination of seeds and option values",
		Help: `It writes one row a run, in an order and with bytes that do not depend on
scheduling, and sums each setting up. After an interruption, the same command
goes on where it stopped. It exits with 1 if a run failed, and with 4 if workers
disagreed on one.`,
		Examples: []string{"horde --seeds 1-100 --set players=1,2 --out runs.csv --plot runs.svg", "frontier --seeds 1-1000 --nats nats://127.0.0.1:4222"},
	}
}

type sweeping struct {
	plan      sweep.Plan
	out, plot outfile.Output
	stats     []string
	restart   bool
	jobs      int
	nats      natsFlags
}

func (w *sweeping) Flags(f *Flags) {
	f.Func("seeds", "the `SEEDS`, such as 1-1000 or 3,7,10-12 (default 1)", func(text string) (err error) {
		w.plan.Seeds, err = sweep.ParseSeeds(text)
		return err
	})
	f.settings("try an option at some values, as `KEY=A,B,C`; may be repeated", func(text string) error {
		axis, err := sweep.ParseAxis(text)
		w.plan.Axes = append(w.plan.Axes, axis)
		return err
	})
	f.tick(&w.plan.Ticks, "ticks", "stop each run after `N` ticks; by default at the game's end")
	Number(f, &w.plan.Rules, "rules", 1, 1<<31-1, "use rules version `N`; by default the latest")
	f.output(&w.out, "out", "write the rows to `FILE`, ending in .csv or .jsonl (default sweep.csv, or sweep-2.csv if that is taken)", filekind.SweepRows)
	f.output(&w.plot, "plot", "draw box plots to `FILE`, ending in .svg or .png", filekind.Picture)
	f.List(&w.stats, "stat", "sum up and plot only the statistics with these `NAMES`")
	f.BoolVar(&w.restart, "restart", false, "drop the progress of an interrupted sweep")
	f.jobs(&w.jobs, "runs")
	w.nats.flags(f, "have the workers of the NATS server at `URL` do the runs")
}

func endsIn(path string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(path)))
}

func (w *sweeping) Run(s *Shell, args []string) (_ Report, err error) {
	runs, err := w.prepare(s, args[0])
	if err != nil {
		return nil, err
	}
	finished := false
	defer func() { err = join(err, runs.Close(finished)) }()
	if err := w.carryOut(s, runs); s.Interrupted() != nil {
		return nil, fmt.Errorf("interrupted after %d of %s; the same command goes on from there", runs.Done(), Plural(runs.Runs(), "run"))
	} else if err != nil {
		return nil, err
	}
	write := runs.WriteCSV
	if !endsIn(w.out.Name, ".csv") {
		write = runs.WriteJSONLines
	}
	if err := w.out.Write(write); err != nil {
		return nil, err
	}
	finished = true
	report := newSweepReport(runs, w.out.Name, w.stats)
	if w.plot.Name != "" {
		err = w.plot.Write(func(to io.Writer) error { return extra.Plot(to, endsIn(w.plot.Name, ".svg"), report.Settings, w.stats) })
	}
	return report, join(report.verdict(), err)
}

// prepare finds all that could go wrong before the first run.
func (w *sweeping) prepare(s *Shell, name string) (*sweep.Sweep, error) {
	game, err := s.Game(name)
	if err != nil {
		return nil, err
	}
	if _, err := game.Rules.FindVersion(w.plan.Rules); err != nil {
		return nil, err
	}
	if w.plan.Ticks == 0 {
		w.plan.Ticks = -1 // only set-up
	}
	plan, err := w.plan.Resolve(game.Rules)
	if err != nil {
		return nil, WithStatus(BadUsage, err)
	}
	if err := w.checkOutputs(s, plan); err != nil {
		return nil, err
	}
	runs, err := sweep.New(s.Context, game, *plan)
	if err != nil {
		return nil, err
	}
	if err := w.checkStats(runs); err != nil {
		return nil, err
	}
	rows := w.out.FreeName()
	runs.Failures = strings.TrimSuffix(rows, filepath.Ext(rows)) + "-failures"
	return runs, w.resume(s, runs)
}

func (w *sweeping) checkOutputs(s *Shell, plan *sweep.Plan) error {
	if err := s.byDefault(&w.out, "sweep.csv"); err != nil {
		return err
	}
	switch {
	case !endsIn(w.out.Name, ".csv", ".jsonl", ".ndjson"):
		return Usagef("--out %s must end in .csv or .jsonl", w.out.Name)
	case w.plot.Name != "" && extra.Plot == nil:
		return Usagef("--plot: %w", missingImport("plot"))
	case w.plot.Name != "" && !endsIn(w.plot.Name, ".svg", ".png"):
		return Usagef("--plot %s must end in .svg or .png", w.plot.Name)
	case w.plot.Name != "" && plan.Settings() > extra.MaxPlotSettings:
		return Usagef("a plot has room for %d settings, not %d", extra.MaxPlotSettings, plan.Settings())
	}
	for _, axis := range plan.Axes {
		for _, value := range axis.Values {
			if err := s.readsIfFile(value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *sweeping) checkStats(runs *sweep.Sweep) error {
	known := runs.KnownStatistics()
	for _, name := range w.stats {
		if known != nil && !slices.Contains(known, name) {
			return Usagef("%s has no statistic %.64q; %s", runs.Game.Rules.Name, name, suggest.Hint(name, known))
		}
	}
	return nil
}

func (w *sweeping) resume(s *Shell, runs *sweep.Sweep) error {
	journal, err := s.beside(&w.out, ".progress", filekind.Progress)
	if err != nil {
		return err
	}
	if w.restart {
		if err := os.Remove(journal.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	err = runs.Resume(journal.Name, buildDigest())
	if errors.Is(err, sweep.ErrOtherSweep) {
		return fmt.Errorf("%w; finish that sweep, choose another --out, or add --restart to drop it", err)
	}
	if runs.Done() > 0 {
		s.Note("going on after %d of %s", runs.Done(), Plural(runs.Runs(), "run"))
	}
	return err
}

func (w *sweeping) carryOut(s *Shell, runs *sweep.Sweep) error {
	progress := s.Progress(runs.Game.Rules.Name, int64(runs.Runs()))
	runs.Progress = func(done int) { progress(int64(done)) }
	if runs.Progress(runs.Done()); !w.nats.given() {
		return runs.Run(s.Context, w.jobs)
	}
	c, err := w.nats.connect(s)
	if err != nil {
		return err
	}
	defer c.Close()
	return c.Sweep(s.Context, runs)
}

// buildDigest tells this program from one that may give other results. It is
// empty where the program cannot read itself.
func buildDigest() string {
	path, _ := os.Executable()
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
