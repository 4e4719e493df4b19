package pathfind

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type linkTable map[uint32][]Link

func (l linkTable) from(links []Link, station uint32) []Link { return append(links, l[station]...) }

// bellmanFord returns the least cost of each station that can be reached.
func (l linkTable) bellmanFord(from uint32) map[uint32]int64 {
	least := map[uint32]int64{from: 0}
	for range len(l) {
		for station, cost := range least {
			for _, link := range l[station] {
				if old, ok := least[link.To]; !ok || cost+int64(link.Cost) < old {
					least[link.To] = cost + int64(link.Cost)
				}
			}
		}
	}
	return least
}

func (l linkTable) cost(path []uint32) (sum int64) {
	for i := 1; i < len(path); i++ {
		cheapest := int64(math.MaxInt64 / 1000)
		for _, link := range l[path[i-1]] {
			if link.To == path[i] {
				cheapest = min(cheapest, int64(link.Cost))
			}
		}
		sum += cheapest
	}
	return sum
}

func TestNetworkAgreesWithBellmanFord(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 14))
	station := func() uint32 { return r.Uint32N(20) * 50 }
	links := linkTable{}
	network := NewNetwork(links.from)
	for range scaled(500) {
		clear(links)
		for range r.IntN(80) {
			from := station()
			links[from] = append(links[from], Link{station(), []uint32{0, 1, 1, 2, math.MaxUint32}[r.IntN(5)]})
		}
		from, to := station(), station()
		least := links.bellmanFord(from)
		path, result := network.Find(nil, from, to, NoLimit)
		want, ok := least[to]
		if ok != (result.Status == Found) || result.Cost != want || links.cost(path) != want || ok && (path[0] != from || path[len(path)-1] != to) {
			t.Fatalf("%v, %d to %d: %+v %v; want cost %d", links, from, to, result, path, want)
		}
		reachable := network.Reachable(nil, from)
		if len(reachable) != len(least) || !slices.IsSortedFunc(reachable, func(a, b uint32) int { return int(max(-1, min(least[a]-least[b], 1))) }) {
			t.Fatalf("%v: reached %v from %d; want %v", links, reachable, from, least)
		}
		for _, list := range links {
			slices.Reverse(list)
		}
		if again, _ := NewNetwork(links.from).Find(nil, from, to, NoLimit); !slices.Equal(again, path) {
			t.Fatalf("%v: route %v became %v with the links in another order", links, path, again)
		}
	}
}

func TestNetworkLimitsAndAllocations(t *testing.T) {
	network := NewNetwork(linkTable{0: {{2, 1}, {1, 1}}, 1: {{maxStation, 1}}, 2: {{maxStation, 1}}}.from)
	var path []uint32
	var result Result
	allocations := testing.AllocsPerRun(3, func() { path, result = network.Find(path[:0], 0, maxStation, 4) })
	if allocations != 0 || result != (Result{Found, 4, 2}) || !slices.Equal(path, []uint32{0, 1, maxStation}) {
		t.Errorf("got %+v %v with %v allocations", result, path, allocations)
	}
	if path, result := network.Find(nil, 0, maxStation, 3); path != nil || result != (Result{GaveUp, 3, 0}) {
		t.Errorf("a step short: got %+v %v", result, path)
	}
	defer wantPanic(t, "station 16777216 is above the limit")
	network.Reachable(nil, maxStation+1)
}
