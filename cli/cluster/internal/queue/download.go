package queue

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	timePerMiB    = 100 * time.Millisecond
	mostDoublings = 8
)

// A download is the tries at getting one file. The client's time limit covers a
// whole file, so one that ran out is doubled: a dead connection is noticed soon,
// and a slow one still gets through.
type download struct{ doublings int }

func (d *download) try(ctx context.Context, store jetstream.ObjectStore, name string, size uint64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, (requestTime+time.Duration(size>>20)*timePerMiB)<<d.doublings)
	defer cancel()
	var data []byte
	done := make(chan error, 1)
	go func() { // a stalled read ignores an interruption
		var err error
		data, err = store.GetBytes(ctx, name)
		done <- err
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil && !errors.Is(err, nats.ErrTimeout) {
			return data, err
		}
	case <-ctx.Done():
	}
	d.doublings = min(d.doublings+1, mostDoublings)
	return nil, nats.ErrTimeout
}
