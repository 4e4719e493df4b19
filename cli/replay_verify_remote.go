//go:build !js

package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/isotick/isotick/cli/internal/extra"
	"github.com/isotick/isotick/internal/outfile"
)

// judgeOnWorkers has a cluster judge the files. One that no worker could take,
// such as one without a header, is judged here.
func (v *verify) judgeOnWorkers(s *Shell, files []string, keep func(int, fileVerdict)) error {
	if v.traceRNG {
		return Usagef("--trace-rng does not work with --nats")
	}
	c, err := v.nats.connect(s)
	if err != nil {
		return err
	}
	defer c.Close()
	var sent []extra.Replay
	var places []int
	for i, path := range files {
		if one, err := s.describeForCluster(path); err == nil {
			sent, places = append(sent, one), append(places, i)
		} else {
			keep(i, fileVerdict{outcomeOf(inFile(path, err)), &verdict{File: path, status: statusOf(err)}})
		}
	}
	judged := map[int]fileVerdict{}
	return c.Verify(s.Context, sent, extra.Checks{Ticks: v.ticks, Check: v.stepping.check}, func(n int, from extra.Verdict) {
		i := places[n]
		one, first := readVerdict(files[i], from), judged[i]
		if first.verdict == nil {
			judged[i] = one
			keep(i, one)
		} else if first.result != nil && one.result != nil && fmt.Sprint(first.Hash) != fmt.Sprint(one.Hash) {
			err := fmt.Errorf("%s: two workers reached different hashes, %v and %v", files[i], first.Hash, one.Hash)
			first.outcome, first.status = outcome{Diverged, err.Error()}, Diverged
			keep(i, first)
		}
	})
}

// describeForCluster returns the game and rules of a replay that this program could play.
func (s *Shell) describeForCluster(path string) (kind extra.Replay, _ error) {
	if info, err := os.Stat(path); err == nil && info.Size() > extra.MaxFileSize {
		return kind, fmt.Errorf("it has over %d bytes, the most that a worker takes", extra.MaxFileSize)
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
	return extra.Replay{Path: path, Game: game.Rules.Name, Rules: version.Rules}, err
}

// readVerdict reads what judgeForCluster wrote, and puts the file's name in.
func readVerdict(path string, from extra.Verdict) fileVerdict {
	one := fileVerdict{outcome{Failed, from.SetAside}, &verdict{result: &result{}}}
	if from.SetAside == "" {
		if err := json.Unmarshal(from.Report, &one); err != nil {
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

// judgeForCluster is a worker's side of judgeOnWorkers.
func (s *Shell) judgeForCluster(data []byte, job extra.Checks) (json.RawMessage, error) {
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
