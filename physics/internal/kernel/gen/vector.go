package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
)

// A vectorSet is an instruction set of amd64.
type vectorSet struct {
	name      string
	prefix    string // of its registers' names
	lanes     int
	registers int
}

// Both leave register 15 free, as scratch.
var vectorSets = []vectorSet{{"avx2", "Y", 8, 15}, {"avx512", "Z", 16, 15}}

// tableRegisters hold the addresses of the Env's tables. DI is the batch, CX counts
// vectors, SI is the Env, BX is aligned room on the stack, and AX is scratch.
var tableRegisters = map[string]string{"Velocities": "R8", "Travels": "R9", "Traits": "R11", "Records": "R12"}

var mnemonics = map[op]string{opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opMin: "VMINPS", opMax: "VMAXPS"}

// lower replaces gathers and scatters with loads or stores of rows, and transposes.
// Row k holds the entries of lanes k, k+4 and so on, one in each 128 bits.
func lower(p *program) []*node {
	out, renamed, columns := &program{}, map[*node]*node{}, map[*node][4]*node{}
	for _, n := range p.nodes {
		copied := *n
		copied.args = nil
		for _, arg := range n.args {
			copied.args = append(copied.args, renamed[arg])
		}
		switch n.op {
		case opGather:
			var rows [4]*node
			for k := range rows {
				rows[k] = out.emit(node{op: opLoadRow, access: n.access, part: k})
			}
			columns[n] = out.transpose(rows)
		case opPart:
			renamed[n] = columns[n.args[0]][n.part]
		case opScatter:
			for k, row := range out.transpose([4]*node(append(copied.args, out.number(0)))) {
				out.emit(node{op: opStoreRow, access: n.access, part: k, args: []*node{row}})
			}
		default:
			renamed[n] = out.emit(copied)
		}
	}
	return needed(out.nodes)
}

func (p *program) transpose(r [4]*node) [4]*node {
	do := func(instruction string, a, b *node) *node {
		return p.emit(node{op: opInstruction, field: instruction, args: []*node{a, b}})
	}
	const low, high = "VSHUFPS $0x44,", "VSHUFPS $0xee,"
	a, b := do("VUNPCKLPS", r[0], r[1]), do("VUNPCKLPS", r[2], r[3])
	c, d := do("VUNPCKHPS", r[0], r[1]), do("VUNPCKHPS", r[2], r[3])
	return [4]*node{do(low, a, b), do(high, a, b), do(low, c, d), do(high, c, d)}
}

// An assembler writes one kernel. When it runs out of registers, it gives up the
// one whose next use is farthest off.
type assembler struct {
	vectorSet
	p              *program
	prologue, body bytes.Buffer
	uses           map[*node][]int // the positions of those still to come
	held           []*node         // by register
	home           map[*node]string
	broadcasts     map[string]string
	slots          int
	tables         []string
	prefetched     []string // fields of the batch
}

func (set vectorSet) write(w io.Writer, name string, p *program) {
	a := &assembler{
		vectorSet: set, p: p, uses: map[*node][]int{}, held: make([]*node, set.registers),
		home: map[*node]string{}, broadcasts: map[string]string{},
	}
	nodes := lower(p)
	for i, n := range nodes {
		for _, arg := range n.args {
			a.uses[arg] = append(a.uses[arg], i)
		}
	}
	for _, n := range nodes {
		a.translate(n, nodes)
	}
	const line = 64
	fmt.Fprintf(w, "\nTEXT ·%s(SB), 0, $%d-24\n", name, a.slots*4*a.lanes+line)
	fmt.Fprintf(w, "\tMOVQ first+0(FP), DI\n\tMOVQ vectors+8(FP), CX\n\tMOVQ env+16(FP), SI\n\tLEAQ %d(SP), BX\n\tANDQ $-%d, BX\n", line-1, line)
	fmt.Fprintf(w, "%s\nloop:\n%s", &a.prologue, &a.body)
	size := sizes.Sizeof(p.named(p.batch))
	if a.prefix == "Y" { // half a batch at a time
		fmt.Fprintf(w, "\tADDQ DX, DI\n\tXORQ $%d, DX\n", 32^(size-32))
	} else {
		fmt.Fprintf(w, "\tADDQ $%d, DI\n", size)
	}
	fmt.Fprint(w, "\tDECQ CX\n\tJNZ loop\n\tVZEROUPPER\n\tRET\n")
}

func (a *assembler) say(format string, args ...any) { fmt.Fprintf(&a.body, "\t"+format+"\n", args...) }

func (a *assembler) once(format string, args ...any) {
	fmt.Fprintf(&a.prologue, "\t"+format+"\n", args...)
}

func (a *assembler) register(i int) string { return fmt.Sprint(a.prefix, i) }

func (a *assembler) slot() string {
	a.slots++
	return fmt.Sprintf("%d(BX)", (a.slots-1)*4*a.lanes)
}

// inBatch returns the address of a field's lane. A field is one cache line, and its first
// use prefetches it from the next batch, since a kernel reads them in no order that the
// processor could follow.
func (a *assembler) inBatch(field string, lane int) string {
	batch := a.p.named(a.p.batch)
	offset, _ := a.p.find(batch, field)
	if !slices.Contains(a.prefetched, field) {
		a.prefetched = append(a.prefetched, field)
		a.say("PREFETCHT0 %d(DI)", offset+sizes.Sizeof(batch))
	}
	return fmt.Sprintf("%d(DI)", offset+4*int64(lane))
}

func (a *assembler) inEnv(field string) string {
	offset, _ := a.p.find(a.p.named("Env"), field)
	return fmt.Sprintf("%d(SI)", offset)
}

// broadcast returns a slot that the prologue fills with one number.
func (a *assembler) broadcast(source string) string {
	if a.broadcasts[source] == "" {
		a.broadcasts[source] = a.slot()
		a.once("MOVL %s, AX", source)
		a.once("VMOVD AX, X0")
		a.once("VBROADCASTSS X0, %s", a.register(0))
		a.once("VMOVUPS %s, %s", a.register(0), a.broadcasts[source])
	}
	return a.broadcasts[source]
}

// entry returns the address of one lane's entry in a table.
func (a *assembler) entry(at access, lane int) string {
	if !slices.Contains(a.tables, at.table) {
		a.tables = append(a.tables, at.table)
		a.once("MOVQ %s, %s", a.inEnv(at.table), tableRegisters[at.table])
	}
	element := a.p.element(at.table)
	offset, _ := a.p.find(element, at.fields[0])
	a.say("IMUL3L $%d, %s, AX", sizes.Sizeof(element)/8, a.inBatch(at.index, lane))
	return fmt.Sprintf("%d(%s)(AX*8)", offset, tableRegisters[at.table])
}

// free returns a register that holds nothing, and none of some nodes.
func (a *assembler) free(spared []*node) int {
	if i := slices.Index(a.held, nil); i >= 0 {
		return i
	}
	victim := -1
	for i, n := range a.held {
		if !slices.Contains(spared, n) && (victim < 0 || a.uses[n][0] > a.uses[a.held[victim]][0]) {
			victim = i
		}
	}
	if n := a.held[victim]; a.home[n] == "" {
		a.home[n] = a.slot()
		a.say("VMOVUPS %s, %s", a.register(victim), a.home[n])
	}
	a.held[victim] = nil
	return victim
}

func (a *assembler) inRegister(n *node, spared []*node) string {
	i := slices.Index(a.held, n)
	if i < 0 {
		i = a.free(spared)
		a.held[i] = n
		a.say("VMOVUPS %s, %s", a.home[n], a.register(i))
	}
	return a.register(i)
}

// anywhere leaves a node in memory unless a free register saves loading it again.
func (a *assembler) anywhere(n *node, spared []*node) string {
	if slices.Contains(a.held, n) || len(a.uses[n]) > 1 && slices.Contains(a.held, nil) {
		return a.inRegister(n, spared)
	}
	return a.home[n]
}

// retire counts a node's use of its arguments, and frees those that have no other.
func (a *assembler) retire(n *node) {
	for _, arg := range n.args {
		a.uses[arg] = a.uses[arg][1:]
		if i := slices.Index(a.held, arg); i >= 0 && len(a.uses[arg]) == 0 {
			a.held[i] = nil
		}
	}
}

// result returns the register for a node, once its operands have been chosen.
func (a *assembler) result(n *node) int {
	a.retire(n)
	i := a.free(n.args)
	a.held[i] = n
	return i
}

func (a *assembler) translate(n *node, all []*node) {
	if a.prologue.Len() == 0 && a.prefix == "Y" {
		a.once("MOVQ $32, DX")
	}
	switch n.op {
	case opConstant:
		a.home[n] = a.broadcast(fmt.Sprintf("$%#x", math.Float32bits(n.value)))
	case opShared:
		a.home[n] = a.broadcast(a.inEnv(n.field))
	case opLoad:
		a.home[n] = a.inBatch(n.field, 0)
	case opStore:
		a.store(n, all)
	case opLoadRow, opStoreRow:
		a.moveRow(n)
	case opSqrt:
		from := a.anywhere(n.args[0], n.args)
		a.say("VSQRTPS %s, %s", from, a.register(a.result(n)))
	case opPick:
		a.pick(n)
	default:
		x, y, mnemonic := n.args[0], n.args[1], mnemonics[n.op]+n.field
		if (n.op == opAdd || n.op == opMul) && !slices.Contains(a.held, x) {
			x, y = y, x
		}
		first := a.inRegister(x, n.args)
		second := a.anywhere(y, n.args)
		a.say("%s %s, %s, %s", mnemonic, second, first, a.register(a.result(n)))
	}
}

// store first rescues any value that is still needed from the place that it overwrites.
func (a *assembler) store(n *node, all []*node) {
	place, value := a.inBatch(n.field, 0), n.args[0]
	for _, other := range all {
		if a.home[other] == place && len(a.uses[other]) > 0 {
			a.inRegister(other, nil)
			a.home[other] = ""
		}
	}
	a.say("VMOVUPS %s, %s", a.inRegister(value, nil), place)
	if a.home[value] == "" {
		a.home[value] = place
	}
	a.retire(n)
}

func (a *assembler) moveRow(n *node) {
	insert, extract := "VINSERTF128", "VEXTRACTF128"
	if a.prefix == "Z" {
		insert, extract = "VINSERTF32X4", "VEXTRACTF32X4"
	}
	if n.op == opLoadRow {
		i := a.result(n)
		a.say("VMOVUPS %s, X%d", a.entry(n.access, n.part), i)
		for quarter := 1; quarter < a.lanes/4; quarter++ {
			a.say("%s $%d, %s, %s, %[4]s", insert, quarter, a.entry(n.access, n.part+4*quarter), a.register(i))
		}
		return
	}
	row := a.inRegister(n.args[0], nil)
	a.say("VMOVUPS X%s, %s", row[1:], a.entry(n.access, n.part))
	for quarter := 1; quarter < a.lanes/4; quarter++ {
		a.say("%s $%d, %s, %s", extract, quarter, row, a.entry(n.access, n.part+4*quarter))
	}
	a.retire(n)
}

func (a *assembler) pick(n *node) {
	const less = "$0x11"
	mask, blend := "Y15", "VBLENDVPS Y15, %s, %s, %s"
	if a.prefix == "Z" {
		mask, blend = "K1", "VBLENDMPS %s, %s, K1, %s"
	}
	first := a.inRegister(n.args[0], n.args)
	a.say("VCMPPS %s, %s, %s, %s", less, a.anywhere(n.args[1], n.args), first, mask)
	no := a.inRegister(n.args[3], n.args)
	yes := a.anywhere(n.args[2], n.args)
	a.say(blend, yes, no, a.register(a.result(n)))
}
