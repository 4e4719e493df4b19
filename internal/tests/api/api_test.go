package api

import (
	"bytes"
	"flag"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

const module, ending = "github.com/isotick/isotick", ".api"

var release = flag.Bool("release", false, "if the API is compatible, make it the released one")

func TestTheAPIIsCompatibleWithTheReleasedOne(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	current, released := loadCurrent(t), loadReleased(t)
	if len(released.Packages) == 0 && !*release {
		t.Fatal("testdata holds no released API")
	}
	for _, change := range apidiff.ModuleChanges(released, current).Changes {
		if change.Compatible {
			t.Log(change.Message)
		} else {
			t.Errorf("this breaks programs: %s", change.Message)
		}
	}
	if *release && !t.Failed() {
		record(t, current)
	}
}

func loadCurrent(t *testing.T) *apidiff.Module {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes, Context: t.Context()}, module+"/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the module does not load: ", err)
	}
	current := &apidiff.Module{Path: module}
	for _, p := range loaded {
		if p.Name != "main" && !strings.Contains(p.PkgPath, "/internal/") && !strings.Contains(p.PkgPath, "/examples/") {
			current.Packages = append(current.Packages, p.Types)
			_, _ = os.ReadDir(p.Dir) // so that go test does not reuse a result after the package has changed
		}
	}
	return current
}

// fileOf names a package's file after its path, as in isotick.physics.debugview.api.
func fileOf(path string) string {
	return filepath.Join("testdata", strings.ReplaceAll("isotick"+strings.TrimPrefix(path, module), "/", ".")+ending)
}

func pathOf(file string) string {
	return module + strings.ReplaceAll(strings.TrimPrefix(strings.TrimSuffix(filepath.Base(file), ending), "isotick"), ".", "/")
}

func loadReleased(t *testing.T) *apidiff.Module {
	files, _ := filepath.Glob("testdata/*" + ending) // the pattern is well formed
	released, known := &apidiff.Module{Path: module}, map[string]*types.Package{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		p, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), known, pathOf(file))
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		released.Packages = append(released.Packages, p)
	}
	return released
}

// record writes no positions, so that a file changes only with its API.
func record(t *testing.T, current *apidiff.Module) {
	for _, p := range current.Packages {
		var data bytes.Buffer
		if err := gcexportdata.Write(&data, token.NewFileSet(), p); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(fileOf(p.Path()), data.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
