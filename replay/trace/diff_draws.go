package trace

import (
	"slices"
	"strings"
)

func (c *comparison) compareDraws(a, b *tick) {
	reordered := sitesReordered(a.draws, b.draws)
	for i := range max(len(a.draws), len(b.draws)) {
		x, y := drawAt(a.draws, i), drawAt(b.draws, i)
		if c.Draws++; x == nil || y == nil || !c.sameDraw(x, y) || reordered && x.Site != y.Site {
			c.Draw = &DrawDifference{Tick: a.index, Index: i, A: x, B: y}
			return
		}
	}
}

func drawAt(draws []Draw, i int) *Draw {
	if i < len(draws) {
		return &draws[i]
	}
	return nil
}

// sameDraw compares what both sides know of a draw.
func (c *comparison) sameDraw(a, b *Draw) bool {
	return (a.Kind == "" || b.Kind == "" || looseName(a.Kind) == looseName(b.Kind)) &&
		(a.Result == "" || b.Result == "" || same(a.Result, b.Result, c.tolerance)) &&
		(a.State == "" || b.State == "" || strings.EqualFold(a.State, b.State))
}

// sitesReordered reports whether the same places drew in another order. Sites
// that merely differ mean nothing, since code moves between builds.
func sitesReordered(a, b []Draw) bool {
	if slices.EqualFunc(a, b, func(x, y Draw) bool { return x.Site == y.Site }) {
		return false
	}
	return slices.Equal(sortedSites(a), sortedSites(b))
}

func sortedSites(draws []Draw) []string {
	sites := make([]string, len(draws))
	for i, d := range draws {
		sites[i] = d.Site
	}
	slices.Sort(sites)
	return sites
}
