//go:build unix

package cli_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/isotick/isotick/internal/tests/natstest"
)

// A site is a folder in which programs share a NATS server.
type site struct {
	*testing.T
	dir     string
	nats    *natstest.Server
	program string
}

func newSite(t *testing.T) *site {
	if testing.Short() {
		t.Skip("starts programs")
	}
	t.Parallel()
	return &site{t, t.TempDir(), natstest.Start(t), "game"}
}

// An output can be read while its program writes it.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(b)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// start runs the game's program, with NATS standing for the flags that reach the server.
func (s *site) start(line string) (*exec.Cmd, *output) {
	line = strings.ReplaceAll(line, "NATS", "--nats "+s.nats.URL+" --nats-lease 1500ms")
	ctx, cancel := context.WithTimeout(s.Context(), 3*time.Minute) // so that a hang fails the test
	s.Cleanup(cancel)
	cmd, out := exec.CommandContext(ctx, s.program, strings.Fields(line)...), new(output)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, out, s.Output()
	if err := cmd.Start(); err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	return cmd, out
}

func (s *site) finish(cmd *exec.Cmd, code int) {
	s.Helper()
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != code {
		s.Fatalf("%v: %v, want the exit code %d", cmd.Args, err, code)
	}
}

func (s *site) run(code int, line string) string {
	s.Helper()
	cmd, out := s.start(line)
	s.finish(cmd, code)
	return out.String()
}

func (s *site) read(name string) []byte {
	data, _ := os.ReadFile(filepath.Join(s.dir, name)) // absent is empty
	return data
}

func (s *site) write(name string, data []byte) {
	if err := os.WriteFile(filepath.Join(s.dir, name), data, 0o666); err != nil {
		s.Fatal(err)
	}
}

func (s *site) await(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("waited in vain for %s", what)
		}
	}
}

func (s *site) awaitRows(journal string, n int) {
	s.await("rows", func() bool { return bytes.Count(s.read(journal), []byte("\n")) > n })
}

func TestASweepGivesTheSameBytesOnWorkersThatComeAndGo(t *testing.T) {
	s := newSite(t)
	s.write("clay.txt", []byte("clay"))
	const sweep = "sweep orchard --seeds 1-50 --set soil=loam,clay.txt --set players=1,3 --set length=250 "
	s.run(0, sweep+"--out here.csv --share-process")

	doomed, _ := s.start("worker --jobs 2 NATS")
	s.start("worker --jobs 1 NATS")
	s.start("worker --jobs 1 NATS")
	sender, _ := s.start(sweep + "--out there.csv NATS")
	s.awaitRows("there.csv.progress", 10)
	if err := doomed.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	s.awaitRows("there.csv.progress", 30)
	s.nats.Stop()
	if s.read("there.csv") != nil {
		t.Fatal("the sweep was over before the server stopped")
	}
	s.nats.Restart()
	s.finish(sender, 0)
	if here := s.read("here.csv"); !bytes.Equal(here, s.read("there.csv")) || bytes.Count(here, []byte("\n")) != 201 {
		t.Error("the rows differ")
	}
}

func TestASweepsAssetsOutliveTheServersData(t *testing.T) {
	s := newSite(t)
	s.write("clay.txt", []byte("clay"))
	const sweep = "sweep orchard --seeds 1-40 --set soil=clay.txt --set length=2000 "
	s.run(0, sweep+"--out here.csv --share-process")

	first, _ := s.start("worker --jobs 1 NATS")
	sender, _ := s.start(sweep + "--out there.csv NATS")
	s.awaitRows("there.csv.progress", 1)
	if err := first.Process.Kill(); err != nil || s.read("there.csv") != nil {
		t.Fatalf("the sweep was over before the server lost its data, or %v", err)
	}
	s.nats.Wipe()
	s.nats.Restart()
	s.start("worker NATS")
	if s.finish(sender, 0); !bytes.Equal(s.read("here.csv"), s.read("there.csv")) {
		t.Error("the rows differ")
	}
}

func TestAnExperimentOnWorkersResumesToTheSameFiles(t *testing.T) {
	s := newSite(t)
	s.program = "savers"
	s.run(0, "run --ticks 10 --save burn-in.isr")
	// The first setting's series are short, and the second's travel as files.
	const sweep = "sweep --resume burn-in.isr --seeds 1-4 --set end=20,1000 --set fault=leak --lhs 2 --set rate=0:1e-6 --ticks 1500 "
	s.run(0, sweep+"--out here.parquet --series here-series.csv")

	s.start("worker --jobs 1 NATS")
	const there = sweep + "--out there.parquet --series there-series.csv NATS"
	sender, _ := s.start(there)
	s.awaitRows("there.parquet.progress", 100)
	_, _ = sender.Process.Kill(), sender.Wait() // on a busy machine it may have finished
	s.run(0, there)
	for _, name := range []string{".parquet", "-series.csv", "-series.csv.provenance.json"} {
		if here := s.read("here" + name); len(here) == 0 || !bytes.Equal(here, s.read("there"+name)) {
			t.Errorf("the files *%s differ", name)
		}
	}
}

func TestWorkersBringBackFailuresAndVerdicts(t *testing.T) {
	s := newSite(t)
	s.start("worker NATS")
	s.run(1, "sweep orchard --set crash=never,9 --out here.jsonl")
	s.run(1, "sweep orchard --set crash=never,9 --out there.jsonl NATS")
	if !bytes.Equal(s.read("here.jsonl"), s.read("there.jsonl")) || s.read("there-failures/run-2.isr") == nil {
		t.Errorf("the rows differ, or the replay is missing:\n%s", s.read("there.jsonl"))
	}

	s.run(0, "run orchard --record good.isr")
	good := s.read("good.isr")
	s.write("cut.isr", good[:len(good)-9])
	s.write("junk.isr", []byte("junk"))
	s.run(0, "replay export good.isr --out good.jsonl")
	s.write("lie.jsonl", regexp.MustCompile(`("stats":\{"\w+":)`).ReplaceAll(s.read("good.jsonl"), []byte("${1}99")))
	s.run(0, "replay import lie.jsonl --out lie.isr")
	here, there := s.run(1, "replay verify ."), s.run(1, "replay verify . NATS")
	if here != there || !regexp.MustCompile(`(?s)incomplete.*ok.*error.*claim_mismatch.*error`).MatchString(there) {
		t.Errorf("here:\n%sthere:\n%s", here, there)
	}
	if report := s.run(3, "replay verify lie.isr NATS"); !strings.Contains(report, "FALSE CLAIM") {
		t.Errorf("one file gives:\n%s", report)
	}
}
