package command

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/web/host"
)

// commands are the few that the browser's download has room for.
func commands() []Command {
	return []Command{
		verifyCommand(),
		doctorCommand(),
	}
}

// workerFeatures add to the host of a page's Web Worker.
func workerFeatures() []func(*host.Host) {
	return []func(*host.Host){}
}

func (s *Session) dispatch(args []string, _ []Command) Status {
	if host.InWorker() {
		host.ServeWorker(host.Config{Games: s.Games, Features: workerFeatures()})
	}
	if onlyForPages {
		fmt.Fprintln(s.stderr, "this wasm was built with the tag isotick_page, so it serves a page and has no commands")
		return Failed
	}
	if slices.Equal(args, []string{"--version"}) {
		fmt.Fprintf(s.stdout, "%s: %s\n", s.Program, version())
		return OK
	}
	var usages []string
	for _, c := range commands() {
		if words := strings.Fields(c.Name); len(args) >= len(words) && slices.Equal(args[:len(words)], words) {
			return s.parseAndRun(c, args[len(words):])
		}
		usages = append(usages, c.Name+" "+c.Args)
	}
	return s.conclude(nil, Usagef("the WebAssembly build has only these commands: %s", strings.Join(usages, ", ")))
}

func (s *Session) parseAndRun(c Command, args []string) Status {
	parser := flag.NewFlagSet(c.Name, flag.ContinueOnError)
	parser.SetOutput(io.Discard)
	flags, run := s.bind(&c)
	for _, v := range flags {
		parser.Var(v, v.name, v.help)
	}
	var operands []string
	for rest := args; ; rest = parser.Args()[1:] { // the parser stops at each operand
		switch err := parser.Parse(rest); {
		case errors.Is(err, flag.ErrHelp):
			fmt.Fprintf(s.stdout, "%s.\n\nUsage:\n  %s %s %s [flags]\n\nFlags:\n", c.Summary, s.Program, c.Name, c.Args)
			parser.SetOutput(s.stdout)
			parser.PrintDefaults()
			return OK
		case err != nil:
			return s.refuseUsage(c.Name, args, err)
		case parser.NArg() == 0:
			return run(operands)
		}
		operands = append(operands, parser.Arg(0))
	}
}

// progress shows nothing, since there is no terminal.
type progress struct{}

func newProgress(io.Writer, string, int64) *progress { return nil }

func (*progress) set(int64) {}
func (*progress) clear()    {}
func (*progress) end()      {}
