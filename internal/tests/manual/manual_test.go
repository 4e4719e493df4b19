package manual

import (
	"os"
	"path/filepath"
	"testing"

	// The tests run the go command on these, which should find them compiled.
	_ "github.com/isotick/isotick/cli"
	_ "github.com/isotick/isotick/simtest"
)

// pages moves the test to the module's root, and lists the manual's files.
func pages(t *testing.T) []string {
	t.Chdir("../../..")
	docs, _ := filepath.Glob("docs/*.md") // the pattern is well formed
	return append(docs, "README.md")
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
