package sweep

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/isotick/isotick"
)

// A run's process is this program started again, with jobVariable set. It reads an order
// from its standard input. On its standard output it writes answerMark, which tells the
// answer from whatever main has printed, then the series, an empty line and the outcome.
const (
	jobVariable = "ISOTICK_SWEEP_JOB"
	answerMark  = "\x00isotick sweep job\n"
)

type order struct {
	Game string
	Job  *Job
}

// A program is this one, with the games that it has when it is started again.
type program struct {
	games []*isotick.Game
	path  string
	file  os.FileInfo
	args  []string
	err   error // why it cannot be started again
}

var isolated program

// check returns why a game's runs cannot have processes of their own.
func (p *program) check(game *isotick.Game) error {
	if !slices.Contains(p.games, game) {
		return fmt.Errorf("the runs of %s need a process each, so call sweep.Isolate with the game first thing in main or TestMain; "+
			"or set Plan.ShareProcess, if the rules keep nothing in package variables", game.Rules.Name)
	}
	if p.err != nil {
		return fmt.Errorf("each run needs a process, but this program cannot start itself again: %w", p.err)
	}
	return nil
}

// Isolate gives each run of some games a process of its own, so that no package variable
// or cache can carry anything from one run to another. cli.Main calls it. Any other
// program calls it once, first thing in main: such a process is this program started
// again, and there Isolate does the run and exits.
func Isolate(games ...*isotick.Game) {
	if os.Getenv(jobVariable) != "" {
		if err := serve(games); err != nil {
			fmt.Fprintln(os.Stderr, "a run of a sweep:", err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	path, unknown := os.Executable()
	if _, err := os.Stat("/proc/self/exe"); err == nil && runtime.GOOS == "linux" {
		path = "/proc/self/exe" // which stays this build if the file is replaced
	}
	file, err := os.Stat(path)
	isolated = program{games, path, file, slices.Clone(os.Args), cmp.Or(unknown, err)}
}

func serve(games []*isotick.Game) error {
	var o order
	if err := cmp.Or(os.Unsetenv(jobVariable), gob.NewDecoder(os.Stdin).Decode(&o)); err != nil {
		return err
	}
	go func() { // the sweep holds the input open for as long as it lives
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	game, err := isotick.FindGame(games, o.Game)
	if err != nil {
		return err
	}
	answer := bufio.NewWriterSize(os.Stdout, 64<<10)
	os.Stdout = os.Stderr // for what the rules print
	_, _ = answer.WriteString("\n" + answerMark)
	outcome, err := o.Job.doHere(context.Background(), game, answer)
	return cmp.Or(err, answer.WriteByte('\n'), gob.NewEncoder(answer).Encode(outcome), answer.Flush())
}

// Do plays the match with the autopilot, in a process of its own, so [Isolate] must know
// the game. It writes any series in the form that [Sweep.Deliver] takes. If the run fails,
// its row says why, and that is no error.
func (j *Job) Do(ctx context.Context, game *isotick.Game, series io.Writer) (Outcome, error) {
	if err := isolated.check(game); err != nil {
		return Outcome{}, err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(running, isolated.path)
	// Other runs have the other cores, so a collector on each of them would only get in the way.
	cmd.Env = slices.Concat([]string{"GOMAXPROCS=2"}, os.Environ(), []string{jobVariable + "=1"})
	cmd.Args, cmd.Stderr = isolated.args, os.Stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return Outcome{}, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return Outcome{}, err
	}
	if err := cmd.Start(); err != nil {
		return Outcome{}, cmp.Or(ctx.Err(), fmt.Errorf("starting a process for a run: %w", err))
	}
	go func() { _ = gob.NewEncoder(input).Encode(order{game.Rules.Name, j}) }() // if that fails, there is no answer
	outcome, err := readAnswer(bufio.NewReader(output), series)
	if err != nil && !errors.Is(err, errNoAnswer) {
		stop()
	}
	if _ = cmd.Wait(); errors.Is(err, errNoAnswer) { // its state is in the row
		awaitInterruption(ctx, cmd.ProcessState)
		outcome, err = Outcome{Row: Row{Error: fmt.Sprintf("the run's process ended early (%s)", cmd.ProcessState), SetAside: true}}, nil
	}
	return outcome, cmp.Or(ctx.Err(), err, isolated.checkBuild())
}

// awaitInterruption gives this process time to notice a Ctrl-C that has ended another.
func awaitInterruption(ctx context.Context, ended *os.ProcessState) {
	if !ended.Exited() || runtime.GOOS == "windows" {
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

func (p *program) checkBuild() error {
	if now, err := os.Stat(p.path); err != nil || !os.SameFile(now, p.file) || now.Size() != p.file.Size() {
		return fmt.Errorf("%s has been replaced since it was started, so further runs would be of another build", p.path)
	}
	return nil
}

var errNoAnswer = errors.New("the process gave no whole answer")

func readAnswer(from *bufio.Reader, series io.Writer) (o Outcome, _ error) {
	for began := false; ; {
		switch line, err := from.ReadBytes('\n'); {
		case err != nil:
			return o, errNoAnswer
		case !began:
			began = string(line) == answerMark
		case len(line) > 1:
			if _, err := series.Write(line); err != nil {
				return o, err
			}
		case gob.NewDecoder(from).Decode(&o) != nil:
			return o, errNoAnswer
		default:
			return o, nil
		}
	}
}
