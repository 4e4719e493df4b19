package datafile

import (
	"errors"
	"strings"
	"testing"
)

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

func TestTextThatLooksLikeANumberIsGuardedOnlyInATextColumn(t *testing.T) {
	for text, guard := range map[string]string{
		"007": "'", "1E5": "'", "03-04": "'", "1.50": "'", "12:30": "'", "-3": "'", "4111111111111111": "'",
		"0": "", "42": "", "Route 66": "", "e": "", "1st": "",
	} {
		var file strings.Builder
		w := NewCSV(&file)
		err := errors.Join(w.Begin([]Column{{"code", Text}, {"size", Float}, {"hash", Hash}}), w.Write([]string{text, text, text}), w.Close())
		if want := "code,size,hash\n" + guard + text + "," + text + "," + text + "\n"; err != nil || file.String() != want {
			t.Errorf("got %q and %v, want %q", &file, err, want)
		}
	}
}
