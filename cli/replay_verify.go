package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/tasktime"
	"github.com/isotick/isotick/sim"
)

func verifyCommand() Command {
	return Command{
		Name: "replay verify", Args: "FILE...", Task: &verify{},
		Summary: "Re-simulate replays, and check their hashes and claims",
		Help: `Exits with 3 if a claim is false, 4 if a hash differs, and 5 if a file ends early
but is good so far. A folder stands for the .isr files in and below it. With several
files, the gravest result counts.`,
		Examples: []string{"match.isr", "submitted/ --format json"},
	}
}

type verify struct {
	stepping stepping
	ticks    sim.Tick
	traceRNG bool
	jobs     int
	nats     natsFlags
}

func (v *verify) Flags(f *Flags) {
	f.tick(&v.ticks, "ticks", "stop at tick `N`, and leave the claims unchecked")
	f.BoolVar(&v.traceRNG, "trace-rng", false, "report where random numbers were drawn, and the last tick's draws")
	v.stepping.flags(f)
	f.jobs(&v.jobs, "files")
	v.nats.flags(f, "have the workers of the NATS server at `URL` do the checking")
}

// A verdict is the report on one file.
type verdict struct {
	File string `json:"file"`
	*result
	HashesChecked int64        `json:"hashes_checked"`
	ClaimsChecked bool         `json:"claims_checked"`
	Reported      bool         `json:"reported_by_clients"`
	FalseClaims   []falseClaim `json:"false_claims,omitempty"`
	Divergence    *divergence  `json:"divergence,omitempty"`
	Failure       *failure     `json:"failure,omitempty"`
	Draws         *drawTrace   `json:"rng_trace,omitempty"`

	status Status
}

type falseClaim struct {
	Name    string `json:"name"`
	Claimed string `json:"claimed"`
	Actual  string `json:"actual"`
}

type divergence struct {
	Tick     sim.Tick `json:"tick"`
	Expected string   `json:"expected"`
	Actual   string   `json:"actual"`
}

func divergenceIn(err error) *divergence {
	if d, ok := errors.AsType[*replay.Divergence](err); ok {
		return &divergence{d.Tick, d.Expected, d.Actual}
	}
	return nil
}

func (v *verify) Run(s *Shell, paths []string) (Report, error) {
	files, err := replaysIn(s, paths)
	if err != nil {
		return nil, err
	}
	single := len(paths) == 1 && slices.Equal(files, paths)
	if single && !v.nats.given() {
		return v.judge(s, files[0])
	}
	all, err := v.judgeAll(s, files)
	if single && err == nil {
		return all.Files[0].verdict, all.Files[0].err()
	}
	for _, file := range all.Files {
		if file.Error != "" {
			s.Note("%s", file.Error)
		}
	}
	return all, cmp.Or(err, all.gravest())
}

func (v *verify) judge(s *Shell, path string) (*verdict, error) {
	report := &verdict{File: path}
	err := v.checkFile(s, report)
	lies, _ := errors.AsType[replay.FalseClaims](err)
	for _, lie := range lies {
		report.FalseClaims = append(report.FalseClaims, falseClaim(lie))
	}
	report.status, report.Divergence, report.Failure = statusOf(err), divergenceIn(err), failureIn(err)
	if errors.As(err, new(*sim.Failure)) && report.Divergence == nil {
		err = fmt.Errorf("the recorded run failed, and fails again in the same way: %w", err)
	}
	return report, inFile(path, err)
}

// checkFile keeps a panic to its own file. A forged snapshot can cause one
// outside any step.
func (v *verify) checkFile(s *Shell, report *verdict) (err error) {
	defer guard.Catch(&err, "")
	p, err := s.startReplay(report.File)
	if err != nil {
		return err
	}
	defer p.close()
	if v.ticks < p.Header.Start {
		return fmt.Errorf("it starts at tick %d, after tick %d", p.Header.Start, v.ticks)
	}
	return v.check(p, report)
}

func (v *verify) check(p *playback, report *verdict) error {
	player, watch := p.player, new(tasktime.Stopwatch)
	v.stepping.apply(player.Sim)
	player.Layers.Metadata = []sim.Layer{watch.Stop, func(*sim.TickResult) error {
		if player.Recorded().Hashed {
			report.HashesChecked++
		}
		return nil
	}}
	if v.traceRNG {
		report.Draws = traceDraws(player.Sim)
	}
	var err error
	if v.ticks == noTick {
		err = p.verify(watch.Start)
		report.ClaimsChecked = p.Claims() != nil && (err == nil || statusOf(err) == ClaimMismatch)
	} else {
		p.showProgress(v.ticks)
		err = p.play(v.ticks, watch.Start)
	}
	result, unread := p.result(watch)
	report.result, report.Reported = result, p.Header.Reported
	return cmp.Or(err, unread)
}

func (v *verdict) Print(p *Page) {
	if v.result == nil {
		return
	}
	p.Row("status", v.status)
	v.result.Print(p)
	p.Row("checked", v.checked())
	v.printStats(p)
	if v.FalseClaims != nil {
		p.Line("")
		p.Row("FALSE CLAIM", "CLAIMED", "ACTUAL")
	}
	for _, lie := range v.FalseClaims {
		p.Row(lie.Name, lie.Claimed, lie.Actual)
	}
	v.Failure.print(p)
	v.Draws.print(p)
}

func (v *verdict) checked() string {
	text := fmt.Sprintf("the hashes of %s, but no claims", Plural(v.HashesChecked, "tick"))
	if v.ClaimsChecked {
		text = fmt.Sprintf("the hashes of %s, and the claims", Plural(v.HashesChecked, "tick"))
	}
	if v.Reported {
		text += ", as clients reported them"
	}
	return text
}
