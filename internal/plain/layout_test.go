package plain_test

import (
	"strings"
	"testing"

	"github.com/isotick/isotick/internal/plain"
)

func TestLayoutsPastALimitAreRefused(t *testing.T) {
	for _, text := range []string{
		"", "{A:i32 A:i32}", "{A:{}}", "{A:i32  B:i32}", "i32 i32", "{A\x1b:u8}", `u8<1="a" 1="b">`, `u8<256="a">`, `num<1="a">`, "01*(u8)",
		"1048577*(u8)", "2147483647*(2147483647*(u8))", "{A:1048576*(u8) B:u8}", strings.Repeat("1*(", 101) + "u8" + strings.Repeat(")", 101),
	} {
		if _, err := plain.ParseLayout(text); err == nil {
			t.Errorf("%.40q was accepted", text)
		}
	}
}

func TestAMistypedTagIsRefused(t *testing.T) {
	_, err := plain.For[struct {
		Armour int32 `isotick:"from=2"`
	}]()
	if err == nil || !strings.Contains(err.Error(), `field Armour has the tag isotick:"from=2"`) {
		t.Errorf("got %v", err)
	}
}

// FuzzLayouts converts between any two layouts. A conversion that reports no loss
// must keep every byte.
func FuzzLayouts(f *testing.F) {
	f.Add(`{A:i16 B:2*({X:u8<0="a" 1="b\""> Y:num})}`, `{B:3*({Y:num X:u16<0="b\"" 1="a">}) C:text A:i32}`)
	f.Add("{X:i32 Y:i32 Z:bool}", "{P:{X:i32 Y:i32} W:bool}")
	f.Add("i32 4*(u8 bool)", "0*({})")
	f.Fuzz(func(t *testing.T, a, b string) {
		_, _ = plain.ParseSignature(a)
		from, errFrom := plain.ParseLayout(a)
		to, errTo := plain.ParseLayout(b)
		if errFrom != nil || errTo != nil {
			return
		}
		if unnamed, err := plain.ParseSignature(from.Signature()); err != nil && from.Size > 0 || err == nil && unnamed.Size != from.Size {
			t.Fatalf("the signature of %s gave %v", a, err)
		}
		values := []byte(strings.Repeat("\x01", 2*from.Size))
		conversion := plain.Match(from, to)
		got, err := conversion.Apply(values, 2, nil)
		if err == nil && len(got) != 2*to.Size {
			t.Fatalf("two values of %d bytes became %d bytes", to.Size, len(got))
		}
		_, lossy := conversion.Loss()
		if err == nil && !lossy && !strings.Contains(a, "<") && strings.Count(string(got), "\x01") != len(values) {
			t.Fatalf("%x became %x, and no loss was reported", values, got)
		}
	})
}
