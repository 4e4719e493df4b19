package lint

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// Analyzer checks the packages marked //isotick:deterministic. Its result is a
// bool: whether the package is marked. It sees one package at a time, so unlike
// [Check] it follows no call through an interface or a function value.
var Analyzer = &analysis.Analyzer{
	Name:       "determinism",
	Doc:        "report code that is not deterministic in packages marked " + markDirective,
	Run:        func(pass *analysis.Pass) (any, error) { return analyze(pass).marked, nil },
	FactTypes:  []analysis.Fact{new(hazard), new(writes)},
	ResultType: reflect.TypeFor[bool](),
}

// A checker holds what is known about one package.
type checker struct {
	pass *analysis.Pass
	info *types.Info
	root inspector.Cursor // every file but the tests

	exceptions exceptions
	uses       map[types.Object][]inspector.Cursor // of this package's own objects
	functions  map[*types.Func]*ast.FuncDecl
	bindings   map[*types.Var][]binding
	writes     map[*types.Func]writes
	findings   []finding
	summary    summary
}

// A finding is a hazard at a place.
type finding struct {
	at inspector.Cursor
	hazard
}

func (f finding) pos() token.Pos { return f.at.Node().Pos() }

func analyze(pass *analysis.Pass) *summary {
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		return strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go")
	})
	marked := slices.ContainsFunc(files, isMarked)
	if !marked && isStandard(pass) {
		return &summary{}
	}

	c := newChecker(pass, files)
	c.summary = summary{marked: marked, exceptions: c.exceptions, reported: map[line][]kind{}}
	c.checkStatements()
	c.checkNames()
	c.checkWrites()
	c.checkFloats()

	// A marked package answers for itself, so its callers hear nothing of it.
	if marked {
		for _, f := range c.distinctFindings() {
			pass.Report(analysis.Diagnostic{Pos: f.pos(), Message: f.String()})
			at := lineOf(pass.Fset, f.pos())
			c.summary.reported[at] = append(c.summary.reported[at], f.Kind)
		}
		c.summary.written = nil
	} else if !slices.Contains(trustedPackages, pass.Pkg.Path()) {
		c.exportHazards()
	}
	return &c.summary
}

func newChecker(pass *analysis.Pass, files []*ast.File) *checker {
	c := &checker{
		pass:       pass,
		info:       pass.TypesInfo,
		root:       inspector.New(files).Root(),
		exceptions: readDirectives(pass, files),
		uses:       map[types.Object][]inspector.Cursor{},
		functions:  map[*types.Func]*ast.FuncDecl{},
		bindings:   map[*types.Var][]binding{},
		writes:     map[*types.Func]writes{},
	}
	for at := range c.root.Preorder((*ast.Ident)(nil), (*ast.FuncDecl)(nil)) {
		switch node := at.Node().(type) {
		case *ast.Ident:
			if object := c.used(node); object != nil && object.Pkg() == pass.Pkg {
				c.uses[object] = append(c.uses[object], at)
			}
		case *ast.FuncDecl:
			if function, ok := c.info.Defs[node.Name].(*types.Func); ok {
				c.functions[function] = node
			}
		}
	}
	return c
}

// checkStatements finds the hazards that are part of the language.
func (c *checker) checkStatements() {
	for at := range c.root.Preorder((*ast.GoStmt)(nil), (*ast.SelectStmt)(nil), (*ast.RangeStmt)(nil)) {
		switch node := at.Node().(type) {
		case *ast.GoStmt:
			c.found(at, hazard{Kind: goroutine, Subject: "go"})
		case *ast.SelectStmt:
			c.found(at, hazard{Kind: scheduling, Subject: "select"})
		case *ast.RangeStmt:
			if c.leaksMapOrder(at, node) {
				c.found(at, hazard{Kind: mapOrder, Subject: "range over " + brief(node.X)})
			}
		}
	}
}

// checkNames judges every mention of another package's function or variable.
// Mentions, not calls, so that a function value is caught where it is taken.
func (c *checker) checkNames() {
	for at := range c.root.Preorder((*ast.Ident)(nil)) {
		object := c.used(at.Node().(*ast.Ident))
		if object == nil || object.Pkg() == c.pass.Pkg {
			continue
		}
		at = wholeName(at)
		var imported hazard
		if kind := standardKind(object); kind != harmless && !c.isSafeUse(at, kind) {
			c.found(at, hazard{Kind: kind, Subject: shortName(object)})
		} else if object.Pkg() != nil && c.pass.ImportObjectFact(object, &imported) && c.matters(imported, at) {
			c.found(at, imported.through(object))
		}
	}
}

// isSafeUse reports whether the code around a name removes its hazard.
func (c *checker) isSafeUse(name inspector.Cursor, kind kind) bool {
	call, ok := callOf(name)
	switch {
	case ok && kind == mapOrder:
		return c.losesOrder(call)
	case ok && kind == unstableSort:
		return c.sortsWithoutTies(call.Node().(*ast.CallExpr))
	}
	return false
}

func (c *checker) found(at inspector.Cursor, h hazard) {
	if !c.exceptions.cover(at.Node().Pos()) {
		c.findings = append(c.findings, finding{at, h})
	}
}

// distinctFindings returns, in source order, one finding of each kind a line.
// A float is left out beside a finding that says more, as in math.Sin(x).
func (c *checker) distinctFindings() []finding {
	seen := map[line][]kind{}
	var distinct []finding
	for _, f := range c.findings { // floats come last
		at := lineOf(c.pass.Fset, f.pos())
		if slices.Contains(seen[at], f.Kind) || f.Kind == float && len(seen[at]) > 0 {
			continue
		}
		seen[at] = append(seen[at], f.Kind)
		distinct = append(distinct, f)
	}
	slices.SortStableFunc(distinct, func(a, b finding) int { return cmp.Compare(a.at.Index(), b.at.Index()) })
	return distinct
}
