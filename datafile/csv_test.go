package datafile

import "testing"

func TestTextStaysTextAndNumbersStayNumbers(t *testing.T) {
	for _, formula := range []string{"=1+1", "+1", "-1+1", "@SUM(A1)", " =A1", "\t=A1", "\r=A1", "-", "-e5", "-1e5+A1"} {
		if got := inert(formula); got != "'"+formula {
			t.Errorf("%q is written as %q", formula, got)
		}
	}
	if got := inert("x;=1+1;-2; @A"); got != "x;'=1+1;-2;' @A" {
		t.Errorf("text with semicolons is written as %q", got)
	}
	for _, harmless := range []string{"", " ", "-3", "-2.5e-7", "1-1", "a=b", "Zoë"} {
		if got := inert(harmless); got != harmless {
			t.Errorf("%q is written as %q", harmless, got)
		}
	}
}
