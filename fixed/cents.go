package fixed

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/decimal"
)

// ParseCents reads an amount of money, such as "19.99" or "-5", as an exact number of
// cents. No [Num] is exactly 19.99, so money belongs in an int64. An amount with a
// fraction of a cent is an error, and is never rounded.
func ParseCents(text string) (int64, error) {
	const maxWholeDigits = 17
	d, ok := decimal.Scan(text)
	switch {
	case !ok:
		return 0, fmt.Errorf("amount %.40q: %w; write it as 19.99, without a currency", text, strconv.ErrSyntax)
	case d.Decimals() > 2:
		return 0, fmt.Errorf("amount %.40q has a fraction of a cent; round it to two decimals", text)
	case d.Point <= maxWholeDigits:
		var cents uint64
		for power := d.Point - 1; power >= -2; power-- {
			cents = cents*10 + d.Digit(power)
		}
		if n, fits := signed(cents, d.Negative); fits {
			return n.raw, nil
		}
	}
	return 0, fmt.Errorf("amount %.40q: %w; an int64 holds about 9.2e16 in cents", text, strconv.ErrRange)
}

// FormatCents prints a number of cents with two decimals, as in "19.99" and "-0.05".
func FormatCents(cents int64) string {
	digits := strconv.FormatUint(magnitude(cents), 10)
	digits = strings.Repeat("0", max(3-len(digits), 0)) + digits
	if cents < 0 {
		digits = "-" + digits
	}
	return digits[:len(digits)-2] + "." + digits[len(digits)-2:]
}
