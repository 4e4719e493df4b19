package lint_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/isotick/isotick/lint"
)

func unpack(t *testing.T, archive *txtar.Archive) string {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	files, err := txtar.FS(archive)
	dir := t.TempDir()
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// checkWanted compares the findings in the rules with the comments there.
func checkWanted(t *testing.T, edit func(*txtar.Archive), patterns ...string) {
	archive, err := txtar.ParseFile("testdata/program.txtar")
	if err != nil {
		t.Fatal(err)
	}
	edit(archive)
	report, err := lint.Check(t.Context(), unpack(t, archive), patterns...)
	if err != nil {
		t.Fatal(err)
	}
	left := report.Findings
	for i, line := range strings.Split(string(archive.Files[1].Data), "\n") {
		if _, want, ok := strings.Cut(line, "// want "); ok {
			n := len(left)
			left = slices.DeleteFunc(left, func(f lint.Finding) bool {
				return filepath.ToSlash(f.File) == archive.Files[1].Name && f.Line == i+1 && regexp.MustCompile(want).MatchString(f.Message)
			})
			if len(left) != n-1 {
				t.Errorf("%d findings match line %d: %s", n-len(left), i+1, line)
			}
		}
	}
	for _, f := range left {
		t.Errorf("not wanted: %s", f)
	}
}

func TestCallsAreFollowedThroughTheWholeProgram(t *testing.T) {
	checkWanted(t, func(*txtar.Archive) {}, "./...")
	checkWanted(t, func(*txtar.Archive) {}, "./rules")
}

// A newer Go has a standard library that this one cannot check. An overlay stands in for it.
func TestANewerStandardLibraryIsNoObstacle(t *testing.T) {
	checkWanted(t, func(_ *txtar.Archive) {
		dir := t.TempDir()
		root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
		future, overlay := filepath.Join(dir, "future.go"), filepath.Join(dir, "overlay.json")
		source := "package sort\n\nfunc (s IntSlice) Map[T any](f func(int) T) []T { return builtinOfTheFuture(s, f) }\n"
		replace, _ := json.Marshal(map[string]any{"Replace": map[string]string{
			filepath.Join(strings.TrimSpace(string(root)), "src", "sort", "future.go"): future,
		}})
		if err := errors.Join(err, os.WriteFile(future, []byte(source), 0o666), os.WriteFile(overlay, replace, 0o666)); err != nil {
			t.Fatal(err)
		}
		t.Setenv("GOFLAGS", "-overlay="+overlay)
	}, "./...")
}

// To try another Go release, name its bin folder in ISOTICK_OTHER_GO.
func TestAnotherGoOnThePath(t *testing.T) {
	bin := os.Getenv("ISOTICK_OTHER_GO")
	if bin == "" {
		t.Skip("ISOTICK_OTHER_GO is not set")
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GOROOT", "")
	checkWanted(t, func(*txtar.Archive) {}, "./...")
	checkWanted(t, func(archive *txtar.Archive) { archive.Files[0].Data = []byte("module game\n\ngo 1.27\n") }, "./...")
}
