package simtest_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/faulty"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
	"github.com/isotick/isotick/view"
)

// A package may have its own flag of this name.
var update = flag.Bool("update", false, "")

var orchard = testgames.Orchard(testgames.Edition{})

// A witness is a test whose failures are only written down.
type witness struct {
	*testing.T
	said   strings.Builder
	failed bool
}

type fatal struct{}

func (w *witness) Failed() bool                    { return w.failed }
func (w *witness) Log(args ...any)                 { fmt.Fprintln(&w.said, args...) }
func (w *witness) Logf(format string, args ...any) { w.Log(fmt.Sprintf(format, args...)) }

func (w *witness) Errorf(format string, args ...any) {
	w.failed = true
	w.Logf(format, args...)
}

func (w *witness) Fatalf(format string, args ...any) {
	w.Errorf(format, args...)
	panic(fatal{})
}

// hear runs a subtest, and checks how it ended and what it said.
func hear(t *testing.T, name string, fails bool, test func(testing.TB), parts ...string) {
	t.Helper()
	var w witness
	t.Run(name, func(t *testing.T) {
		defer func() {
			if value := recover(); value != nil && value != (fatal{}) {
				panic(value)
			}
		}()
		w.T = t
		test(&w)
	})
	if w.T == nil || w.Skipped() {
		return
	}
	said := strings.Join(strings.Fields(w.said.String()), " ")
	for _, part := range parts {
		if !strings.Contains(said, part) || w.failed != fails {
			t.Errorf("%s: failed is %v, and %q should be in:\n%s", name, w.failed, part, &w.said)
		}
	}
}

func needProcesses(t *testing.T) {
	if program, err := os.Executable(); err != nil || testing.Short() || exec.Command(program, "-test.run=^$").Run() != nil {
		t.Skipf("it starts many processes, which is slow or impossible on %s/%s", runtime.GOOS, runtime.GOARCH)
	}
}

func TestScenario(t *testing.T) {
	simtest.Run(t, orchard, sim.Config{Options: sim.Options{"wild": "false"}}, func(s *simtest.Scenario) {
		s.Command(1, testgames.Plant{X: 1, Y: 1})
		s.Command(1, testgames.Plant{X: -1})
		s.Advance(3)
		s.Input(1, testgames.Input{Fire: true})
		s.AdvanceUntil(5, func() bool { return len(simtest.Events[testgames.Picked](s, "picked")) > 0 })
		got := fmt.Sprintln(s.Sim.Tick(), s.Statistic("score"), simtest.Events[testgames.Picked](s, "picked")[0], s.Refusals())
		if want := "4 10 picked fruit 0:1 [{1 plant that is outside the field}]\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestWhatIsSentGoesBeforeTheAutopilot(t *testing.T) {
	simtest.Run(t, orchard, sim.Config{}, func(s *simtest.Scenario) {
		s.Input(1, testgames.Input{})
		s.Autopilot(1)
		idle := s.Statistic("walked")
		s.Autopilot(1)
		if idle != 0 || s.Statistic("walked") == 0 {
			t.Errorf("walked %v, then %v", idle, s.Statistic("walked"))
		}
	})
}

func TestAWrongKeyMapAndAMissingAutopilotEndTheTest(t *testing.T) {
	misspelt, unmanned := *orchard, *orchard
	misspelt.Keys, unmanned.Autopilot = view.KeyMap{Commands: []view.Command{{Label: "Plant", Kind: "plamt"}}}, nil
	for text, game := range map[string]*isotick.Game{`did you mean "plant"`: &misspelt, "no autopilot": &unmanned} {
		hear(t, text, true, func(t testing.TB) { simtest.Run(t, game, sim.Config{}, simtest.Autopilot(1)) }, text)
	}
}

func TestMistakesEndTheTestAndTellTheSeed(t *testing.T) {
	for text, play := range map[string]func(*simtest.Scenario){
		"the ladder broke":                        simtest.Autopilot(20),
		"not happened after 3":                    func(s *simtest.Scenario) { s.AdvanceUntil(3, func() bool { return false }) },
		`did you mean "score"`:                    func(s *simtest.Scenario) { s.Statistic("scor") },
		`no event "picks"`:                        func(s *simtest.Scenario) { simtest.Events[testgames.Picked](s, "picks") },
		`"picked" is testgames.Picked, not int32`: func(s *simtest.Scenario) { simtest.Events[int32](s, "picked") },
		"no seat 2":                               func(s *simtest.Scenario) { s.Input(2, testgames.Input{}) },
		"ran no tick":                             func(*simtest.Scenario) {},
	} {
		hear(t, text, true, func(t testing.TB) {
			simtest.Check(t, orchard, sim.Config{Seed: 42, Options: sim.Options{"crash": "9"}}, play)
		}, text, "seed 42")
	}
}

func TestSoundGamePassesAlsoWhenArrangedMidway(t *testing.T) {
	simtest.Check(t, bank, sim.Config{}, func(s *simtest.Scenario) {
		for range 2 {
			*ecs.Handle[*ecs.Resource[int64]](s.Sim.World, "balance").Get() += 500
			s.Advance(2)
		}
	})
}

func planting(fault string) sim.Config {
	return sim.Config{Seed: 7, Options: sim.Options{"fault": fault}}
}

func TestCheckPrintsTheDoctorsReport(t *testing.T) {
	needProcesses(t)
	hear(t, "second call/of a (test)", true, func(t testing.TB) {
		simtest.Check(t, bank, sim.Config{}, func(s *simtest.Scenario) { s.Advance(1) })
		simtest.Check(t, faulty.Foundry(false), planting("map-order"), simtest.Autopilot(40))
	}, "seed 7", `tick 37 in system "dispatch"`, "ledger.Entry", "cause: unordered iteration", "repro-37.isr")
	// Only another process has another id.
	hear(t, "process", true, func(t testing.TB) {
		simtest.Check(t, faulty.Foundry(false), planting("process-id"), simtest.Autopilot(40))
	}, `system "sign"`, "cause: hidden state")
}

func TestCheckFindsAFaultThatStrikesOnceInALongScenario(t *testing.T) {
	needProcesses(t)
	hear(t, "long", true, func(t testing.TB) {
		simtest.Check(t, faulty.Realm("famine-cooldown", nil), sim.Config{Seed: 1}, simtest.Autopilot(4000))
	}, `tick 1,700 in system "famine-relief"`, "cause: hidden state")
}

func TestCheckSaysWhenItHasNoFreshProcesses(t *testing.T) {
	hear(t, fmt.Sprint("only in process ", os.Getpid()), true, func(t testing.TB) {
		simtest.Check(t, faulty.Foundry(false), planting("shared-sum"), simtest.Autopilot(40))
	}, "goroutines in place of fresh processes", `system "stack"`, "cause: race")
}

const goldenPath = "testdata/orchard.isr"

var goldenConfig = sim.Config{Seed: 5, Options: sim.Options{"players": "2"}}

func TestPinnedGolden(t *testing.T) {
	simtest.Golden(t, goldenPath, orchard, goldenConfig, func(s *simtest.Scenario) {
		if s.Autopilot(60); len(simtest.Events[testgames.Picked](s, "picked")) == 0 {
			t.Error("nothing was picked")
		}
	})
}

func TestGoldenFailures(t *testing.T) {
	if *update {
		t.Skip("it would record its faults")
	}
	golden := func(path string, edition testgames.Edition, config sim.Config) func(testing.TB) {
		return func(t testing.TB) { simtest.Golden(t, path, testgames.Orchard(edition), config, nil) }
	}
	hear(t, "drift", true, golden(goldenPath, testgames.Edition{DriftAt: 5}, goldenConfig), "seed 5", "diverged at tick 5", "cause: unknown", "-update")
	hear(t, "table", true, golden(goldenPath, testgames.Edition{Points: 1}, goldenConfig), `asset "points" has changed`)
	hear(t, "seed", true, golden(goldenPath, testgames.Edition{}, sim.Config{Seed: 6}), "another seed")
	hear(t, "option", true, golden(goldenPath, testgames.Edition{}, sim.Config{Seed: 5, Options: sim.Options{"players": "3"}}), "or option")
	hear(t, "missing", true, golden("testdata/absent.isr", testgames.Edition{}, goldenConfig), "record it with go test -update")
}

func TestUpdateRecordsTheGoldenAndReachesOurOwnFlag(t *testing.T) {
	if *update {
		t.Skip("it is the flag that is tested")
	}
	needProcesses(t)
	program, _ := os.Executable()
	again := exec.Command(program, "-test.run=Golden", "-test.v", "-update")
	again.Dir = t.TempDir()
	if out, err := again.CombinedOutput(); err != nil || !strings.Contains(string(out), "it would record its faults") {
		t.Fatalf("%v\n%s", err, out)
	}
	simtest.Golden(t, filepath.Join(again.Dir, goldenPath), orchard, goldenConfig, nil)
}
