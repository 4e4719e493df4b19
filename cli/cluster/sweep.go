//go:build !js

package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"unsafe"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/sweep"
)

// A runJob is one run of a sweep.
type runJob struct {
	queue.Kind
	Seed    uint64                `json:"seed,string"`
	Options sim.Options           `json:"options"`
	Ticks   sim.Tick              `json:"ticks,string"`
	Assets  map[string]queue.File `json:"assets,omitempty"`
}

type runResult struct {
	Row       sweep.Row   `json:"row"`
	Recording *queue.File `json:"recording,omitempty"`
}

func (c cluster) Sweep(ctx context.Context, s *sweep.Sweep) error {
	stored := map[*byte]queue.File{} // runs share the memory of equal assets
	defer func() {
		for _, file := range stored {
			c.Drop(ctx, file)
		}
	}()
	send := func(run int) (queue.Job, error) {
		config := s.Config(run)
		j := &runJob{queue.Kind{Game: s.Game.Rules.Name, Rules: config.Version}, config.Seed, config.Options, s.Ticks, map[string]queue.File{}}
		for name, data := range config.Assets {
			key := unsafe.SliceData(data)
			if _, ok := stored[key]; !ok {
				stored[key] = scratchFile()
			}
			// The server may have lost it since the last job, or let it expire.
			if err := c.PutIfMissing(ctx, stored[key], bytes.NewReader(data)); err != nil {
				return queue.Job{}, err
			}
			j.Assets[name] = stored[key]
		}
		return job{Run: j}.of(j.Kind), nil
	}
	return c.Run(ctx, s.Pending(), send, func(run int, result queue.Result) error { return c.receive(ctx, s, run, result) })
}

func (c cluster) receive(ctx context.Context, s *sweep.Sweep, run int, result queue.Result) error {
	r := runResult{Row: sweep.Row{Error: result.SetAside, SetAside: result.SetAside != ""}}
	if result.SetAside == "" {
		if err := json.Unmarshal(result.Payload, &r); err != nil {
			return fmt.Errorf("worker %.80q sent an unusable result for run %d: %w", result.Worker, run+1, err)
		}
	}
	return s.Deliver(run, result.Worker, r.Row, func() ([]byte, error) {
		if r.Recording == nil {
			return nil, nil
		}
		defer c.Drop(ctx, *r.Recording)
		return c.Get(ctx, *r.Recording, extra.MaxFileSize)
	})
}

func (w *worker) run(ctx context.Context, j *runJob) (json.RawMessage, error) {
	game, err := isotick.FindGame(w.games, j.Game)
	if err != nil {
		return nil, err
	}
	config := sim.Config{Version: j.Rules, Seed: j.Seed, Options: j.Options}
	if config.Assets, err = w.assets.fetch(ctx, w.cluster, j.Assets); err != nil {
		return nil, err
	}
	row, recording, err := sweep.RunOne(ctx, game, config, j.Ticks)
	result := runResult{Row: row}
	if err == nil && recording != nil {
		result.Recording = new(scratchFile())
		err = w.cluster.Put(ctx, *result.Recording, bytes.NewReader(recording))
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// An assetCache keeps the assets of the latest job that had any.
type assetCache struct {
	mutex sync.Mutex
	files map[queue.File][]byte
}

func (a *assetCache) fetch(ctx context.Context, c cluster, files map[string]queue.File) (_ map[string][]byte, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	byName, kept := map[string][]byte{}, map[queue.File][]byte{}
	for name, file := range files {
		data, ok := a.files[file]
		if !ok {
			if data, err = c.Get(ctx, file, extra.MaxFileSize); err != nil {
				return nil, err
			}
		}
		byName[name], kept[file] = data, data
	}
	a.files = kept
	return byName, nil
}
