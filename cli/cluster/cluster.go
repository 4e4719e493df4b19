//go:build !js

package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/cli/internal/extra"
)

func init() {
	extra.Connect = func(ctx context.Context, o extra.Options) (extra.Cluster, error) {
		c, err := queue.Connect(ctx, o)
		return cluster{c}, err
	}
}

type cluster struct{ *queue.Cluster }

// A job is the payload of a job on the queue. One of its fields is set.
type job struct {
	Run    *runJob    `json:"sweep_run,omitempty"`
	Verify *verifyJob `json:"verify,omitempty"`
}

func (j job) of(kind queue.Kind) queue.Job {
	payload, _ := json.Marshal(j) // plain data always marshals
	return queue.Job{Kind: kind, Payload: payload}
}

func scratchFile() queue.File { return queue.File{Bucket: queue.Scratch, Name: rand.Text()} }

func (c cluster) Work(ctx context.Context, games []*isotick.Game, slots int, judge extra.Judge) (int64, error) {
	var kinds []queue.Kind
	for _, game := range games {
		for _, version := range game.Rules.AllVersions() {
			kinds = append(kinds, queue.Kind{Game: game.Rules.Name, Rules: version.Rules})
		}
	}
	w := &worker{cluster: c, games: games, judge: judge}
	err := c.Cluster.Work(ctx, kinds, slots, w.do)
	return w.done.Load(), err
}

type worker struct {
	cluster cluster
	games   []*isotick.Game
	judge   extra.Judge
	assets  assetCache
	done    atomic.Int64
}

func (w *worker) do(ctx context.Context, payload []byte) (result json.RawMessage, err error) {
	defer func() {
		if value := recover(); value != nil { // in a game's statistics, say
			err = fmt.Errorf("panic: %v", value)
		}
		if err == nil {
			w.done.Add(1)
		}
	}()
	var j job
	switch err := json.Unmarshal(payload, &j); {
	case err != nil:
		return nil, fmt.Errorf("the job is unreadable: %w", err)
	case j.Run != nil:
		return w.run(ctx, j.Run)
	case j.Verify != nil:
		return w.verify(ctx, j.Verify)
	}
	return nil, errors.New("this worker does not know the kind of job; update it")
}
