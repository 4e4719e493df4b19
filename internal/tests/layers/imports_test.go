package layers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const root = "../../.."

func TestModuleKeepsItsLayers(t *testing.T) {
	g := readGraph(t, os.DirFS(root))
	if !slices.Contains(g["cmd/isotick/internal/vet"], module+"/lint") {
		t.Fatalf("the module was not read: %v", g)
	}
	for _, violation := range g.violations() {
		t.Error(violation)
	}
}

func TestBrowserBuildStaysLight(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	if _, ok := readGraph(t, os.DirFS(root))["cmd/isotick"]; !ok {
		t.Skip("there is no cmd/isotick")
	}
	var complaints strings.Builder
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", module+"/cmd/isotick")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	output, err := list.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", list, err, &complaints)
	}
	if found := heavy(strings.Fields(string(output))); len(found) > 0 {
		t.Errorf("under GOOS=js, cmd/isotick depends on %v; put the files that import them behind //go:build !js", found)
	}
}

func TestEachRuleCanFail(t *testing.T) {
	const own = module + "/"
	got := graph{
		".":                          {own + "sim"},
		"ecs":                        {own + "fixed", own + "sim", "github.com/zeebo/xxh3"},
		"games/horde":                {module, own + "games/horde/internal/rules", own + "games/kickoff"},
		"games/horde/internal/rules": {own + "internal/plain"},
		"internal/suggest":           {"example.com/spelling"},
		"physics":                    {own + "internal/suggest", "slices"},
		"rng":                        {own + "spatial"},
		"stray":                      nil,
		"view":                       {module, "example.com/colours"},
	}.violations()
	want := []string{
		"ecs imports sim, which is not in a lower layer",
		"games/horde imports games/kickoff, which is not in a lower layer",
		"games/horde/internal/rules imports internal/plain, which a user's game could not",
		"physics -> internal/suggest depends on example.com/spelling",
		"rng imports spatial, which is not in a lower layer",
		"stray is in no layer",
		"view imports ., which is not in a lower layer",
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}

	found := heavy([]string{"net/url", "net/http", "github.com/quic-go/quic-go"})
	if !slices.Equal(found, []string{"net/http", "github.com/quic-go/quic-go"}) {
		t.Errorf("the heavy libraries are %v", found)
	}
}

func TestGraphHoldsEveryPlatformAndNoTests(t *testing.T) {
	source := func(head, imported string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(head + "package p\nimport \"" + imported + "\"\n")}
	}
	g := readGraph(t, fstest.MapFS{
		"p/a.go":          source("", "all"),
		"p/b_js.go":       source("//go:build js\n\n", "browser"),
		"p/c_test.go":     source("", "test"),
		"p/generate.go":   source("//go:build ignore\n\n", "generator"),
		"p/testdata/d.go": source("", "data"),
		"other/go.mod":    {},
		"other/e.go":      source("", "another module"),
	})
	if len(g) != 1 || !slices.Equal(g["p"], []string{"all", "browser"}) {
		t.Errorf("got %v", g)
	}
}

// readGraph parses the files itself, where the go command would show only
// those of one platform.
func readGraph(t *testing.T, files fs.FS) graph {
	t.Helper()
	g := graph{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isOutsideModule(files, name):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		return g.addFile(files, name)
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func isOutsideModule(files fs.FS, dir string) bool {
	_, err := fs.Stat(files, dir+"/go.mod")
	base := path.Base(dir)
	return err == nil || base == "testdata" || base == "node_modules" || base[0] == '.' || base[0] == '_'
}

func (g graph) addFile(files fs.FS, name string) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly|parser.ParseComments)
	if err != nil || slices.ContainsFunc(file.Comments, excludesFromBuild) {
		return err
	}
	imports := g[path.Dir(name)]
	for _, spec := range file.Imports {
		imports = append(imports, strings.Trim(spec.Path.Value, "\"`"))
	}
	slices.Sort(imports)
	g[path.Dir(name)] = slices.Compact(imports)
	return nil
}

func excludesFromBuild(group *ast.CommentGroup) bool {
	return slices.ContainsFunc(group.List, func(comment *ast.Comment) bool { return comment.Text == "//go:build ignore" })
}
