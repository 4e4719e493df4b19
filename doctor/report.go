package doctor

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A Status is how a diagnosis ended.
type Status string

// The statuses, as JSON reports name them.
const (
	OK         Status = "ok"
	Sampled    Status = "sampled" // a quick look found nothing
	Diverged   Status = "diverged"
	Incomplete Status = "incomplete" // the replay ends early; what is there is good
	Refused    Status = "error"      // a build lacks the replay's rules, options or assets
)

// A Report is what the doctor found. What it could not find out is empty.
type Report struct {
	Status   Status
	Game     string
	Ticks    sim.Tick // in the replay
	Against  string   // the other build's Go release and platform
	Headline string

	Cause  Cause
	Detail string // the evidence for the cause

	Tick                     *sim.Tick
	System                   string
	Entity, Component, Field string
	Expected, Actual         string
	ExpectedFrom, ActualFrom string // the runs that gave them
	// Differences are the first fields that differ, and More counts the rest.
	Differences []Difference
	More        int
	RNGSite     string
	Draw        string // the first that differs, on both sides

	Experiments []Experiment
	// Runs is how often every tick was stepped and compared, at least, where nothing
	// was found. RareTicks were stepped 40 times or more.
	Runs, RareTicks int
	Notes           []string

	// Repro is a short replay with the fault. With NeedsAgainst, it takes the
	// other build to show it.
	Repro        []byte
	NeedsAgainst bool

	first *ecs.Difference
}

// A Difference is one field on which two runs disagree.
type Difference struct {
	Place    string `json:"place"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
}

// An Experiment is one way in which the replay was played.
type Experiment struct {
	Name     string   `json:"name"`
	Ticks    sim.Tick `json:"ticks"` // that it covered
	Departed bool     `json:"departed"`
}

func (r *Report) diverged(tick sim.Tick) {
	r.Status, r.Tick, r.Headline = Diverged, &tick, "diverged at tick "+grouped(tick)
}

func (r *Report) blame(name string, phase sim.Phase) {
	r.System = name
	r.Headline += " in " + sim.Task{Phase: phase, Name: name}.String()
}

func (r *Report) conclude(cause Cause, detail string) { r.Cause, r.Detail = cause, detail }

func (r *Report) list(found []ecs.Difference) {
	if len(found) == 0 {
		return
	}
	r.first = &found[0]
	r.Component, r.Field, r.Expected, r.Actual = r.first.Part, r.first.Field, r.first.A, r.first.B
	if entity := r.first.Key.Entity; !entity.IsZero() {
		r.Entity = entity.String()
	}
	for _, d := range found[:min(len(found), shownDifferences)] {
		r.Differences = append(r.Differences, Difference{d.Place(), d.A, d.B})
	}
	r.More = len(found) - len(r.Differences)
}

// log adds ticks to the latest experiment, or starts another.
func (r *Report) log(name string, ticks sim.Tick, departed bool) {
	if last := len(r.Experiments) - 1; last >= 0 && r.Experiments[last].Name == name {
		r.Experiments[last] = Experiment{name, r.Experiments[last].Ticks + ticks, departed}
		return
	}
	r.Experiments = append(r.Experiments, Experiment{name, ticks, departed})
}

func (r *Report) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// grouped writes a count as in 4,812.
func grouped(n sim.Tick) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
