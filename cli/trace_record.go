//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay/trace"
	"github.com/isotick/isotick/sim"
)

func traceRecordCommand() Command {
	return Command{
		Name: "trace record", Args: "FILE", Task: &traceRecord{keep: trace.Selection{Every: 1}},
		Summary: "Play a replay, and write its state and random draws at each tick",
		Help: `If the replay diverges in this build, the trace is kept up to that tick, and the
exit code says so.`,
		Examples: []string{"match.isr", "match.isr --part position,velocity --from 4000 --ticks 5000 --out mine.ist"},
	}
}

type traceRecord struct {
	out         outfile.Output
	from, ticks sim.Tick
	keep        trace.Selection
}

func (t *traceRecord) Flags(f *Flags) {
	f.output(&t.out, "out", "write to `FILE`; by default beside the replay, ending in .ist", filekind.Trace)
	Number(f, &t.from, "from", 0, maxTick, "start at tick `N`")
	f.tick(&t.ticks, "ticks", "stop at tick `N`")
	Number(f, &t.keep.Every, "every", 1, maxTick, "keep the state only at every `N`th tick")
	f.List(&t.keep.Parts, "part", "keep only the parts with these `NAMES`")
}

// traceBeside is the default name of an input's trace.
func traceBeside(input string) string { return strings.TrimSuffix(input, filepath.Ext(input)) + ".ist" }

func (t *traceRecord) Run(s *Shell, args []string) (Report, error) {
	if t.from >= t.ticks {
		return nil, Usagef("--from %d is not before --ticks %d", t.from, t.ticks)
	}
	p, err := s.startReplay(args[0])
	if err != nil {
		return nil, inFile(args[0], err)
	}
	defer p.close()
	if err := s.byDefault(&t.out, traceBeside(args[0])); err != nil {
		return nil, err
	}
	report := &conversion{}
	var stopped error
	if err := t.out.Write(func(w io.Writer) (err error) {
		report.Ticks, stopped, err = t.record(p, w)
		return err
	}); err != nil {
		return nil, err
	}
	report.Out = t.out.Name
	return report, inFile(args[0], stopped)
}

// record tells apart what stopped the replay but leaves a trace worth keeping.
func (t *traceRecord) record(p *playback, w io.Writer) (ticks sim.Tick, stopped, err error) {
	p.showProgress(t.ticks)
	if err := p.play(t.from, nil); err != nil {
		return 0, nil, inFile(p.path, err)
	}
	recorder, err := trace.NewRecorder(w, p.player.Sim, filepath.Base(p.path), t.keep)
	if err != nil {
		return 0, nil, err
	}
	p.player.Layers.Record = []sim.Layer{recorder.Record}
	stopped = p.play(t.ticks, nil)
	ticks, err = recorder.Close()
	switch {
	case stopped != nil && statusOf(stopped) == Failed && !errors.As(stopped, new(*sim.Failure)):
		err = inFile(p.path, stopped)
	case ticks == 0:
		err = inFile(p.path, cmp.Or(stopped, fmt.Errorf("it has no tick from %d on to trace", t.from)))
	}
	return ticks, stopped, err
}
