//go:build !js

package command

import (
	"io"

	"github.com/isotick/isotick/internal/trace"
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

type traceImport struct{ out string }

func (t *traceImport) Flags(f *Flags) {
	f.Output(&t.out, "out", "write to `FILE`; by default beside the input, ending in .ist")
}

func (t *traceImport) Run(s *Session, args []string) (Report, error) {
	out, err := traceBeside(s, args[0], t.out)
	if err != nil {
		return nil, err
	}
	in, err := s.open(args[0])
	if err != nil {
		return nil, inFile(args[0], err)
	}
	defer in.close()
	report := &traceWritten{Out: out}
	err = writeFile(out, func(w io.Writer) (err error) {
		report.Ticks, err = trace.Import(w, args[0], in)
		return err
	})
	if err != nil {
		return nil, err
	}
	return report, nil
}
