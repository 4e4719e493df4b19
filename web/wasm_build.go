//go:build !js

package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/isotick/isotick/internal/source"
)

// pageTag leaves the command line out of the wasm. It lets a game leave out its
// view's files too, since the page gets them from the site.
const pageTag = "isotick_page"

// BuildWasm builds the main package in a folder with the Go toolchain.
func BuildWasm(ctx context.Context, folder string) (*Wasm, error) {
	scratch, err := os.MkdirTemp("", "isotick-wasm")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	file := filepath.Join(scratch, "game.wasm")
	if _, err := runGo(ctx, folder, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-tags="+strings.TrimSuffix(pageTag+","+buildSetting("-tags"), ","), "-o", file, "."); err != nil {
		return nil, fmt.Errorf("building the wasm in %s: %w", folder, err)
	}
	wasm := &Wasm{}
	if wasm.Support, err = toolchainSupport(ctx, folder); err != nil {
		return nil, err
	}
	wasm.Packed, err = readAndPack(file)
	return wasm, err
}

// runGo runs the go command for the browser's platform, and returns what it prints.
func runGo(ctx context.Context, folder string, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Stderr, command.Env = folder, &complaints, append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	output, err := command.Output()
	if err != nil {
		return "", errors.New(strings.TrimSpace(fmt.Sprintf("%v\n%s", err, &complaints)))
	}
	return strings.TrimSpace(string(output)), nil
}

// toolchainSupport returns the wasm_exec.js of the Go that builds in a folder.
func toolchainSupport(ctx context.Context, folder string) ([]byte, error) {
	root, err := runGo(ctx, folder, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", supportFile))
}

func buildSetting(key string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == key {
				return setting.Value
			}
		}
	}
	return ""
}

// findSource returns the folder of the running program's main package.
func findSource(ctx context.Context) (string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("there is no Go toolchain on the PATH to build it")
	}
	return source.Main(ctx)
}
