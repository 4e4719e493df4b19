package plain

import (
	"math/big"
	"strconv"
	"strings"
)

// WholeNumber reads an integer whose magnitude fits in 64 bits, also as programs
// that hold it in a float write it: 484.0 or 1e6. If it fails, it returns 0.
func WholeNumber(text string) (*big.Int, bool) {
	const maxLength = 64
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && len(text) <= maxLength {
		return big.NewInt(n), true
	}
	// A big.Rat would also read fractions, other bases and huge exponents.
	number, exponent, scaled := strings.Cut(strings.ToLower(text), "e")
	if _, err := strconv.ParseInt(exponent, 10, 8); len(text) > maxLength || scaled && err != nil || strings.Trim(number, "+-.0123456789") != "" {
		return new(big.Int), false
	}
	if n, ok := new(big.Rat).SetString(text); ok && n.IsInt() && n.Num().BitLen() <= 64 {
		return n.Num(), true
	}
	return new(big.Int), false
}
