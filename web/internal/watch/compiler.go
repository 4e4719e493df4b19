//go:build !js

package watch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/isotick/isotick/internal/source"
)

// A compiler builds the running program again.
type compiler struct {
	folder string // of the main package
	// These are as in the first build, so that the go command finds its packages in the cache.
	flags, environment []string
}

func findCompiler(ctx context.Context) (_ *compiler, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("there is no Go toolchain on the PATH")
	}
	c := &compiler{flags: []string{"-buildvcs=false"}, environment: os.Environ()}
	if c.folder, err = source.Main(ctx); err != nil {
		return nil, err
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			switch setting.Key {
			case "-tags", "-trimpath", "-race", "-gcflags":
				c.flags = append(c.flags, setting.Key+"="+setting.Value)
			case "CGO_ENABLED":
				c.environment = append(c.environment, setting.Key+"="+setting.Value)
			}
		}
	}
	return c, nil
}

func (c *compiler) command(ctx context.Context, verb string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "go", slices.Concat([]string{verb}, c.flags, args, []string{"."})...)
	command.Dir, command.Env = c.folder, c.environment
	return command
}

// compile writes an executable. Its error has the compiler's messages.
func (c *compiler) compile(ctx context.Context, program string) error {
	// Leaving out the debugging information halves the time of linking.
	if output, err := c.command(ctx, "build", "-ldflags=-s -w", "-o", program).CombinedOutput(); err != nil {
		if output = bytes.TrimSpace(output); len(output) == 0 {
			return fmt.Errorf("the program does not compile: %w", err)
		}
		return fmt.Errorf("the program does not compile\n%s", output[:min(len(output), maxComplaint)])
	}
	return nil
}

// listSources adds what the program is built from, but for Go itself and the module cache.
func (c *compiler) listSources(ctx context.Context, files *fileSet) {
	files.addKind(c.folder, ".go")
	// With a broken go.mod there is no list. The earlier ones then hold, and the build says why.
	output, _ := c.command(ctx, "list", "-e", "-deps", "-json=Dir,Module,EmbedFiles,SFiles").Output()
	type module struct{ Version string }
	for packages := json.NewDecoder(bytes.NewReader(output)); ; {
		var p struct {
			Dir                string
			EmbedFiles, SFiles []string
			Module             *struct {
				module
				GoMod   string
				Replace *module
			}
		}
		if packages.Decode(&p) != nil {
			return
		}
		if m := p.Module; m != nil && p.Dir != "" && (m.Version == "" || m.Replace != nil && m.Replace.Version == "") {
			files.addKind(filepath.Dir(m.GoMod), ".mod")
			files.addKind(filepath.Dir(m.GoMod), ".sum")
			files.addKind(p.Dir, ".go")
			for _, name := range slices.Concat(p.EmbedFiles, p.SFiles) {
				files.addKind(filepath.Dir(filepath.Join(p.Dir, name)), filepath.Ext(name))
			}
		}
	}
}
