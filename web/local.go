//go:build !js

package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/web/internal/debugger"
	"github.com/isotick/isotick/web/internal/host"
	"github.com/isotick/isotick/web/internal/live"
	"github.com/isotick/isotick/web/internal/watch"
)

// A File is a file's name and its bytes.
type File struct {
	Name string
	Data []byte
}

// A Local is a site whose matches run in this process, with the debugger.
type Local struct {
	// Record, if not nil, creates a file for the replay of each match.
	Record func(game string) (file io.WriteCloser, name string, err error)

	files   Files
	config  host.Config
	history *debugger.History
}

// Local readies the site to be served from this process. Its page can also verify
// the replays of some other games.
func (s Site) Local(others ...*isotick.Game) (*Local, error) {
	return s.local(debugger.Config{}, others)
}

// Debug readies a page that shows a replay of one of some games in the debugger.
// With a doctor's report as JSON, it opens at the fault. Errors name their file.
func Debug(games []*isotick.Game, recording File, report *File) (_ *Local, err error) {
	tool := debugger.Config{Name: recording.Name}
	game, err := gameOf(games, recording.Data)
	if err == nil {
		tool.Replay, err = debugger.Open(game, recording.Data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", recording.Name, err)
	}
	defer func() {
		if err != nil {
			tool.Replay.Close()
		}
	}()
	if report != nil {
		if tool.Report, err = debugger.ReadReport(report.Name, bytes.NewReader(report.Data)); err != nil {
			return nil, err
		}
		if err := tool.Replay.Covers(tool.Report); err != nil {
			return nil, fmt.Errorf("%s: %w", report.Name, err)
		}
	}
	return Site{Games: []*isotick.Game{game}}.local(tool, nil)
}

func gameOf(games []*isotick.Game, recording []byte) (*isotick.Game, error) {
	reader, err := replay.NewReader(bytes.NewReader(recording))
	if err != nil {
		return nil, err
	}
	return isotick.FindGame(games, reader.Header.Game)
}

func (s Site) local(tool debugger.Config, others []*isotick.Game) (*Local, error) {
	l := &Local{history: tool.Replay, config: host.Config{
		Games: slices.Concat(s.Games, others), Options: s.Options, Saved: s.Saved.Data, Features: []func(*host.Host){tool.Feature},
	}}
	if s.Wasm == nil {
		_, name := filepath.Split(tool.Name)
		s.modules, s.settings = []string{"debugger/debugger.js"}, map[string]any{"replay": name, "report": tool.Report}
		if build := watch.ThisBuild(); Watched() {
			l.config.Features = append(l.config.Features, live.Feature(build.Folder))
			s.modules, s.settings["build"] = append(s.modules, "live/live.js"), build.Number
		}
	}
	var err error
	if l.files, err = s.files(); err != nil {
		return nil, err
	}
	return l, errors.Join(l.files.add("debugger", debugger.Page, "page"), l.files.add("live", live.Page, "page"))
}

// Close stops the work that [Debug] began in the background.
func (l *Local) Close() {
	if l.history != nil {
		l.history.Close()
	}
}
