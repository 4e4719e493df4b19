//go:build !js

package watch

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A fileSet is the files that are watched. It polls, which works on every file system
// and for editors that replace a file instead of writing into it.
type fileSet struct {
	kinds map[string][]string // by folder, the extensions of its sources; so new files count
	data  map[string]bool     // what the running program reads from the disk
	seen  stamps
}

// stamps tell, by path, one version of a file from another.
type stamps map[string]stamp

type stamp struct{ modified, size int64 }

func (f *fileSet) addKind(folder, extension string) {
	if f.kinds == nil {
		f.kinds = map[string][]string{}
	}
	if !slices.Contains(f.kinds[folder], extension) {
		f.kinds[folder] = append(f.kinds[folder], extension)
	}
}

func (f *fileSet) addData(paths []string) {
	if f.data == nil {
		f.data = map[string]bool{}
	}
	for _, path := range paths {
		f.data[path] = true
	}
}

// onlyData reports whether the present executable will do after an edit to some files.
// An asset may read an image, but a view has only the one that is built in.
func (f *fileSet) onlyData(edited []string) bool {
	return !slices.ContainsFunc(edited, func(path string) bool { return !f.data[path] || strings.EqualFold(filepath.Ext(path), ".png") })
}

// isSource leaves out tests, and the files that editors and spreadsheets keep beside an open one.
func isSource(name string) bool {
	return !strings.ContainsAny(name[:1], ".#~") && !strings.HasSuffix(name, "_test.go")
}

func (f *fileSet) look() stamps {
	now := stamps{}
	add := func(path string) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			now[path] = stamp{info.ModTime().UnixNano(), info.Size()}
		}
	}
	for path := range f.data {
		add(path)
	}
	for folder, kinds := range f.kinds {
		entries, _ := os.ReadDir(folder) // one that is gone has no files
		for _, entry := range entries {
			if name := entry.Name(); slices.Contains(kinds, filepath.Ext(name)) && isSource(name) {
				add(filepath.Join(folder, name))
			}
		}
	}
	return now
}

// awaitEdit returns the files that have changed, once they have stopped changing, or
// nothing if the context ends. Those that were not watched until now have changed if
// they were written since some time.
func (f *fileSet) awaitEdit(ctx context.Context, since time.Time) (edited []string) {
	if f.seen == nil {
		f.seen = stamps{}
	}
	last := f.look()
	for path, s := range last {
		if _, known := f.seen[path]; !known && (s.modified < since.UnixNano() || s.modified > time.Now().UnixNano()) {
			f.seen[path] = s
		}
	}
	for settled := false; !settled; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pollInterval):
		}
		now := f.look()
		settled, last = maps.Equal(now, last) && !maps.Equal(now, f.seen), now
	}
	all := maps.Clone(last)
	maps.Copy(all, f.seen)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if last[path] != f.seen[path] {
			edited = append(edited, path)
		}
	}
	f.seen = last
	return edited
}
