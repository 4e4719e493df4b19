//go:build !js

package live

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sim"
)

// AssetFiles returns the paths of the files that a game's assets may come from: those
// that a text option names, those right inside a folder that one names, and all that
// they refer to.
func AssetFiles(original *isotick.Game, options sim.Options) (paths []string) {
	options, err := original.Rules.Resolve(options)
	if err != nil || len(original.Assets) == 0 {
		return nil
	}
	for _, option := range original.Rules.AllOptions() {
		info := option.Describe()
		if path, err := filepath.Abs(options[info.Name]); err == nil && info.Text && options[info.Name] != "" {
			paths = append(paths, path)
			entries, _ := os.ReadDir(path) // it need not be a folder
			for _, entry := range entries {
				paths = append(paths, filepath.Join(path, entry.Name()))
			}
		}
	}
	for _, asset := range original.Assets {
		if read := asset.Read; read != nil && asset.Load == nil {
			asset.Read = func(files fs.FS, name string) ([]byte, error) { return read(noting{files, &paths}, name) }
			game := isotick.Game{Rules: original.Rules, Assets: []isotick.Asset{asset}}
			_, _, _ = game.Prepare(sim.Config{Options: options}) // the page hears of an error when a match begins
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// noting notes the files of the disk that are opened through it.
type noting struct {
	fs.FS
	paths *[]string
}

func (n noting) Open(name string) (fs.File, error) {
	file, err := n.FS.Open(name)
	if onDisk, ok := file.(*os.File); ok && err == nil {
		*n.paths = append(*n.paths, filepath.Clean(onDisk.Name()))
	}
	return file, err
}
