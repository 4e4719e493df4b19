// Package draws compares the random draws of two runs. Checkpoints, traces and
// the doctor all use it, so they agree on which draw is the first to differ.
//
// Code moves between builds, so a call site is known by its file and by how many
// of the tick's other sites lie above it, and not by its line number.
package draws

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
)

// A Draw is one use of the random stream. A field is empty where it is not known.
type Draw struct {
	Kind   string `json:"kind,omitempty"`
	Result string `json:"result,omitempty"`
	State  string `json:"state,omitempty"`
	Site   string `json:"site,omitempty"`
	System string `json:"system,omitempty"`
}

// At returns a draw of a list, or nil past its end.
func At(draws []Draw, i int) *Draw {
	if i < len(draws) {
		return &draws[i]
	}
	return nil
}

// SplitSite splits a site such as "rules/spawn.go:41". Without a line, it is all file.
func SplitSite(site string) (file string, line int) {
	colon := strings.LastIndexByte(site, ':')
	if line, err := strconv.Atoi(site[colon+1:]); colon >= 0 && err == nil {
		return site[:colon], line
	}
	return site, 0
}

// A Comparison says how closely two ticks' draws must agree.
type Comparison struct {
	// Alike compares what is known of two draws beside their sites. The default
	// asks for the same kind and result.
	Alike func(a, b *Draw) bool
	// SameCode says that both sides have the same sites. Otherwise sites count
	// only in a tick where both sides use the same ones equally often.
	SameCode bool
}

// First returns the index of the first draw that differs, or -1. Moved says that
// it is another draw, and not the same one with another result.
func (c Comparison) First(a, b []Draw) (index int, moved bool) {
	var placesA, placesB []uint64
	if !slices.EqualFunc(a, b, func(x, y Draw) bool { return x.Site == y.Site }) {
		placesA, placesB = places(a), places(b)
	}
	bySite := c.SameCode || orderOf(placesA).Swapped(orderOf(placesB))
	for i := range max(len(a), len(b)) {
		switch x, y := At(a, i), At(b, i); {
		case x == nil || y == nil || bySite && x.Site != y.Site && placesA[i] != placesB[i]:
			return i, true
		case !c.alike(x, y):
			return i, bySite || x.Kind != y.Kind || len(a) != len(b)
		}
	}
	return -1, false
}

func (c Comparison) alike(a, b *Draw) bool {
	if c.Alike != nil {
		return c.Alike(a, b)
	}
	return a.Kind == b.Kind && a.Result == b.Result
}

// places gives each draw a number for its site, which stays when lines move up or down.
func places(draws []Draw) []uint64 {
	known := map[string]uint64{}
	var sites []string
	for _, d := range draws {
		if _, seen := known[d.Site]; !seen {
			known[d.Site], sites = 0, append(sites, d.Site)
		}
	}
	slices.SortFunc(sites, func(a, b string) int {
		fileA, lineA := SplitSite(a)
		fileB, lineB := SplitSite(b)
		return cmp.Or(cmp.Compare(fileA, fileB), cmp.Compare(lineA, lineB))
	})
	above := map[string]int{}
	for _, site := range sites {
		file, _ := SplitSite(site)
		known[site] = xxh3.HashString(fmt.Sprint(file, ":", above[file]))
		above[file]++
	}
	numbers := make([]uint64, len(draws))
	for i, d := range draws {
		numbers[i] = known[d.Site]
	}
	return numbers
}

// An Order sums up the sites of one tick's draws, so that two processes can find
// a swap without exchanging the draws.
type Order struct {
	Sites  uint32 `json:"sites"`
	InTurn uint32 `json:"in_turn"`
}

// OrderOf sums up a tick's draws.
func OrderOf(draws []Draw) Order { return orderOf(places(draws)) }

func orderOf(places []uint64) (o Order) {
	const multiplier = 16777619
	for _, place := range places {
		o.Sites, o.InTurn = o.Sites+uint32(place), o.InTurn*multiplier+uint32(place)
	}
	return o
}

// Swapped reports whether two ticks drew at the same sites in another order.
func (o Order) Swapped(other Order) bool { return o.Sites == other.Sites && o.InTurn != other.InTurn }
