package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/internal/outfile"
)

// output binds the name of a file that is written. Without --force it replaces
// only a file of one of the kinds given.
func (f *Flags) output(out *outfile.Output, name, help string, kinds ...filekind.Kind) {
	f.path(&out.Name, name, help)
	out.MayReplace = f.shell.mayReplace(kinds...)
	f.outputs = append(f.outputs, out)
}

func (s *Shell) mayReplace(kinds ...filekind.Kind) func(string) error {
	return func(path string) error {
		if s.force {
			return nil
		}
		err := filekind.Only(kinds...)(path)
		if errors.As(err, new(filekind.Mismatch)) {
			return Usagef("%w; choose another name, or add --force", err)
		} else if err != nil {
			return fmt.Errorf("it cannot be read to see what it holds (%w); choose another name, or add --force", outfile.Cause(err))
		}
		return nil
	}
}

// checkOutputs finds out before any work whether those that flags name could be written.
func (s *Shell) checkOutputs(outputs []*outfile.Output) error {
	err := s.jsonOut.Check()
	if err != nil {
		s.jsonOut.Name = "" // so that this is said once
	}
	for _, out := range outputs {
		err = cmp.Or(err, out.Check())
	}
	return err
}

// unasked returns an output whose name the user did not choose. It replaces
// nothing without --force.
func (s *Shell) unasked(name string) *outfile.Output {
	return &outfile.Output{Name: name, Numbered: !s.force}
}

// byDefault names an output, unless its flag has.
func (s *Shell) byDefault(out *outfile.Output, name string) error {
	if out.Name != "" {
		return nil
	}
	*out = *s.unasked(name)
	if free := out.FreeName(); free != name {
		s.Note("%s exists and is kept, so this writes %s", name, free)
	}
	return cmp.Or(s.files.write(out.FreeName()), out.Check())
}

// beside declares an output that belongs to another, and is named after it.
func (s *Shell) beside(other *outfile.Output, suffix string, kind filekind.Kind) (*outfile.Output, error) {
	out := &outfile.Output{Name: other.FreeName() + suffix, MayReplace: s.mayReplace(kind)}
	return out, cmp.Or(s.files.write(out.Name), out.Check())
}

// An Output is a file that a program's own command writes. Without --force it replaces
// no file, and it never replaces one that the command reads.
type Output struct{ file outfile.Output }

// Output binds the name of a file that is written.
func (f *Flags) Output(out *Output, name, help string) { f.output(&out.file, name, help) }

// Name is the file's name, which is empty if the flag was not given.
func (o *Output) Name() string { return o.file.Name }

// Write makes the file. It appears whole, or not at all if write fails.
func (o *Output) Write(write func(io.Writer) error) error { return o.file.Write(write) }
