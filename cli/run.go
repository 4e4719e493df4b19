package cli

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay/checkpoint"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/replay/tasktime"
	"github.com/isotick/isotick/sim"
)

const defaultSeed = 1

func runCommand() Command {
	return Command{
		Name: "run", Args: "GAME", Task: &run{},
		Summary: "Run a match without a screen",
		Help: `The autopilot plays every seat, unless --inputs gives a script. The match runs as
fast as it can, to its end or to --ticks. Ctrl-C stops it and finishes its files.`,
		Examples: []string{
			"GAME --seed 7 --ticks 2000 --record match.isr",
			"GAME --ticks 1000 --save half.isr",
			"GAME --resume half.isr --ticks 2000 --series stats.csv",
			"GAME --resume half.isr --branch --seed 8 --table COMPONENT=agents.csv --table-every 100",
			"GAME --resume old.isr --rules latest --ticks 2000",
		},
	}
}

type run struct {
	stepping     stepping
	flags        *Flags
	config       sim.Config
	names        []string
	ticks        sim.Tick
	inputs       string
	script       *jsonl.Script // of inputs; nil if the autopilot plays
	resume       resumeFlags
	record, save outfile.Output
	series       dataFile
	tables       []*componentTable

	seriesEvery, tableEvery sim.Tick

	checkpoints     bool
	checkpointEvery sim.Tick
	checkpointFile  *outfile.Output // nil without checkpoints
}

func (r *run) Flags(f *Flags) {
	r.flags, r.config.Seed, r.checkpointEvery = f, defaultSeed, checkpoint.DefaultInterval
	Number(f, &r.config.Seed, "seed", 0, math.MaxUint64, "start the random stream from `N`")
	f.tick(&r.ticks, "ticks", "stop at tick `N` of the match, if it lasts so long")
	f.Options(&r.config.Options)
	f.Input(&r.inputs, "inputs", "play the script in `FILE`.jsonl instead of the autopilot")
	f.output(&r.record, "record", "record a replay in `FILE`.isr", filekind.Recording)
	f.BoolVar(&r.checkpoints, "checkpoints", false, "write checkpoints beside the recording, in FILE.isr.chk; slower")
	Number(f, &r.checkpointEvery, "checkpoint-every", 1, checkpoint.MaxInterval, "put `N` ticks between checkpoints")
	f.output(&r.save, "save", "save the last state in `FILE`", filekind.Save)
	r.resume.bind(f, "play version `N` of the rules, or the latest, which is the default; with --resume, migrate the match to it")
	f.BoolVar(&r.resume.branch, "branch", false, "with --resume, go on with a new --seed or new values from --set")
	r.resume.bindKeepState(f)
	f.dataFile(&r.series, "series", "write the statistics over time to `FILE`.csv or .parquet", filekind.Series)
	Number(f, &r.seriesEvery, "series-every", 1, maxTick, "put `N` ticks between rows of the series"+defaultInterval)
	f.Func("table", "write a component of every entity over time, as `COMPONENT=FILE`.csv or .parquet; may be repeated", r.addTable)
	Number(f, &r.tableEvery, "table-every", 1, maxTick, "put `N` ticks between the samples of each table"+defaultInterval)
	f.Func("name", "give the next seat's player a display `NAME`; may be repeated", func(name string) error {
		r.names = append(r.names, name)
		return nil
	})
	r.stepping.flags(f)
}

type runReport struct {
	*result
	Interrupted bool      `json:"interrupted"`
	Refusals    int64     `json:"refusals"`
	Refused     []refusal `json:"refused"` // the first few
	Failure     *failure  `json:"failure,omitempty"`

	Provenance *datafile.Provenance `json:"provenance,omitempty"` // only for JSON
}

type refusal struct {
	Tick   sim.Tick `json:"tick"`
	Player sim.Seat `json:"player"`
	Kind   string   `json:"kind"`
	Reason string   `json:"reason"`
}

// How many refusals a report lists, and how many of a script's are told at once.
const maxListedRefusals, maxToldRefusals = 1000, 20

func (r *run) Run(s *Shell, args []string) (Report, error) {
	if err := r.checkFlags(s); err != nil {
		return nil, err
	}
	m, err := r.start(s, args[0])
	if r.script != nil {
		defer r.script.Close()
	}
	if err != nil {
		return nil, err
	}
	r.stepping.apply(m.Sim)
	report, watch := &runReport{Refused: []refusal{}}, new(tasktime.Stopwatch)
	m.Provider = watch.After(m.Provider)
	m.Layers.Metadata = []sim.Layer{watch.Stop, report.countRefusals}

	if s.format == "json" || s.jsonOut.Name != "" {
		report.Provenance = new(r.provenance(m))
	}
	outputs, err := r.openOutputs(s, m)
	defer outputs.discard()
	if err != nil {
		return nil, err
	}
	err = s.play(m, r.ticks)
	unfinished := join(outputs.finish(), r.saveState(s, m))
	if report.Interrupted = errors.Is(err, errInterrupted); report.Interrupted {
		s.Note("interrupted at tick %d", m.Sim.Tick())
		err = nil
	}
	var unread error
	report.result, unread = resultOf(m.Game, m.Sim, m.Names, watch)
	err = join(err, unread, unfinished)
	report.Failure = failureIn(err)
	r.tellOfScript(s, report)
	return report, err
}

func (r *run) checkFlags(s *Shell) (err error) {
	r.checkpoints = r.checkpoints || r.flags.Changed("checkpoint-every")
	switch {
	case r.seriesEvery > 0 && r.series.Name == "":
		return Usagef("--series-every needs --series FILE")
	case r.tableEvery > 0 && r.tables == nil:
		return Usagef("--table-every needs --table COMPONENT=FILE")
	case r.resume.branch && r.resume.path == "":
		return Usagef("--branch needs --resume FILE")
	case r.resume.keepState && !r.resume.branch:
		return Usagef("--keep-state needs --branch")
	case r.checkpoints && r.record.Name == "":
		return Usagef("checkpoints go beside a recording; add --record FILE")
	case r.checkpoints:
		r.checkpointFile, err = s.beside(&r.record, checkpointSuffix, filekind.Checkpoints)
	}
	return cmp.Or(err, r.checkData(s))
}

// join returns the errors that are not nil as one, which the user has been told
// if they have been told each. One that is there twice is said once.
func join(errs ...error) error {
	for i, err := range errs {
		if err != nil && slices.ContainsFunc(errs[:i], func(e error) bool { return e != nil && strings.Contains(e.Error(), err.Error()) }) {
			errs[i] = nil
		}
	}
	joined := statusError{errors.Join(errs...), Failed, true}
	if joined.error == nil {
		return nil
	}
	for _, err := range errs {
		joined.told = joined.told && (err == nil || wasTold(err))
	}
	return joined
}

// play runs a match to a tick, with a bar.
func (s *Shell) play(m *isotick.Session, until sim.Tick) error {
	start, total := m.Sim.Tick(), int64(-1)
	if until != noTick {
		total = int64(until - start)
	}
	progress := s.Progress(m.Sim.Game(), total)
	m.Layers.Metadata = append(m.Layers.Metadata, func(*sim.TickResult) error {
		progress(int64(m.Sim.Tick() - start))
		return nil
	})
	err := m.Run(s.Context, until)
	if errors.Is(err, context.Canceled) {
		return cmp.Or(s.Interrupted(), err)
	}
	return err
}

func (r *run) saveState(s *Shell, m *isotick.Session) error {
	if r.save.Name == "" {
		return nil
	}
	if m.Sim.State() == sim.Failed {
		s.Note("%s is not written, since the step that failed left half a state", r.save.Name)
		return nil
	}
	return r.save.Write(m.Save)
}

func (r *runReport) countRefusals(result *sim.TickResult) error {
	for _, refused := range result.Refusals {
		if r.Refusals++; r.Refusals <= maxListedRefusals {
			r.Refused = append(r.Refused, refusal{result.Source.Index, refused.Seat, refused.Kind, refused.Reason.Error()})
		}
	}
	return nil
}

// tellOfScript says what in a script had no effect.
func (r *run) tellOfScript(s *Shell, report *runReport) {
	if r.script == nil {
		return
	}
	for _, refused := range report.Refused[:min(len(report.Refused), maxToldRefusals)] {
		s.Note("%s: tick %d: %s of player %d was refused: %s", r.inputs, refused.Tick, refused.Kind, refused.Player, refused.Reason)
	}
	if more := report.Refusals - maxToldRefusals; more > 0 {
		s.Note("%s: %d more were refused", r.inputs, more)
	}
	if left := r.script.Unreached(); left > 0 {
		s.Note("%s: the run ended at tick %d, with %s still to come", r.inputs, report.Ticks, Plural(left, "row"))
	}
}

func (r *runReport) Print(p *Page) {
	r.result.Print(p)
	if r.Refusals > 0 {
		p.Row("refusals", r.Refusals)
	}
	r.printStats(p)
	r.Failure.print(p)
}
