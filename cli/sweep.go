//go:build !js

package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/sweep"
	"github.com/isotick/isotick/table"
)

func sweepCommand() Command {
	return Command{
		Name: "sweep", Args: "GAME", Task: &sweeping{},
		Summary: "Run a game for every combination of seeds and option values",
		Help: `It writes one row a run, in an order and with bytes that do not depend on
scheduling, and sums each setting up. Each run has a process of its own. After an
interruption, the same command goes on where it stopped. It exits with 1 if a run
failed, and with 4 if workers disagreed on one.`,
		Examples: []string{
			"GAME --seeds 1-100 --set KEY=1,2,5 --out runs.csv --plot runs.svg",
			"GAME --seeds 1-20 --set KEY=0:1:0.25 --ticks 500 --series series.parquet --series-plot series.svg",
			"GAME --seeds 1-10 --lhs 50 --set KEY=0:1 --set OTHER=10:20",
			"GAME --seeds 1-100 --resume burn-in.isr --design settings.csv --nats nats://127.0.0.1:4222",
		},
	}
}

type sweeping struct {
	flags            *Flags
	plan             sweep.Plan
	design           string
	from             resumeFlags
	out, series      dataFile
	plot, seriesPlot outfile.Output
	stats            []string
	restart          bool
	jobs             int
	nats             natsFlags

	inputs []datafile.Input // the files that it has read, other than assets
}

func (w *sweeping) Flags(f *Flags) {
	w.flags, w.plan.HypercubeSeed, w.from.branch = f, defaultSeed, true
	f.Func("seeds", "the `SEEDS`, such as 1-1000 or 3,7,10-12 (default 1)", func(text string) (err error) {
		w.plan.Seeds, err = sweep.ParseSeeds(text)
		return err
	})
	f.settings("try an option at some values, as `KEY=A,B,C` or KEY=LOW:HIGH:STEP; may be repeated", func(text string) error {
		axis, err := sweep.ParseAxis(text)
		w.plan.Axes = append(w.plan.Axes, axis)
		return err
	})
	f.Input(&w.design, "design", "try the settings in `FILE`.csv, which has one in each row and an option in each column")
	Number(f, &w.plan.Hypercube, "lhs", 1, sweep.MaxSettings, "draw a Latin hypercube of `N` settings from each --set KEY=LOW:HIGH")
	Number(f, &w.plan.HypercubeSeed, "lhs-seed", 0, math.MaxUint64, "draw the hypercube from the seed `N`")
	f.tick(&w.plan.Ticks, "ticks", "stop each run at tick `N`; by default at the game's end")
	w.from.bind(f, "use version `N` of the rules, or the latest, which is the default; with --resume, migrate the save to it")
	f.Lookup("resume").Usage = "branch every run from a saved `FILE`, or from the end of a replay"
	w.from.bindKeepState(f)
	f.dataFile(&w.out, "out", "write the rows to `FILE`, ending in .csv, .parquet or .jsonl (default sweep.csv, or sweep-2.csv if that is taken)", filekind.SweepRows)
	f.dataFile(&w.series, "series", "write every run's statistics over time to `FILE`, ending in .csv or .parquet", filekind.SweepSeries)
	Number(f, &w.plan.SeriesEvery, "series-every", 1, maxTick, "put `N` ticks between rows of the series"+defaultInterval)
	f.output(&w.plot, "plot", "draw box plots to `FILE`, ending in .svg or .png", filekind.Picture)
	f.output(&w.seriesPlot, "series-plot", "draw the statistics over time, with bands across seeds, to `FILE`, ending in .svg or .png", filekind.Picture)
	f.List(&w.stats, "stat", "sum up and plot only the statistics with these `NAMES`")
	f.BoolVar(&w.restart, "restart", false, "drop the progress of an interrupted sweep")
	f.BoolVar(&w.plan.ShareProcess, "share-process", false, "do all runs in one process: faster for very short runs, but only for rules that pass vet")
	f.jobs(&w.jobs, "runs")
	w.nats.flags(f, "have the workers of the NATS server at `URL` do the runs")
}

func (w *sweeping) Run(s *Shell, args []string) (_ Report, err error) {
	if err := w.checkFlags(); err != nil {
		return nil, err
	}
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
	provenance := runs.Provenance()
	provenance.Inputs = append(provenance.Inputs, w.inputs...)
	if err := w.writeData(runs, provenance); err != nil {
		return nil, err
	}
	finished = true
	report := newSweepReport(runs, w.out.Name, w.stats)
	report.Series, report.Provenance = w.series.Name, provenance
	return report, join(report.verdict(), w.drawPlots(runs, report))
}

func (w *sweeping) checkFlags() error {
	w.plan.Series = w.series.Name != "" || w.seriesPlot.Name != ""
	switch {
	case w.plan.SeriesEvery > 0 && !w.plan.Series:
		return Usagef("--series-every needs --series FILE or --series-plot FILE")
	case w.flags.Changed("lhs-seed") && w.plan.Hypercube == 0:
		return Usagef("--lhs-seed needs --lhs N")
	case w.from.keepState && w.from.path == "":
		return Usagef("--keep-state needs --resume FILE")
	case w.plan.ShareProcess && w.nats.given():
		return Usagef("--share-process is for runs on this machine; workers give each run its own process")
	}
	return nil
}

// prepare finds all that could go wrong before the first run.
func (w *sweeping) prepare(s *Shell, name string) (*sweep.Sweep, error) {
	game, err := s.Game(name)
	if err != nil {
		return nil, err
	}
	if err := w.readDesign(s, game); err != nil {
		return nil, err
	}
	if err := w.chooseStart(s, game); err != nil {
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
	for _, axis := range slices.Concat(plan.Design, plan.Axes) {
		for _, value := range axis.Values {
			if err := s.readsIfFile(value); err != nil {
				return nil, err
			}
		}
	}
	runs, err := sweep.New(s.Context, game, *plan)
	if err != nil {
		return nil, explainBranch(err)
	}
	if err := w.checkStats(runs); err != nil {
		return nil, err
	}
	rows := w.out.FreeName()
	runs.Failures = strings.TrimSuffix(rows, filepath.Ext(rows)) + "-failures"
	return runs, w.resume(s, runs)
}

func (w *sweeping) readDesign(s *Shell, game *isotick.Game) error {
	if w.design == "" {
		return nil
	}
	file, err := s.open(w.design)
	if err != nil {
		return inFile(w.design, err)
	}
	defer file.close()
	data, err := io.ReadAll(io.LimitReader(file, table.MaxBytes+1))
	if err != nil {
		return inFile(w.design, err)
	}
	w.inputs = append(w.inputs, datafile.FileInput("design", w.design))
	w.plan.Design, err = sweep.ParseDesign(game.Rules, w.design, data)
	return err
}

// chooseStart settles the version of the rules, or the state that the runs branch from.
func (w *sweeping) chooseStart(s *Shell, game *isotick.Game) (err error) {
	if w.from.path == "" {
		w.plan.Rules = max(w.from.rules, 0)
		_, err := game.Rules.FindVersion(w.plan.Rules)
		return err
	}
	if w.plan.From, err = w.from.openToPlay(s, game, sim.Config{}); err != nil {
		return err
	}
	w.plan.KeepState, w.inputs = w.from.keepState, append(w.inputs, datafile.FileInput("save", w.from.path))
	return w.from.checkTicks(s, w.plan.From, w.plan.Ticks)
}

func (w *sweeping) checkStats(runs *sweep.Sweep) error {
	if len(w.stats) == 0 {
		return nil
	}
	known := runs.KnownStatistics()
	for _, name := range w.stats {
		if known != nil && !slices.Contains(known, name) {
			return Usagef("%s has no statistic %.64q; %s", runs.Game.Rules.Name, name, suggest.Hint(name, known))
		}
	}
	return nil
}

func (w *sweeping) resume(s *Shell, runs *sweep.Sweep) error {
	journal, err := s.beside(&w.out.Output, ".progress", filekind.Progress)
	if err != nil {
		return err
	}
	if w.restart {
		if err := os.Remove(journal.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	err = runs.Resume(journal.Name, datafile.ThisProgram().SHA256)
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
