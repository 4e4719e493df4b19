//go:build linux

package window

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func goCommand(t *testing.T, folder string, args ...string) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", args, err, output)
	}
}

func TestTheCodeInTheManualCompiles(t *testing.T) {
	page, err := os.ReadFile("../docs/guide/window.md")
	must(t, err)
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no code")
	}
	for _, block := range blocks {
		const given = "package main\nimport (\"github.com/isotick/isotick\"; \"github.com/isotick/isotick/view\")\n%s\nvar game = &isotick.Game{View: &view.View{}}\n"
		file := filepath.Join(t.TempDir(), "main.go")
		must(t, os.WriteFile(file, fmt.Appendf(nil, given, block[1]), 0o666))
		goCommand(t, ".", "list", "-export", file) // which compiles it and links nothing
	}
}

func TestANewProjectHasAllItsPackagesAndItsWasmHasNoEbitengine(t *testing.T) {
	project := filepath.Join(t.TempDir(), "coins")
	goCommand(t, "..", "run", "./cmd/isotick", "new", project, "--window")
	for _, system := range []string{"linux", "windows", "darwin", "js"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{.ImportPath}}", ".")
		list.Dir, list.Env, list.Stderr = project, append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+map[string]string{"js": "wasm"}[system]), t.Output()
		packages, err := list.Output()
		if must(t, err); strings.Contains(string(packages), "ebiten") == (system == "js") {
			t.Errorf("for %s it is built from\n%s", system, packages)
		}
	}
}
