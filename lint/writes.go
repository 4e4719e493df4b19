package lint

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
)

var (
	writingBuiltins = members{"", "append clear copy delete"}

	// streams are variables that keep nothing of what is written to them.
	streams = []members{{"io", "Discard"}, {"os", "Std*"}}
)

// writes lists the operands through which a function writes to its caller's
// memory. It is a fact of marked and unmarked packages alike.
type writes struct{ Operands []int }

// AFact marks writes as an [analysis.Fact].
func (*writes) AFact() {}

func (w *writes) String() string { return fmt.Sprint("writes ", w.Operands) }

// operands returns a function's receiver, if any, and then its parameters.
func operands(signature *types.Signature) []*types.Var {
	parameters := slices.Collect(signature.Params().Variables())
	if signature.Recv() == nil {
		return parameters
	}
	return slices.Insert(parameters, 0, signature.Recv())
}

// checkWrites finds the writes to package variables, after working out which
// of the package's functions write through their operands.
func (c *checker) checkWrites() {
	c.collectBindings()
	for c.summarizeWrites() {
	}
	for function, summary := range c.writes {
		if function.Exported() {
			c.pass.ExportObjectFact(function, &summary)
		}
	}
	for at := range c.root.Preorder(writingNodes...) {
		for _, target := range c.targets(at) {
			if owner := c.owner(target); isPackageVariable(owner) && !anyHas(streams, owner) && !c.initializes(at) {
				h := hazard{Kind: packageWrite, Subject: "package variable " + owner.Name(), FirstCall: c.isUnderOnce(at)}
				if c.found(at, h); !c.exceptions.cover(at.Node().Pos()) {
					h.Place = c.placeOf(at.Node().Pos())
					c.summary.written = append(c.summary.written, written{owner, h})
				}
			}
		}
	}
}

// summarizeWrites makes one pass over the functions, and reports whether it
// learned something that calls for another.
func (c *checker) summarizeWrites() (learned bool) {
	for declaration := range c.root.Preorder((*ast.FuncDecl)(nil)) {
		function, ok := c.info.Defs[declaration.Node().(*ast.FuncDecl).Name].(*types.Func)
		if !ok {
			continue
		}
		own := operands(function.Signature())
		for at := range declaration.Preorder(writingNodes...) {
			for _, target := range c.targets(at) {
				known := c.writes[function].Operands
				operand := slices.Index(own, c.owner(target))
				if operand >= 0 && !slices.Contains(known, operand) && !c.isInOnce(at) && !c.exceptions.cover(at.Node().Pos()) {
					c.writes[function], learned = writes{append(known, operand)}, true
				}
			}
		}
	}
	return learned
}

var writingNodes = []ast.Node{
	(*ast.AssignStmt)(nil), (*ast.IncDecStmt)(nil), (*ast.RangeStmt)(nil),
	(*ast.SendStmt)(nil), (*ast.CallExpr)(nil), (*ast.SelectorExpr)(nil),
}

// targets returns the places that one of the writingNodes writes to.
func (c *checker) targets(at inspector.Cursor) []place {
	switch node := at.Node().(type) {
	case *ast.AssignStmt:
		var all []place
		for _, left := range node.Lhs {
			all = append(all, place{left, 0})
		}
		return all
	case *ast.IncDecStmt:
		return []place{{node.X, 0}}
	case *ast.RangeStmt:
		return []place{{node.Key, 0}, {node.Value, 0}}
	case *ast.SendStmt:
		return []place{{node.Chan, 1}}
	case *ast.SelectorExpr:
		return c.receiverTargets(node)
	case *ast.CallExpr:
		return c.argumentTargets(node)
	}
	return nil
}

// receiverTargets looks at x.Method, whether it is called or kept for later.
func (c *checker) receiverTargets(selector *ast.SelectorExpr) []place {
	selection := c.info.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal {
		return nil
	}
	method := selection.Obj().(*types.Func).Origin()
	if !slices.Contains(c.writtenOperands(method), 0) {
		return nil
	}
	if canBe[*types.Pointer](method.Signature().Recv().Type()) && !selection.Indirect() && !canBe[*types.Pointer](selection.Recv()) {
		return []place{{selector.X, 0}} // the call takes the address
	}
	return []place{{selector.X, 1}}
}

func (c *checker) argumentTargets(call *ast.CallExpr) []place {
	first := 0 // the operand that the first argument is
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := c.info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			first = 1
		}
	}
	var all []place
	for _, operand := range c.writtenOperands(c.callee(call)) {
		if index := operand - first; 0 <= index && index < c.sharedArguments(call) && !c.appendsToCopy(call) {
			all = append(all, place{call.Args[index], 1})
		}
	}
	return all
}

// sharedArguments counts the arguments before those that a variadic call
// copies into a new slice.
func (c *checker) sharedArguments(call *ast.CallExpr) int {
	if signature, ok := c.info.TypeOf(call.Fun).(*types.Signature); ok && signature.Variadic() && !call.Ellipsis.IsValid() {
		return min(signature.Params().Len()-1, len(call.Args))
	}
	return len(call.Args)
}

// appendsToCopy recognizes append(s[:n:n], ...), which has to allocate.
func (c *checker) appendsToCopy(call *ast.CallExpr) bool {
	slice, ok := call.Args[0].(*ast.SliceExpr)
	return ok && slice.Slice3 && same(slice.High, slice.Max) && appendBuiltin.has(c.callee(call))
}

func (c *checker) writtenOperands(callee types.Object) []int {
	if writingBuiltins.has(callee) {
		return []int{0}
	}
	function, ok := callee.(*types.Func)
	if !ok || function.Pkg() == nil {
		return nil
	}
	summary := c.writes[function]
	if function.Pkg() == c.pass.Pkg || c.pass.ImportObjectFact(function, &summary) {
		return summary.Operands
	}
	for _, row := range standardWrites {
		if row.has(function) {
			return []int{row.operand}
		}
	}
	return nil
}
