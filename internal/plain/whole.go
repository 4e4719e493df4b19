package plain

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// A Whole is an integer whose magnitude fits in 64 bits. Its methods mean what those of
// big.Int do. That type would add tens of kilobytes to what a browser downloads.
type Whole struct {
	negative  bool // never with a magnitude of 0
	magnitude uint64
}

// WholeNumber reads an integer whose magnitude fits in 64 bits, also as programs
// that hold it in a float write it: 484.0 or 1e6. If it fails, it returns 0.
func WholeNumber(text string) (Whole, bool) {
	const maxLength = 64
	if len(text) > maxLength {
		return Whole{}, false
	}
	var power int64
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		var err error
		if power, err = strconv.ParseInt(text[at+1:], 10, 8); err != nil {
			return Whole{}, false
		}
		text = text[:at]
	}
	text, negative := strings.CutPrefix(text, "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	whole, decimals, _ := strings.Cut(text, ".")
	digits := whole + decimals
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return Whole{}, digits != ""
	}
	zeros := int(power) + len(whole) - len(significant)
	if zeros < 0 {
		return Whole{}, false
	}
	magnitude, err := strconv.ParseUint(significant+strings.Repeat("0", zeros), 10, 64)
	if err != nil {
		return Whole{}, false
	}
	return Whole{negative, magnitude}, true
}

// Sign returns -1, 0 or 1.
func (n Whole) Sign() int {
	if n.negative {
		return -1
	}
	return int(min(n.magnitude, 1))
}

// BitLen returns how many bits the magnitude needs.
func (n Whole) BitLen() int { return bits.Len64(n.magnitude) }

// IsUint64 reports whether the number fits a uint64.
func (n Whole) IsUint64() bool { return !n.negative }

// Uint64 returns the magnitude.
func (n Whole) Uint64() uint64 { return n.magnitude }

// IsInt64 reports whether the number fits an int64.
func (n Whole) IsInt64() bool {
	return n.magnitude <= math.MaxInt64 || n.negative && n.magnitude == -math.MinInt64
}

// Int64 returns the number, if it fits.
func (n Whole) Int64() int64 {
	if n.negative {
		return -int64(n.magnitude)
	}
	return int64(n.magnitude)
}

func (n Whole) String() string {
	if n.negative {
		return "-" + strconv.FormatUint(n.magnitude, 10)
	}
	return strconv.FormatUint(n.magnitude, 10)
}
