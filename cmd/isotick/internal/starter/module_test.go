package starter_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/isotick/isotick/cmd/isotick/internal/starter"
)

func newProject(t *testing.T, p starter.Project) (dir string, files map[string][]byte) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	var err error
	p.Game, p.Module = "coins", "coins"
	p.Source, err = filepath.Abs("../../../..")
	succeed(t, err)
	files, err = p.Files(t.Context())
	succeed(t, err)
	dir = t.TempDir()
	succeed(t, starter.Write(dir, files))
	return dir, files
}

func TestAProjectCarriesWhatItNeedsAndNoMore(t *testing.T) {
	dir, files := newProject(t, starter.Project{})
	source, _ := filepath.Abs("../../../..")
	size := 0
	for name, data := range files {
		if size += len(data); strings.Contains(string(data), source+string(filepath.Separator)) || strings.Contains(name, "testdata") {
			t.Errorf("%s should not be there, or names the folder that it came from", name)
		}
	}
	if size > 5<<20 {
		t.Errorf("it has %d bytes", size)
	}

	var used []string
	for _, goos := range []string{"linux", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-test", "-f", "{{with .Module}}{{.Path}}{{end}}", "./...", "tool")
		list.Dir, list.Env, list.Stderr = dir, append(os.Environ(), "GOOS="+goos), t.Output()
		output, err := list.Output()
		succeed(t, err)
		used = append(used, strings.Fields(string(output))...)
	}
	mod, err := modfile.Parse("go.mod", files["go.mod"], nil)
	succeed(t, err)
	for _, r := range mod.Require {
		if !slices.Contains(used, r.Mod.Path) {
			t.Errorf("a user gets %s and does not need it; move it to the last block of go.mod", r.Mod.Path)
		}
	}
}

func TestAProjectOfAReleaseCarriesNoSource(t *testing.T) {
	dir, files := newProject(t, starter.Project{Release: &starter.Release{Version: "v1.2.3", Sum: "h1:sum="}})
	if _, err := os.Stat(filepath.Join(dir, starter.Carried)); err == nil {
		t.Error("it carries the source")
	}
	if mod := string(files["go.mod"]); !strings.Contains(mod, "require github.com/isotick/isotick v1.2.3\n") || strings.Contains(mod, "replace") {
		t.Errorf("its go.mod is\n%s", mod)
	}
	if !regexp.MustCompile(`isotick v1.2.3 h1:sum=\n.*isotick v1.2.3/go.mod h1:.{43}=\n$`).Match(files["go.sum"]) {
		t.Error("its go.sum lacks the release")
	}
}
