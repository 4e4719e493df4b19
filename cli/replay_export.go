package cli

import (
	"bufio"
	"errors"
	"io"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/sim"
)

func exportCommand() Command {
	return Command{
		Name: "replay export", Args: "FILE", Task: &export{},
		Summary:  "Write a replay as JSON Lines",
		Help:     `Nothing is lost: "replay import" makes the replay again. Its tick rows are a script for "run --inputs".`,
		Examples: []string{"match.isr --out match.jsonl"},
	}
}

type export struct{ out outfile.Output }

func (e *export) Flags(f *Flags) {
	f.output(&e.out, "out", "write to `FILE` (default standard output)", filekind.Export)
}

// A conversion is the report of a command that makes one file of ticks from another.
type conversion struct {
	Out   string   `json:"out"`
	Ticks sim.Tick `json:"ticks"`
}

func (c *conversion) Print(p *Page) {
	if c.Out != "" {
		p.Line("Wrote %s, with %s.", c.Out, Plural(c.Ticks, "tick"))
	}
}

// convert writes the file also if its source is only incomplete.
func (c *conversion) convert(out *outfile.Output, write func(io.Writer) error) (Report, error) {
	var incomplete error
	err := out.Write(func(to io.Writer) error {
		err := write(to)
		if errors.Is(err, replay.ErrIncomplete) {
			incomplete, err = err, nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	c.Out = out.Name
	return c, incomplete
}

func (e *export) Run(s *Shell, args []string) (Report, error) {
	if e.out.Name == "" && s.format == "json" {
		return nil, Usagef("the rows and a JSON report cannot share standard output; give --out FILE")
	}
	p, err := s.openReplay(args[0])
	if err != nil {
		return nil, inFile(args[0], err)
	}
	defer p.close()
	types := typesFor(s, p.Header)
	if types.Missing != nil {
		s.Note("%s: inputs and commands are written as bytes, since %v", p.path, types.Missing)
	}
	report := &conversion{}
	write := func(to io.Writer) error { return inFile(p.path, report.exportRows(p, types, to)) }
	if e.out.Name == "" {
		return report, write(s.stdout)
	}
	p.showProgress(noTick)
	return report.convert(&e.out, write)
}

func (c *conversion) exportRows(p *playback, types *jsonl.Types, to io.Writer) error {
	buffered := bufio.NewWriter(to)
	err := jsonl.Export(p.Reader, types, func(row []byte, tick *replay.Tick) error {
		if tick != nil {
			c.Ticks++
			p.progress(tick.Index)
		}
		_, err := buffered.WriteString(harmless(string(row), "") + "\n")
		return err
	})
	if failed := buffered.Flush(); failed != nil {
		return failed
	}
	return err
}

// typesFor returns this program's names for the fields of a replay's inputs and
// commands. Those of any version will do, if the layouts are the same.
func typesFor(s *Shell, h *replay.Header) *jsonl.Types {
	game, err := s.Game(h.Game)
	if err != nil {
		return &jsonl.Types{Missing: err}
	}
	simulation, err := game.Reopen(h.Config())
	if err != nil {
		if simulation, _ = game.Reopen(sim.Config{}); simulation == nil {
			return &jsonl.Types{Missing: err}
		}
	}
	return jsonl.NewTypes(simulation).For(h)
}
