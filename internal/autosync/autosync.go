// Package autosync syncs a growing file to disk about once a second, on a
// goroutine of its own, so that a writer never waits for the disk.
package autosync

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"sync"
	"syscall"
	"time"
)

const interval = time.Second

// A File can be synced while it is written to, as an os.File can.
type File interface {
	io.Writer
	Sync() error
}

// A Writer passes writes on, and has each synced within a second. After a sync
// has failed, its writes fail too.
type Writer struct {
	to   io.Writer
	file File // nil if there is nothing to sync

	syncing chan struct{} // full for as long as a sync takes
	mutex   sync.Mutex    // guards the rest
	timer   *time.Timer
	dirty   bool
	last    time.Time // when the latest sync began
	err     error
}

// NewWriter wraps any writer, but syncs only a File that is no pipe or device.
func NewWriter(to io.Writer) *Writer {
	w := &Writer{to: to, syncing: make(chan struct{}, 1)}
	w.file, _ = to.(File)
	if file, ok := to.(fs.File); ok {
		if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
			w.file = nil
		}
	}
	return w
}

func (w *Writer) Write(b []byte) (int, error) {
	n, err := w.to.Write(b)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.file != nil && !w.dirty {
		w.dirty, w.timer = true, time.AfterFunc(time.Until(w.last.Add(interval)), w.sync)
	}
	return n, cmp.Or(err, w.err)
}

func (w *Writer) sync() {
	w.syncing <- struct{}{}
	defer func() { <-w.syncing }()
	w.mutex.Lock()
	dirty := w.dirty
	if dirty {
		w.timer.Stop()
		w.dirty, w.last = false, time.Now()
	}
	w.mutex.Unlock()
	if !dirty {
		return
	}
	// Some file systems cannot sync, which is no reason to stop recording.
	if err := w.file.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.err = cmp.Or(w.err, err)
	}
}

// Wait syncs what is left, and returns the first error of any sync. The file may
// then be closed.
func (w *Writer) Wait() error {
	w.sync()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.err
}
