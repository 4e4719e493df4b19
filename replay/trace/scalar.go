package trace

import (
	"encoding/json"
	"math/big"
	"strings"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
)

// same reports whether two scalars mean one value, however each was printed.
// Numbers may differ by a tolerance, if it is not nil. Otherwise they must round to
// one double.Num if that is their type, and else to one fixed.Num.
func same(a, b string, tolerance *big.Rat, isDouble bool) bool {
	if a, b = unquoted(a), unquoted(b); a == b {
		return true
	}
	x, y := number(a), number(b)
	if x == nil || y == nil {
		return false
	}
	if gap := x.Abs(x.Sub(x, y)); gap.Sign() == 0 || tolerance != nil && gap.Cmp(tolerance) <= 0 {
		return true
	}
	if isDouble {
		p, errP := double.Parse(a)
		q, errQ := double.Parse(b)
		return errP == nil && errQ == nil && p == q
	}
	// A fixed.Num prints in its shortest form, and a float with all its digits.
	p, errP := fixed.Parse(a)
	q, errQ := fixed.Parse(b)
	return errP == nil && errQ == nil && p == q
}

// unquoted lets a string stand for a number, as it must for a 64-bit one in
// JavaScript.
func unquoted(scalar string) string {
	var text string
	if strings.HasPrefix(scalar, `"`) && json.Unmarshal([]byte(scalar), &text) == nil {
		return text
	}
	return scalar
}

// number reads a decimal, or returns nil.
func number(text string) *big.Rat {
	const maxLength, maxExponentLength = 400, 4 // keep the arithmetic small
	_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	if len(text) > maxLength || len(exponent) > maxExponentLength || strings.Trim(text, "+-.0123456789eE") != "" {
		return nil
	}
	n, _ := new(big.Rat).SetString(text)
	return n
}

// looseName lets Go's TargetID meet another language's target_id.
func looseName(path string) string { return strings.ToLower(strings.ReplaceAll(path, "_", "")) }

// isZero reports whether a scalar is what an unwritten cell holds.
func isZero(scalar string) bool {
	switch text := unquoted(scalar); text {
	case "false", "none", "":
		return true
	default:
		return same(text, "0", nil, true)
	}
}
