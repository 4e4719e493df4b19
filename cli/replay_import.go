package cli

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/jsonl"
)

func importCommand() Command {
	return Command{
		Name: "replay import", Args: "FILE.jsonl", Task: &importRows{},
		Summary: "Make a replay from the JSON Lines of an export",
		Help: `Nothing is simulated, so hashes and claims stay as written. To record edited
inputs with new hashes, give the file to "run --inputs".`,
		Examples: []string{"match.jsonl --out copy.isr"},
	}
}

type importRows struct{ out outfile.Output }

func (i *importRows) Flags(f *Flags) {
	f.output(&i.out, "out", "write to `FILE` (default FILE.isr, if there is none yet)", filekind.Recording, filekind.Save)
}

func (i *importRows) Run(s *Shell, args []string) (Report, error) {
	path, report := args[0], &conversion{}
	file, err := s.open(path)
	if err != nil {
		return nil, inFile(path, err)
	}
	defer file.close()
	// That name is likely the one of the replay that was exported.
	name := strings.TrimSuffix(path, filepath.Ext(path)) + ".isr"
	if i.out.Name == "" && exists(name) && !s.force {
		return nil, Usagef("%s exists; name the output with --out, or add --force", name)
	}
	if err := s.byDefault(&i.out, name); err != nil {
		return nil, err
	}
	return report.convert(&i.out, func(to io.Writer) (err error) {
		report.Ticks, err = jsonl.Import(path, file.withProgress(), to, func(h *replay.Header) *jsonl.Types { return typesFor(s, h) })
		return err
	})
}
