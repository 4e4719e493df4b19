//isotick:allow-floats IEEE 754 fixes every result, and conversions keep products from fusing

package double

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/decimal"
)

// String returns the shortest decimal that parses back to a. It has an exponent, as in
// 2.5e-7, if a is below 10⁻⁶ or at least 10¹⁶.
func (a Num) String() string {
	if size := math.Abs(a.f); size == 0 || size >= 1e-6 && size < 1e16 {
		return strconv.FormatFloat(a.f, 'f', -1, 64)
	}
	text := strconv.FormatFloat(a.f, 'e', -1, 64)
	return strings.Replace(strings.Replace(text, "e+", "e", 1), "e-0", "e-", 1)
}

// Parse returns the Num nearest to a decimal such as "12", "-0.25" or "1e-30", with
// ties to even. The text may have any number of digits. An error wraps
// [strconv.ErrSyntax], as it does for "NaN" and "Inf", or [strconv.ErrRange].
func Parse(text string) (Num, error) {
	d, ok := decimal.Scan(text)
	if !ok {
		return Num{}, fmt.Errorf("number %.40q: %w; write a decimal such as 12, -0.25 or 1e-30", text, strconv.ErrSyntax)
	}
	// In this form no number of digits before the point can mislead strconv.
	f, err := strconv.ParseFloat("0."+d.Digits+"e"+strconv.FormatInt(d.Point, 10), 64)
	if err != nil {
		return Num{}, fmt.Errorf("number %.40q: %w; use one from -1.79e308 to 1.79e308", text, strconv.ErrRange)
	}
	if d.Negative {
		return Num{f}.Neg(), nil
	}
	return Num{f}, nil
}

// MustParse is [Parse] for constants in code. It panics on an error.
func MustParse(text string) Num {
	a, err := Parse(text)
	if err != nil {
		panic("double: " + err.Error())
	}
	return a
}

// MarshalText returns the text of [Num.String].
func (a Num) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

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
