package outfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOldFileStaysUntilTheNewIsNamed(t *testing.T) {
	for want, end := range map[string]func(*File) error{
		"old": func(*File) error { return nil },
		"new": (*File).Commit,
		"new and more": func(f *File) error {
			must(0, f.Publish())
			_, err := fmt.Fprint(f, " and more")
			return err
		},
	} {
		path := filepath.Join(t.TempDir(), "file")
		must(0, os.WriteFile(path, []byte("old"), 0o600))
		mode := must(os.Stat(path)).Mode()
		f := must((&Output{Name: path}).Record())
		must(fmt.Fprint(f, "new"))
		during := string(must(os.ReadFile(path)))
		must(0, end(f))
		f.Discard()
		if got := string(must(os.ReadFile(path))); during != "old" || got != want {
			t.Errorf("the file held %q and then %q, want %q", during, got, want)
		}
		if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 || must(os.Stat(path)).Mode() != mode {
			t.Errorf("%s: the mode changed, or files are left: %v", want, files)
		}
	}
}

func TestLinkIsWrittenThrough(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	must(0, os.WriteFile(target, nil, 0o600))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	f := must((&Output{Name: link}).Create())
	must(fmt.Fprint(f, "new"))
	if must(0, f.Commit()); string(must(os.ReadFile(target))) != "new" {
		t.Error("the link was replaced")
	}
}

func read(path string) string { return string(must(os.ReadFile(path))) }

func TestNumberedOutputsThatRaceAreAllKept(t *testing.T) {
	folder := t.TempDir()
	must(0, os.WriteFile(filepath.Join(folder, "m.isr"), nil, 0o600))
	outputs := make([]Output, 8)
	var all sync.WaitGroup
	for i := range outputs {
		outputs[i] = Output{Name: filepath.Join(folder, "m.isr"), Numbered: true}
		all.Go(func() { must(0, outputs[i].Save(fmt.Append(nil, i))) })
	}
	all.Wait()
	for i, out := range outputs {
		if got := read(out.Name); got != fmt.Sprint(i) {
			t.Errorf("%s holds %q, want %d", out.Name, got, i)
		}
	}
	again := Output{Name: filepath.Join(folder, "m.isr"), Numbered: true}
	must(0, again.Save([]byte("3")))
	if files := must(os.ReadDir(folder)); len(files) != 9 || again.Name != outputs[3].Name || read(filepath.Join(folder, "m.isr")) != "" {
		t.Errorf("the same bytes went to %s, and the folder holds %v", again.Name, files)
	}
}

func TestFileThatAppearsMeanwhileIsAskedAbout(t *testing.T) {
	kept := errors.New("it is precious")
	out := Output{Name: filepath.Join(t.TempDir(), "file"), MayReplace: func(string) error { return kept }}
	err := out.Write(func(io.Writer) error { return os.WriteFile(out.Name, []byte("theirs"), 0o600) })
	if !errors.Is(err, kept) || read(out.Name) != "theirs" {
		t.Errorf("got %v, and the file holds %q", err, read(out.Name))
	}
}

func needLocks(t *testing.T) {
	if errors.Is(removeIdle(filepath.Join(t.TempDir(), "none")), errors.ErrUnsupported) {
		t.Skip("this system has no locks")
	}
}

func TestRecordingKeepsItsNameUntilItEnds(t *testing.T) {
	needLocks(t)
	path := filepath.Join(t.TempDir(), "m.isr")
	first := must((&Output{Name: path}).Record())
	defer first.Discard()
	if _, err := (&Output{Name: path}).Record(); !errors.Is(err, ErrBusy) {
		t.Errorf("a second recording before the first had its name: %v", err)
	}
	must(0, first.Publish())
	must(fmt.Fprint(first, "first"))
	if _, err := (&Output{Name: path}).Record(); !errors.Is(err, ErrBusy) {
		t.Errorf("a second recording: %v", err)
	}
	if err := Save(path, nil); !errors.Is(err, ErrBusy) {
		t.Errorf("a whole file: %v", err)
	}
	must(0, first.Commit())
	if got := read(path); got != "first" {
		t.Errorf("it holds %q", got)
	}
	must(0, Save(path, nil))
}

func TestOnlyAbandonedHiddenFilesAreCleared(t *testing.T) {
	needLocks(t)
	folder := t.TempDir()
	live := must((&Output{Name: filepath.Join(folder, "live")}).Create())
	defer live.Discard()
	for _, name := range []string{anyHiddenName(), ".isotick-notes.tmp"} {
		must(0, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	clearedFolders.Clear() // as in the next process
	must(0, Save(filepath.Join(folder, "next"), nil))
	must(0, live.Commit())

	// One that stands in a recording's way goes at any time.
	must(0, os.WriteFile(filepath.Join(folder, hiddenNameFor("m.isr")), nil, 0o600))
	must((&Output{Name: filepath.Join(folder, "m.isr")}).Record()).Discard()
	var names []string
	for _, entry := range must(os.ReadDir(folder)) {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, []string{".isotick-notes.tmp", "live", "next"}) {
		t.Errorf("the folder holds %v", names)
	}
}
