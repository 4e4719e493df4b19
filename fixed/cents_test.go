package fixed

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestMoneyIsReadAsExactCents(t *testing.T) {
	for text, want := range map[string]int64{
		"19.99": 1999, "-0.05": -5, "7": 700, "+.5": 50, "1.2300": 123, "1e3": 100_000, "1999e-2": 1999, "-0": 0,
		"92233720368547758.07": math.MaxInt64, "-92233720368547758.08": math.MinInt64,
	} {
		got, err := ParseCents(text)
		if again, _ := ParseCents(FormatCents(got)); err != nil || got != want || again != want {
			t.Errorf("%s gives %d, %v, and prints as %s", text, got, err, FormatCents(got))
		}
	}
	for cents := range int64(10_000) {
		text := fmt.Sprintf("%d.%02d", cents/100, cents%100)
		if got, _ := ParseCents(text); got != cents || FormatCents(cents) != text {
			t.Fatalf("%s gives %d, and %d prints as %s", text, got, cents, FormatCents(cents))
		}
	}
	for text, want := range map[string]string{
		"19.999": "fraction of a cent", "1e-3": "fraction of a cent", "$5": "without a currency", "": "invalid syntax",
		"92233720368547758.08": "out of range", "1e17": "out of range", "1e999999999999": "out of range",
	} {
		if _, err := ParseCents(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
