package tiled

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// A map holds only the members of a custom class that differ from the class's defaults.
// Those are in the project's file.
const projectExtension = ".tiled-project"

// readClasses finds the custom classes of the project that is nearest to the level.
func (r *reader) readClasses() {
	for up := "."; r.classes == nil && fs.ValidPath(path.Join(r.folder, up)); up = path.Join(up, "..") {
		entries, _ := fs.ReadDir(r.files, path.Join(r.folder, up)) // a folder that cannot be listed has no project
		for _, entry := range entries {
			if name := path.Join(up, entry.Name()); path.Ext(name) == projectExtension && !strings.HasPrefix(entry.Name(), ".") {
				r.addClasses((&file{r, name}).load(name, "project"))
			}
		}
	}
}

func (r *reader) addClasses(project *node) {
	if r.classes == nil {
		r.classes = map[string]*node{}
	}
	for class := range project.each("class") {
		if other := r.classes[class.get("name")]; other != nil {
			class.failf("%.200s has that class too; keep one project in the folder", other.file.path)
		}
		r.classes[class.get("name")] = class
	}
}

// fillIn adds the defaults of a class to the properties that lack them.
func (r *reader) fillIn(p Properties, className, prefix string) {
	class := r.classes[className]
	if class == nil {
		return
	}
	if strings.Count(prefix, ".") > maxDepth {
		class.failf("it is nested more than %d deep", maxDepth)
	}
	defaults := Properties{}
	defaults.addFrom(class, prefix)
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		if _, given := p[name]; !given {
			p[name] = defaults[name]
		}
	}
	if len(p) > maxProperties {
		class.failf("with its members there are more than %d properties", maxProperties)
	}
}

// fillInLevel comes last, since an object's template and tile go before its class.
func (r *reader) fillInLevel() {
	objects := func(all []*Object) {
		for _, o := range all {
			r.fillIn(o.Properties, o.Class, "")
		}
	}
	r.fillIn(r.level.Properties, r.level.Class, "")
	for _, layer := range r.level.Layers {
		r.fillIn(layer.Properties, layer.Class, "")
		objects(layer.Objects)
	}
	for _, tile := range r.level.Tiles {
		r.fillIn(tile.Properties, tile.Class, "")
		objects(tile.Collision)
	}
}

// propertyClass is spelt in one way in maps, and in another in projects.
func (n *node) propertyClass() string { return cmp.Or(n.get("propertytype"), n.get("propertyType")) }
