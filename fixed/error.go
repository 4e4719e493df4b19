package fixed

import (
	"fmt"
	"strings"
)

// A RangeError is what an operation panics with when it has no result in the
// range of [Num]. An operation on vectors, rotations or columns reports the
// operation on the part that failed.
type RangeError struct {
	// Inlined arithmetic builds this value, so it is kept small. An integer
	// operand is stored as a Num's raw bits.
	op      operation
	a, b, c Num
}

type operation uint8

const (
	opInt operation = iota
	opUint
	opAdd
	opSub
	opNeg
	opAbs
	opMul
	opMulInt
	opLerp
	opRatio // from here on, none has a Wrapping form
	opDiv
	opDivInt
	opMulDiv
	opMod
	opSqrt
	opExp
	opLog
	opPow
)

// signatures has a letter for each operand: n for a Num, i for an int64 and u
// for a uint64.
var signatures = [...]struct{ name, operands string }{
	opInt:    {"Int", "i"},
	opUint:   {"Int", "u"},
	opAdd:    {"Add", "nn"},
	opSub:    {"Sub", "nn"},
	opNeg:    {"Neg", "n"},
	opAbs:    {"Abs", "n"},
	opMul:    {"Mul", "nn"},
	opMulInt: {"MulInt", "ni"},
	opLerp:   {"Lerp", "nnn"},
	opRatio:  {"Ratio", "ii"},
	opDiv:    {"Div", "nn"},
	opDivInt: {"DivInt", "ni"},
	opMulDiv: {"MulDiv", "nnn"},
	opMod:    {"Mod", "nn"},
	opSqrt:   {"Sqrt", "n"},
	opExp:    {"Exp", "n"},
	opLog:    {"Log", "n"},
	opPow:    {"Pow", "nn"},
}

// Op returns the name of the function or method, such as "Mul".
func (e *RangeError) Op() string { return signatures[e.op].name }

// Operands returns the receiver, if there is one, and then the arguments. Each
// is a [Num], an int64, or a uint64 that is too large for an int64.
func (e *RangeError) Operands() []any {
	var operands []any
	for i, kind := range signatures[e.op].operands {
		switch operand := [...]Num{e.a, e.b, e.c}[i]; kind {
		case 'i':
			operands = append(operands, operand.raw)
		case 'u':
			operands = append(operands, uint64(operand.raw))
		default:
			operands = append(operands, operand)
		}
	}
	return operands
}

func (e *RangeError) Error() string {
	var operands []string
	for _, operand := range e.Operands() {
		operands = append(operands, fmt.Sprint(operand))
	}
	return fmt.Sprintf("fixed: %s(%s) %s; if that is intended, use %s",
		e.Op(), strings.Join(operands, ", "), e.problem(), e.alternatives())
}

func (e *RangeError) alternatives() string {
	if e.op < opRatio {
		return "Wrapping" + e.Op() + " or Saturating" + e.Op()
	}
	return "Saturating" + e.Op()
}

func (e *RangeError) problem() string {
	switch {
	case e.dividesByZero():
		return "divides by zero"
	case e.op == opSqrt, e.op == opPow && e.a.raw < 0 && e.b.raw&fracMask != 0:
		return "takes a root of a negative number"
	case e.op == opLog:
		return "takes the logarithm of a number that is not positive"
	}
	return "overflows the range of ±2147483648"
}

func (e *RangeError) dividesByZero() bool {
	switch e.op {
	case opRatio, opDiv, opDivInt, opMod:
		return e.b.raw == 0
	case opMulDiv:
		return e.c.raw == 0
	default:
		return e.op == opPow && e.a.raw == 0
	}
}
