// Package starter makes a new game's module from examples/starter.
package starter

import (
	"context"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/source"
)

const (
	isotick      = "github.com/isotick/isotick"
	template     = "examples/starter"
	templateName = "starter"
)

const gitAttributes = `# Git must not change line ends. A built-in file with other bytes is another asset,
# and the saves and replays made with the first would be refused.
* -text
*.go text eol=lf
`

// A Project says what to make.
type Project struct {
	Game   string
	Module string
	Source string // the absolute path of Isotick's own module
	// Release, if not nil, is what the project requires, instead of carrying the source.
	Release *Release
	// Window makes it start with a desktop window.
	Window bool
}

// Check says why the names will not do.
func (p Project) Check(ctx context.Context) error {
	if err := plain.CheckName(p.Game); err != nil || strings.ContainsAny(p.Game[:1], "-.") {
		return fmt.Errorf("%q cannot name a game: begin with a letter or a digit, and use up to %d of those, dots, hyphens and underscores; "+
			"give a name with --name", p.Game, plain.MaxName)
	}
	if err := module.CheckImportPath(p.Module); err != nil {
		return fmt.Errorf("%w; give a path with --module", err)
	}
	if p.Module == isotick || isStandard(ctx, p.Module) {
		return fmt.Errorf("the module path %q is taken; give another with --module", p.Module)
	}
	return nil
}

// isStandard reports whether Go would take the path for one of its own.
func isStandard(ctx context.Context, path string) bool {
	switch path {
	case "all", "cmd", "go", "main", "std", "tool", "toolchain", "work":
		return true
	}
	return source.InStandardLibrary(ctx, path)
}

// Files returns the contents of each file, by its path with slashes.
func (p Project) Files(ctx context.Context) (map[string][]byte, error) {
	files := map[string][]byte{".gitignore": []byte("/replays/\n/*.isr\n"), ".gitattributes": []byte(gitAttributes)}
	if err := p.addModule(ctx, files); err != nil {
		return nil, err
	}
	original := os.DirFS(filepath.Join(p.Source, template))
	rename := strings.NewReplacer(isotick+"/"+template, p.Module, templateName, p.Game)
	err := fs.WalkDir(original, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) != ".go" && filepath.Ext(name) != ".md" {
			return err
		}
		text, err := fs.ReadFile(original, name)
		files[name] = []byte(rename.Replace(string(text)))
		return err
	})
	if err == nil && p.Window {
		err = p.addWindow(ctx, files)
	}
	for name, text := range files {
		if err == nil && filepath.Ext(name) == ".go" && !strings.HasPrefix(name, Carried) {
			files[name], err = format.Source(text) // which sorts the imports again
		}
	}
	return files, err
}
