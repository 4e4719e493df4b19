//go:build !js

package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/isotick/isotick/internal/outfile"
)

// listFile lists a static site's files, for its service worker and for the next build.
const listFile = "files.json"

// Write makes a folder hold the files. It must be new, empty or an earlier
// site, whose files are replaced. Any others there stay, and only with force may
// a file of the site take the place of one.
func (f Files) Write(folder string, force bool) error {
	old, err := EarlierSite(folder)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(f))
	for _, name := range names {
		path := filepath.Join(folder, name)
		if _, err := os.Lstat(path); err == nil && !force && !slices.Contains(old, name) {
			return fmt.Errorf("%s is no file of the earlier site, and would be replaced; move it, or add --force", path)
		}
	}
	list, err := json.Marshal(names)
	if err != nil {
		return err
	}
	if err := outfile.Save(filepath.Join(folder, listFile), list); err != nil { // first, so that a broken build can be repeated
		return err
	}
	for _, name := range names {
		if err := outfile.Save(filepath.Join(folder, name), f[name]); err != nil {
			return err
		}
	}
	for _, name := range old {
		if _, kept := f[name]; !kept && filepath.IsLocal(name) {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
	return nil
}

// EarlierSite returns the files of the site in a folder, or why none may go there.
func EarlierSite(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", folder, outfile.Cause(err))
	}
	visible := slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name()[0] != '.' })
	list, _ := os.ReadFile(filepath.Join(folder, listFile))
	if json.Unmarshal(list, &names) == nil && slices.Contains(names, siteFile) {
		return names, nil
	} else if visible {
		return nil, fmt.Errorf("%s holds other files than a site; name a new or empty folder", folder)
	}
	return nil, nil
}
