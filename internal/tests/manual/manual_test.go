package manual

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	// The tests run the go command on these, which should find them compiled.
	_ "github.com/isotick/isotick/cli"
	_ "github.com/isotick/isotick/simtest"
)

// pages moves the test to the module's root, and lists the manual's files.
func pages(t *testing.T) []string {
	t.Chdir("../../..")
	top, _ := filepath.Glob("docs/*.md") // the patterns are well formed
	sorted, _ := filepath.Glob("docs/*/*.md")
	return slices.Concat([]string{"README.md"}, top, sorted)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	succeed(t, err)
	return string(data)
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
