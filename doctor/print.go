package doctor

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/isotick/isotick/sim"
)

// lineWidth is where prose is wrapped.
const lineWidth = 100

// String is the report for a person.
func (r *Report) String() string {
	var page page
	page.line(0, "%s", cmp.Or(r.Headline, r.allClear()))
	r.printValues(&page)
	if r.Draw != "" {
		page.line(1, "first differing draw: %s", r.Draw)
	}
	if r.Cause != "" {
		page.line(1, "cause: %s", r.Cause.words())
		page.prose(2, r.Detail)
	}
	if r.Cause == "" || r.Cause == Unknown {
		r.printExperiments(&page)
	}
	if r.Runs > 0 {
		page.line(1, "Every tick ran at least %d times, and %s rare ones at least %d times.", r.Runs, grouped(sim.Tick(r.RareTicks)), enoughRuns)
	}
	for _, note := range r.Notes {
		page.prose(1, note)
	}
	return page.String()
}

func (r *Report) allClear() string {
	clear := fmt.Sprintf("no divergence in %s ticks of %s", grouped(r.Ticks), r.Game)
	switch r.Status {
	case Incomplete:
		return clear + ", but the file ends early"
	case Sampled:
		return fmt.Sprintf("nothing found in samples of %s ticks of %s; leave out --quick to check them all", grouped(r.Ticks), r.Game)
	}
	return clear
}

func (r *Report) printValues(page *page) {
	for _, d := range r.Differences {
		page.line(1, "%s  expected %s  actual %s", d.Place, d.Expected, d.Actual)
	}
	switch {
	case r.More+len(r.Differences) == countedDifferences:
		page.line(1, "and %d or more other fields", r.More)
	case r.More > 0:
		page.line(1, "and %d more", r.More)
	case len(r.Differences) > 0:
	case r.Expected != "" || r.Actual != "":
		page.line(1, "%s", strings.TrimSpace(fmt.Sprintf("%s  expected %s  actual %s", cmp.Or(r.Field, r.Component), r.Expected, r.Actual)))
	case r.Component != "" && r.Status == Diverged:
		page.line(1, "part: %s", r.Component)
	}
	if r.ExpectedFrom != "" && r.Expected+r.Actual != "" {
		page.line(1, "expected: %s; actual: %s", r.ExpectedFrom, r.ActualFrom)
	}
}

func (r *Report) printExperiments(page *page) {
	width := 0
	for _, x := range r.Experiments {
		width = max(width, len(x.Name))
	}
	for _, x := range r.Experiments {
		result := "the same"
		if x.Departed {
			result = "diverges"
		}
		page.line(1, "played %-*s %9s ticks  %s", width, x.Name, grouped(x.Ticks), result)
	}
}

// A page is text in which nothing from a file or a probe can act on a terminal.
type page struct{ strings.Builder }

func (p *page) line(depth int, format string, args ...any) {
	fmt.Fprintf(p, "%s%s\n", strings.Repeat("  ", depth), printable(fmt.Sprintf(format, args...)))
}

func (p *page) prose(depth int, text string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && 2*depth+len(line)+1+len(word) > lineWidth {
			p.line(depth, "%s", line)
			line = ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	p.line(depth, "%s", line)
}

// Fields are a report's keys in JSON, beside its status. What is unknown is null.
type Fields struct {
	Game         string       `json:"game"`
	Ticks        sim.Tick     `json:"ticks"`
	Cause        *string      `json:"cause"`
	Tick         *sim.Tick    `json:"tick"`
	System       *string      `json:"system"`
	Entity       *string      `json:"entity"`
	Component    *string      `json:"component"`
	Field        *string      `json:"field"`
	Expected     *string      `json:"expected"`
	Actual       *string      `json:"actual"`
	RNGSite      *string      `json:"rng_site"`
	Detail       *string      `json:"detail"`
	Next         *string      `json:"next"`
	Against      *string      `json:"against"`
	ExpectedFrom *string      `json:"expected_from"`
	ActualFrom   *string      `json:"actual_from"`
	Differences  []Difference `json:"differences"`
	Experiments  []Experiment `json:"experiments"`
	Notes        []string     `json:"notes"`
}

// Fields returns the report for a script.
func (r *Report) Fields() Fields {
	return Fields{
		Game: r.Game, Ticks: r.Ticks, Cause: known(string(r.Cause)), Tick: r.Tick, System: known(r.System),
		Entity: known(r.Entity), Component: known(r.Component), Field: known(r.Field),
		Expected: known(r.Expected), Actual: known(r.Actual), RNGSite: known(r.RNGSite),
		Detail: known(r.Detail), Next: known(r.Cause.next()), Against: known(r.Against), ExpectedFrom: known(r.ExpectedFrom), ActualFrom: known(r.ActualFrom),
		Differences: append([]Difference{}, r.Differences...), Experiments: append([]Experiment{}, r.Experiments...),
		Notes: append([]string{}, r.Notes...),
	}
}

func known(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
