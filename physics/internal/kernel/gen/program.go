package main

// A program is a kernel as a list of operations on one lane, with no branches.
type program struct {
	layout
	batch string // the name of its type
	nodes []*node
}

type op uint8

const (
	opConstant op = iota
	opShared      // a number of the Env
	opLoad        // a field of the batch
	opGather      // four neighbouring fields of an entry in a table
	opPart        // one of those
	opStore
	opScatter
	opAdd
	opSub
	opMul
	opDiv
	opMin // the first if it is less than the second, else the second
	opMax // the first if it is greater than the second, else the second
	opSqrt
	opPick // the third if the first is less than the second, else the fourth

	opInstruction // what the assembler makes of a gather or a scatter
	opLoadRow
	opStoreRow
)

// A node is an operation and its result.
type node struct {
	p      *program
	op     op
	args   []*node
	value  float32
	field  string // a path; for an instruction, its mnemonic and immediate
	part   int
	access access
}

// An access is four neighbouring fields of the entry that a field of the batch names.
// An empty name stands for a field that is not used.
type access struct {
	table, index string
	fields       [4]string
	// guard is a field of the batch that is zero where a scatter changes nothing. Plain
	// Go then leaves the entry alone, since other workers may be reading it.
	guard string
}

func (p *program) emit(n node) *node {
	n.p = p
	p.nodes = append(p.nodes, &n)
	return &n
}

func (p *program) number(value float32) *node { return p.emit(node{op: opConstant, value: value}) }
func (p *program) shared(field string) *node  { return p.emit(node{op: opShared, field: field}) }
func (p *program) load(field string) *node    { return p.emit(node{op: opLoad, field: field}) }

func (p *program) store(field string, value *node) *node {
	p.emit(node{op: opStore, field: field, args: []*node{value}})
	return value
}

func (p *program) gather(from access) (parts [4]*node) {
	all := p.emit(node{op: opGather, access: from})
	for i := range parts {
		parts[i] = p.emit(node{op: opPart, args: []*node{all}, part: i})
	}
	return parts
}

func (p *program) scatter(to access, values ...*node) {
	p.emit(node{op: opScatter, access: to, args: values})
}

func (a *node) apply(op op, rest ...*node) *node {
	return a.p.emit(node{op: op, args: append([]*node{a}, rest...)})
}

func (a *node) add(b *node) *node           { return a.apply(opAdd, b) }
func (a *node) sub(b *node) *node           { return a.apply(opSub, b) }
func (a *node) mul(b *node) *node           { return a.apply(opMul, b) }
func (a *node) div(b *node) *node           { return a.apply(opDiv, b) }
func (a *node) min(b *node) *node           { return a.apply(opMin, b) }
func (a *node) max(b *node) *node           { return a.apply(opMax, b) }
func (a *node) sqrt() *node                 { return a.apply(opSqrt) }
func (a *node) ifLess(b, x, y *node) *node  { return a.apply(opPick, b, x, y) }
func (a *node) neg() *node                  { return a.p.number(0).sub(a) }
func (a *node) square() *node               { return a.mul(a) }
func (a *node) within(limit *node) *node    { return a.min(limit).max(limit.neg()) }
func (a *node) choose(yes, no *node) *node  { return a.p.number(0).ifLess(a, yes, no) }
func (a *node) times(factor float32) *node  { return a.mul(a.p.number(factor)) }
func (a *node) plus(term float32) *node     { return a.add(a.p.number(term)) }
func (a *node) atLeast(floor float32) *node { return a.max(a.p.number(floor)) }

// tiny keeps a divisor from being zero, as it is in a lane that is not in use.
const tiny = 1e-20

func (a *node) inverse() *node { return a.p.number(1).div(a.atLeast(tiny)) }

// needed returns the nodes that a store or a scatter depends on, in order.
func needed(nodes []*node) (kept []*node) {
	live := map[*node]bool{}
	for i := len(nodes) - 1; i >= 0; i-- {
		if n := nodes[i]; live[n] || n.op == opStore || n.op == opScatter || n.op == opStoreRow {
			live[n] = true
			for _, arg := range n.args {
				live[arg] = true
			}
		}
	}
	for _, n := range nodes {
		if live[n] {
			kept = append(kept, n)
		}
	}
	return kept
}

// A vector is two nodes.
type vector struct{ x, y *node }

func (p *program) loadVector(prefix string) vector {
	return vector{p.load(prefix + "X"), p.load(prefix + "Y")}
}

func (v vector) add(w vector) vector  { return vector{v.x.add(w.x), v.y.add(w.y)} }
func (v vector) sub(w vector) vector  { return vector{v.x.sub(w.x), v.y.sub(w.y)} }
func (v vector) scale(k *node) vector { return vector{v.x.mul(k), v.y.mul(k)} }
func (v vector) dot(w vector) *node   { return v.x.mul(w.x).add(v.y.mul(w.y)) }
func (v vector) cross(w vector) *node { return v.x.mul(w.y).sub(v.y.mul(w.x)) }
func (v vector) length() *node        { return v.dot(v).sqrt() }

// shrinkage returns the factor that brings a vector within a length.
func (v vector) shrinkage(limit *node) *node {
	return limit.div(v.length().max(limit).atLeast(tiny))
}

func (a *node) chooseVector(yes, no vector) vector {
	return vector{a.choose(yes.x, no.x), a.choose(yes.y, no.y)}
}
