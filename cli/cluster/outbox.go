//go:build !js

package cluster

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/replay"
)

const (
	// An empty file with this ending marks the replay beside it as still to be sent.
	unsent = ".isr.unsent"
	// retryEvery is for failures that are not an absent server, which is waited out.
	retryEvery = time.Minute
)

// An outbox sends finished replays to NATS. It keeps its list on disk, so a
// restart loses none.
type outbox struct {
	cluster *queue.Cluster
	folder  string
	log     *slog.Logger
	added   chan struct{}
}

func newOutbox(c *queue.Cluster, folder string, log *slog.Logger) *outbox {
	return &outbox{c, folder, log, make(chan struct{}, 1)}
}

func (o *outbox) add(path string) {
	if err := os.WriteFile(strings.TrimSuffix(path, ".isr")+unsent, nil, 0o666); err != nil {
		o.log.Error("a replay will not be sent", "replay", path, "error", err)
	}
	select {
	case o.added <- struct{}{}:
	default:
	}
}

func (o *outbox) run(ctx context.Context) {
	for ctx.Err() == nil {
		o.sendAll(ctx)
		select {
		case <-o.added:
		case <-time.After(retryEvery):
		case <-ctx.Done():
		}
	}
}

func (o *outbox) sendAll(ctx context.Context) {
	entries, _ := os.ReadDir(o.folder) // it is made with the first replay
	for _, entry := range entries {
		id, waits := strings.CutSuffix(entry.Name(), unsent)
		if !waits || !validID.MatchString(id) {
			continue
		}
		err := o.send(ctx, id)
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(filepath.Join(o.folder, entry.Name())) // or else it is sent twice, which is harmless
		}
		switch {
		case err == nil:
			o.log.Info("replay stored and queued for verification", "match", id)
		case ctx.Err() == nil:
			o.log.Error("a replay could not be sent", "match", id, "error", err)
		}
	}
}

func (o *outbox) send(ctx context.Context, id string) error {
	file, err := os.Open(filepath.Join(o.folder, id+".isr"))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	reader, err := replay.NewReader(file)
	if err != nil {
		return err
	}
	stored := queue.File{Bucket: queue.Matches, Name: id + ".isr"}
	if err := o.cluster.Put(ctx, stored, file); err != nil {
		return err
	}
	verify := job{Verify: &verifyJob{stored, extra.Checks{Ticks: math.MaxInt64}}}
	return o.cluster.Ask(ctx, id, verify.of(queue.Kind{Game: reader.Header.Game, Rules: reader.Header.Version.Rules}))
}
