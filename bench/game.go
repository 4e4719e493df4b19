package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/tests/refdata"
)

var gameRows = []row{
	{"frontier/world", 1.1, match{game: "frontier", ticks: 1800, passes: 5}.measure},
	{"frontier/world-late", 1.1, match{game: "frontier", ticks: 9000, passes: 3}.measure},
	{"horde/survival", 1.1, match{game: "horde", ticks: 600, passes: rounds}.measure},
	{"near/50", 0.5, match{game: "near", ticks: 2000, passes: 31}.measure},
	{"wasm/frontier", 1.1, match{game: "frontier", ticks: 1800, passes: 3, wasm: true}.measure},
	{"wasm/horde", 1.1, match{game: "horde", ticks: 600, passes: rounds, wasm: true}.measure},
}

// A match is some ticks of a game, which the program in ./ticks plays several times.
type match struct {
	game          string
	ticks, passes int
	wasm          bool // under Node.js
}

// measure gives the mean tick with its hash, in the present code and in the
// release. The two take turns, and each tick counts with its quickest pass.
func (m match) measure(scale int) (_ result, err error) {
	args := []string{m.game, strconv.Itoa(m.ticks * scale)}
	if m.game == "frontier" {
		world, err := refdata.Find("maps/world")
		if err != nil {
			return result{}, skipped{err}
		}
		args = append([]string{"-map", world}, args...)
	}
	scratch, err := os.MkdirTemp("", "isotick-bench")
	if err != nil {
		return result{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	programs, err := m.build(scratch)
	if err != nil {
		return result{}, err
	}
	var sides [2]side
	for i, program := range programs {
		if err := sides[i].start(slices.Concat(program, args)); err != nil {
			return result{}, err
		}
		defer sides[i].stop()
	}
	ours, baseline := &sides[0], &sides[1]
	for err == nil && min(ours.passes, baseline.passes) < m.passes {
		err = errors.Join(ours.playRound(m.passes), baseline.playRound(m.passes))
	}
	note := ours.note
	if baseline.note != note {
		note += "; the release: " + baseline.note
	}
	return result{Ours: ours.meanTick(), Baseline: baseline.meanTick(), Note: note}, err
}

// build returns the commands that run ./ticks on the present code and on the release.
func (m match) build(scratch string) (programs [2][]string, err error) {
	settings, err := output("", nil, "go", "env", "GOMOD", "GOROOT")
	if err != nil {
		return programs, skipped{err}
	}
	module, goRoot, _ := strings.Cut(strings.TrimSpace(settings), "\n")
	root := filepath.Dir(module)
	released, err := sourceOfRelease(root)
	if err != nil {
		return programs, err
	}
	var env, launcher []string
	if m.wasm {
		if _, err := exec.LookPath("node"); err != nil {
			return programs, skipped{err}
		}
		env = []string{"GOOS=js", "GOARCH=wasm"}
		launcher = []string{"node", "--stack-size=8192", filepath.Join(goRoot, "lib", "wasm", "wasm_exec_node.js")}
	}
	for i, dir := range []string{root, released} {
		program := filepath.Join(scratch, fmt.Sprintf("ticks%d.exe", i))
		if _, err := output(dir, env, "go", "build", "-o", program, filepath.Join(root, "bench", "ticks", "main.go")); err != nil {
			return programs, err
		}
		programs[i] = slices.Concat(launcher, []string{program})
	}
	return programs, nil
}

// A side is a running ./ticks, and its times so far.
type side struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *json.Decoder

	least         []float64 // the nanoseconds of each sample of a pass
	next          int       // of those
	passes, ticks int       // the ticks are those of one pass
	note          string
}

func (s *side) start(args []string) (err error) {
	s.command = exec.Command(args[0], args[1:]...)
	s.command.Stderr = os.Stderr
	if s.in, err = s.command.StdinPipe(); err != nil {
		return err
	}
	out, err := s.command.StdoutPipe()
	if err != nil {
		return err
	}
	s.out = json.NewDecoder(out)
	return s.command.Start()
}

// stop ignores errors, since a side that failed has already failed a round.
func (s *side) stop() {
	_ = s.in.Close()
	_ = s.command.Wait()
}

// playRound does nothing once the side has made its passes.
func (s *side) playRound(passes int) error {
	if s.passes == passes {
		return nil
	}
	if _, err := io.WriteString(s.in, "\n"); err != nil {
		return err
	}
	var r round
	if err := s.out.Decode(&r); err != nil {
		return fmt.Errorf("reading the times of a round: %w", err)
	}
	s.add(r)
	return nil
}

// A round is as ./ticks prints it.
type round struct {
	Samples []float64
	Ticks   int
	Note    string // ends a pass
}

func (s *side) add(r round) {
	if s.passes == 0 {
		s.least, s.ticks, s.note = append(s.least, r.Samples...), s.ticks+r.Ticks, r.Note
	}
	for _, sample := range r.Samples {
		s.least[s.next] = min(s.least[s.next], sample)
		s.next++
	}
	if r.Note != "" {
		s.next, s.passes = 0, s.passes+1
	}
}

func (s *side) meanTick() float64 { return mean(s.least) * float64(len(s.least)) / float64(s.ticks) }
