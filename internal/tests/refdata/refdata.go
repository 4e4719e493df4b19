// Package refdata finds the outside data that tests and benchmarks compare
// against: maps, route benchmarks and reference results. Their licences keep
// them out of this repository.
package refdata

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Find returns the path of a file or folder in the reference data, which is
// in $ISOTICK_DATA or else in shared/data beside the module.
func Find(name string) (string, error) {
	root := os.Getenv("ISOTICK_DATA")
	if root == "" {
		root = filepath.Join(moduleRoot(), "..", "shared", "data")
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("reference data %q is absent; set ISOTICK_DATA to the folder that holds it", name)
	}
	return path, nil
}

// Path is Find for tests. Without the data it skips the test, except under
// CI, where a skipped comparison would pass unseen.
func Path(t testing.TB, name string) string {
	t.Helper()
	path, err := Find(name)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	}
	if err != nil {
		t.Skip(err)
	}
	return path
}

// moduleRoot returns the nearest folder, from the working directory up, that
// holds a go.mod.
func moduleRoot() string {
	dir, _ := os.Getwd()
	for {
		_, err := os.Stat(filepath.Join(dir, "go.mod"))
		if err == nil || dir == filepath.Dir(dir) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}
