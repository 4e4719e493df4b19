package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/sim"
)

func listCommand() Command {
	return Command{
		Name: "replay list", Args: "DIR", Task: listReplays{},
		Summary: "List the replays in a folder, broken ones too",
		Help: `It reads each file through but simulates nothing, so "ok" means undamaged, and
the statistics are those claimed. A broken file does not change the exit code.`,
	}
}

type listReplays struct{}

func (listReplays) Flags(*Flags) {}

type replayList struct {
	Replays []listedReplay `json:"replays"`
	folder  string
}

type listedReplay struct {
	File string `json:"file"`
	outcome
	Bytes    int64     `json:"bytes"`
	Modified time.Time `json:"modified,omitzero"`
	*contents
}

// contents is what is known of a replay whose header can be read.
type contents struct {
	Game      string        `json:"game"`
	Rules     int           `json:"rules"`
	Seed      uint64        `json:"seed"`
	Start     sim.Tick      `json:"start"`
	Ticks     sim.Tick      `json:"ticks"`
	ElapsedMS *int64        `json:"elapsed_ms"`
	Stats     *jsonl.Object `json:"stats"`
	// Playable says that this program has its game and rules.
	Playable bool `json:"playable"`
}

func (listReplays) Run(s *Shell, args []string) (Report, error) {
	list := &replayList{Replays: []listedReplay{}, folder: args[0]}
	entries, err := os.ReadDir(list.folder)
	if err != nil {
		return nil, inFile(list.folder, outfile.Cause(err))
	}
	progress := s.Progress(list.folder, int64(len(entries)))
	for i, entry := range entries {
		path := filepath.Join(list.folder, entry.Name())
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			continue
		}
		if strings.EqualFold(filepath.Ext(path), ".isr") || isReplay(path) {
			if err := s.Reads(path); err != nil {
				return nil, err
			}
			list.Replays = append(list.Replays, describeReplay(s, path))
		}
		if progress(int64(i)); s.Interrupted() != nil {
			return nil, s.Interrupted()
		}
	}
	return list, nil
}

func describeReplay(s *Shell, path string) listedReplay {
	row := listedReplay{File: path}
	if info, err := os.Stat(path); err == nil {
		row.Bytes, row.Modified = info.Size(), info.ModTime().Truncate(time.Second)
	}
	p, err := s.openReplay(path)
	if err == nil {
		defer p.close()
		row.contents, err = readContents(p)
	}
	row.outcome = outcomeOf(err)
	return row
}

func readContents(p *playback) (*contents, error) {
	h := p.Header
	c := &contents{Game: h.Game, Rules: h.Version.Rules, Seed: h.Seed, Start: h.Start, Ticks: h.Start}
	if game, err := p.shell.Game(h.Game); err == nil {
		version, _ := game.Rules.VersionFor(h.Config())
		c.Playable = version == h.Version
	}
	_, err := p.Next()
	for ; err == nil; _, err = p.Next() {
		c.Ticks++
	}
	if !errors.Is(err, io.EOF) {
		return c, err
	}
	if claims := p.Claims(); claims != nil {
		c.ElapsedMS, c.Stats = new(claims.Time(p.Header.Version, p.Header.Rate).Milliseconds()), new(jsonl.Statistics(claims.Statistics))
	}
	return c, nil
}

func (l *replayList) Print(p *Page) {
	if len(l.Replays) == 0 {
		p.Line("There are no replays in %s.", l.folder)
		return
	}
	p.Row("FILE", "STATUS", "GAME", "SEED", "TICKS", "TIME", "BYTES", "NOTE")
	for _, r := range l.Replays {
		if r.contents == nil {
			p.Row(filepath.Base(r.File), r.Status, "-", "-", "-", "-", r.Bytes, r.Error)
			continue
		}
		played := "-"
		if r.ElapsedMS != nil {
			played = clockTime(*r.ElapsedMS)
		}
		p.Row(filepath.Base(r.File), r.Status, r.Game, r.Seed, r.Ticks, played, r.Bytes, r.note())
	}
}

func (r *listedReplay) note() string {
	switch {
	case r.Error != "":
		return r.Error
	case !r.Playable:
		return fmt.Sprintf("this program lacks %s rules %d", r.Game, r.Rules)
	case r.Stats != nil && len(*r.Stats) > 0:
		return fmt.Sprintf("claims %s %v", (*r.Stats)[0].Key, (*r.Stats)[0].Value)
	}
	return ""
}
