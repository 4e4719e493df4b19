package command

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/isotick/isotick/internal/filekind"
	"github.com/isotick/isotick/internal/outfile"
)

// Output binds the name of a file that is written. Without --force it replaces
// only a file of one of the kinds given.
func (f *Flags) Output(out *outfile.Output, name, help string, kinds ...filekind.Kind) {
	f.path(&out.Name, name, help)
	out.MayReplace = f.session.mayReplace(kinds...)
	f.outputs = append(f.outputs, out)
}

func (s *Session) mayReplace(kinds ...filekind.Kind) func(string) error {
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
func (s *Session) checkOutputs(outputs []*outfile.Output) error {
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
func (s *Session) unasked(name string) *outfile.Output {
	return &outfile.Output{Name: name, Numbered: !s.force}
}

// byDefault names an output, unless its flag has.
func (s *Session) byDefault(out *outfile.Output, name string) error {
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
func (s *Session) beside(other *outfile.Output, suffix string, kind filekind.Kind) (*outfile.Output, error) {
	out := &outfile.Output{Name: other.FreeName() + suffix, MayReplace: s.mayReplace(kind)}
	return out, cmp.Or(s.files.write(out.Name), out.Check())
}
