//go:build !js

package cli

import (
	"io"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay/trace"
)

func traceImportCommand() Command {
	return Command{
		Name: "trace import", Args: "FILE", Task: &traceImport{},
		Summary: "Turn JSON Lines from another implementation into a trace",
		Help: `Each line is one tick, and may leave out any field:

  {"tick": 7, "draws": [3, 0], "state": {"position": {"5:1": {"x": 1.25}}, "score": 40}}`,
		Examples: []string{"capture.jsonl --out theirs.ist"},
	}
}

type traceImport struct{ out outfile.Output }

func (t *traceImport) Flags(f *Flags) {
	f.output(&t.out, "out", "write to `FILE`; by default beside the input, ending in .ist", filekind.Trace)
}

func (t *traceImport) Run(s *Shell, args []string) (Report, error) {
	in, err := s.open(args[0])
	if err != nil {
		return nil, inFile(args[0], err)
	}
	defer in.close()
	if err := s.byDefault(&t.out, traceBeside(args[0])); err != nil {
		return nil, err
	}
	report := &conversion{}
	return report.convert(&t.out, func(w io.Writer) (err error) {
		report.Ticks, err = trace.Import(w, args[0], in)
		return err
	})
}
