//isotick:allow-floats IEEE 754 fixes every result, and conversions keep products from fusing

package double

import (
	"fmt"
	"strings"
)

// A RangeError is what an operation panics with when its result would be infinite
// or undefined.
type RangeError struct {
	op      operation
	a, b, c float64
}

type operation uint8

const (
	opOf operation = iota
	opFixed
	opFloor
	opCeil
	opRound
	opSqrt
	opExp
	opExpm1
	opLog
	opLog1p
	opAsin
	opAcos
	opAdd // from here on, each has two operands or more
	opSub
	opMul
	opDiv
	opMod
	opPow
	opMulAdd
)

var operationNames = [...]string{
	opOf: "Of", opFixed: "Fixed", opFloor: "Floor", opCeil: "Ceil", opRound: "Round", opSqrt: "Sqrt",
	opExp: "Exp", opExpm1: "Expm1", opLog: "Log", opLog1p: "Log1p", opAsin: "Asin", opAcos: "Acos",
	opAdd: "Add", opSub: "Sub", opMul: "Mul", opDiv: "Div", opMod: "Mod", opPow: "Pow", opMulAdd: "MulAdd",
}

// Op returns the name of the function or method, such as "Mul".
func (e *RangeError) Op() string { return operationNames[e.op] }

func (e *RangeError) Error() string {
	operands := []string{Num{e.a}.String()}
	if e.op >= opAdd {
		operands = append(operands, Num{e.b}.String())
	}
	if e.op == opMulAdd {
		operands = append(operands, Num{e.c}.String())
	}
	return fmt.Sprintf("double: %s(%s) %s", e.Op(), strings.Join(operands, ", "), e.problem())
}

func (e *RangeError) problem() string {
	switch op := e.op; {
	case op == opOf:
		return "is not a finite number"
	case op == opFixed:
		return "overflows the range of a fixed.Num, ±2147483648"
	case op == opFloor, op == opCeil, op == opRound:
		return "overflows the range of an int64"
	case (op == opDiv || op == opMod) && e.b == 0, op == opPow && e.a == 0:
		return "divides by zero"
	case op == opSqrt, op == opPow && e.a < 0 && !isWhole(e.b):
		return "takes a root of a negative number"
	case op == opLog, op == opLog1p:
		return "takes the logarithm of a number that is not positive"
	case op == opAsin, op == opAcos:
		return "needs a number from -1 to 1"
	}
	return "overflows the range of ±1.8e308"
}
