//go:build !js

package command

import (
	"bytes"
	"path/filepath"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/debugger"
	"github.com/isotick/isotick/internal/doctor"
	"github.com/isotick/isotick/internal/web"
	"github.com/isotick/isotick/internal/web/host"
	"github.com/isotick/isotick/replay"
)

func replayPlayCommand() Command {
	return Command{
		Name: "replay play", Args: "FILE", Task: &replayPlay{},
		Summary: "Watch and debug a replay in the browser",
		Help: `Scrub and step through it, look at any state, see which system changed what, or
take over and play on. It works for a game with no view too. Ctrl-C stops serving.`,
		Examples: []string{"match.isr", "repro-37.isr --report repro-37.json"},
	}
}

type replayPlay struct {
	page   localPage
	report string
}

func (p *replayPlay) Flags(f *Flags) {
	p.page.flags(f)
	f.Input(&p.report, "report", "open at the fault in `FILE`, a doctor's report as JSON")
}

func (p *replayPlay) Run(s *Session, args []string) (Report, error) {
	data, err := s.readWhole(args[0])
	if err != nil {
		return nil, err
	}
	game, history, err := s.openHistory(data)
	if err != nil {
		return nil, inFile(args[0], err)
	}
	defer history.Close()
	tool := debugger.Config{Replay: history, Name: filepath.Base(args[0])}
	if p.report != "" {
		if tool.Report, err = p.readReport(s, history); err != nil {
			return nil, err
		}
	}
	games := []*isotick.Game{game}
	return nil, p.page.serve(s, &web.Site{Games: games}, host.Config{Games: games}, tool)
}

func (s *Session) openHistory(data []byte) (*isotick.Game, *debugger.History, error) {
	reader, err := replay.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	game, err := s.Game(reader.Header.Game)
	if err != nil {
		return nil, nil, err
	}
	history, err := debugger.Open(game, data)
	return game, history, err
}

func (p *replayPlay) readReport(s *Session, history *debugger.History) (*doctor.Fields, error) {
	file, err := s.open(p.report)
	if err != nil {
		return nil, inFile(p.report, err)
	}
	defer file.close()
	report, err := debugger.ReadReport(p.report, file)
	if err != nil {
		return nil, err
	}
	return report, inFile(p.report, history.Covers(report))
}
