package lint

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	driver "golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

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
// means the package in it. It also reads the module's packages that import them,
// to follow calls through interfaces and function values. Findings are not an error.
func Check(ctx context.Context, dir string, patterns ...string) (Report, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Report{}, err
	}
	p, err := load(ctx, dir, patterns)
	if err != nil {
		return Report{}, err
	}
	summaries, diagnostics, err := p.analyze()
	if err != nil {
		return Report{}, err
	}
	calls := sync.OnceValue(func() *search { return newSearch(p, summaries) })
	report := Report{Findings: []Finding{}, Packages: len(p.asked)}
	for _, pkg := range p.asked {
		for _, diagnostic := range diagnostics[pkg] {
			report.add(dir, pkg.Fset.Position(diagnostic.Pos), diagnostic.Message, pkg.PkgPath)
		}
		if !summaries[pkg.Types].marked {
			continue
		}
		if report.Marked++; callsBack(pkg.PkgPath) {
			continue
		}
		for _, found := range calls().findingsIn(pkg.Types) {
			report.add(dir, pkg.Fset.Position(found.pos), found.String(), pkg.PkgPath)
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

// analyze runs the analyzer on each package that was read.
func (p *program) analyze() (map[*types.Package]*summary, map[*packages.Package][]analysis.Diagnostic, error) {
	summarizer := *Analyzer
	var mutex sync.Mutex
	summaries, diagnostics := map[*types.Package]*summary{}, map[*packages.Package][]analysis.Diagnostic{}
	summarizer.Run = func(pass *analysis.Pass) (any, error) {
		learned := &summary{}
		if p.read[pass.Pkg.Path()] {
			learned = analyze(pass)
		}
		mutex.Lock()
		defer mutex.Unlock()
		summaries[pass.Pkg] = learned
		return learned.marked, nil
	}
	graph, err := driver.Analyze([]*analysis.Analyzer{&summarizer}, p.all, nil)
	if err != nil {
		return nil, nil, err
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, nil, fmt.Errorf("%s: %w", action.Package.PkgPath, action.Err)
		}
		diagnostics[action.Package] = action.Diagnostics
	}
	return summaries, diagnostics, nil
}

// callsBack reports whether a package is part of Isotick's runtime. Its job is to
// call systems, observers and layers, which whoever supplies them answers for.
func callsBack(path string) bool {
	inModule, ok := strings.CutPrefix(path, "github.com/isotick/isotick/")
	top, _, _ := strings.Cut(inModule, "/")
	return ok && top != "games" && top != "examples"
}

func shorten(dir, path string) string {
	return strings.TrimPrefix(path, dir+string(filepath.Separator))
}
