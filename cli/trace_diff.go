//go:build !js

package cli

import (
	"fmt"
	"strings"

	"github.com/isotick/isotick/replay/trace"
	"github.com/isotick/isotick/sim"
)

func traceDiffCommand() Command {
	return Command{
		Name: "trace diff", Args: "A B", Task: &traceDiff{},
		Summary:  "Find the first field and the first random draw in which two traces differ",
		Help:     "It compares the ticks and fields that both hold, and exits with 4 if any differ.",
		Examples: []string{"mine.ist theirs.ist", "mine.ist floats.ist --tolerance 0.001"},
	}
}

type traceDiff struct{ trace.DiffOptions }

func (t *traceDiff) Flags(f *Flags) {
	Number(f, &t.From, "from", 0, maxTick, "start at tick `N`")
	f.Func("tolerance", "let numbers differ by up to `X`, and ignore hashes", t.Tolerance.Set)
}

type traceReport struct {
	Tick *sim.Tick `json:"tick"` // the first that differs
	*trace.Report
	files []string
}

func (t *traceDiff) Run(s *Shell, files []string) (Report, error) {
	var readers [2]*trace.Reader
	for i, path := range files {
		in, err := s.open(path)
		if err != nil {
			return nil, inFile(path, err)
		}
		defer in.close()
		if readers[i], err = trace.NewReader(path, in); err != nil {
			return nil, err
		}
	}
	found, err := trace.Diff(readers[0], readers[1], t.DiffOptions)
	if err != nil {
		return nil, err
	}
	report := traceReport{Report: found, files: files}
	if tick, differs := found.FirstTick(); differs {
		report.Tick = &tick
		return report, WithStatus(Diverged, fmt.Errorf("the traces differ from tick %d", tick))
	}
	if found.Cut != "" {
		return report, WithStatus(Incomplete, fmt.Errorf("%s ends early; what is there agrees", found.Cut))
	}
	return report, nil
}

func (r traceReport) Print(p *Page) {
	if r.Tick == nil {
		p.Line("The traces agree on %s and %s, in %s.", Plural(r.Values, "value"), Plural(r.Draws, "draw"), Plural(r.Ticks, "tick"))
	}
	if d := r.State; d != nil {
		p.Line("after tick %d, %s differs", d.Tick, d.Place())
		r.printSides(p, d.A, d.B)
		if d.Others > 0 {
			p.Line("  and %s more", Plural(d.Others, "item"))
		}
	}
	if d := r.Draw; d != nil {
		p.Line("in tick %d, draw %d differs", d.Tick, d.Index)
		r.printSides(p, describeDraw(d.A), describeDraw(d.B))
	}
	if d := r.Hash; d != nil && (r.State == nil || d.Tick < r.State.Tick) {
		p.Line("after tick %d, the hashes differ, in something that was not compared", d.Tick)
		r.printSides(p, d.A, d.B)
	}
	for _, text := range r.Unmatched {
		p.Line("not compared: %s", text)
	}
}

func (r traceReport) printSides(p *Page, a, b string) {
	p.Row("", r.files[0], a)
	p.Row("", r.files[1], b)
}

func describeDraw(d *trace.Draw) string {
	if d == nil {
		return "no such draw"
	}
	words := []string{d.Kind}
	for _, part := range [][2]string{{"gave", d.Result}, {"at", d.Site}, {"in", d.System}, {"leaving", d.State}} {
		if part[1] != "" {
			words = append(words, part[0], part[1])
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}
