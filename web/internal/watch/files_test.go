//go:build !js

package watch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestOnlySourcesAndDataCountAsEdits(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	write := func(text string, names ...string) {
		for _, name := range names {
			if err := os.WriteFile(in(name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	write("a", "main.go", "old.go", "units.csv", "tiles.png")
	var files fileSet
	files.addKind(folder, ".go")
	files.addData([]string{in("units.csv"), in("tiles.png")})
	ended, end := context.WithCancel(t.Context())
	end()
	files.awaitEdit(ended, time.Now().Add(time.Hour))
	expect := func(name string, onlyData bool) {
		t.Helper()
		if got := files.awaitEdit(t.Context(), time.Time{}); !slices.Equal(got, []string{in(name)}) || files.onlyData(got) != onlyData {
			t.Errorf("after an edit to %s, the edited files are %q, and only data is %v", name, got, files.onlyData(got))
		}
	}
	write("ab", "main_test.go", ".#main.go", "notes.txt", "~$units.csv", "units.csv")
	expect("units.csv", true)
	write("ab", "tiles.png")
	expect("tiles.png", false)
	write("ab", "new.go")
	expect("new.go", false)
	if err := os.Remove(in("old.go")); err != nil {
		t.Fatal(err)
	}
	expect("old.go", false)
}
