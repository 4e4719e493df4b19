package scenery

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/isotick/isotick/tiled"
	"github.com/isotick/isotick/view"
)

// images finds a level's images among a view's files. An asset does not say where its
// level lay, or a copy of it on the disk would have another digest than the built-in one.
type images struct {
	folder string
	byName map[string][]string // nil without files
}

func newImages(config Config) images {
	if config.Files == nil {
		return images{folder: config.Folder}
	}
	byName := map[string][]string{}
	_ = fs.WalkDir(config.Files, ".", func(name string, entry fs.DirEntry, err error) error { // what it cannot read is reported as missing
		if err == nil && !entry.IsDir() {
			byName[entry.Name()] = append(byName[entry.Name()], name)
		}
		return nil
	})
	return images{config.Folder, byName}
}

func (m images) cel(p tiled.Picture) view.Cel {
	if p.Keyed || !strings.EqualFold(path.Ext(p.Image), ".png") {
		panic(fmt.Errorf("the level's image %.200q must be a PNG file with its own transparency, and no transparent colour", p.Image))
	}
	return view.Cel{Image: m.find(p.Image), Region: view.Region{X: int32(p.X), Y: int32(p.Y), Width: int32(p.Width), Height: int32(p.Height)}}
}

func (m images) find(image string) string {
	exact, candidates := path.Join(m.folder, image), m.byName[path.Base(image)]
	if m.byName == nil || slices.Contains(candidates, exact) {
		return exact
	}
	var best []string
	for _, name := range candidates {
		if best == nil || sharedEnd(name, image) > sharedEnd(best[0], image) {
			best = []string{name}
		} else if sharedEnd(name, image) == sharedEnd(best[0], image) {
			best = append(best, name)
		}
	}
	if best == nil {
		panic(fmt.Errorf("the level's image %.200q is not among the view's files", image))
	} else if len(best) > 1 {
		panic(fmt.Errorf("the level's image %.200q could be %q or %q; set the scenery's Folder, or rename one", image, best[0], best[1]))
	}
	return best[0]
}

// sharedEnd counts the elements that two paths have in common at their ends.
func sharedEnd(a, b string) (n int) {
	for x, y := strings.Split(a, "/"), strings.Split(b, "/"); n < min(len(x), len(y)) && x[len(x)-1-n] == y[len(y)-1-n]; {
		n++
	}
	return n
}
