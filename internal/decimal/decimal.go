// Package decimal splits the text of a number into its digits, for the types that
// each round them in their own way.
//
//isotick:deterministic
package decimal

import "strings"

// A Number is ±0.Digits × 10^Point. Its digits neither start nor end with 0, so
// zero has none.
type Number struct {
	Negative bool
	Digits   string
	Point    int64
}

// Scan reads an optional sign, any number of digits with an optional point, and an
// optional exponent.
func Scan(text string) (d Number, ok bool) {
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		if d.Point, ok = scanExponent(text[i+1:]); !ok {
			return d, false
		}
		text = text[:i]
	}
	text, d.Negative = cutSign(text)
	whole, frac, _ := strings.Cut(text, ".")
	digits := whole + frac
	d.Digits = strings.TrimLeft(digits, "0")
	d.Point += int64(len(d.Digits) - len(frac))
	if d.Digits = strings.TrimRight(d.Digits, "0"); d.Digits == "" {
		d.Point = 0
	}
	return d, isDigits(digits)
}

func scanExponent(text string) (exponent int64, ok bool) {
	const beyondAnyText = 1 << 50
	text, negative := cutSign(text)
	for _, c := range []byte(text) {
		exponent = min(exponent*10+int64(c-'0'), beyondAnyText)
	}
	if negative {
		exponent = -exponent
	}
	return exponent, isDigits(text)
}

func cutSign(text string) (rest string, negative bool) {
	if rest, negative = strings.CutPrefix(text, "-"); negative {
		return rest, true
	}
	return strings.TrimPrefix(text, "+"), false
}

func isDigits(text string) bool { return text != "" && strings.TrimLeft(text, "0123456789") == "" }

// Digit returns the digit worth 10^power.
func (d Number) Digit(power int64) uint64 {
	if i := d.Point - 1 - power; 0 <= i && i < int64(len(d.Digits)) {
		return uint64(d.Digits[i] - '0')
	}
	return 0
}

// Decimals returns how many digits after the point it takes to write the number.
func (d Number) Decimals() int64 { return max(int64(len(d.Digits))-d.Point, 0) }

// FromJSON has a type read a JSON number, bare or in quotes, as text. It skips null.
func FromJSON(text []byte, unmarshalText func([]byte) error) error {
	if string(text) == "null" {
		return nil
	}
	if last := len(text) - 1; last > 0 && text[0] == '"' && text[last] == '"' {
		text = text[1:last]
	}
	return unmarshalText(text)
}

// fixedDecimals is how many decimals a fixed.Num holds: its step is 2.3 × 10⁻¹⁰.
const fixedDecimals = 9

// TooFineForFixed reports whether a fixed.Num would keep fewer than two of the number's
// digits, or fewer than both five and half of them. What a fixed.Num prints for a number
// that passes, passes too.
func (d Number) TooFineForFixed() bool {
	kept := d.Point + fixedDecimals
	return d.Digits != "" && (kept < 2 || kept < 5 && 2*kept < int64(len(d.Digits)))
}

// TooFineForDouble reports whether the number is below 10⁻³⁰⁷, where a double begins to
// lose digits, and is not zero.
func (d Number) TooFineForDouble() bool { return d.Digits != "" && d.Point <= -307 }
