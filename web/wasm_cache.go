//go:build !js

package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/internal/outfile"
)

// cachedBuilds is how many programs' wasm the cache keeps.
const cachedBuilds = 8

// A cache is the file that holds one program's wasm. It is empty if there is no
// place for one.
type cache string

// cacheOf names the file by the contents of the program, and of the wasm that
// was given if one was, so that any new build gets a new one.
func cacheOf(program, given string) cache {
	folder, err := os.UserCacheDir()
	sum := xxh3.New()
	if err = cmp.Or(err, digest(sum, program)); given != "" {
		err = cmp.Or(err, digest(sum, given))
		_ = digest(sum, filepath.Join(filepath.Dir(given), supportFile)) // there need be none
	}
	if err != nil {
		return ""
	}
	return cache(filepath.Join(folder, "isotick", "wasm", fmt.Sprintf("%x.json", sum.Sum128().Bytes())))
}

func digest(sum io.Writer, name string) error {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxWasm { // a pipe can be read only once
		return cmp.Or(err, errors.ErrUnsupported)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(sum, file)
	return cmp.Or(err, file.Close())
}

// An entry is the contents of a cache.
type entry struct {
	Wasm
	Sum uint64
}

func (c cache) load() (*Wasm, error) {
	data, err := os.ReadFile(string(c))
	if err != nil {
		return nil, err
	}
	var e entry
	if err := json.Unmarshal(data, &e); err != nil {
		return nil, err
	}
	if len(e.Packed) == 0 || e.Sum != xxh3.Hash(e.Packed) {
		return nil, errors.New("the cached wasm is damaged")
	}
	return &e.Wasm, nil
}

func (c cache) store(wasm *Wasm) error {
	if c == "" {
		return errors.New("there is no cache folder, or it came from no regular file")
	}
	folder := filepath.Dir(string(c))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	dropOldest(folder)
	out := outfile.Output{Name: string(c)}
	return out.Write(func(to io.Writer) error { return json.NewEncoder(to).Encode(entry{*wasm, xxh3.Hash(wasm.Packed)}) })
}

// dropOldest makes room for one more build.
func dropOldest(folder string) {
	modified := func(entry os.DirEntry) (t time.Time) {
		if info, err := entry.Info(); err == nil {
			t = info.ModTime()
		}
		return t
	}
	entries, _ := os.ReadDir(folder)
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return modified(b).Compare(modified(a)) })
	for _, entry := range entries[min(len(entries), cachedBuilds-1):] {
		_ = os.Remove(filepath.Join(folder, entry.Name()))
	}
}
