package autosync_test

import (
	"errors"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/isotick/isotick/internal/autosync"
)

// A disk takes its time to sync.
type disk struct {
	slowness time.Duration
	err      error
	began    chan time.Time
}

func (*disk) Write(b []byte) (int, error) { return len(b), nil }

func (d *disk) Sync() error {
	d.began <- time.Now()
	time.Sleep(d.slowness)
	return d.err
}

func TestSyncsOnceASecondAndNoWriteWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{slowness: 700 * time.Millisecond, began: make(chan time.Time, 1000)}
		w, start := autosync.NewWriter(d), time.Now()
		const writes, pause = 300, 17 * time.Millisecond
		for range writes {
			if _, err := w.Write([]byte("tick")); err != nil {
				t.Fatal(err)
			}
			time.Sleep(pause)
		}
		if took := time.Since(start); took != writes*pause {
			t.Errorf("the writes waited for %v", took-writes*pause)
		}
		time.Sleep(time.Minute) // with nothing to sync after the sixth second
		if err := w.Wait(); err != nil || len(d.began) != 7 {
			t.Fatalf("%d syncs, and %v", len(d.began), err)
		}
		for i := range 7 {
			if at := (<-d.began).Sub(start); at != time.Duration(i)*time.Second {
				t.Errorf("sync %d began after %v", i, at)
			}
		}
	})
}

func TestFailedSyncIsReportedUnlessThereAreNone(t *testing.T) {
	for cause, want := range map[error]error{syscall.EIO: syscall.EIO, syscall.EINVAL: nil, errors.ErrUnsupported: nil} {
		w := autosync.NewWriter(&disk{err: cause, began: make(chan time.Time, 2)})
		_, _ = w.Write(nil)
		waited := w.Wait()
		if _, written := w.Write(nil); !errors.Is(waited, want) || !errors.Is(written, want) {
			t.Errorf("after %v, got %v and %v", cause, waited, written)
		}
	}
}
