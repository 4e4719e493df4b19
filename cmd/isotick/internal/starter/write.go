package starter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/isotick/isotick/internal/outfile"
)

// Write puts files into a folder that is new, or has only hidden files such as
// .git, which it leaves as they are. After an error none of the new files is left.
func Write(dir string, files map[string][]byte) (err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", dir, outfile.Cause(err))
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("%s already holds %s; name a new or empty folder", dir, entry.Name())
		}
	}
	var made []string
	for name, data := range files {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		top, _, _ := strings.Cut(name, "/")
		made = append(made, filepath.Join(dir, top))
		if err := outfile.Save(path, data); err != nil {
			for _, path := range made {
				_ = os.RemoveAll(path) // the first error is the one to tell
			}
			return err
		}
	}
	return nil
}
