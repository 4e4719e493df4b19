//go:build !js

package command

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/isotick/isotick/internal/batch"
	"github.com/isotick/isotick/internal/cluster"
	"github.com/isotick/isotick/internal/outfile"
)

// judgeOnWorkers has a cluster judge the files. One that no worker could take,
// such as one without a header, is judged here.
func (v *verify) judgeOnWorkers(s *Session, files []string, keep func(int, fileVerdict)) error {
	if v.traceRNG {
		return Usagef("--trace-rng does not work with --nats")
	}
	c, err := v.nats.connect(s)
	if err != nil {
		return err
	}
	defer c.Close()
	var sent []int
	kinds, prefix := map[int]cluster.Kind{}, rand.Text()
	for i, path := range files {
		if kinds[i], err = s.kindOf(path); err == nil {
			sent = append(sent, i)
		} else {
			keep(i, fileVerdict{outcomeOf(inFile(path, err)), &verdict{File: path, status: statusOf(err)}})
		}
	}
	stored := func(i int) cluster.File {
		return cluster.File{Bucket: cluster.Scratch, Name: fmt.Sprint(prefix, "-", i)}
	}
	job := func(i int) (cluster.Job, error) {
		in, err := s.open(files[i])
		if err == nil {
			defer in.close()
			err = c.Put(s.Context, stored(i), in)
		}
		return batch.Job{Verify: &batch.VerifyJob{Replay: stored(i), Ticks: v.ticks, Check: v.stepping.check}}.For(kinds[i]), inFile(files[i], err)
	}
	judged := map[int]fileVerdict{}
	return c.Run(s.Context, sent, job, func(i int, result cluster.Result) error {
		if i < 0 || i >= len(files) {
			return fmt.Errorf("worker %.80q sent a verdict that was not asked for", result.Worker)
		}
		one, first := readVerdict(files[i], result), judged[i]
		if first.verdict == nil {
			judged[i] = one
			keep(i, one)
			c.Drop(s.Context, stored(i))
		} else if first.result != nil && one.result != nil && fmt.Sprint(first.Hash) != fmt.Sprint(one.Hash) {
			err := fmt.Errorf("%s: two workers reached different hashes, %v and %v", files[i], first.Hash, one.Hash)
			first.outcome, first.status = outcome{Diverged, err.Error()}, Diverged
			keep(i, first)
		}
		return nil
	})
}

// kindOf returns the game and rules of a replay that this program could play.
func (s *Session) kindOf(path string) (kind cluster.Kind, _ error) {
	if info, err := os.Stat(path); err == nil && info.Size() > batch.MaxFileSize {
		return kind, fmt.Errorf("it has over %d bytes, the most that a worker takes", batch.MaxFileSize)
	}
	p, err := s.openReplay(path)
	if err != nil {
		return kind, err
	}
	defer p.close()
	game, err := s.Game(p.Header.Game)
	if err != nil {
		return kind, err
	}
	version, err := game.Rules.FindVersion(p.Header.Version.Rules)
	return cluster.Kind{Game: game.Rules.Name, Rules: version.Rules}, err
}

// readVerdict reads what verifyForCluster wrote, and puts the file's name in.
func readVerdict(path string, from cluster.Result) fileVerdict {
	one := fileVerdict{outcome{Failed, from.SetAside}, &verdict{result: &result{}}}
	if from.SetAside == "" {
		if err := json.Unmarshal(from.Payload, &one); err != nil {
			one = fileVerdict{outcome{Failed, fmt.Sprintf("worker %.80q sent an unusable verdict: %v", from.Worker, err)}, &verdict{}}
		}
	}
	if one.result != nil && (one.Game == "" || one.Hash != nil && one.RNGState == nil) {
		one.result = nil
	}
	if one.File, one.status = path, one.Status; one.Status != OK {
		one.Error = path + ": " + one.Error
	}
	return one
}

// verifyForCluster is a worker's side of judgeOnWorkers.
func (s *Session) verifyForCluster(ctx context.Context, c *cluster.Cluster, job *batch.VerifyJob) (json.RawMessage, error) {
	data, err := c.Get(ctx, job.Replay, batch.MaxFileSize)
	if err != nil {
		return nil, err
	}
	file, err := outfile.NewScratch()
	if err != nil {
		return nil, err
	}
	defer file.Discard()
	if _, err := file.Write(data); err != nil {
		return nil, err
	}
	path := file.Name()
	v := &verify{ticks: job.Ticks, stepping: stepping{workers: 1, check: job.Check}}
	one, failed := v.judge(s.quiet(), path)
	if errors.Is(failed, errInterrupted) {
		return nil, failed
	}
	result := fileVerdict{outcomeOf(failed), one}
	result.File, result.Error = "", strings.TrimPrefix(result.Error, path+": ")
	return json.Marshal(result)
}
