package doctor

import (
	"fmt"
	"slices"
)

// compareDraws reports the first draw that differs between two runs of a task,
// and says whether draws moved and did not only give other numbers.
func (d *diagnosis) compareDraws(expected, actual []draw) (moved bool) {
	swap := firstSwap(expected, actual)
	for i := range max(len(expected), len(actual)) {
		a, b := drawAt(expected, i), drawAt(actual, i)
		if i != swap && a.Kind == b.Kind && a.Result == b.Result {
			continue
		}
		if d.report.RNGSite = b.Site; b.Site == "" {
			d.report.RNGSite = a.Site
		}
		d.report.Draw = fmt.Sprintf("%s (the other side: %s)", b, a)
		return swap >= 0 || a.Kind != b.Kind || len(expected) != len(actual)
	}
	return false
}

func drawAt(draws []draw, i int) draw {
	if i < len(draws) {
		return draws[i]
	}
	return draw{}
}

func (d draw) String() string {
	if d.Kind == "" {
		return "no draw"
	}
	return fmt.Sprintf("%s %s = %s", d.Site, d.Kind, d.Result)
}

// firstSwap returns where two runs first draw at the same sites in another
// order, or -1. As in siteSums, ranks stand in for names that have moved.
func firstSwap(a, b []draw) int {
	for _, identify := range []func(draw) string{
		func(d draw) string { return d.Site },
		func(d draw) string { return fmt.Sprint(d.Rank) },
	} {
		sitesA, sitesB := identities(a, identify), identities(b, identify)
		if !slices.Equal(slices.Sorted(slices.Values(sitesA)), slices.Sorted(slices.Values(sitesB))) {
			continue
		}
		for i := range sitesA {
			if sitesA[i] != sitesB[i] {
				return i
			}
		}
		break
	}
	return -1
}

func identities(draws []draw, identify func(draw) string) []string {
	names := make([]string, len(draws))
	for i, d := range draws {
		names[i] = identify(d)
	}
	return names
}
