package lint

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
)

var (
	onceMethod    = members{"sync", "Once.Do"}
	onceFunctions = members{"sync", "OnceFunc OnceValue OnceValues"}
)

// isInOnce reports whether code lies in a function literal with which a value fills itself in, once.
func (c *checker) isInOnce(at inspector.Cursor) bool {
	for literal := range at.Enclosing((*ast.FuncLit)(nil)) {
		if owner := c.onceOwner(literal); owner != nil && !c.usesArguments(literal.Node(), owner) {
			return true
		}
	}
	return false
}

// isGivenToOnce reports whether a function is run by Once.Do, with the same effect
// whoever calls first. If it uses its caller's arguments, the first match decides for all.
func (c *checker) isGivenToOnce(function inspector.Cursor) bool {
	return c.onceOwner(function) != nil && !c.usesArguments(function.Node(), nil)
}

// onceOwner returns the variable that holds the Once which a function is given to.
// It is nil for a local Once, which is new in every call and so guards nothing.
func (c *checker) onceOwner(function inspector.Cursor) *types.Var {
	call, ok := callWith(function)
	if !ok || !onceMethod.has(c.callee(call)) {
		return nil
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return c.owner(place{selector.X, 0})
	}
	return nil
}

// usesArguments reports whether code uses a variable of the function around it that
// may differ from call to call. One variable may be excused.
func (c *checker) usesArguments(code ast.Node, excused *types.Var) bool {
	seen := map[*types.Var]bool{excused: true}
	var uses func(ast.Node) bool
	uses = func(code ast.Node) (found bool) {
		for node := range ast.Preorder(code) {
			name, _ := node.(*ast.Ident)
			variable, ok := c.info.Uses[name].(*types.Var)
			if !ok || seen[variable] || variable.IsField() || isPackageVariable(variable) || code.Pos() <= variable.Pos() && variable.Pos() < code.End() {
				continue
			}
			seen[variable] = true
			bindings := c.bindings[variable]
			if variable.Kind() != types.LocalVar || len(bindings) != 1 || bindings[0].expr == nil || uses(bindings[0].expr) {
				return true
			}
		}
		return false
	}
	return uses(code)
}

// isUnderOnce reports whether code lies in any function literal that is given to Once.Do.
func (c *checker) isUnderOnce(at inspector.Cursor) bool {
	for literal := range at.Enclosing((*ast.FuncLit)(nil)) {
		if c.onceOwner(literal) != nil {
			return true
		}
	}
	return false
}
