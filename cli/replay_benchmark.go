//go:build !js

package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/cli/internal/inspect"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/tasktime"
	"github.com/isotick/isotick/sim"
)

func benchmarkCommand() Command {
	return Command{
		Name: "replay benchmark", Args: "FILE", Task: &benchmark{},
		Summary: "Time a replay, as a whole and by system",
		Help: `Plays it several times, checking every hash, and then once more to time each
system. Loading and setup are left out. In render mode, every tick is also
described by the view and drawn.`,
		Examples: []string{"match.isr", "match.isr --mode render --runs 3", "match.isr --profile cpu.pprof"},
	}
}

const maxRuns = 10_000

type benchmark struct {
	runs, warmups int
	mode          string
	profile       outfile.Output
	ticks         sim.Tick
	stepping      stepping
	framing       framing
}

func (b *benchmark) Flags(f *Flags) {
	b.runs, b.warmups, b.mode = 5, 1, "headless"
	Number(f, &b.runs, "runs", 1, maxRuns, "time `N` runs")
	Number(f, &b.warmups, "warmup-runs", 0, maxRuns, "play `N` runs first that do not count")
	f.Choice(&b.mode, "mode", []string{"headless", "render"}, "`MODE` is headless, or render to draw every tick")
	f.output(&b.profile, "profile", "write a CPU profile of the timed runs to `FILE`, for go tool pprof", filekind.Profile)
	f.tick(&b.ticks, "ticks", "stop each run at tick `N`")
	b.stepping.flags(f)
	b.framing.flags(f)
}

// A spread sums up some times, by nearest rank.
type spread struct {
	Min    float64 `json:"min"`
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
	Max    float64 `json:"max"`
}

func spreadOf(percentile func(int64) time.Duration, unit time.Duration) spread {
	at := func(n int64) float64 { return float64(percentile(n)) / float64(unit) }
	return spread{at(0), at(50), at(95), at(100)}
}

type benchmarkReport struct {
	Game           string            `json:"game"`
	Mode           string            `json:"mode"`
	Runs           int               `json:"runs"`
	WarmupRuns     int               `json:"warmup_runs"`
	Ticks          sim.Tick          `json:"ticks"`
	Hash           ecs.Hash          `json:"hash"`
	RunMS          spread            `json:"run_ms"`
	TickUS         spread            `json:"tick_us"`
	TicksPerSecond float64           `json:"ticks_per_second"`
	TimesRealTime  float64           `json:"times_real_time"`
	Systems        []*tasktime.Task  `json:"systems"`
	Padding        []inspect.Padding `json:"padding"`

	rate     sim.Rate
	cutShort error // if the replay is unfinished
}

func (b *benchmark) Run(s *Shell, args []string) (Report, error) {
	report := &benchmarkReport{Mode: b.mode, Runs: b.runs, WarmupRuns: b.warmups}
	progress, played := s.Progress(args[0], int64(b.warmups+b.runs+1)), int64(0)
	play := func(watch *tasktime.Stopwatch, tasks *tasktime.Timer) error {
		played++
		defer progress(played)
		return inFile(args[0], b.play(s, args[0], watch, tasks, report))
	}
	for range b.warmups {
		if err := play(new(tasktime.Stopwatch), nil); err != nil {
			return nil, err
		}
	}
	profile, err := b.profiled(func() error { return b.measure(play, report) })
	if err != nil {
		return nil, err
	}
	tasks := new(tasktime.Timer)
	if err := play(new(tasktime.Stopwatch), tasks); err != nil {
		return nil, err
	}
	report.Systems = tasks.Sorted(report.Ticks)
	if b.profile.Name != "" {
		err = b.profile.Save(profile.Bytes())
	}
	return report, cmp.Or(err, inFile(args[0], report.cutShort))
}

// profiled does some work, under the CPU profiler if that was asked for.
func (b *benchmark) profiled(work func() error) (*bytes.Buffer, error) {
	profile := new(bytes.Buffer)
	if b.profile.Name != "" {
		if err := pprof.StartCPUProfile(profile); err != nil {
			return nil, err
		}
		defer pprof.StopCPUProfile()
	}
	return profile, work()
}

// measure makes the timed runs.
func (b *benchmark) measure(play func(*tasktime.Stopwatch, *tasktime.Timer) error, report *benchmarkReport) error {
	watch := new(tasktime.Stopwatch)
	var runs []time.Duration
	for range b.runs {
		before := watch.Total()
		if err := play(watch, nil); err != nil {
			return err
		}
		runs = append(runs, max(watch.Total()-before, 1)) // a coarse clock may see no time pass
	}
	slices.Sort(runs)
	percentile := func(n int64) time.Duration { return runs[max(int(n)*len(runs)+99, 100)/100-1] }
	report.RunMS, report.TickUS = spreadOf(percentile, time.Millisecond), spreadOf(watch.Percentile, time.Microsecond)
	report.TicksPerSecond = float64(report.Ticks) / percentile(50).Seconds()
	report.TimesRealTime = float64(report.Ticks) * float64(report.rate.Seconds) / float64(report.rate.Ticks) / percentile(50).Seconds()
	return nil
}

// play makes one run, and times its ticks. Tasks may be nil.
func (b *benchmark) play(s *Shell, path string, watch *tasktime.Stopwatch, tasks *tasktime.Timer, report *benchmarkReport) error {
	p, err := s.startReplay(path)
	if err != nil {
		return err
	}
	defer p.close()
	simulation, layers := p.player.Sim, &p.player.Layers
	b.stepping.apply(simulation)
	tasks.Observe(simulation)
	layers.Metadata = []sim.Layer{tasks.Layer("(hash)", func(result *sim.TickResult) error { result.Hash(); return nil })}
	if b.mode == "render" {
		st, err := b.framing.studio(p)
		if err != nil {
			return err
		}
		st.Stage.Attach(layers)
		layers.Presentation[0] = tasks.Layer("(view)", layers.Presentation[0])
		layers.Reactions = append(layers.Reactions, tasks.Layer("(draw)", func(*sim.TickResult) error { _, err := st.Draw(1); return err }))
	}
	layers.Record = []sim.Layer{func(*sim.TickResult) error { watch.Lap(); return nil }}
	runtime.GC()
	if err = p.play(b.ticks, watch.Start); errors.Is(err, replay.ErrIncomplete) {
		report.cutShort = err
	} else if err != nil {
		return err
	}
	report.Game, report.rate, report.Padding = simulation.Game(), simulation.Rate(), inspect.PaddingIn(simulation.World.Reader())
	if report.Ticks, report.Hash = simulation.Tick()-p.Header.Start, simulation.Hash(); report.Ticks == 0 {
		return errors.New("there is no tick to time")
	}
	return nil
}

func (r *benchmarkReport) Print(p *Page) {
	p.Line("%s, %s: %s of %s, after %d to warm up", r.Game, r.Mode, Plural(r.Runs, "run"), Plural(r.Ticks, "tick"), r.WarmupRuns)
	p.Line("%.0f ticks a second, %.1f times real time", r.TicksPerSecond, r.TimesRealTime)
	p.Line("")
	decimal := func(x float64) string { return fmt.Sprintf("%.2f", x) }
	row := func(name string, s spread) {
		p.Row(name, decimal(s.Min), decimal(s.Median), decimal(s.P95), decimal(s.Max))
	}
	p.Row("", "MIN", "MEDIAN", "P95", "MAX")
	row("run, ms", r.RunMS)
	row("tick, µs", r.TickUS)
	p.Line("")
	p.Row("SYSTEM", "SHARE", "µs A TICK", "WORST µs", "CALLS")
	for _, task := range r.Systems {
		p.Row(task.Name, fmt.Sprintf("%.1f%%", 100*task.Share), decimal(task.TickUS), decimal(task.MaxUS), task.Calls)
	}
	printPadding(p, r.Padding)
}

func printPadding(page *Page, all []inspect.Padding) {
	if len(all) == 0 {
		return
	}
	page.Line("")
	page.Line("Types with padding are slower to hash. Fixing one changes hashes, so it needs a new version of the rules.")
	page.Row("PART", "BYTES USED", "REMEDY")
	for _, p := range all {
		page.Row(p.Part, fmt.Sprintf("%d of %d", p.DataSize, p.Size), p.Remedy())
	}
}
