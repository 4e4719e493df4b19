package starter_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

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
	if size > 6<<20 {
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

func TestAProjectWithAWindowGetsItsModule(t *testing.T) {
	_, files := newProject(t, starter.Project{Window: true})
	for name, text := range map[string]string{
		"main.go": "window.Main(game)", "go.mod": "isotick/window => ./third_party/isotick/window", "go.sum": "hajimehoshi/ebiten",
		starter.Carried + "/window/internal/gpu/shapes.kage": "func Fragment",
	} {
		if !strings.Contains(string(files[name]), text) {
			t.Errorf("%s lacks %q", name, text)
		}
	}

	// A release takes it from a proxy, which is a folder here.
	released, proxy := module.Version{Path: "github.com/isotick/isotick/window", Version: "v1.2.3"}, t.TempDir()
	var archive bytes.Buffer
	succeed(t, zip.CreateFromDir(&archive, released, "../../../../window"))
	at := released.Path + "/@v/" + released.Version
	succeed(t, starter.Write(proxy, map[string][]byte{
		at + ".zip": archive.Bytes(), at + ".mod": files[starter.Carried+"/window/go.mod"], at + ".info": []byte(`{"Version": "v1.2.3"}`),
	}))
	for name, value := range map[string]string{"GOPROXY": "file:///" + strings.TrimPrefix(filepath.ToSlash(proxy), "/"), "GOSUMDB": "off", "GOFLAGS": "-modcacherw", "GOMODCACHE": t.TempDir(), "GOTOOLCHAIN": "local"} {
		t.Setenv(name, value)
	}
	_, files = newProject(t, starter.Project{Window: true, Release: &starter.Release{Version: "v1.2.3", Sum: "h1:sum="}})
	mod := string(files["go.mod"])
	if !strings.Contains(mod, "isotick/window v1.2.3\n") || !strings.Contains(mod, "ebiten/v2") || strings.Contains(mod, "replace") || strings.Contains(mod, "chromedp") ||
		!strings.Contains(string(files["go.sum"]), "isotick/window v1.2.3/go.mod h1:") {
		t.Errorf("its go.mod is\n%s", mod)
	}
}
