package fixed

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// A call would cost more than these operations do.
func TestEverydayOperationsInline(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("needs the compiler")
	}
	for _, tags := range []string{"", "purego"} {
		report, err := exec.Command("go", "build", "-tags="+tags, "-gcflags=-m", ".").CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, report)
		}
		for _, name := range []string{
			"Num.Add", "Num.Sub", "Num.Mul", "Num.MulInt", "Num.Less", "Num.Clamp",
			"Vec2.Add", "Vec2.Sub", "Vec2.Scale", "Vec2.WrappingScale",
		} {
			if !strings.Contains(string(report), "can inline "+name+"\n") {
				t.Errorf("%s does not inline with tags %q", name, tags)
			}
		}
		// Functions passed as arguments must inline too, all the way down.
		if !regexp.MustCompile(`vec2\.go:.* inlining call to multiply\n`).Match(report) {
			t.Errorf("Vec2.Scale calls multiply with tags %q", tags)
		}
	}
}
