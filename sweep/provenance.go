package sweep

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/isotick/isotick/datafile"
)

// Provenance says what made a finished sweep. It knows of the assets of every setting,
// but of no other file.
func (s *Sweep) Provenance() datafile.Provenance {
	first := s.Job(0)
	p := datafile.Provenance{
		Format: datafile.ProvenanceFormat, Program: datafile.ThisProgram(), Game: s.Game.Rules.Name, Rules: s.Rules, Engine: first.Config.Engine,
		Seeds: formatSeeds(s.Seeds), Options: maps.Clone(first.Config.Options), Varied: map[string][]string{}, Hypercube: s.drawn,
		Inputs: append([]datafile.Input{}, s.inputs...),
	}
	for _, axis := range s.set() {
		if axis.varies() {
			delete(p.Options, axis.Name)
			p.Varied[axis.Name] = axis.Values
		}
	}
	if s.Ticks != math.MaxInt64 {
		p.Ticks = new(max(s.Ticks, 0))
	}
	if first.Fork != nil {
		p.Parent = &first.Fork.Parent
	}
	for _, row := range s.Rows {
		if row != nil && cmp.Or(row.Program, p.Program.SHA256) != p.Program.SHA256 && !slices.Contains(p.Workers, row.Program) {
			p.Workers = append(p.Workers, row.Program)
		}
	}
	slices.Sort(p.Workers)
	return p
}

// formatSeeds is the inverse of [ParseSeeds].
func formatSeeds(seeds []uint64) string {
	var parts []string
	for len(seeds) > 0 {
		n := 1
		for n < len(seeds) && seeds[n] != 0 && seeds[n] == seeds[n-1]+1 {
			n++
		}
		if parts = append(parts, fmt.Sprint(seeds[0])); n > 1 {
			parts[len(parts)-1] += fmt.Sprint("-", seeds[n-1])
		}
		seeds = seeds[n:]
	}
	return strings.Join(parts, ",")
}
