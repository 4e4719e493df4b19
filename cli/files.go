package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/outfile"
)

// A ledger lists the files of a command, so that no output takes the place of
// an input or of another output.
type ledger struct {
	inputs, outputs []string
	clashed         bool
}

// enter lists the files that the command line names.
func (l *ledger) enter(c *Command, f *Flags, args []string) (err error) {
	if !strings.Contains(c.Args, "GAME") {
		l.inputs = slices.Clone(args)
	}
	for _, path := range f.inputs {
		err = cmp.Or(err, l.read(*path))
	}
	for _, out := range f.outputs {
		err = cmp.Or(err, l.write(out.Name))
	}
	return err
}

func (l *ledger) read(path string) error {
	l.inputs = append(l.inputs, path)
	return l.refuse(path, l.outputs, "is an input, and would be overwritten")
}

func (l *ledger) write(path string) error {
	err := cmp.Or(l.refuse(path, l.inputs, "is an input, and would be overwritten"), l.refuse(path, l.outputs, "is named for two outputs"))
	l.outputs = append(l.outputs, path)
	return err
}

func (l *ledger) refuse(path string, others []string, reason string) error {
	if path == "" || !slices.ContainsFunc(others, func(other string) bool { return other != "" && sameFile(path, other) }) {
		return nil
	}
	l.clashed = true
	return Usagef("%s %s; choose another name", path, reason)
}

// sameFile reports whether two paths lead to one regular file, or would.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(folderA, folderB) && filepath.Base(a) == filepath.Base(b)
}

// Reads declares an input that no argument or Input flag names.
func (s *Shell) Reads(path string) error { return s.files.read(path) }

// readsIfFile is Reads for an option's value, which may name the file or the
// folder of an asset. Recordings in such a folder are no part of the asset.
func (s *Shell) readsIfFile(value string) (err error) {
	if !exists(value) {
		return nil
	}
	entries, _ := os.ReadDir(value) // a file has none
	for _, entry := range entries {
		if ending := filepath.Ext(entry.Name()); ending != ".isr" && ending != ".chk" {
			err = cmp.Or(err, s.Reads(filepath.Join(value, entry.Name())))
		}
	}
	return cmp.Or(err, s.Reads(value))
}

// An input is a file that is only read, so closing it cannot fail to any effect.
// Its errors leave the name to whoever reports them.
type input struct {
	file  *os.File
	shell *Shell
}

// open opens a file, which stops reading at Ctrl-C.
func (s *Shell) open(path string) (input, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return input{}, errors.New("it is a folder, not a file")
	}
	file, err := os.Open(path)
	return input{file, s}, outfile.Cause(err)
}

func (in input) Read(b []byte) (int, error) {
	if err := in.shell.Interrupted(); err != nil {
		return 0, err
	}
	n, err := in.file.Read(b)
	return n, outfile.Cause(err)
}

func (in input) Seek(offset int64, whence int) (int64, error) { return in.file.Seek(offset, whence) }

func (in input) Stat() (fs.FileInfo, error) { return in.file.Stat() }

func (in input) close() { _ = in.file.Close() }

// withProgress shows how much of the file has been read.
func (in input) withProgress() io.Reader {
	total := int64(-1)
	if info, err := in.file.Stat(); err == nil && info.Mode().IsRegular() {
		total = info.Size()
	}
	return io.TeeReader(in, &byteCounter{set: in.shell.Progress(in.file.Name(), total)})
}

type byteCounter struct {
	set   func(int64)
	count int64
}

func (c *byteCounter) Write(b []byte) (int, error) {
	c.count += int64(len(b))
	c.set(c.count)
	return len(b), nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// inFile makes an error name the file that it is about.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}
