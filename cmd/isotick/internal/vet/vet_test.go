package vet_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isotick/isotick/cmd/isotick/internal/vet"
	"github.com/isotick/isotick/lint"
)

// The test binary doubles as the tool that go vet calls.
func TestMain(m *testing.M) {
	if vet.CalledByGoVet(os.Args[1:]) {
		vet.ServeGoVet()
	}
	m.Run()
}

var game = map[string]string{
	"rules/b.go": `//isotick:deterministic
package rules

import "game/helper"

var stack helper.Stack

func Step() int {
	stack.Push(1)
	return helper.Scale(2)
}
`,
	"rules/a.go":      "package rules\n\nfunc Start() { go Step() }\n",
	"rules/a_test.go": "package rules\n\nvar tolerance = 0.5\n",
	"clean/clean.go":  "\uFEFF//isotick:deterministic\r\npackage clean\r\n\r\n//isotick:allow only drawn\r\nvar Zoom = 1.5\r\n",
	"helper/helper.go": `package helper

import "game/deep"

type Stack []int

func (s *Stack) Push(n int) { *s = append(*s, n) }

func Scale(n int) int { return deep.Scale(n) }
`,
	"deep/deep.go": "package deep\n\nimport \"math\"\n\nfunc Scale(n int) int { return int(math.Exp(float64(n))) }\n",
}

var gameFindings = []string{
	"rules/a.go:3:16: go starts a goroutine",
	"rules/b.go:9:2: package variable stack is written",
	"rules/b.go:10:9: helper.Scale -> deep.Scale (deep.go:5): math.Exp is inexact",
}

func module(t *testing.T, sources map[string]string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	files := fstest.MapFS{"go.mod": {Data: []byte("module game\n\ngo 1.26\n")}}
	for name, text := range sources {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCheckSortsFindingsAndCountsPackages(t *testing.T) {
	report, err := lint.Check(t.Context(), module(t, game), "./...")
	if err != nil {
		t.Fatal(err)
	}
	matches := func(f lint.Finding, want string) bool {
		return f.Package == "game/rules" && strings.HasPrefix(filepath.ToSlash(f.String()), want)
	}
	if report.Packages != 4 || report.Marked != 2 || !slices.EqualFunc(report.Findings, gameFindings, matches) {
		t.Errorf("got %+v, want 4 packages, 2 marked and %q", report, gameFindings)
	}
}

func TestCheckSaysWhenNothingIsMarked(t *testing.T) {
	report, err := lint.Check(t.Context(), filepath.Join(module(t, game), "helper"))
	if err != nil || report.Packages != 1 || report.Marked != 0 || len(report.Findings) != 0 {
		t.Errorf("got %+v, %v; want one unmarked package", report, err)
	}
}

func TestCheckExplainsWhatItCannotLoad(t *testing.T) {
	dir := module(t, map[string]string{
		"syntax/a.go":  "package syntax\n\nfunc {\n",
		"types/a.go":   "package types\n\nvar _ = missing\n",
		"user/a.go":    "package user\n\nimport _ \"game/types\"\n",
		"many/a.go":    "package many\n" + strings.Repeat("var _ = missing\n", 13),
		"empty/a.text": "",
	})
	for pattern, want := range map[string]string{
		"./syntax":    "a.go:3:6: expected",
		"./types":     "a.go:3:9: undefined: missing",
		"./user":      "a.go:3:9: undefined: missing",
		"./many":      "and 3 more",
		"./absent":    "absent",
		"./empty/...": "no packages match",
	} {
		if _, err := lint.Check(t.Context(), dir, pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", pattern, err, want)
		}
	}

	if _, err := lint.Check(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "packages: go: go.mod file not found") {
		t.Errorf("outside a module: got %v", err)
	}
	t.Setenv("PATH", "")
	if _, err := lint.Check(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "go command is needed") {
		t.Errorf("without the go command: got %v", err)
	}
}

func TestGoVetFindsTheSame(t *testing.T) {
	dir := module(t, game)
	tool, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	goVet := func(pattern string) (string, error) {
		command := exec.CommandContext(t.Context(), "go", "vet", "-vettool="+tool, pattern)
		command.Dir = dir
		output, err := command.CombinedOutput()
		return filepath.ToSlash(string(output)), err
	}

	if output, err := goVet("./clean"); err != nil {
		t.Errorf("a clean package fails: %v\n%s", err, output)
	}
	output, err := goVet("./...")
	if err == nil || strings.Contains(output, "_test.go") {
		t.Errorf("got %v, want a failure that names no test file:\n%s", err, output)
	}
	for _, want := range gameFindings {
		if !strings.Contains(output, want) {
			t.Errorf("%q is missing from:\n%s", want, output)
		}
	}
}

func TestOrdinaryCommandsAreNotTakenForGoVet(t *testing.T) {
	for _, line := range []string{"", "vet ./...", "--version", "replay info vet.cfg", "run -flags"} {
		if vet.CalledByGoVet(strings.Fields(line)) {
			t.Errorf("%q is taken for a call by go vet", line)
		}
	}
}
