package pathfind

import (
	"fmt"
	"slices"
)

// maxStation is the greatest number that a station may have.
const maxStation = 1<<24 - 1

// A Link is a one-way connection to a station.
type Link struct {
	To   uint32
	Cost uint32
}

// A Network finds the cheapest routes between numbered stations. It stores no
// links: it asks for them as it goes, so they can live in a simulation's state
// and need no copying after a change or a rollback. A step is one station.
//
// A search panics if it meets a number of 1<<24 or more.
type Network struct {
	linksFrom func(links []Link, station uint32) []Link
	links     []Link
	stations  search
}

// NewNetwork returns a network whose links come from a function that appends
// those leaving a station. Their order does not matter.
func NewNetwork(linksFrom func(links []Link, station uint32) []Link) *Network {
	return &Network{linksFrom: linksFrom}
}

// Find appends the stations of the cheapest route to path, both ends included.
// It treats path and limit as a [Finder] does.
func (n *Network) Find(path []uint32, from, to uint32, limit int) ([]uint32, Result) {
	n.begin(from, limit)
	for at, ok := n.next(); ok; at, ok = n.next() {
		if !n.stations.step() {
			return path, n.stations.failed(GaveUp)
		}
		if at == to {
			return n.trace(path, to), n.stations.found(n.stations.visit(to).cost)
		}
		n.expand(at)
	}
	return path, n.stations.failed(Unreachable)
}

// Reachable appends every station to which there is a route, nearest first,
// beginning with from itself.
func (n *Network) Reachable(stations []uint32, from uint32) []uint32 {
	n.begin(from, NoLimit)
	for at, ok := n.next(); ok; at, ok = n.next() {
		stations = append(stations, at)
		n.expand(at)
	}
	return stations
}

func (n *Network) begin(from uint32, limit int) {
	n.stations.begin(limit)
	n.offer(from, 0, nowhere)
}

// next settles the nearest station that is waiting.
func (n *Network) next() (uint32, bool) {
	for !n.stations.queue.empty() {
		at := n.stations.queue.pop().place()
		if v := n.stations.visit(at); !v.settled {
			v.settled = true
			return at, true
		}
	}
	return 0, false
}

func (n *Network) expand(at uint32) {
	cost := n.stations.visit(at).cost
	n.links = n.linksFrom(n.links[:0], at)
	for _, link := range n.links {
		n.offer(link.To, cost+int64(link.Cost), at)
	}
}

func (n *Network) offer(station uint32, cost int64, parent uint32) {
	if station > maxStation {
		panic(fmt.Sprintf("pathfind: station %d is above the limit of %d; number stations from 0 up", station, maxStation))
	}
	n.stations.reserve(station)
	if n.stations.improve(n.stations.visit(station), cost, parent) {
		n.stations.queue.push(newEntry(cost, 0, station))
	}
}

func (n *Network) trace(path []uint32, to uint32) []uint32 {
	start := len(path)
	for at := to; at != nowhere; at = n.stations.visit(at).parent {
		path = append(path, at)
	}
	slices.Reverse(path[start:])
	return path
}
