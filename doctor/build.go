package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
	"unicode"

	"github.com/isotick/isotick"
)

// A Build is a program that can be started as a probe.
type Build struct {
	name  string
	start func(ctx context.Context, noise io.Writer) (*link, error)
	// shared, if not nil, says why all its probes live in one process, and so share whatever
	// a game keeps in package variables.
	shared error
}

// A link is the two ends of a running probe.
type link struct {
	requests io.WriteCloser
	replies  io.Reader
	// wait waits for the probe to end, and says how it did.
	wait func() error
}

// exitDelay is how long a probe has to end by itself, once its input has ended.
const exitDelay = 2 * time.Second

// Program returns the build that some arguments start, with more variables in
// its environment. An empty directory means the present one.
func Program(name string, args []string, dir string, env ...string) *Build {
	return &Build{name: name, start: func(ctx context.Context, noise io.Writer) (*link, error) {
		cmd := exec.CommandContext(ctx, args[0], args[1:]...)
		cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = dir, append(os.Environ(), env...), noise, exitDelay
		requests, err := cmd.StdinPipe()
		if err != nil {
			return nil, err
		}
		replies, err := cmd.StdoutPipe()
		if err != nil {
			return nil, err
		}
		return &link{requests, replies, cmd.Wait}, cmd.Start()
	}}
}

// serveArgs are the arguments that make a program with cli.Main a probe.
var serveArgs = []string{"doctor", "--serve"}

// ThisProgram returns the build of the running program, which must call cli.Main.
func ThisProgram() *Build {
	program, _ := os.Executable() // without it, the build does not start
	return Program("this build", append([]string{program}, serveArgs...), "")
}

// Command returns the build that a command line names, such as
// "qemu-aarch64 ./game". No shell runs it, but quotes keep words together.
func Command(line string) (*Build, error) {
	args, err := splitWords(line)
	if err != nil {
		return nil, fmt.Errorf("the command %q: %w", line, err)
	}
	return Program(line, append(args, serveArgs...), ""), nil
}

// splitWords gives a backslash no meaning, since Windows has them in paths.
func splitWords(line string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	begun := false
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, begun = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			begun = true
		case begun:
			words, begun = append(words, word.String()), false
			word.Reset()
		}
	}
	switch {
	case quote != 0:
		return nil, fmt.Errorf("a %c is never closed", quote)
	case len(words) == 0:
		return nil, errors.New("it names no program")
	}
	return words, nil
}

// inProcess returns a build whose probes are goroutines, for where no process
// can be started.
func inProcess(game *isotick.Game, why error) *Build {
	return &Build{name: "this build", shared: why, start: func(context.Context, io.Writer) (*link, error) {
		in, requests := io.Pipe()
		replies, out := io.Pipe()
		go func() { out.CloseWithError(Serve(in, out, game)) }()
		return &link{requests, replies, replies.Close}, nil
	}}
}

// check starts a probe, and says why if that does not work.
func (b *Build) check(ctx context.Context, timeout time.Duration) error {
	p, err := b.probe(ctx, timeout)
	if err == nil {
		p.close()
	}
	return err
}
