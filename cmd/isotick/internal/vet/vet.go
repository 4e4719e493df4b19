// Package vet runs the determinism analyzer, for "isotick vet" and as a tool
// of "go vet".
package vet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/isotick/isotick/lint"
)

// maxErrors is how many compile errors are shown.
const maxErrors = 10

// A Report is the outcome of a check.
type Report struct {
	Findings []Finding `json:"findings"` // by file, line and column; never nil
	Packages int       `json:"packages"` // how many the patterns matched
	Marked   int       `json:"marked"`   // how many of those are marked, and so were checked
}

// A Finding is one place where code is not deterministic.
type Finding struct {
	File    string `json:"file"` // relative to the directory of the check, if inside it
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	Package string `json:"package"`
}

// String has the form that editors follow: file:line:column: message.
func (f Finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message)
}

// Check analyzes the packages that the patterns name, as the go command would
// read them in dir. An empty dir is the working directory, and no pattern
// means the package in it. Findings are not an error.
func Check(ctx context.Context, dir string, patterns ...string) (Report, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Report{}, err
	}
	loaded, err := load(ctx, dir, patterns)
	if err != nil {
		return Report{}, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{lint.Analyzer}, loaded, nil)
	if err != nil {
		return Report{}, err
	}

	report := Report{Findings: []Finding{}, Packages: len(loaded)}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return Report{}, fmt.Errorf("%s: %w", action.Package.PkgPath, action.Err)
		}
		if action.Result.(bool) {
			report.Marked++
		}
		for _, diagnostic := range action.Diagnostics {
			at := action.Package.Fset.Position(diagnostic.Pos)
			report.add(dir, at, diagnostic.Message, action.Package.PkgPath)
		}
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return report, nil
}

func (r *Report) add(dir string, at token.Position, message, pkg string) {
	r.Findings = append(r.Findings, Finding{shorten(dir, at.Filename), at.Line, at.Column, message, pkg})
}

func load(ctx context.Context, dir string, patterns []string) ([]*packages.Package, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go command is needed to read packages, and is not on the PATH; install it from https://go.dev/dl")
	}
	config := &packages.Config{Context: ctx, Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		// The loader wraps what the go command said, which is all that helps.
		_, said, _ := strings.Cut(err.Error(), "stderr: ")
		return nil, fmt.Errorf("cannot list the packages: %s", strings.TrimSpace(cmp.Or(said, err.Error())))
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("no packages match %q in %s; run inside a Go module, with a pattern such as ./... for all of it",
			cmp.Or(strings.Join(patterns, " "), "."), dir)
	}
	return loaded, loadError(dir, loaded)
}

// loadError describes why the packages, or those they import, do not compile.
func loadError(dir string, loaded []*packages.Package) error {
	var problems []string
	for pkg := range packages.Postorder(loaded) {
		for _, problem := range pkg.Errors {
			text := problem.Msg
			if problem.Pos != "" && problem.Pos != "-" {
				text = shorten(dir, problem.Pos) + ": " + text
			}
			if !slices.Contains(problems, text) {
				problems = append(problems, text)
			}
		}
	}
	if len(problems) == 0 {
		return nil
	}
	if extra := len(problems) - maxErrors; extra > 0 {
		problems = append(problems[:maxErrors], fmt.Sprintf("and %d more", extra))
	}
	return fmt.Errorf("the packages must exist in a Go module, and compile, to be checked:\n\t%s", strings.Join(problems, "\n\t"))
}

func shorten(dir, path string) string {
	return strings.TrimPrefix(path, dir+string(filepath.Separator))
}
