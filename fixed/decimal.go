package fixed

import (
	"fmt"
	"strconv"

	"github.com/isotick/isotick/internal/decimal"
)

const (
	wholeDigits = 10 // 2³¹ has ten
	// The midpoint of two Nums is a multiple of 2⁻³³, which has 33 decimals, so
	// later ones cannot change the rounding.
	decidingDecimals = fracBits + 1
	longestText      = len("-2147483647.") + 10
)

// String returns the shortest decimal that parses back to a.
func (a Num) String() string { return string(a.appendDecimal(make([]byte, 0, longestText))) }

func (a Num) appendDecimal(text []byte) []byte {
	if a.raw < 0 {
		text = append(text, '-')
	}
	m := magnitude(a.raw)
	text = strconv.AppendUint(text, m>>fracBits, 10)
	if m&fracMask == 0 {
		return text
	}
	point := len(text)
	text = strconv.AppendUint(text, shortestDecimals(m&fracMask), 10)
	text[point] = '.'
	return text
}

// shortestDecimals returns the fewest decimals that lie within half an ulp of
// frac, behind a 1 that keeps their leading zeros.
func shortestDecimals(frac uint64) uint64 {
	decimals := uint64(1)
	for ulp := uint64(10); ; ulp *= 10 {
		frac *= 10
		decimals = decimals*10 + frac>>fracBits
		frac &= fracMask
		if 2*min(frac, one-frac) < ulp {
			return decimals + frac/half
		}
	}
}

// Parse returns the Num nearest to a decimal such as "12", "-0.25" or "1e-3",
// with halves away from zero. The text may have any number of digits. An error
// wraps [strconv.ErrSyntax] or [strconv.ErrRange].
func Parse(text string) (Num, error) {
	d, ok := decimal.Scan(text)
	if !ok {
		return Num{}, fmt.Errorf("number %.40q: %w; write a decimal such as 12, -0.25 or 1e-3", text, strconv.ErrSyntax)
	}
	a, ok := roundDecimal(d)
	if !ok {
		return Num{}, fmt.Errorf("number %.40q: %w; use one from %v to %v", text, strconv.ErrRange, Lowest(), Highest())
	}
	return a, nil
}

// MustParse is [Parse] for constants in code. It panics on an error.
func MustParse(text string) Num {
	a, err := Parse(text)
	if err != nil {
		panic("fixed: " + err.Error())
	}
	return a
}

func roundDecimal(d decimal.Number) (a Num, ok bool) {
	var whole, halfUlps uint64
	for power := int64(wholeDigits - 1); power >= 0; power-- {
		whole = whole*10 + d.Digit(power)
	}
	if whole > 1<<31 || d.Point > wholeDigits {
		return Num{}, false
	}
	for power := int64(-decidingDecimals); power < 0; power++ {
		halfUlps = (d.Digit(power)*2*one + halfUlps) / 10
	}
	return signed(whole<<fracBits+(halfUlps+1)/2, d.Negative)
}

// MarshalText returns the text of [Num.String].
func (a Num) MarshalText() ([]byte, error) { return a.appendDecimal(nil), nil }

// UnmarshalText sets a as by [Parse]. An error leaves a as it was.
func (a *Num) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*a = parsed
	}
	return err
}

// MarshalJSON returns a JSON number that reads back to the same bits.
func (a Num) MarshalJSON() ([]byte, error) { return a.MarshalText() }

// UnmarshalJSON reads a JSON number, bare or in quotes. Null leaves a as it was.
func (a *Num) UnmarshalJSON(text []byte) error { return decimal.FromJSON(text, a.UnmarshalText) }
