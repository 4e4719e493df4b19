package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheProgramInTheREADMEIsTheOneThatCompiles(t *testing.T) {
	_, program, _ := strings.Cut(read(t, "../../../examples/drift/main.go"), "\n")
	if !strings.Contains(read(t, "../../../README.md"), "```go\n"+program+"```") {
		t.Error("README.md and examples/drift/main.go differ")
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, match[1])
			}
		}
	}
}
