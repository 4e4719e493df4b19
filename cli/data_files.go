package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/outfile"
)

const provenanceSuffix = ".provenance.json"

// A dataFile is an output of rows, with their provenance. Parquet holds that itself, and
// any other format has it in a file beside it.
type dataFile struct {
	outfile.Output
	kind   filekind.Kind
	beside *outfile.Output
}

func (f *Flags) dataFile(d *dataFile, name, help string, kind filekind.Kind) {
	d.kind = kind
	f.output(&d.Output, name, help, kind)
}

func endsIn(path string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(path)))
}

// missingImport is the error of a flag whose feature the program was built without.
func missingImport(name string) error {
	return fmt.Errorf("this program was built without that feature; add this line to its main package: import _ \"github.com/isotick/isotick/cli/%s\"", name)
}

// check finds out before any work whether the file and its provenance could be written.
func (d *dataFile) check(s *Shell) (err error) {
	switch parquet := endsIn(d.Name, ".parquet"); {
	case parquet && extra.Parquet == nil:
		return Usagef("%s: Parquet: %w", d.Name, missingImport("parquet"))
	case d.Name != "" && !parquet && !isStream(d.FreeName()):
		d.beside, err = s.beside(&d.Output, provenanceSuffix, filekind.Provenance)
	}
	return err
}

// checkEnding refuses a name that promises another format.
func (d *dataFile) checkEnding(flag string) error {
	if d.Name != "" && !isStream(d.Name) && !endsIn(d.Name, ".csv", ".parquet") {
		return Usagef("--%s: %s must end in .csv or .parquet", flag, d.Name)
	}
	return nil
}

// isStream reports whether a name is that of a pipe or a device, which has no file beside it.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() || path == "/dev/stdout" || strings.HasPrefix(path, "/dev/fd/")
}

func (d *dataFile) writer(to io.Writer, p datafile.Provenance) datafile.Writer {
	if p.Holds = string(d.kind); endsIn(d.Name, ".parquet") {
		return extra.Parquet(to, p)
	}
	return datafile.NewCSV(to)
}

// writeProvenance is for after the rows have been written.
func (d *dataFile) writeProvenance(p datafile.Provenance) error {
	if d.beside == nil {
		return nil
	}
	p.Holds, d.beside.Name = string(d.kind), d.Name+provenanceSuffix
	return d.beside.Write(func(to io.Writer) error {
		out := json.NewEncoder(to)
		out.SetIndent("", "  ")
		return out.Encode(p)
	})
}
