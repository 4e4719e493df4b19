package draws

import (
	"strings"
	"testing"
)

func drawing(sites string) (draws []Draw) {
	for site := range strings.FieldsSeq(sites) {
		draws = append(draws, Draw{Kind: "IntN", Site: site})
	}
	return draws
}

func TestSwapsCountAndEditsDoNot(t *testing.T) {
	const same = -1
	expected := drawing("a.go:10 a.go:20 b.go:5 a.go:10 a.go:20")
	for sites, want := range map[string]int{
		"a.go:11 a.go:21 b.go:5 a.go:11 a.go:21": same, // lines moved
		"c.go:10 c.go:20 b.go:5 c.go:10 c.go:20": same, // a file was renamed
		"a.go:10 a.go:20 b.go:5 a.go:30 a.go:40": same, // a function was copied
		"a.go:20 a.go:10 b.go:5 a.go:20 a.go:10": 0,
		"a.go:11 a.go:21 b.go:5 a.go:21 a.go:11": 3,
	} {
		actual := drawing(sites)
		got, moved := Comparison{}.First(expected, actual)
		if swapped := OrderOf(expected).Swapped(OrderOf(actual)); got != want || moved != (want != same) || swapped != moved {
			t.Errorf("%s: the first draw to differ is %d, want %d; moved %v, swapped %v", sites, got, want, moved, swapped)
		}
	}
}

func TestAnotherResultIsNoMove(t *testing.T) {
	a, b := drawing("a.go:1 a.go:2"), drawing("a.go:1 a.go:2")
	b[1].Result = "7"
	if i, moved := (Comparison{}).First(a, b); i != 1 || moved {
		t.Errorf("got %d and %v", i, moved)
	}
}
