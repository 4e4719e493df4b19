package spool

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSorterAgreesWithAStableSort(t *testing.T) {
	type record struct {
		key  uint64
		text string
	}
	for _, count := range []int{0, 1, 500, 40_000} {
		random := rand.New(rand.NewPCG(1, uint64(count)))
		var s Sorter
		var want []record
		for i := range count {
			r := record{random.Uint64N(300), fmt.Sprintf("%*d", random.IntN(600), i)}
			if want = append(want, r); s.Add(r.key, []byte(r.text)) != nil {
				t.Fatal("it cannot be added")
			}
		}
		slices.SortStableFunc(want, func(a, b record) int { return cmp.Compare(a.key, b.key) })
		for range 2 {
			c, err := s.Read()
			if err != nil {
				t.Fatal(err)
			}
			var got []record
			for key, ok := c.Peek(); ok; key, ok = c.Peek() {
				text, err := c.Next()
				if got = append(got, record{key, string(text)}); err != nil {
					t.Fatal(err)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%d records came back as %d, or in another order", count, len(got))
			}
		}
		file := s.sorted.file
		if spilled := file.File != nil; spilled != (count > 500) {
			t.Fatalf("%d records: spilled is %v", count, spilled)
		}
		if s.Discard(); file.File != nil {
			if _, err := os.Stat(file.Name()); err == nil {
				t.Error("its file is left")
			}
		}
	}
}

func TestReadAllStopsAtItsLimit(t *testing.T) {
	text := strings.Repeat("isotick", 1<<20) // more than a buffer keeps in memory
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for limit, want := range map[int]error{len(text): nil, len(text) - 1: ErrTooLarge} {
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, source := range []io.Reader{file, strings.NewReader(text)} {
			if got, err := ReadAll(source, int64(limit)); !errors.Is(err, want) || err == nil && string(got) != text {
				t.Errorf("a %T with the limit %d gave %d bytes, and %v", source, limit, len(got), err)
			}
		}
		if at, _ := file.Seek(0, io.SeekCurrent); file.Close() != nil || want != nil && at > 0 {
			t.Errorf("%d bytes were read of a file that is too large", at)
		}
	}
}
