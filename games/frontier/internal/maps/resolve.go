package maps

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/sim"
)

// The size of the "random" map.
const randomWidth, randomHeight = 1400, 700

var builtIns = map[string]func(seed uint64) (*terrain.Map, error){
	"earth":  func(uint64) (*terrain.Map, error) { return loadEarth() },
	"random": func(seed uint64) (*terrain.Map, error) { return terrain.Generate(seed, randomWidth, randomHeight) },
}

// IsBuiltIn reports whether [Resolve] would make the map without reading files.
func IsBuiltIn(option string) bool { return builtIns[option] != nil }

// Resolve returns the map that the game's "map" option names: "earth",
// "random" (made from the seed) or else a folder. A built-in map is the same in
// every build, so a replay need not carry it. A built-in name wins over a
// folder of that name, which can be given as "./earth".
func Resolve(option string, seed uint64) (m *terrain.Map, builtIn bool, err error) {
	if IsBuiltIn(option) {
		m, err = builtIns[option](seed)
		return m, true, err
	}
	// Any failure counts as "not there", since a browser has no files to look at.
	if _, err := os.Stat(option); err != nil && !os.IsPermission(err) {
		return nil, false, unknownMap(option)
	}
	m, err = Load(option)
	return m, false, err
}

func unknownMap(option string) error {
	names := slices.Sorted(maps.Keys(builtIns))
	suggestion, near := sim.Nearest(option, names)
	if !near {
		suggestion = nearFolder(option)
	}
	advice := folderHint
	if suggestion != "" {
		advice = fmt.Sprintf("did you mean %q?", suggestion)
	}
	return fmt.Errorf("map %q is neither a folder nor built in (%s); %s", option, strings.Join(names, ", "), advice)
}

// nearFolder returns a map folder beside path with nearly its name, or "".
func nearFolder(path string) string {
	parent, name := filepath.Split(filepath.Clean(path))
	entries, _ := os.ReadDir(filepath.Clean(parent))
	var folders []string
	for _, entry := range entries {
		if _, err := os.Stat(filepath.Join(parent, entry.Name(), imageFile)); err == nil {
			folders = append(folders, entry.Name())
		}
	}
	if folder, near := sim.Nearest(name, folders); near {
		return parent + folder
	}
	return ""
}
