package plain

import (
	"math/big"
	"regexp"
	"testing"
)

func FuzzWholeNumber(f *testing.F) {
	for _, seed := range []string{
		"0", "-0.0", "+7", "010", "484.0", "1e6", "1.5", "1.50E1", "1200e-2", "12e-1", ".5e1", "5.", "0e-99", "1e20",
		"18446744073709551615", "18446744073709551616", "-9223372036854775808", "-9223372036854775809",
		"", ".", "-", "e1", "1e", "--1", "-+1", "1.2.3", "1_0", "0x10", "1/1", " 1", "1p2", "0b1", "1+1", "1e1_0", "1e999",
	} {
		f.Add(seed)
	}
	decimal := regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?0*(\d{1,2}|1[01]\d|12[0-7])|[eE]-0*128)?$`)
	f.Fuzz(func(t *testing.T, text string) {
		exact := new(big.Rat)
		valid := len(text) <= 64 && decimal.MatchString(text)
		if valid {
			exact.SetString(text)
		}
		want := exact.Num()
		got, ok := WholeNumber(text)
		if ok != (valid && exact.IsInt() && want.BitLen() <= 64) {
			t.Fatalf("%q gave %v, %v", text, got, ok)
		}
		if ok && (got.String() != want.String() || got.Sign() != want.Sign() || got.BitLen() != want.BitLen() ||
			got.IsInt64() != want.IsInt64() || got.IsInt64() && got.Int64() != want.Int64() ||
			got.IsUint64() != want.IsUint64() || got.IsUint64() && got.Uint64() != want.Uint64()) {
			t.Errorf("%q gave %+v, want %v", text, got, want)
		}
	})
}
