package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/internal/outfile"
)

// A Shell is what a command runs in: the program's games, its terminal and its files.
type Shell struct {
	// Context ends at Ctrl-C.
	Context context.Context
	Games   []*isotick.Game
	// Program is the name that it was started by.
	Program string

	stdout, stderr io.Writer
	format         string
	jsonOut        outfile.Output
	force          bool
	files          ledger

	screen   sync.Mutex // notes may come from other goroutines
	progress *progress
}

// Game finds a game by its name.
func (s *Shell) Game(name string) (*isotick.Game, error) {
	return isotick.FindGame(s.Games, name)
}

// Note tells the user something on standard error.
func (s *Shell) Note(format string, args ...any) {
	s.screen.Lock()
	defer s.screen.Unlock()
	s.progress.clear()
	fmt.Fprintf(s.stderr, "%s: %s\n", s.Program, harmless(fmt.Sprintf(format, args...), "\n\t"))
}

// quiet returns a shell for work that runs beside other work, and shows nothing.
func (s *Shell) quiet() *Shell {
	return &Shell{Context: s.Context, Games: s.Games, Program: s.Program, stdout: io.Discard, stderr: io.Discard}
}

var errInterrupted = errors.New("interrupted")

// Interrupted returns an error once the user has pressed Ctrl-C.
func (s *Shell) Interrupted() error {
	if s.Context.Err() != nil {
		return errInterrupted
	}
	return nil
}

// bind gives a command its flags, and returns them with what runs it once they are parsed.
func (s *Shell) bind(c *Command, to *pflag.FlagSet) (*Flags, func(args []string) Status) {
	f := &Flags{FlagSet: to, shell: s, choices: map[string][]string{}}
	c.Task.Flags(f)
	f.Choice(&s.format, "format", []string{"human", "json"}, "report in this `FORM`: human or json")
	f.output(&s.jsonOut, "json-out", "also write the JSON report to `FILE`", filekind.Report)
	f.BoolVar(&s.force, "force", false, "let an output replace a file that would otherwise be kept")
	return f, func(args []string) Status {
		report, err := s.attempt(c, f, args)
		s.endProgress()
		status := s.conclude(report, err)
		if status == BadUsage {
			s.pointToHelp(c.Name)
		}
		return status
	}
}

func (s *Shell) pointToHelp(command string) {
	fmt.Fprintf(s.stderr, "See \"%s --help\".\n", strings.TrimSpace(s.Program+" "+command))
}

func (s *Shell) attempt(c *Command, f *Flags, args []string) (report Report, err error) {
	defer func() {
		// A game's own code runs in many places, such as its types' String methods.
		if value := recover(); value != nil {
			p := guard.Recovered(value, guard.NoTick, "")
			if report, err = nil, p; p.Source == "" { // nothing else says where
				err = fmt.Errorf("%w\n%s", p, p.Stack)
			}
		}
	}()
	if c.Args == "GAME" && len(args) == 0 && len(s.Games) == 1 {
		args = []string{s.Games[0].Rules.Name}
	}
	if err := s.files.enter(c, f, args); err != nil {
		return nil, err
	}
	if err := c.checkArgs(args); err != nil {
		if exists(s.jsonOut.Name) { // it may have been meant as the argument that is missing
			s.jsonOut.Name = ""
		}
		return nil, err
	}
	if err := s.checkOutputs(f.outputs); err != nil {
		return nil, err
	}
	return c.Task.Run(s, args)
}

// version names the release of Isotick that the program was built with.
func version() string {
	const module = "github.com/isotick/isotick"
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" {
				release = m.Version
			}
		}
	}
	return fmt.Sprintf("Isotick %s, %s %s/%s", release, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// refuseUsage ends a command line that could not be parsed. Its files are not
// known, so none is written.
func (s *Shell) refuseUsage(command string, args []string, err error) Status {
	if line := strings.Join(args, " "); strings.Contains(line, "--format json") || strings.Contains(line, "--format=json") {
		s.format = "json"
	}
	s.jsonOut.Name = ""
	status := s.conclude(nil, WithStatus(BadUsage, err))
	s.pointToHelp(strings.TrimSpace(command))
	return status
}

// Progress starts a bar, on a terminal only, and returns what moves it. The
// total is -1 if it is not known. The bar ends with the next, or with the command.
func (s *Shell) Progress(what string, total int64) (set func(done int64)) {
	s.endProgress()
	s.screen.Lock()
	defer s.screen.Unlock()
	s.progress = newProgress(s.stderr, harmless(what, ""), total)
	return s.progress.set
}

func (s *Shell) endProgress() {
	s.screen.Lock()
	defer s.screen.Unlock()
	s.progress.end()
	s.progress = nil
}
