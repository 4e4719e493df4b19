package lint

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/callgraph"
	"golang.org/x/tools/go/callgraph/vta"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

// A summary is what the analyzer learned of one package, for the search of the whole program.
type summary struct {
	marked     bool
	exceptions exceptions
	sites      []site    // of its hazards, and of the names that lead to one
	written    []written // package variables, by code in an unmarked package
	reported   map[line][]kind
}

type site struct {
	pos token.Pos
	hazard
}

type written struct {
	variable *types.Var
	hazard
}

// A search follows the calls that names do not show: those through interfaces and
// function values. Variable type analysis says which functions each may reach.
type search struct {
	prog      *ssa.Program
	graph     *callgraph.Graph
	functions []*ssa.Function // in source order
	summaries map[*types.Package]*summary
	written   map[types.Object]hazard
	hazards   map[*ssa.Function]hazard // of those outside marked packages
}

func newSearch(p *program, summaries map[*types.Package]*summary) *search {
	s := &search{prog: ssa.NewProgram(p.all[0].Fset, ssa.InstantiateGenerics), summaries: summaries}
	s.written, s.hazards = map[types.Object]hazard{}, map[*ssa.Function]hazard{}
	for pkg := range packages.Postorder(p.all) {
		if !p.read[pkg.PkgPath] {
			s.prog.CreatePackage(pkg.Types, nil, nil, true)
			continue
		}
		s.prog.CreatePackage(pkg.Types, pkg.Syntax, pkg.TypesInfo, true)
		for _, w := range summaries[pkg.Types].written {
			s.written[w.variable] = w.hazard
		}
	}
	s.prog.Build()
	all := ssautil.AllFunctions(s.prog)
	s.graph = vta.CallGraph(all, nil)
	s.functions = slices.SortedFunc(maps.Keys(all), s.bySource)
	s.spread()
	return s
}

// bySource goes by file names, since files are parsed in no fixed order.
func (s *search) bySource(a, b *ssa.Function) int {
	x, y := s.prog.Fset.Position(a.Pos()), s.prog.Fset.Position(b.Pos())
	if order := cmp.Or(cmp.Compare(x.Filename, y.Filename), cmp.Compare(x.Offset, y.Offset)); order != 0 {
		return order
	}
	return cmp.Compare(a.String(), b.String())
}

// packageOf returns where a function's source is, or nil for a wrapper that has none.
func packageOf(f *ssa.Function) *types.Package {
	for f.Parent() != nil {
		f = f.Parent()
	}
	if f = cmp.Or(f.Origin(), f); f.Pkg != nil {
		return f.Pkg.Pkg
	}
	return nil
}

func (s *search) summaryOf(f *ssa.Function) *summary {
	return cmp.Or(s.summaries[packageOf(f)], &summary{})
}

// spread gives a hazard to each unmarked function that leads to one. It is breadth-first, so chains are short.
func (s *search) spread() {
	var queue []*ssa.Function
	for _, f := range s.functions {
		if h, ok := s.ownHazard(f); ok {
			s.hazards[f], queue = h, append(queue, f)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		var callers []*ssa.Function
		for _, call := range s.graph.CreateNode(queue[0]).In {
			caller := call.Caller.Func
			_, known := s.hazards[caller]
			if !known && !s.isExempt(caller) && s.counts(call) {
				s.hazards[caller], callers = through(s.hazards[queue[0]], caller), append(callers, caller)
			}
		}
		queue = append(queue, slices.SortedFunc(slices.Values(callers), s.bySource)...)
	}
}

// isExempt reports whether a function answers for itself, or is trusted.
func (s *search) isExempt(f *ssa.Function) bool {
	return s.summaryOf(f).marked || packageOf(f) != nil && slices.Contains(trustedPackages, packageOf(f).Path())
}

func (s *search) ownHazard(f *ssa.Function) (hazard, bool) {
	if f.Blocks == nil && f.Object() != nil {
		kind := standardKind(f.Object())
		return hazard{Kind: kind, Subject: shortName(f.Object())}, kind != harmless
	}
	if f.Syntax() == nil || s.isExempt(f) {
		return hazard{}, false
	}
	for _, at := range slices.Concat(s.summaryOf(f).sites, s.readsOfWritten(f)) {
		within := func(f *ssa.Function) bool { return f.Syntax().Pos() <= at.pos && at.pos < f.Syntax().End() }
		if within(f) {
			return through(at.hazard, f), true
		}
	}
	return hazard{}, false
}

// through returns a hazard as a caller of a function meets it.
func through(h hazard, f *ssa.Function) hazard {
	name := ""
	switch _, isLiteral := f.Syntax().(*ast.FuncLit); {
	case packageOf(f) == nil:
		return h
	case isLiteral:
		name = "a function literal in " + packageOf(f).Name()
	case f.Object() != nil:
		name = shortName(f.Object())
	default:
		return h
	}
	h.Chain = slices.Concat([]string{name}, h.Chain)
	return h
}

// readsOfWritten finds where a function uses a variable that unmarked code writes.
func (s *search) readsOfWritten(f *ssa.Function) (reads []site) {
	for instruction := range instructionsOf(f) {
		for _, operand := range instruction.Operands(nil) {
			global, ok := (*operand).(*ssa.Global)
			if !ok {
				continue
			}
			if h, ok := s.written[global.Object()]; ok && !s.summaryOf(f).exceptions.cover(positionOf(instruction)) {
				reads = append(reads, site{positionOf(instruction), h})
			}
		}
	}
	return reads
}

func instructionsOf(f *ssa.Function) func(func(ssa.Instruction) bool) {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range f.Blocks {
			for _, instruction := range block.Instrs {
				if !yield(instruction) {
					return
				}
			}
		}
	}
}

// positionOf returns where an instruction is in the source. One that is implicit
// counts as being where its value is used.
func positionOf(instruction ssa.Instruction) token.Pos {
	if value, ok := instruction.(ssa.Value); ok && !instruction.Pos().IsValid() && value.Referrers() != nil {
		for _, user := range *value.Referrers() {
			if user.Pos().IsValid() {
				return user.Pos()
			}
		}
	}
	return cmp.Or(instruction.Pos(), instruction.Parent().Pos())
}

// counts reports whether a callee's hazard is one for its caller.
func (s *search) counts(call *callgraph.Edge) bool {
	caller, common := call.Caller.Func, call.Site.Common()
	switch h := s.hazards[call.Callee.Func]; {
	case s.summaryOf(caller).exceptions.cover(call.Pos()):
		return false
	case h.Kind == packageWrite && (caller.Name() == "init" || strings.HasPrefix(caller.Name(), "init#")):
		return false
	case common.StaticCallee() != nil && len(caller.TypeArgs()) > 0 && common.Signature().Recv() != nil: // through a constraint
		return true
	case common.StaticCallee() != nil: // the analyzer has judged a named callee, but not what that calls in turn
		return packageOf(caller) == nil || call.Callee.Func.Blocks != nil && !s.hasSite(call.Callee.Func)
	}
	return !isVisitor(common)
}

func (s *search) hasSite(f *ssa.Function) bool {
	return f.Syntax() != nil && slices.ContainsFunc(s.summaryOf(f).sites, func(at site) bool { return f.Syntax().Pos() <= at.pos && at.pos < f.Syntax().End() })
}

// isVisitor reports whether a call only shows something to its function's own caller,
// as an iterator does. A view may then do what it likes with it.
func isVisitor(call *ssa.CallCommon) bool {
	value := call.Value
	if load, ok := value.(*ssa.UnOp); ok { // a loop over another iterator keeps its variables in cells
		value = load.X
	}
	owner := value.Parent()
	if _, captured := value.(*ssa.FreeVar); captured && owner.Synthetic == "range-over-func yield" {
		for owner.Synthetic == "range-over-func yield" {
			owner = owner.Parent()
		}
	} else if _, isCell := value.(*ssa.Alloc); !isCell {
		if _, given := value.(*ssa.Parameter); !given {
			return false
		}
	}
	isGiven := slices.ContainsFunc(owner.Params, func(p *ssa.Parameter) bool { return p.Type() == call.Value.Type() })
	if call.IsInvoke() || !isGiven {
		return false
	}
	results := call.Signature().Results()
	isYield := results.Len() == 1 && owner.Signature.Params().Len() == 1 && owner.Signature.Results().Len() == 0 && results.At(0).Type() == types.Typ[types.Bool]
	return isYield || results.Len() == 0 && !slices.ContainsFunc(call.Args, func(v ssa.Value) bool { return canBe[*types.Pointer](v.Type()) })
}

// findingsIn returns what a marked package reaches that the analyzer has not reported.
func (s *search) findingsIn(pkg *types.Package) (found []site) {
	own := s.summaries[pkg]
	add := func(at site) {
		if place := lineOf(s.prog.Fset, at.pos); !slices.Contains(own.reported[place], at.Kind) && !own.exceptions.cover(at.pos) {
			own.reported[place], found = append(own.reported[place], at.Kind), append(found, at)
		}
	}
	for _, f := range s.functions {
		if packageOf(f) != pkg {
			continue
		}
		calls := slices.Clone(s.graph.CreateNode(f).Out)
		slices.SortStableFunc(calls, func(a, b *callgraph.Edge) int { return s.bySource(a.Callee.Func, b.Callee.Func) })
		for _, call := range calls {
			if h, ok := s.hazards[call.Callee.Func]; ok && s.counts(call) {
				add(site{positionOf(call.Site), h})
			}
		}
		for _, at := range slices.Concat(s.readsOfWritten(f), s.handedOver(f)) {
			add(at)
		}
	}
	return found
}

// handedOver finds the values that a function passes as interfaces to code which is
// not searched, such as the standard library or the runtime, and which will call their methods.
func (s *search) handedOver(f *ssa.Function) (found []site) {
	for instruction := range instructionsOf(f) {
		boxed, ok := instruction.(*ssa.MakeInterface)
		if !ok || f.TypeParams().Len() > len(f.TypeArgs()) {
			continue
		}
		for method := range boxed.Type().Underlying().(*types.Interface).Methods() {
			if h, ok := s.hazards[s.prog.LookupMethod(boxed.X.Type(), method.Pkg(), method.Name())]; ok && leavesPackage(boxed) {
				found = append(found, site{positionOf(boxed), h})
			}
		}
	}
	return found
}

func leavesPackage(boxed *ssa.MakeInterface) bool {
	return slices.ContainsFunc(*boxed.Referrers(), func(user ssa.Instruction) bool {
		call, ok := user.(ssa.CallInstruction)
		return ok && call.Common().StaticCallee() != nil && packageOf(call.Common().StaticCallee()) != packageOf(boxed.Parent())
	})
}
