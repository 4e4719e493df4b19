package ecs

import (
	"os/exec"
	"regexp"
	"testing"
)

// Get is at the very edge of the compiler's budget, and a call would make it half as fast.
func TestReadsByHandleInline(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("needs the compiler")
	}
	report, err := exec.Command("go", "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, report)
	}
	for _, name := range []string{"Get", "Read"} {
		if !regexp.MustCompile(`can inline \(\*Component\[go\.shape\..*\]\)\.` + name + "\n").Match(report) {
			t.Errorf("%s does not inline", name)
		}
	}
}
