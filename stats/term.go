package stats

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"reflect"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
)

// A Number is any type whose values can be summed up.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | fixed.Num | double.Num
}

// unitBits is the place of 1. Every number is a whole multiple of 2^−unitBits.
const unitBits = 1074

// A term is the number ±size × 2^(shift − unitBits).
type term struct {
	negative bool
	size     uint64
	shift    uint
	nearest  double.Num
}

func termOf[T Number](value T) term {
	switch n := any(value).(type) {
	case double.Num:
		return doubleTerm(n)
	case fixed.Num:
		return fixedTerm(n)
	}
	n := reflect.ValueOf(value)
	if n.CanInt() {
		return intTerm(n.Int())
	}
	return term{false, n.Uint(), unitBits, double.Int(n.Uint())}
}

func intTerm(n int64) term { return term{n < 0, uint64(max(n, -n)), unitBits, double.Int(n)} }

func fixedTerm(n fixed.Num) term {
	t := intTerm(n.Raw())
	t.shift, t.nearest = unitBits-32, double.FromFixed(n)
	return t
}

func doubleTerm(n double.Num) term {
	t := term{negative: n.Sign() < 0, size: n.Bits() & (1<<52 - 1), nearest: n}
	if exponent := uint(n.Bits() >> 52 & 0x7ff); exponent > 0 {
		t.size, t.shift = t.size|1<<52, exponent-1
	}
	return t
}

// units returns the term as a multiple of 2^−unitBits.
func (t term) units() *big.Int {
	n := new(big.Int).SetUint64(t.size)
	if n.Lsh(n, t.shift); t.negative {
		n.Neg(n)
	}
	return n
}

// addAt adds a number of 128 bits, moved up by shift, to one whose low word comes first.
func addAt(words []uint64, high, low uint64, shift uint) {
	words, shift = words[shift/64:], shift%64
	var carry uint64
	words[0], carry = bits.Add64(words[0], low<<shift, 0)
	words[1], carry = bits.Add64(words[1], high<<shift|low>>(64-shift), carry)
	words[2], carry = bits.Add64(words[2], high>>(64-shift), carry)
	for i := 3; carry != 0; i++ {
		words[i], carry = bits.Add64(words[i], 0, carry)
	}
}

func integerOf(words []uint64) *big.Int {
	bytes := make([]byte, 8*len(words))
	for i, word := range words {
		binary.BigEndian.PutUint64(bytes[len(bytes)-8*(i+1):], word)
	}
	return new(big.Int).SetBytes(bytes)
}

// quotient returns the double nearest to num ÷ (den × 2^scale).
//
//isotick:allow math/big rounds with integers, so the float is the same everywhere
func quotient(num, den *big.Int, scale int) double.Num {
	const enoughBits = 80
	// The quotient gets a last bit that says whether it was exact, so it rounds only once.
	extra := max(den.BitLen()-num.BitLen()+enoughBits, 0)
	q, rest := new(big.Int).QuoRem(new(big.Int).Lsh(num, uint(extra)), den, new(big.Int))
	q.Lsh(q, 1).Add(q, big.NewInt(int64(rest.Sign())))
	exact := new(big.Float).SetInt(q)
	nearest, _ := exact.SetMantExp(exact, -scale-extra-1).Float64()
	return double.Of(nearest)
}
