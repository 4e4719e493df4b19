package outfile

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A hidden file is locked for as long as its process lives, so one without a
// lock was left by a process that was killed.
const hiddenPrefix, hiddenSuffix, hiddenDigits = ".isotick-", ".tmp", 16

// ErrBusy means that a file is still being written.
var ErrBusy = errors.New("another run is writing it; wait for that one, or choose another name")

func hiddenName(n uint64) string {
	return fmt.Sprintf("%s%0*x%s", hiddenPrefix, hiddenDigits, n, hiddenSuffix)
}

func anyHiddenName() string { return hiddenName(rand.Uint64()) }

// hiddenNameFor is the same in all of a user's processes, so that only one of
// them can be about to record under a name.
func hiddenNameFor(name string) string {
	sum := fnv.New64a()
	fmt.Fprint(sum, os.Getuid(), "/", name)
	return hiddenName(sum.Sum64())
}

func isHidden(name string) bool {
	digits, starts := strings.CutPrefix(name, hiddenPrefix)
	digits, ends := strings.CutSuffix(digits, hiddenSuffix)
	return starts && ends && len(digits) == hiddenDigits && strings.Trim(digits, "0123456789abcdef") == ""
}

// createHidden makes a locked file. It tries a few times, since a process that
// is only looking at a file holds its lock for a moment.
func createHidden(folder, name string, mode fs.FileMode) (*os.File, error) {
	const attempts, pause = 5, 10 * time.Millisecond
	clearOnce(folder)
	path := filepath.Join(folder, name)
	for range attempts {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
		switch {
		case errors.Is(err, fs.ErrExist):
			if err := removeIdle(path); errors.Is(err, errors.ErrUnsupported) {
				_ = os.Remove(path) // without locks, a killed run must not block the name for good
			}
		case err != nil:
			return nil, err
		case Lock(file) == nil && isAt(file, path):
			return file, nil
		default:
			_ = file.Close() // another process took it for abandoned
		}
		time.Sleep(pause)
	}
	return nil, ErrBusy
}

func isAt(file *os.File, path string) bool {
	open, errOpen := file.Stat()
	named, errNamed := os.Lstat(path)
	return errOpen == nil && errNamed == nil && os.SameFile(open, named)
}

// removeHidden removes a file while it still has its lock, where that can be done.
func removeHidden(file *os.File) {
	if !renamesOpenFiles {
		_ = file.Close() // its bytes are not wanted
	}
	_, _ = os.Remove(file.Name()), file.Close() // nothing more can be done
}

var clearedFolders sync.Map

// clearOnce removes what killed processes left in a folder, the first time that
// this one writes there.
func clearOnce(folder string) {
	if _, done := clearedFolders.LoadOrStore(folder, true); done {
		return
	}
	entries, _ := os.ReadDir(folder) // whoever writes there reports what is wrong with it
	for _, entry := range entries {
		if entry.Type().IsRegular() && isHidden(entry.Name()) {
			_ = removeIdle(filepath.Join(folder, entry.Name())) // or else it is in use, or another user's
		}
	}
}

// A Scratch is a temporary file that does not outlast its process for long: if
// that is killed, the next one to need a Scratch removes it.
type Scratch struct{ *os.File }

// NewScratch makes an empty file in the system's temporary folder.
func NewScratch() (Scratch, error) {
	file, err := createHidden(os.TempDir(), anyHiddenName(), 0o600)
	return Scratch{file}, err
}

// Discard closes the file and removes it.
func (s Scratch) Discard() { removeHidden(s.File) }
