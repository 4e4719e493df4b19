//go:build !js

package cli

import (
	"github.com/isotick/isotick/web"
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

func (p *replayPlay) Run(s *Shell, args []string) (Report, error) {
	data, err := s.readWhole(args[0])
	if err != nil {
		return nil, err
	}
	var report *web.File
	if p.report != "" {
		report = &web.File{Name: p.report}
		if report.Data, err = s.readWhole(p.report); err != nil {
			return nil, err
		}
	}
	site, err := web.Debug(s.Games, web.File{Name: args[0], Data: data}, report)
	if err != nil {
		return nil, err
	}
	defer site.Close()
	return nil, p.page.serve(s, site)
}
