package simtest

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/doctor"
)

// probeVariable makes a test binary the doctor's probe. Its value names the
// call that is to serve, since only a call knows its game.
const probeVariable = "ISOTICK_SIMTEST_PROBE"

// These are taken before any test can change them.
var (
	wantedCall  = os.Getenv(probeVariable)
	startDir, _ = os.Getwd() // without it, probes start in the present one
)

func inProbe() bool { return wantedCall != "" }

// A call is one use of Check or Golden.
type call struct {
	t    testing.TB
	game *isotick.Game
	name string // its test's, and its number there
}

var calls = struct {
	sync.Mutex
	made map[string]int // by running test
}{made: map[string]int{}}

func numberCall(t testing.TB) string {
	calls.Lock()
	defer calls.Unlock()
	calls.made[t.Name()]++
	t.Cleanup(func() {
		calls.Lock()
		defer calls.Unlock()
		delete(calls.made, t.Name())
	})
	return fmt.Sprintf("%s %d", t.Name(), calls.made[t.Name()])
}

// enter begins a call. In a probe, the wanted call serves and ends its test,
// and those before it are to be skipped.
func enter(t testing.TB, game *isotick.Game) (c call, skip bool) {
	c = call{t, game, numberCall(t)}
	if c.name != wantedCall {
		return c, inProbe()
	}
	replies := os.Stdout
	os.Stdout = os.Stderr // whatever the game prints must not land within a reply
	if err := doctor.Serve(os.Stdin, replies, game); err != nil {
		t.Fatal(err)
	}
	t.SkipNow()
	return c, true
}

func (c call) diagnose(file []byte) *doctor.Report {
	c.t.Helper()
	report, err := doctor.Diagnose(c.t.Context(), c.game, file, doctor.Options{Self: c.build()})
	if err != nil {
		c.t.Fatalf("%v", err)
	}
	return report
}

// build is the test binary.
func (c call) build() *doctor.Build {
	program, _ := os.Executable() // without it the build does not start, and the report says so
	// The race detector would wait a second before each exit.
	return doctor.Program("the test binary", append([]string{program}, probeFlags(c.t.Name())...), startDir,
		probeVariable+"="+c.name, "GORACE=atexit_sleep_ms=0 "+os.Getenv("GORACE"))
}

// probeFlags run one test, with the package's own flags and none that write a file.
func probeFlags(test string) []string {
	levels := strings.Split(test, "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	flags := []string{"-test.run=" + strings.Join(levels, "/"), fmt.Sprint("-test.short=", testing.Short())}
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") && !strings.HasSuffix(f.Name, "update") {
			flags = append(flags, fmt.Sprintf("-%s=%s", f.Name, f.Value))
		}
	})
	return flags
}
