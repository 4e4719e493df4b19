package starter

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"
)

// Carried is the folder of a project that holds Isotick's source.
const Carried = "third_party/isotick"

// testsOnly is the comment on the block of Isotick's go.mod that no user needs.
const testsOnly = "// Only this module's own tests need these."

// A Release is a published version of Isotick, which anyone can download.
type Release struct{ Version, Sum string }

// OwnRelease returns the release that this program was installed from, or nil if it
// was built from a clone or from an untagged commit.
func OwnRelease() *Release {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Path != isotick || info.Main.Sum == "" || info.Main.Replace != nil || module.IsPseudoVersion(info.Main.Version) {
		return nil
	}
	return &Release{info.Main.Version, info.Main.Sum}
}

// addModule adds go.mod and go.sum, which list all that the project needs, so that it
// builds without "go mod tidy". Without a release, it adds Isotick's source too.
func (p Project) addModule(ctx context.Context, files map[string][]byte) error {
	theirs, err := readGoMod(p.Source, isotick)
	if err != nil {
		return fmt.Errorf("%s is not the source of Isotick: %w; name a clone with --source DIR", p.Source, err)
	}
	sums, err := os.ReadFile(filepath.Join(p.Source, "go.sum"))
	if err != nil {
		return err
	}
	var ours bytes.Buffer
	fmt.Fprintf(&ours, "module %s\n\ngo %s\n\ntool %s/cmd/isotick\n\n", modfile.AutoQuote(p.Module), theirs.Go.Version, isotick)
	if p.Release != nil {
		fmt.Fprintf(&ours, "require %s %s\n\n", isotick, p.Release.Version)
		sums, err = p.appendOwnSums(sums)
	} else {
		fmt.Fprintf(&ours, "require %s v0.0.0\n\n// The project carries Isotick's source. For a published release, delete this line and\n", isotick)
		fmt.Fprintf(&ours, "// the folder, and \"go get\" it.\nreplace %s => ./%s\n\n", isotick, Carried)
		files[Carried+"/go.mod"], files[Carried+"/go.sum"] = modfile.Format(theirs.Syntax), sums
		err = p.addSource(ctx, files)
	}
	ours.WriteString("require (\n")
	slices.SortFunc(theirs.Require, func(a, b *modfile.Require) int { return cmp.Compare(a.Mod.Path, b.Mod.Path) })
	for _, r := range theirs.Require {
		fmt.Fprintf(&ours, "\t%s %s // indirect\n", r.Mod.Path, r.Mod.Version)
	}
	files["go.mod"], files["go.sum"] = append(ours.Bytes(), ")\n"...), sums
	return err
}

// readGoMod returns the go.mod of one of Isotick's modules, without what only its tests need.
func readGoMod(folder, path string) (*modfile.File, error) {
	name := filepath.Join(folder, "go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, _, _ = bytes.Cut(text, []byte(testsOnly))
	file, err := modfile.Parse(name, text, nil)
	if err == nil && (file.Module == nil || file.Go == nil || file.Module.Mod.Path != path) {
		err = errors.New("its go.mod is that of another module")
	}
	return file, err
}

func (p Project) appendOwnSums(sums []byte) ([]byte, error) {
	sum, err := dirhash.Hash1([]string{"go.mod"}, func(name string) (io.ReadCloser, error) { return os.Open(filepath.Join(p.Source, name)) })
	return fmt.Appendf(sums, "%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", isotick, p.Release.Version, p.Release.Sum, sum), err
}

// addSource adds the files that build Isotick's packages and its program on any
// platform, and its manual. It asks the go command, so that no stray file gets in.
func (p Project) addSource(ctx context.Context, files map[string][]byte) error {
	list := exec.CommandContext(ctx, "go", "list", "-e", "-find", "-json=ImportPath,GoFiles,SFiles,HFiles,IgnoredGoFiles,IgnoredOtherFiles,EmbedFiles", "./...")
	var complaints strings.Builder
	list.Dir, list.Stderr, list.Env = p.Source, &complaints, append(os.Environ(), "GOWORK=off")
	output, err := list.Output()
	if err != nil {
		return fmt.Errorf("listing the source in %s takes the Go toolchain: %w\n%s", p.Source, err, &complaints)
	}
	source := os.DirFS(p.Source)
	names := []string{"LICENSE"}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", template + "/*.md", template + "/*_test.go"} {
		matches, _ := fs.Glob(source, pattern) // the patterns are well formed
		names = append(names, matches...)
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg listedPackage
		if err := decoder.Decode(&pkg); err != nil {
			return err
		}
		names = append(names, pkg.needed()...)
	}
	for _, name := range names {
		if files[Carried+"/"+name], err = fs.ReadFile(source, name); err != nil {
			return err
		}
	}
	return nil
}

type listedPackage struct {
	ImportPath                                                             string
	GoFiles, SFiles, HFiles, IgnoredGoFiles, IgnoredOtherFiles, EmbedFiles []string
}

func (p listedPackage) needed() (names []string) {
	folder := path.Clean("./" + strings.TrimPrefix(p.ImportPath, isotick))
	within := func(tree string) bool { return strings.HasPrefix(folder+"/", tree+"/") }
	if slices.ContainsFunc([]string{"bench", "examples", "internal/corpus", "internal/tests"}, within) && !within(template) {
		return nil
	}
	for _, name := range slices.Concat(p.GoFiles, p.SFiles, p.HFiles, p.IgnoredGoFiles, p.IgnoredOtherFiles, p.EmbedFiles) {
		if !strings.HasSuffix(name, "_test.go") {
			names = append(names, path.Join(folder, name))
		}
	}
	return names
}
