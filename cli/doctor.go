//go:build !js

package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/internal/spool"
)

// maxWholeBytes is the most of a file that is held in memory. One frame of the
// doctor's protocol carries as much.
const maxWholeBytes = 1 << 30

func doctorCommand() Command {
	return Command{
		Name: "doctor", Args: "[FILE] [OTHER]", Task: &consultation{},
		Summary: "Trace a divergence to its tick, system, field and cause",
		Help: `FILE is a replay or a desync bundle. Alone, the doctor plays it again in fresh
processes, in every way that must not matter. With --against it compares this
build with another, and with OTHER one recording with another.

Exits with 4 if it finds a fault, and writes a short replay that reproduces it.`,
		Examples: []string{"match.isr", `match.isr --against "qemu-aarch64 ./game-arm64"`, "mine.isr theirs.isr"},
	}
}

type consultation struct {
	doctor.Options
	against        string
	repro          outfile.Output
	noRepro, serve bool
}

func (c *consultation) Flags(f *Flags) {
	f.Func("against", "compare with the build that `COMMAND` starts, such as ./old", func(line string) (err error) {
		c.against = line
		c.Against, err = doctor.Command(line)
		return err
	})
	f.BoolVar(&c.Thorough, "thorough", false, "repeat every tick 64 times, and not only the rare ones")
	f.BoolVar(&c.Quick, "quick", false, "play only samples of the ticks; with no finding the status is sampled, not ok")
	f.output(&c.repro, "repro", "write the short replay to `FILE` (default: repro-TICK.isr, beside the input)", filekind.Recording)
	f.BoolVar(&c.noRepro, "no-repro", false, "write no short replay")
	f.add("timeout", time.Minute.String(), "give up on a build that is silent for this `TIME`", func(text string) (err error) {
		if c.Timeout, err = time.ParseDuration(text); err != nil || c.Timeout <= 0 {
			return errors.New("it is not a time such as 90s")
		}
		return nil
	})
	f.BoolVar(&c.serve, "serve", false, serveDoctorHelp)
}

func (c *consultation) Run(s *Shell, args []string) (Report, error) {
	switch {
	case c.serve && len(args) > 0:
		return nil, Usagef("--serve takes no file")
	case c.serve:
		return nil, s.serveDoctor()
	case len(args) == 0:
		return nil, Usagef("FILE is missing")
	case c.Quick && c.Thorough:
		return nil, Usagef("--quick and --thorough contradict each other")
	case c.noRepro && c.repro.Name != "":
		return nil, Usagef("--repro and --no-repro contradict each other")
	}
	os.Stdout = os.Stderr // whatever a game prints must not land in the report
	file, err := c.gather(s, args)
	if err != nil {
		return nil, err
	}
	game, err := doctor.GameOf(s.Games, file)
	if err != nil {
		return nil, inFile(args[0], err)
	}
	c.Self, c.Progress = doctor.ThisProgram(), showStages(s)
	found, err := doctor.Diagnose(s.Context, game, file, c.Options)
	if err != nil {
		return nil, cmp.Or(s.Interrupted(), inFile(args[0], err))
	}
	report := &diagnosis{Fields: found.Fields(), text: found.String(), status: found.Status}
	if err := c.writeRepro(s, args[0], found, report); err != nil {
		s.Note("%v", err) // the diagnosis stands without it
	}
	return report, inFile(args[0], verdictOf(found))
}

// showStages gives each thing that the doctor does a bar of its own.
func showStages(s *Shell) func(doing string, done, total int64) {
	var stage string
	var set func(int64)
	return func(doing string, done, total int64) {
		if doing != stage || set == nil {
			stage, set = doing, s.Progress(doing, cmp.Or(total, -1))
		}
		set(done)
	}
}

// gather reads the files, and returns the first.
func (c *consultation) gather(s *Shell, args []string) (file []byte, err error) {
	if file, err = s.readWhole(args[0]); err == nil && len(args) > 1 {
		c.Other, err = s.readWhole(args[1])
	}
	if path := args[0] + checkpointSuffix; err == nil && exists(path) {
		if err = s.Reads(path); err == nil {
			c.Checkpoints, err = s.readWhole(path)
		}
	}
	return file, err
}

func (s *Shell) readWhole(path string) ([]byte, error) {
	file, err := s.open(path)
	if err != nil {
		return nil, inFile(path, err)
	}
	defer file.close()
	data, err := spool.ReadAll(file, maxWholeBytes)
	if errors.Is(err, spool.ErrTooLarge) {
		err = fmt.Errorf("it is larger than the %d bytes that this command takes", maxWholeBytes)
	}
	return data, inFile(path, err)
}

func (c *consultation) writeRepro(s *Shell, input string, found *doctor.Report, report *diagnosis) error {
	if found.Repro == nil || c.noRepro {
		return nil
	}
	out := &c.repro
	if out.Name == "" {
		out = &outfile.Output{Name: filepath.Join(filepath.Dir(input), fmt.Sprintf("repro-%d.isr", *found.Tick)), Numbered: true}
	}
	if err := out.Save(found.Repro); err != nil {
		return err
	}
	path := out.Name
	report.Repro, report.reproduce = &path, s.Program+" doctor "+ShellWord(path)
	if found.NeedsAgainst {
		report.reproduce += " --against " + ShellWord(c.against)
	}
	if !isRegularFile(path) { // it went to a device or a pipe
		return nil
	}
	return report.saveBesideRepro(s)
}

// saveBesideRepro writes the report that the debugger opens with.
func (d *diagnosis) saveBesideRepro(s *Shell) error {
	fields := d.Fields
	fields.Experiments = []doctor.Experiment{} // which vary, and would make each visit a new file
	data, err := json.MarshalIndent(fields, "", "  ")
	if err != nil {
		return err
	}
	data = append(data, '\n')
	out := outfile.Output{Name: strings.TrimSuffix(*d.Repro, ".isr") + ".json", Numbered: true}
	if err := out.Save(data); err != nil {
		return err
	}
	path := out.Name
	d.Saved, d.look = &path, fmt.Sprintf("%s replay play %s --report %s", s.Program, ShellWord(*d.Repro), ShellWord(path))
	return nil
}

// verdictOf gives a diagnosis its status. The report has said it all.
func verdictOf(found *doctor.Report) error {
	switch found.Status {
	case doctor.Diverged:
		return statusError{errors.New(found.Headline), Diverged, true}
	case doctor.Refused:
		return statusError{errors.New(found.Detail), Failed, true}
	case doctor.Incomplete:
		return statusError{errors.New("it ends early"), Incomplete, true}
	}
	return nil
}

type diagnosis struct {
	doctor.Fields
	Repro *string `json:"repro"`
	Saved *string `json:"report"`

	status                doctor.Status
	text, reproduce, look string
}

func (d *diagnosis) isSample() bool { return d.status == doctor.Sampled }

func (d *diagnosis) Print(p *Page) {
	for line := range strings.Lines(d.text) {
		p.Line("%s", strings.TrimSuffix(line, "\n"))
	}
	if d.reproduce != "" {
		p.Line("  reproduce: %s", d.reproduce)
	}
	if d.look != "" {
		p.Line("  look at it: %s", d.look)
	}
}
