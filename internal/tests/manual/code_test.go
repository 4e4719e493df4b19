package manual

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

// A library is the packages that code in the docs may name.
type library map[string]*types.Package

func (l library) Import(path string) (*types.Package, error) {
	if l[path] == nil {
		return nil, errors.New("the docs' code may not use it")
	}
	return l[path], nil
}

// harmless matches the errors that come only from showing a fragment.
var harmless = regexp.MustCompile(`and not used|^given\.go.* redeclared|other declaration of`)

// check compiles a whole file, declarations or statements. The last two may use
// any package, and what their page takes as given, which they may also declare.
func (l library) check(code, given string) error {
	head := "package p\n"
	for path := range l {
		head += fmt.Sprintf("import %q\n", path)
	}
	files := token.NewFileSet()
	parse := func(text string) (*ast.File, error) { return parser.ParseFile(files, "code.go", text, 0) }
	file, err := parse(code)
	if err != nil {
		file, err = parse(head + "//line code.go:1\n" + code + "//line given.go:1\n" + given)
	}
	if err != nil {
		file, err = parse(head + given + "func _() error {\n//line code.go:1\n" + code + "return nil\n}")
	}
	if err != nil {
		return err
	}
	config := types.Config{Importer: l, Error: func(problem error) {
		if !harmless.MatchString(problem.Error()) {
			err = errors.Join(err, problem)
		}
	}}
	_, _ = config.Check("p", files, []*ast.File{file}, nil) // every error went to config.Error
	return err
}

func loadLibrary(t *testing.T) library {
	paths := strings.Fields("context embed errors fmt image image/png io maps net os slices strings testing time")
	for name := range strings.FieldsSeq(". cli cli/cluster cli/parquet cli/plot datafile crowd doctor double ecs fixed graph lattice netplay netsim pathfind physics render replay rng server sim simtest spatial stats sweep table tiled tiled/scenery view view/aseprite web") {
		paths = append(paths, path.Join("github.com/isotick/isotick", name))
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Context: t.Context()}, paths...)
	if err != nil {
		t.Fatal(err)
	}
	l := library{}
	for _, p := range loaded {
		l[p.PkgPath] = p.Types
	}
	return l
}

func TestCodeInTheDocsCompiles(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	l, given := loadLibrary(t), map[string]string{}
	for _, file := range txtar.Parse([]byte(read(t, "testdata/given.txtar"))).Files {
		given[file.Name] = string(file.Data)
	}
	if l.check("ecs.NewWorld(1)\n", "") == nil {
		t.Fatal("a wrong call compiles")
	}
	block := regexp.MustCompile("(?s)```go\n(.*?)```")
	for _, page := range pages(t) {
		if filepath.Base(page) == "tutorial.md" {
			continue // tutorial_test.go builds and runs it
		}
		for _, match := range block.FindAllStringSubmatch(read(t, page), -1) {
			if strings.Contains(match[1], `isotick/window"`) {
				continue // the window's own module compiles it
			}
			if err := l.check(match[1], given[filepath.Base(page)]); err != nil {
				t.Errorf("%s:\n%s%v", page, match[1], err)
			}
		}
	}
}
