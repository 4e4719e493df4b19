package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/isotick/isotick/internal/autosync"
)

// A File is written under a hidden name beside its own. A device or a pipe is
// written directly, since it cannot be replaced.
type File struct {
	output  *Output
	target  string // the output's name, with links followed
	hidden  string // empty once the file has its name
	file    *os.File
	growing *autosync.Writer // nil until it is published
	err     error            // the first of any write
}

// Create starts the file. Follow it with a deferred Discard.
func (o *Output) Create() (*File, error) { return o.create(false) }

// Record is Create for a file that is to grow after Publish. Until it is closed,
// no other output of any process can take its name.
func (o *Output) Record() (*File, error) { return o.create(!o.Numbered) }

// Start is Record and Publish in one, and makes the file's folder if need be.
func (o *Output) Start() (*File, error) {
	if err := os.MkdirAll(filepath.Dir(o.Name), 0o777); err != nil {
		return nil, err
	}
	file, err := o.Record()
	if err != nil {
		return nil, err
	}
	if err := file.Publish(); err != nil {
		file.Discard()
		return nil, err
	}
	return file, nil
}

func (o *Output) create(alone bool) (*File, error) {
	f := &File{output: o, target: o.Name}
	if err := f.open(alone); err != nil {
		f.Discard()
		return nil, f.blame(err)
	}
	return f, nil
}

func (f *File) open(alone bool) (err error) {
	old, statErr := os.Stat(f.target)
	replaces := statErr == nil && !f.output.Numbered
	switch {
	case !replaces:
	case old.IsDir():
		return errors.New("it is a folder; give the name of a file")
	case !old.Mode().IsRegular():
		f.file, err = os.OpenFile(f.target, os.O_WRONLY, 0)
		return err
	case old.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	default:
		if f.target, err = filepath.EvalSymlinks(f.target); err != nil {
			return err
		}
	}
	name := anyHiddenName()
	if alone {
		name = hiddenNameFor(filepath.Base(f.target))
	}
	f.file, err = createHidden(filepath.Dir(f.target), name, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", filepath.Dir(f.target))
	}
	if err != nil {
		return err
	}
	f.hidden = f.file.Name()
	if replaces {
		_ = f.file.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	return f.checkTarget()
}

// checkTarget says why what has the file's name now must stay.
func (f *File) checkTarget() error {
	if info, err := os.Stat(f.target); err != nil || !info.Mode().IsRegular() || f.output.Numbered {
		return nil
	}
	if err := CheckIdle(f.target); err != nil || f.output.MayReplace == nil {
		return err
	}
	return f.output.MayReplace(f.target)
}

// blame names the file as the user knows it, and not by its hidden name.
func (f *File) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", f.output.Name, Cause(err))
}

func (f *File) Write(b []byte) (int, error) {
	var to io.Writer = f.file
	if f.growing != nil {
		to = f.growing
	}
	n, err := to.Write(b)
	f.err = cmp.Or(f.err, f.blame(err))
	return n, f.blame(err)
}

// Commit closes the file and gives it its name, unless a write has failed.
func (f *File) Commit() error {
	switch {
	case f.growing != nil:
		f.err = cmp.Or(f.err, f.blame(f.growing.Wait()))
	case f.err == nil && f.hidden != "":
		if f.err = f.blame(f.file.Sync()); f.err == nil {
			f.err = f.blame(f.takeName())
		}
		syncFolder(filepath.Dir(f.target))
	}
	if err := f.file.Close(); !errors.Is(err, os.ErrClosed) {
		f.err = cmp.Or(f.err, f.blame(err))
	}
	return f.err
}

// Close is Commit, for those who take an io.Closer.
func (f *File) Close() error { return f.Commit() }

// Publish gives the file its name now, for one that grows while others may read
// it. From then on it is synced about once a second. Commit still ends it.
func (f *File) Publish() (err error) {
	if f.hidden == "" || f.err != nil {
		return f.err
	}
	if !f.output.Numbered { // it may replace a file, which a power cut must not leave empty
		err = f.file.Sync()
	}
	if err == nil {
		err = f.takeName()
	}
	if err == nil && !renamesOpenFiles {
		f.file, err = os.OpenFile(f.target, os.O_WRONLY|os.O_APPEND, 0)
	}
	if f.err = f.blame(err); err != nil {
		return f.err
	}
	f.growing = autosync.NewWriter(&newlyNamed{f.file, filepath.Dir(f.target)})
	_, err = f.Write(nil) // has what is there synced, with its name
	return err
}

// takeName keeps the file open where it can, since closing drops its lock.
func (f *File) takeName() (err error) {
	if err := f.checkTarget(); err != nil {
		return err
	}
	if !renamesOpenFiles {
		if err := f.file.Close(); err != nil {
			return err
		}
	}
	if f.output.Numbered {
		if f.target, err = reserve(f.target); err != nil {
			return err
		}
		f.output.Name = f.target
	}
	if err := os.Rename(f.hidden, f.target); err != nil {
		return err
	}
	f.hidden = ""
	return nil
}

// Discard closes the file, and removes it if it has not got its name.
func (f *File) Discard() {
	if f.hidden != "" {
		removeHidden(f.file)
		f.hidden = ""
	}
	if f.growing != nil {
		_ = f.growing.Wait() // Commit is what reports errors
	}
	_ = f.file.Close() // Commit may have closed it
}

// A newlyNamed file syncs its folder with its first sync, which makes its name
// outlast a power cut too.
type newlyNamed struct {
	*os.File
	folder string
}

func (n *newlyNamed) Sync() error {
	err := n.File.Sync()
	if n.folder != "" {
		syncFolder(n.folder)
		n.folder = ""
	}
	return err
}

func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system can
	}
}
