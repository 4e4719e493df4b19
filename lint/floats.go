package lint

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
)

// checkFloats finds the outermost expressions of float type. Constants pass:
// the compiler works them out, the same for every platform.
func (c *checker) checkFloats() {
	c.root.Inspect(nil, func(at inspector.Cursor) bool {
		switch node := at.Node().(type) {
		case *ast.File:
			if allowsFloats(node) {
				c.checkProducts(at)
				return false
			}
		case *ast.GenDecl:
			return node.Tok != token.CONST
		case ast.Expr:
			if c.info.Types[node].Value != nil {
				return false
			}
			if isFloat(c.info.TypeOf(node)) || c.instantiatesWithFloat(node) {
				c.found(at, hazard{Kind: float, Subject: brief(node)})
				return false
			}
		}
		return true
	})
}

// checkProducts finds the products of floats that no conversion rounds. Only those
// may be fused with a sum.
func (c *checker) checkProducts(file inspector.Cursor) {
	for at := range file.Preorder((*ast.BinaryExpr)(nil), (*ast.AssignStmt)(nil)) {
		switch node := at.Node().(type) {
		case *ast.AssignStmt:
			if node.Tok == token.MUL_ASSIGN && isFloat(c.info.TypeOf(node.Lhs[0])) {
				c.found(at, hazard{Kind: fusedProduct, Subject: brief(node.Lhs[0]) + " *="})
			}
		case *ast.BinaryExpr:
			call, isCall := at.Parent().Node().(*ast.CallExpr)
			rounded := isCall && c.info.Types[call.Fun].IsType()
			if node.Op == token.MUL && !rounded && c.info.Types[node].Value == nil && isFloat(c.info.TypeOf(node)) {
				c.found(at, hazard{Kind: fusedProduct, Subject: brief(node)})
			}
		}
	}
}

// instantiatesWithFloat catches Less(0.1, 0.2), in which only constants show.
func (c *checker) instantiatesWithFloat(expr ast.Expr) bool {
	name, _ := expr.(*ast.Ident)
	return slices.ContainsFunc(slices.Collect(c.info.Instances[name].TypeArgs.Types()), isFloat)
}

func isFloat(t types.Type) bool {
	if results, ok := t.(*types.Tuple); ok {
		return slices.ContainsFunc(slices.Collect(results.Variables()), func(v *types.Var) bool { return isFloat(v.Type()) })
	}
	all := shapes(t)
	for _, shape := range all {
		if basic, ok := shape.(*types.Basic); !ok || basic.Info()&(types.IsFloat|types.IsComplex) == 0 {
			return false
		}
	}
	return len(all) > 0
}
