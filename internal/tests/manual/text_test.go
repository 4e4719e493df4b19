package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheProgramInTheREADMEIsTheOneThatCompiles(t *testing.T) {
	_, program, _ := strings.Cut(read(t, "../../../examples/drift/main.go"), "\n")
	if !strings.Contains(read(t, "../../../README.md"), "```go\n"+program+"```") {
		t.Error("README.md and examples/drift/main.go differ")
	}
}

var (
	fenced     = regexp.MustCompile("(?s)```.*?```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	link       = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors lists the names that GitHub gives to the headings of a page.
func anchors(text string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
		names = append(names, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for _, page := range append(pages(t), "CHANGELOG.md") {
		prose := inlineCode.ReplaceAllString(fenced.ReplaceAllString(read(t, page), ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, match[1])
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s links to #%s in %s, which has no such heading", page, anchor, target)
			}
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	all, index := pages(t), read(t, "docs/README.md")
	for _, page := range all {
		name := strings.TrimPrefix(filepath.ToSlash(page), "docs/")
		if name != "README.md" && !strings.Contains(index, "]("+name+")") {
			t.Errorf("docs/README.md does not link to %s", name)
		}
	}
}
