//go:build !js

package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/cli/internal/extra"
)

// A verifyJob is one replay to verify.
type verifyJob struct {
	Replay queue.File `json:"replay"`
	extra.Checks
}

func (c cluster) Verify(ctx context.Context, replays []extra.Replay, how extra.Checks, deliver func(int, extra.Verdict)) error {
	numbers, stored := make([]int, len(replays)), make([]queue.File, len(replays))
	for i := range replays {
		numbers[i], stored[i] = i, scratchFile()
	}
	send := func(i int) (queue.Job, error) {
		r := replays[i]
		if err := c.putFile(ctx, stored[i], r.Path); err != nil {
			return queue.Job{}, fmt.Errorf("%s: %w", r.Path, err)
		}
		return job{Verify: &verifyJob{stored[i], how}}.of(queue.Kind{Game: r.Game, Rules: r.Rules}), nil
	}
	return c.Run(ctx, numbers, send, func(i int, result queue.Result) error {
		if i < 0 || i >= len(replays) {
			return fmt.Errorf("worker %.80q sent a verdict that was not asked for", result.Worker)
		}
		deliver(i, extra.Verdict{Worker: result.Worker, Report: result.Payload, SetAside: result.SetAside})
		c.Drop(ctx, stored[i])
		return nil
	})
}

func (c cluster) putFile(ctx context.Context, as queue.File, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	return c.Put(ctx, as, file)
}

func (w *worker) verify(ctx context.Context, j *verifyJob) (json.RawMessage, error) {
	data, err := w.cluster.Get(ctx, j.Replay, extra.MaxFileSize)
	if err != nil {
		return nil, err
	}
	return w.judge(data, j.Checks)
}
