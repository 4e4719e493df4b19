package main

import (
	"fmt"
	"io"
)

const plainPrelude = `//isotick:allow-floats every product is rounded before it is used, so all platforms agree

import "math"

func pick(first bool, a, b float32) float32 {
	if first {
		return a
	}
	return b
}

`

// writePlain writes a program as a Go function that takes one lane after another.
func writePlain(w io.Writer, name string, p *program) {
	fmt.Fprintf(w, "func %s(t *%s, lanes int, env *Env) {\nfor l := range min(lanes, Lanes) {\n", name, p.batch)
	names := map[*node]string{}
	for i, n := range needed(p.nodes) {
		var args []any
		for _, arg := range n.args {
			args = append(args, names[arg])
		}
		entry := fmt.Sprintf("env.%s[t.%s[l]]", n.access.table, n.access.index)
		names[n] = fmt.Sprint("v", i)
		define := func(format string, args ...any) { fmt.Fprintf(w, names[n]+" := "+format+"\n", args...) }
		switch n.op {
		case opConstant:
			names[n] = fmt.Sprintf("float32(%v)", n.value)
		case opShared:
			names[n] = "env." + n.field
		case opLoad:
			define("t.%s[l]", n.field)
		case opGather:
			define("&%s", entry)
		case opPart:
			define("%s.%s", args[0], n.args[0].access.fields[n.part])
		case opStore:
			fmt.Fprintf(w, "t.%s[l] = %s\n", n.field, args[0])
		case opScatter:
			if n.access.guard != "" {
				fmt.Fprintf(w, "if t.%s[l] != 0 ", n.access.guard)
			}
			fmt.Fprintf(w, "{\nto := &%s\n", entry)
			for i, value := range args {
				fmt.Fprintf(w, "to.%s = %s\n", n.access.fields[i], value)
			}
			fmt.Fprintln(w, "}")
		default:
			define(plainForms[n.op], args...)
		}
	}
	fmt.Fprint(w, "}\n}\n\n")
}

// The conversion of a product keeps the compiler from fusing it with a sum.
var plainForms = map[op]string{
	opAdd:  "%s + %s",
	opSub:  "%s - %s",
	opMul:  "float32(%s * %s)",
	opDiv:  "%s / %s",
	opMin:  "pick(%s < %s, %[1]s, %[2]s)",
	opMax:  "pick(%s > %s, %[1]s, %[2]s)",
	opSqrt: "float32(math.Sqrt(float64(%s)))",
	opPick: "pick(%s < %s, %s, %s)",
}
