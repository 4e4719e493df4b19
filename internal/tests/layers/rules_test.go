package layers

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

const module = "github.com/isotick/isotick"

// A graph gives the import paths of each package, known by its directory.
type graph map[string][]string

// violations returns, by package, every way in which the graph breaks the rules.
func (g graph) violations() []string {
	var all []string
	for _, pkg := range slices.Sorted(maps.Keys(g)) {
		unit, layer := locate(pkg)
		if layer < 0 {
			all = append(all, pkg+" is in no layer; add it to the table in internal/tests/layers/layers_test.go, above all it imports")
			continue
		}
		if _, world := locate("ecs"); within(unit, "internal") && layer >= world && !withinAny(unit, testUnits) {
			all = append(all, pkg+" is too high for internal/, which the lowest packages import from; move it beside its users")
		}
		for _, imported := range g[pkg] {
			if problem := judge(unit, layer, imported); problem != "" {
				all = append(all, pkg+" imports "+problem)
			}
		}
		if slices.Contains(coreUnits, unit) {
			all = append(all, g.outsideLibraries(pkg, pkg, map[string]bool{pkg: true})...)
		}
	}
	return all
}

// judge says what is wrong with one import, if anything.
func judge(unit string, layer int, imported string) string {
	dir, ok := directory(imported)
	if !ok {
		return ""
	}
	switch otherUnit, otherLayer := locate(dir); {
	case otherUnit == unit:
		return ""
	case within(unit, "games") && within(dir, "internal"):
		return dir + ", which a user's game could not; use a public package"
	case otherLayer >= layer:
		return dir + ", which is not in a lower layer; move what they share down, or pass it in"
	}
	return ""
}

func (g graph) outsideLibraries(pkg, chain string, seen map[string]bool) []string {
	var all []string
	for _, imported := range g[pkg] {
		dir, own := directory(imported)
		switch {
		case own && !seen[dir]:
			seen[dir] = true
			all = append(all, g.outsideLibraries(dir, chain+" -> "+dir, seen)...)
		case !own && !isStandard(imported) && !withinAny(imported, coreLibraries):
			all = append(all, fmt.Sprintf("%s depends on %s; the core may use only the standard library and %s",
				chain, imported, strings.Join(coreLibraries, ", ")))
		}
	}
	return all
}

// locate returns a package's unit and layer, or a layer of -1.
func locate(pkg string) (unit string, layer int) {
	for unit = pkg; ; {
		for layer, patterns := range layers {
			for pattern := range strings.FieldsSeq(patterns) {
				if ok, _ := path.Match(pattern, unit); ok {
					return unit, layer
				}
			}
		}
		if unit = path.Dir(unit); unit == "." {
			return "", -1
		}
	}
}

// directory returns where in this module an import path leads, if it does.
func directory(imported string) (string, bool) {
	return path.Clean("./" + strings.TrimPrefix(imported, module)), within(imported, module)
}

func isStandard(imported string) bool {
	first, _, _ := strings.Cut(imported, "/")
	return !strings.Contains(first, ".")
}

func within(name, tree string) bool { return name == tree || strings.HasPrefix(name, tree+"/") }

func withinAny(name string, trees []string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool { return within(name, tree) })
}

func heavy(dependencies []string) []string {
	return slices.DeleteFunc(dependencies, func(name string) bool { return !withinAny(name, heavyLibraries) })
}
