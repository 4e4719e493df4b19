package lint

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
)

// initializes reports whether code runs only to initialize the package: in a
// variable's initializer, in init, under a sync.Once that uses no arguments, or in an unexported
// function that only such code calls.
func (c *checker) initializes(at inspector.Cursor) bool {
	return initialization{c, map[types.Object]bool{}}.includes(at)
}

// An initialization is one search up the callers of some code.
type initialization struct {
	*checker
	visited map[types.Object]bool
}

func (s initialization) includes(at inspector.Cursor) bool {
	for enclosing := range at.Parent().Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if declaration, ok := enclosing.Node().(*ast.FuncDecl); ok {
			isInit := declaration.Recv == nil && declaration.Name.Name == "init"
			return isInit || s.aloneRuns(s.info.Defs[declaration.Name])
		}
		if target, ok := assignedTo(enclosing); ok {
			name, ok := target.(*ast.Ident)
			return ok && s.aloneRuns(s.info.ObjectOf(name))
		}
		return s.runs(enclosing)
	}
	return true
}

// aloneRuns reports whether initialization, and nothing else, runs a function.
func (s initialization) aloneRuns(function types.Object) bool {
	if function == nil || function.Exported() || len(s.uses[function]) == 0 {
		return false
	}
	if s.visited[function] {
		return true
	}
	s.visited[function] = true
	for _, use := range s.uses[function] {
		if !s.runs(wholeName(use)) {
			return false
		}
	}
	return true
}

// runs reports whether initialization runs a function value, and does not keep it.
func (s initialization) runs(function inspector.Cursor) bool {
	if call, ok := callOf(function); ok {
		return s.includes(call)
	}
	if call, ok := callWith(function); ok && onceFunctions.has(s.callee(call)) {
		return s.includes(function.Parent())
	}
	return s.isGivenToOnce(function)
}
