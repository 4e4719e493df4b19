//go:build !js

package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"sync"
	"unsafe"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli/cluster/internal/queue"
	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/internal/spool"
	"github.com/isotick/isotick/sweep"
)

// A runJob is one run of a sweep. Its assets and its fork's snapshot travel as files.
type runJob struct {
	Game  string                `json:"game"`
	Job   *sweep.Job            `json:"job"`
	Files map[string]queue.File `json:"files,omitempty"`
}

// snapshotName stands for the snapshot among a job's files, and can be no asset's name.
const snapshotName = "(snapshot)"

type runResult struct {
	Row       sweep.Row   `json:"row"`
	Recording *queue.File `json:"recording,omitempty"`
	// A short series is in the result itself, and a long one in parts.
	Series      []byte       `json:"series,omitempty"`
	SeriesParts []queue.File `json:"series_parts,omitempty"`
}

const maxShortSeries, seriesPart = 32 << 10, 8 << 20

func (c cluster) Sweep(ctx context.Context, s *sweep.Sweep) error {
	stored := map[*byte]queue.File{} // runs share the memory of equal files
	defer func() {
		for _, file := range stored {
			c.Drop(ctx, file)
		}
	}()
	send := func(run int) (queue.Job, error) {
		j := &runJob{s.Game.Rules.Name, s.Job(run), map[string]queue.File{}}
		for name, data := range takeFiles(j.Job) {
			key := unsafe.SliceData(data)
			if _, ok := stored[key]; !ok {
				stored[key] = scratchFile()
			}
			// The server may have lost it since the last job, or let it expire.
			if err := c.PutIfMissing(ctx, stored[key], bytes.NewReader(data)); err != nil {
				return queue.Job{}, err
			}
			j.Files[name] = stored[key]
		}
		return job{Run: j}.of(queue.Kind{Game: j.Game, Rules: s.Rules}), nil
	}
	return c.Run(ctx, s.Pending(), send, func(run int, result queue.Result) error { return c.receive(ctx, s, run, result) })
}

// takeFiles takes what is large out of a job, and leaves alone what it shares with others.
func takeFiles(j *sweep.Job) map[string][]byte {
	files := maps.Clone(j.Config.Assets)
	if j.Config.Assets = nil; j.Fork != nil {
		j.Fork = new(*j.Fork)
		files[snapshotName], j.Fork.Snapshot = j.Fork.Snapshot, nil
	}
	return files
}

func (c cluster) receive(ctx context.Context, s *sweep.Sweep, run int, result queue.Result) error {
	r := runResult{Row: sweep.Row{Error: result.SetAside, SetAside: result.SetAside != ""}}
	if result.SetAside == "" {
		if err := json.Unmarshal(result.Payload, &r); err != nil {
			return fmt.Errorf("worker %.80q sent an unusable result for run %d: %w", result.Worker, run+1, err)
		}
	}
	if r.Row.Program == datafile.ThisProgram().SHA256 {
		r.Row.Program = ""
	}
	take := func(file queue.File, limit uint64) ([]byte, error) {
		defer c.Drop(ctx, file)
		return c.Get(ctx, file, limit)
	}
	return s.Deliver(run, result.Worker, r.Row, func(series io.Writer) (_ []byte, err error) {
		_, err = series.Write(r.Series)
		for i := 0; i < len(r.SeriesParts) && err == nil; i++ {
			var part []byte
			if part, err = take(r.SeriesParts[i], seriesPart); err == nil {
				_, err = series.Write(part)
			}
		}
		if err != nil || r.Recording == nil {
			return nil, err
		}
		return take(*r.Recording, extra.MaxFileSize)
	})
}

func (w *worker) run(ctx context.Context, j *runJob) (json.RawMessage, error) {
	game, err := isotick.FindGame(w.games, j.Game)
	if err != nil {
		return nil, err
	}
	files, err := w.assets.fetch(ctx, w.cluster, j.Files)
	if err != nil {
		return nil, err
	}
	if j.Job.Config.Assets = files; j.Job.Fork != nil {
		j.Job.Fork.Snapshot = files[snapshotName]
		delete(files, snapshotName)
	}
	var series spool.Buffer
	defer series.Discard()
	outcome, err := j.Job.Do(ctx, game, &series)
	switch {
	case err != nil:
		return nil, err
	case outcome.Row.SetAside: // another worker may have more memory
		return nil, errors.New(outcome.Row.Error)
	}
	result := runResult{Row: outcome.Row}
	result.Row.Program = datafile.ThisProgram().SHA256
	if err := w.attach(ctx, &result, outcome.Recording, &series); err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// attach stores what is too large for a result, and names it there.
func (w *worker) attach(ctx context.Context, r *runResult, recording []byte, series *spool.Buffer) error {
	for at := int64(0); at < series.Size(); at += seriesPart {
		part, err := io.ReadAll(series.Section(at, min(at+seriesPart, series.Size())))
		if series.Size() <= maxShortSeries {
			r.Series = part
		} else if err == nil {
			r.SeriesParts = append(r.SeriesParts, scratchFile())
			err = w.cluster.Put(ctx, r.SeriesParts[len(r.SeriesParts)-1], bytes.NewReader(part))
		}
		if err != nil {
			return err
		}
	}
	if recording == nil {
		return nil
	}
	r.Recording = new(scratchFile())
	return w.cluster.Put(ctx, *r.Recording, bytes.NewReader(recording))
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
