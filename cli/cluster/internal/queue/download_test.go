//go:build !js

package queue

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A slowStore takes a minute for any file.
type slowStore struct{ jetstream.ObjectStore }

func (slowStore) GetBytes(ctx context.Context, name string, _ ...jetstream.GetObjectOpt) ([]byte, error) {
	select {
	case <-time.After(time.Minute):
		return []byte(name), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func TestASlowDownloadGetsThrough(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for size, tries := range map[uint64]int{1000: 5, 1 << 30: 1} {
			var transfer download
			for try := 1; try <= tries; try++ {
				if data, err := transfer.try(t.Context(), slowStore{}, "map", size); (string(data) == "map") != (try == tries) {
					t.Errorf("try %d at %d bytes gave %q, %v", try, size, data, err)
				}
			}
		}
	})
}
