package lint

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// exportHazards tells importers which functions and variables of an unmarked
// package lead to a finding. The search is breadth-first, so chains are short.
func (c *checker) exportHazards() {
	hazards := map[types.Object]hazard{}
	var queue []types.Object
	blame := func(at inspector.Cursor, h hazard) {
		c.summary.sites = append(c.summary.sites, site{at.Node().Pos(), h})
		for _, object := range c.dependents(at) {
			// A write may be excused by its caller, so any other kind replaces it.
			if old, ok := hazards[object]; !ok || old.Kind == packageWrite && h.Kind != packageWrite {
				hazards[object] = h
				queue = append(queue, object)
			}
		}
	}

	for _, f := range c.distinctFindings() {
		if f.Place == "" {
			f.Place = c.placeOf(f.pos())
		}
		blame(f.at, f.hazard)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		object := queue[0]
		for _, use := range c.uses[object] {
			if h := hazards[object]; c.matters(h, use) && !c.exceptions.cover(use.Node().Pos()) {
				blame(use, h.through(object))
			}
		}
	}
	for object, h := range hazards {
		if object.Exported() {
			c.pass.ExportObjectFact(object, &h)
		}
	}
}

func (c *checker) placeOf(pos token.Pos) string {
	at := lineOf(c.pass.Fset, pos)
	return fmt.Sprintf("%s:%d", filepath.Base(at.file), at.number)
}

// matters reports whether a function's hazard is one where it is used.
// Initialization may call a function that fills a registry.
func (c *checker) matters(h hazard, use inspector.Cursor) bool {
	_, called := callOf(use)
	return h.Kind != packageWrite || !called || !c.initializes(use)
}

// dependents returns the function that holds some code, and the package
// variables that take their value from it.
func (c *checker) dependents(at inspector.Cursor) []types.Object {
	var all []types.Object
	addVariable := func(target ast.Expr) {
		if variable, _ := c.base(place{target, 0}); isPackageVariable(variable) && variable.Pkg() == c.pass.Pkg {
			all = append(all, variable)
		}
	}
	for enclosing := range at.Enclosing() {
		switch enclosing.ParentEdgeKind() {
		case edge.AssignStmt_Rhs:
			for _, left := range enclosing.Parent().Node().(*ast.AssignStmt).Lhs {
				addVariable(left)
			}
		case edge.ValueSpec_Values:
			spec := enclosing.Parent().Node().(*ast.ValueSpec)
			for i, name := range spec.Names {
				if len(spec.Values) == 1 || spec.Values[i] == enclosing.Node() {
					addVariable(name)
				}
			}
		case edge.File_Decls:
			if declaration, ok := enclosing.Node().(*ast.FuncDecl); ok && c.info.Defs[declaration.Name] != nil {
				all = append(all, c.info.Defs[declaration.Name])
			}
		}
	}
	return all
}
