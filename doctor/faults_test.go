package doctor_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/internal/tests/faulty"
	"github.com/isotick/isotick/replay"
)

// A row is one line of the manual's table of planted faults.
type row struct{ fault, mode, summary string }

// manualTable returns the cells of the rows under a heading that start with a name.
func manualTable(heading string) (rows [][]string) {
	_, table, _ := strings.Cut(string(must(os.ReadFile("../docs/reference/doctor-faults.md"))), heading)
	table, _, _ = strings.Cut(table, "\n## ")
	for line := range strings.Lines(table) {
		if strings.HasPrefix(line, "| `") {
			cells := strings.Split(strings.ReplaceAll(line, "`", ""), "|")[1:]
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			rows = append(rows, cells)
		}
	}
	return rows
}

func manualRows(t *testing.T) (rows []row) {
	for _, cells := range manualTable("## Planted faults") {
		rows = append(rows, row{cells[0], cells[2], strings.Join(cells[3:7], " | ")})
	}
	listed := append([]string{"chatter"}, harmless...)
	for _, r := range rows {
		listed = append(listed, r.fault)
	}
	if slices.Sort(listed); !slices.Equal(listed, faulty.Faults()) {
		t.Fatalf("the manual lists %q, but the game has %q", listed, faulty.Faults())
	}
	return rows
}

func TestPlantedFaultsAreTracedAsTheManualSays(t *testing.T) {
	for _, r := range manualRows(t) {
		if testing.Short() && r.fault != "map-order" && r.fault != "rounding" {
			continue
		}
		t.Run(r.fault, func(t *testing.T) {
			c := inquiry{File: recordFault(r.fault, false)}
			t.Parallel() // only now, since recording uses a package variable
			switch r.mode {
			case "other build":
				c.Against = build(t, "changed")
			case "arm64":
				c.Against = crossBuild(t, "linux", "arm64", "qemu-aarch64")
			}
			report := diagnose(t, c)
			want(t, summary(report), r.summary)
			if report.Status == doctor.Diverged && report.System != "(set-up)" {
				checkRepro(t, c, report)
			}
		})
	}
}

// checkRepro sees that the short replay is short, and has the fault.
func checkRepro(t *testing.T, c inquiry, report *doctor.Report) {
	reader := must(replay.NewReader(bytes.NewReader(report.Repro)))
	if end, _ := reader.End(); end != faulty.Due+1 || end-reader.Header.Start > 5 || reader.Header.Snapshot == nil {
		t.Errorf("the short replay goes from tick %d to %d", reader.Header.Start, end)
	}
	if report.NeedsAgainst != (c.Against != nil) {
		t.Errorf("it needs the other build: %v", report.NeedsAgainst)
	}
	c.File = report.Repro
	again := diagnose(t, c)
	if again.Status != doctor.Diverged || *again.Tick != faulty.Due || again.Cause != doctor.Unknown && summary(again) != summary(report) {
		t.Errorf("the short replay gives %s", summary(again))
	}
}

// crossBuild builds a probe for another platform, which a runner starts.
func crossBuild(t *testing.T, goos, goarch, runner string) *doctor.Build {
	t.Helper()
	if runtime.GOARCH != "amd64" || fusesMultiplyAdd {
		t.Skip("it compares with a platform that does not fuse multiplying and adding")
	}
	if _, err := exec.LookPath(runner); err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s is not installed; on Debian it is in qemu-user", runner)
	}
	program := filepath.Join(t.TempDir(), "probe")
	compile := exec.Command("go", "build", "-o", program, "./testdata/probe")
	compile.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0")
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return must(doctor.Command(runner + " '" + program + "'"))
}

// These are variables, so that the compiler cannot work the sum out itself.
var (
	tenth, ten       = 0.1, 10.0
	fusesMultiplyAdd = tenth*ten-1 != 0
)

func TestDrawsAreNamedByTheirLines(t *testing.T) {
	source := strings.Split(string(must(os.ReadFile("../internal/tests/faulty/faults.go"))), "\n")
	for fault, line := range map[string]string{
		"swapped-draws": "func() { step.Rand.Range(0, 1<<20) })",
		"silent-swap":   "func() { step.Rand.Uint32() })",
		"extra-draw":    "step.Rand.Num()",
	} {
		report := diagnose(t, inquiry{File: recordFault(fault, false), Against: build(t, "changed")})
		number := slices.IndexFunc(source, func(text string) bool { return strings.TrimSpace(text) == line }) + 1
		want(t, report.RNGSite, "faulty/faults.go:"+strconv.Itoa(number))
	}
}

func TestDetailsFitTheEvidence(t *testing.T) {
	wantIn(t, diagnose(t, inquiry{File: recordFault("other-bounds", false), Against: build(t, "changed")}).Detail, "Its bounds differ")
}

func TestExpectedIsTheSideThatMatchesTheRecording(t *testing.T) {
	for changed, values := range map[bool]string{false: "3 4", true: "4 3"} {
		report := diagnose(t, inquiry{File: recordFault("list-item", changed), Against: build(t, "changed")})
		want(t, report.Expected+" "+report.Actual, values)
	}
}

// harmless are the plants that the runtime makes right.
var harmless = []string{"held-pointer", "undeclared-read"}

func TestWhatTheRuntimeMakesRightIsNoFault(t *testing.T) {
	for _, plant := range harmless {
		want(t, string(diagnose(t, inquiry{File: recordFault(plant, false)}).Status), "ok")
	}
}

func TestAChangedSetUpOrLayoutIsNamedAndHasAShortReplay(t *testing.T) {
	for fault, detail := range map[string]string{"set-up": "Set-up gives the two builds different first states", "layout": `resource "tongs", field Grip`} {
		report := diagnose(t, inquiry{File: recordFault(fault, false), Against: build(t, "changed")})
		wantIn(t, report.Detail, detail)
		if end, _ := must(replay.NewReader(bytes.NewReader(report.Repro))).End(); end != 1 || !report.NeedsAgainst {
			t.Errorf("%s: the short replay ends at tick %d", fault, end)
		}
	}
}
