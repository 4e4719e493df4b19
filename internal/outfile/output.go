// Package outfile writes files that appear whole or not at all, leave what they
// replace alone until then, and never replace a recording that is under way.
package outfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// An Output says where a file goes, and what may be lost for it.
type Output struct {
	// Name is where the file goes. Once it is written, it is where it went.
	Name string
	// Numbered is for a name that the user did not choose. Such a file replaces
	// nothing: if m.isr is taken it becomes m-2.isr, then m-3.isr, and so on.
	Numbered bool
	// MayReplace, if not nil, says why an existing file must be kept.
	MayReplace func(path string) error
}

// Check finds out before long work whether the file could be written. An output
// without a name is none, and passes.
func (o *Output) Check() error {
	if info, err := os.Stat(o.Name); o.Name == "" || err == nil && info.Mode()&os.ModeNamedPipe != 0 {
		return nil // closing a pipe would end it for its reader
	}
	file, err := o.Create()
	if err == nil {
		file.Discard()
	}
	return err
}

// Write makes the file from what a function writes, unless that fails.
func (o *Output) Write(write func(io.Writer) error) error {
	file, err := o.Create()
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return err
	}
	return file.Commit()
}

// Save writes a whole file, and makes its folder if need be. A numbered output
// is content with an earlier file that has the same bytes.
func (o *Output) Save(data []byte) error {
	if err := os.MkdirAll(filepath.Dir(o.Name), 0o777); err != nil {
		return err
	}
	for n := 1; o.Numbered && taken(numbered(o.Name, n)); n++ {
		if name := numbered(o.Name, n); holds(name, data) {
			o.Name = name
			return nil
		}
	}
	return o.Write(func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	})
}

// Save writes a whole file in place of any other, and makes its folder if need be.
func Save(name string, data []byte) error { return (&Output{Name: name}).Save(data) }

// FreeName returns the name that the file would get now.
func (o *Output) FreeName() string {
	n := 1
	for o.Numbered && taken(numbered(o.Name, n)) {
		n++
	}
	return numbered(o.Name, n)
}

func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	ending := filepath.Ext(name)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, ending), n, ending)
}

func taken(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// reserve makes an empty file under the first free name. No other process can
// get the same one.
func reserve(name string) (string, error) {
	for n := 1; ; n++ {
		file, err := os.OpenFile(numbered(name, n), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return file.Name(), file.Close()
		}
		if !errors.Is(err, fs.ErrExist) && !taken(numbered(name, n)) {
			return "", err
		}
	}
}

func holds(path string, data []byte) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	have, err := os.ReadFile(path)
	return err == nil && bytes.Equal(have, data)
}

// Cause strips the operation and the path from an error of package os.
func Cause(err error) error {
	switch err := err.(type) { //nolint:errorlint // a wrapped error has context worth keeping
	case *fs.PathError:
		return err.Err
	case *os.LinkError:
		return err.Err
	}
	return err
}
