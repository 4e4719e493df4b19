//go:build !js

// Package source finds the source of the running program, and of Go.
package source

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// archiveFolder is where a release archive has the module, beside the program.
const archiveFolder = "source"

// Main returns the folder of the program's main package. It looks in a release
// archive, where the program was built, in the module cache and in the current
// folder's module.
func Main(ctx context.Context) (string, error) {
	info, stamped := debug.ReadBuildInfo()
	if !stamped {
		info = &debug.BuildInfo{}
	}
	inModule := strings.TrimPrefix(info.Path, info.Main.Path)
	if root := besideProgram(); root != "" && inModule != "" && exists(filepath.Join(root, inModule)) {
		return filepath.Join(root, inModule), nil
	}
	file := mainFile()
	if filepath.IsAbs(file) && exists(file) { // a clone, or the module cache
		return filepath.Dir(file), nil
	}
	// The source has moved, or -trimpath hid its place.
	if release := info.Main.Path + "@" + info.Main.Version; info.Main.Sum != "" && info.Main.Replace == nil {
		askGo(ctx, os.TempDir(), "mod", "download", release)
		if root := askGo(ctx, os.TempDir(), "list", "-m", "-f", "{{.Dir}}", release); root != "" {
			return filepath.Join(root, inModule), nil
		}
	}
	if folder := askGo(ctx, "", "list", "-find", "-f", "{{.Dir}}", info.Path); stamped && folder != "" {
		return folder, nil
	}
	return "", fmt.Errorf("its source, %s, is neither where it was built nor in the current folder's module", file)
}

// InStandardLibrary reports whether Go's own source has a folder with an import
// path. It asks the go command, since a release is built without a GOROOT.
func InStandardLibrary(ctx context.Context, path string) bool {
	root := askGo(ctx, os.TempDir(), "env", "GOROOT")
	return root != "" && exists(filepath.Join(root, "src", path))
}

func besideProgram() string {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if root := filepath.Join(filepath.Dir(program), archiveFolder); err == nil && exists(filepath.Join(root, "go.mod")) {
		return root
	}
	return ""
}

// askGo returns what the go command prints, or nothing if it fails.
func askGo(ctx context.Context, folder string, args ...string) string {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = folder
	output, err := command.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}

// mainFile returns the file of func main, as the compiler recorded it. Only a dump
// of all stacks shows it to another goroutine. The main one's comes first or second.
func mainFile() string {
	stacks := make([]byte, 1<<20)
	_, place, _ := strings.Cut(string(stacks[:runtime.Stack(stacks, true)]), "\nmain.main()\n\t")
	place, _, _ = strings.Cut(place, "\n")
	return filepath.FromSlash(place[:max(strings.LastIndex(place, ":"), 0)])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
