package trace

import "testing"

func TestDoublesAreComparedWithAllTheirDigits(t *testing.T) {
	if same("1e-12", "2e-12", nil, true) || isZero("1e-12") || !same("0.1", "0.10000000000000001", nil, true) || !same("0.1", "0.10000000009313226", nil, false) {
		t.Error("a number was rounded to the wrong type")
	}
}
