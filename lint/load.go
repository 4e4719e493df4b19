package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// maxErrors is how many compile errors are shown.
const maxErrors = 10

// A program is the packages that were asked for, with all in their module that import them.
type program struct {
	asked, all []*packages.Package
	// read holds the paths of those whose function bodies were read. Of the others,
	// and of the standard library, only the declarations are. That is faster, and
	// works when the library is newer than the Go that built this program.
	read map[string]bool
}

func load(ctx context.Context, dir string, patterns []string) (*program, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go command is needed to read packages, and is not on the PATH; install it from https://go.dev/dl")
	}
	const names = packages.NeedName | packages.NeedFiles | packages.NeedCompiledGoFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	config := &packages.Config{Context: ctx, Dir: dir, Mode: names}
	asked, err := list(config, patterns)
	if err != nil {
		return nil, err
	}
	if len(asked) == 0 {
		return nil, fmt.Errorf("no packages match %q in %s; run inside a Go module, with a pattern such as ./... for all of it",
			cmp.Or(strings.Join(patterns, " "), "."), dir)
	}
	importers, err := importersOf(config, asked)
	if err != nil {
		return nil, err
	}
	p := &program{read: map[string]bool{}}
	config.Mode, config.ParseFile = packages.LoadAllSyntax|packages.NeedModule, p.choose(asked, importers)
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	for _, pkg := range importers {
		patterns = append(slices.Clip(patterns), pkg.PkgPath)
	}
	if p.all, err = list(config, patterns); err != nil {
		return nil, err
	}
	p.asked = slices.DeleteFunc(slices.Clone(p.all), func(pkg *packages.Package) bool { return !slices.ContainsFunc(asked, sameAs(pkg)) })
	return p, p.checkErrors(dir)
}

func sameAs(pkg *packages.Package) func(*packages.Package) bool {
	return func(other *packages.Package) bool { return other.ID == pkg.ID }
}

func list(config *packages.Config, patterns []string) ([]*packages.Package, error) {
	listed, err := packages.Load(config, patterns...)
	if err != nil {
		// The loader wraps what the go command said, which is all that helps.
		_, said, _ := strings.Cut(err.Error(), "stderr: ")
		return nil, fmt.Errorf("cannot list the packages: %s", strings.TrimSpace(cmp.Or(said, err.Error())))
	}
	return listed, nil
}

func inMainModule(pkg *packages.Package) bool { return pkg.Module != nil && pkg.Module.Main }

// importersOf returns the module's other packages that depend on some, since
// they may hand them functions and interface values.
func importersOf(config *packages.Config, asked []*packages.Package) (importers []*packages.Package, _ error) {
	own := slices.IndexFunc(asked, inMainModule)
	if own < 0 {
		return nil, nil
	}
	module, err := list(config, []string{asked[own].Module.Path + "/..."})
	depends := map[string]bool{}
	for pkg := range packages.Postorder(module) {
		isAsked := slices.ContainsFunc(asked, sameAs(pkg))
		depends[pkg.ID] = isAsked && hasMark(pkg)
		for _, imported := range pkg.Imports {
			depends[pkg.ID] = depends[pkg.ID] || depends[imported.ID]
		}
		if depends[pkg.ID] && !isAsked && inMainModule(pkg) {
			importers = append(importers, pkg)
		}
	}
	return importers, err
}

func hasMark(pkg *packages.Package) bool {
	return slices.ContainsFunc(pkg.GoFiles, func(name string) bool {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly|parser.ParseComments)
		return err == nil && isMarked(file)
	})
}

// choose decides which packages to read whole, and returns the parser that does so:
// the module's own, those that they import, and all that marked packages depend on.
func (p *program) choose(asked, importers []*packages.Package) func(*token.FileSet, string, []byte) (*ast.File, error) {
	whole := map[string]bool{} // by file
	read := func(pkg *packages.Package) {
		if first, _, _ := strings.Cut(pkg.PkgPath, "/"); pkg.Module != nil || strings.Contains(first, ".") || slices.Contains(asked, pkg) {
			p.read[pkg.PkgPath] = true
			for _, name := range pkg.CompiledGoFiles {
				whole[name] = true
			}
		}
	}
	for pkg := range packages.Postorder(slices.Concat(asked, importers)) {
		if inMainModule(pkg) || slices.Contains(asked, pkg) {
			read(pkg)
			for _, imported := range pkg.Imports {
				read(imported)
			}
		}
	}
	for pkg := range packages.Postorder(slices.DeleteFunc(slices.Clone(asked), func(pkg *packages.Package) bool { return !hasMark(pkg) })) {
		read(pkg)
	}
	return func(fset *token.FileSet, name string, source []byte) (*ast.File, error) {
		file, err := parser.ParseFile(fset, name, source, parser.AllErrors|parser.ParseComments|parser.SkipObjectResolution)
		if file != nil && !whole[name] {
			for _, declaration := range file.Decls {
				if function, ok := declaration.(*ast.FuncDecl); ok {
					function.Body = nil
				}
			}
		}
		return file, err
	}
}

// checkErrors describes why the packages that were asked for, or those they import,
// do not compile. Any other package that does not is left unread.
func (p *program) checkErrors(dir string) error {
	problems := map[*packages.Package][]string{}
	for pkg := range packages.Postorder(p.all) {
		for _, problem := range pkg.Errors {
			if p.matters(pkg, problem) {
				problems[pkg] = append(problems[pkg], describeError(dir, problem))
			}
		}
		pkg.IllTyped, pkg.TypeErrors = false, nil // or the analyzer would not be run
	}
	var told []string
	for pkg := range packages.Postorder(p.asked) {
		told = append(told, problems[pkg]...)
	}
	for pkg := range problems {
		delete(p.read, pkg.PkgPath)
	}
	if told = slices.Compact(told); len(told) == 0 {
		return nil
	}
	if extra := len(told) - maxErrors; extra > 0 {
		told = append(told[:maxErrors], fmt.Sprintf("and %d more", extra))
	}
	return fmt.Errorf("the packages must exist in a Go module, and compile, to be checked:\n\t%s", strings.Join(told, "\n\t"))
}

// matters is false for what comes of leaving out bodies, and for a mere complaint about
// Go's version. The loader's advice on versions counts only beside another error.
func (p *program) matters(pkg *packages.Package, problem packages.Error) bool {
	isOwn := func(e packages.Error) bool {
		return e.Kind == packages.ListError || e.Kind != packages.UnknownError && p.read[pkg.PkgPath] && !strings.Contains(e.Msg, "requires newer Go version")
	}
	return isOwn(problem) || problem.Kind == packages.UnknownError && slices.ContainsFunc(pkg.Errors, isOwn)
}

func describeError(dir string, problem packages.Error) string {
	if problem.Pos != "" && problem.Pos != "-" {
		return shorten(dir, problem.Pos) + ": " + problem.Msg
	}
	return problem.Msg
}
