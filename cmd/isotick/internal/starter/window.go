package starter

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

const window = isotick + "/window"

// addWindow makes a project that has all its other files start with a desktop window.
func (p Project) addWindow(ctx context.Context, files map[string][]byte) error {
	ours, err := modfile.Parse("go.mod", files["go.mod"], nil)
	if err != nil {
		return err
	}
	folder, version, sums := filepath.Join(p.Source, "window"), "v0.0.0", ""
	if p.Release != nil {
		version = p.Release.Version
		folder, sums, err = downloadWindow(ctx, version)
	} else if err = carryWindow(os.DirFS(folder), files); err == nil {
		err = ours.AddReplace(window, "", "./"+Carried+"/window", "")
	}
	if err != nil {
		return fmt.Errorf("the module %s: %w", window, err)
	}
	ours.AddNewRequire(window, version, false)
	if err := requireForWindow(ours, folder); err != nil {
		return err
	}
	theirs, err := os.ReadFile(filepath.Join(folder, "go.sum"))
	lines := slices.Sorted(strings.Lines(string(files["go.sum"]) + string(theirs) + sums))
	files["go.mod"], files["go.sum"] = modfile.Format(ours.Syntax), []byte(strings.Join(slices.Compact(lines), ""))
	files["main.go"] = []byte(strings.NewReplacer(isotick+`/cli"`, window+`"`, "cli.Main", "window.Main").Replace(string(files["main.go"])))
	files["README.md"] = bytes.Replace(files["README.md"], []byte("go run . play"), []byte("go run .                          # in a desktop window\ngo run . play"), 1)
	return err
}

// requireForWindow adds what the window's module needs, but for its tests.
func requireForWindow(ours *modfile.File, folder string) error {
	theirs, err := readGoMod(folder, window)
	if err != nil {
		return err
	}
	for _, r := range theirs.Require {
		i := slices.IndexFunc(ours.Require, func(own *modfile.Require) bool { return own.Mod.Path == r.Mod.Path })
		if i < 0 {
			ours.AddNewRequire(r.Mod.Path, r.Mod.Version, true)
		} else if semver.Compare(r.Mod.Version, ours.Require[i].Mod.Version) > 0 {
			if err := ours.AddRequire(r.Mod.Path, r.Mod.Version); err != nil {
				return err
			}
		}
	}
	ours.SetRequireSeparateIndirect(ours.Require)
	ours.Cleanup()
	return nil
}

func carryWindow(source fs.FS, files map[string][]byte) error {
	return fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, err error) error {
		switch kind := path.Ext(name); {
		case err != nil:
		case name == "cmd":
			return fs.SkipDir
		case name == "go.mod" || kind == ".kage" || kind == ".go" && !strings.HasSuffix(name, "_test.go"):
			files[Carried+"/window/"+name], err = fs.ReadFile(source, name)
		}
		return err
	})
}

// downloadWindow returns the folder of a release of the window's module, and its lines for go.sum.
func downloadWindow(ctx context.Context, version string) (folder, sums string, err error) {
	download := exec.CommandContext(ctx, "go", "mod", "download", "-json", window+"@"+version)
	download.Dir = os.TempDir()
	output, err := download.Output()
	var got struct{ Dir, Sum, GoModSum, Error string }
	if json.Unmarshal(output, &got) != nil || err != nil {
		return "", "", fmt.Errorf("it cannot be downloaded (%w): %s", err, got.Error)
	}
	return got.Dir, fmt.Sprintf("%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", window, version, got.Sum, got.GoModSum), nil
}
