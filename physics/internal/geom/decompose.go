package geom

//isotick:allow-floats see the package's comment

import (
	"cmp"
	"math"
	"slices"
)

const (
	straight = 2e-6 // m: a corner that stands out by less is in line with its neighbours
	sliver   = 6e-3 // m: a piece that is thinner is too thin to be sure of making a shape
)

// bulge returns how far b stands out of the line from a to c, for an outline that goes
// round from +X toward +Y.
func bulge(a, b, c Vec) float64 { return b.Sub(a).Cross(c.Sub(a).Unit()) }

// Crossing returns two edges of an outline that cross or touch, by their first points.
func Crossing(points []Vec) (first, second int, ok bool) {
	n := len(points)
	edges := make([]Hull, n)
	for i := range edges {
		edges[i].Set(0, points[i], points[(i+1)%n])
	}
	for i := range edges {
		for j := i + 2; j < n && (i > 0 || j < n-1); j++ {
			if Near(&edges[i], &edges[j], straight) {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}

// A partition is pieces of an outline, each a list of its points.
type partition struct {
	points []Vec
	pieces [][]int
	owners map[[2]int]int // the piece on the inner side of each edge
}

// Decompose splits an outline that does not cross itself into convex pieces of up to
// MaxCorners of its points. It clips ears, flips edges until the triangles are Delaunay's,
// and then joins them as Hertel and Mehlhorn do.
func Decompose(points []Vec) [][]int {
	p := &partition{points: points, owners: map[[2]int]int{}}
	ring, area := make([]int, len(points)), 0.0
	for i := range ring {
		ring[i], area = i, area+points[i].Cross(points[(i+1)%len(points)])
	}
	if area < 0 {
		slices.Reverse(ring)
	}
	p.clipEars(p.corners(ring))
	for round := 0; round < len(points) && p.flipEdges(); round++ {
	}
	p.join()
	var pieces [][]int
	for _, piece := range p.pieces {
		if piece = p.corners(piece); len(piece) >= 3 {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// IsSolid reports whether a piece is more than a sliver.
func IsSolid(points []Vec, piece []int) bool {
	return (&partition{points: points}).thickness(piece) > sliver
}

func (p *partition) thickness(piece []int) float64 {
	least := math.Inf(1)
	for i, from := range piece {
		most := 0.0
		for _, other := range piece {
			most = Max(most, -bulge(p.points[from], p.points[other], p.points[piece[(i+1)%len(piece)]]))
		}
		least = Min(least, most)
	}
	return least
}

func (p *partition) bulgeAt(ring []int, i int) float64 {
	n := len(ring)
	return bulge(p.points[ring[(i+n-1)%n]], p.points[ring[i]], p.points[ring[(i+1)%n]])
}

// corners returns a ring without the points that are in line with their neighbours.
func (p *partition) corners(ring []int) []int {
	ring = slices.Clone(ring)
	for i := len(ring) - 1; i >= 0 && len(ring) > 2; i-- {
		if math.Abs(p.bulgeAt(ring, i)) < straight {
			ring = slices.Delete(ring, i, i+1)
		}
	}
	return ring
}

func (p *partition) set(place int, piece ...int) {
	if place == len(p.pieces) {
		p.pieces = append(p.pieces, nil)
	}
	p.pieces[place] = piece
	for i, from := range piece {
		p.owners[[2]int{from, piece[(i+1)%len(piece)]}] = place
	}
}

func (p *partition) clipEars(ring []int) {
	for i, misses := 0, 0; len(ring) >= 3 && misses < len(ring); {
		n := len(ring)
		i %= n
		a, b, c := ring[(i+n-1)%n], ring[i], ring[(i+1)%n]
		inside := func(other int) bool {
			at := p.points[other]
			return other != a && other != b && other != c &&
				max(bulge(p.points[a], at, p.points[b]), bulge(p.points[b], at, p.points[c]), bulge(p.points[c], at, p.points[a])) < roundOff
		}
		if p.bulgeAt(ring, i) <= roundOff || slices.ContainsFunc(ring, inside) {
			i, misses = i+1, misses+1
			continue
		}
		p.set(len(p.pieces), a, b, c)
		ring, i, misses = slices.Delete(ring, i, i+1), i+1, 0
	}
}

// across returns the piece beyond an edge, and the ring round it and the edge's own piece.
func (p *partition) across(edge [2]int) (own, other int, ring []int) {
	own, ok := p.owners[edge]
	other, inner := p.owners[[2]int{edge[1], edge[0]}]
	if !ok || !inner {
		return 0, 0, nil
	}
	from := func(piece []int, point int) []int {
		at := slices.Index(piece, point)
		return slices.Concat(piece[at:], piece[:at])[:len(piece)-1]
	}
	return own, other, append(from(p.pieces[own], edge[1]), from(p.pieces[other], edge[0])...)
}

func (p *partition) forget(edge [2]int) {
	delete(p.owners, edge)
	delete(p.owners, [2]int{edge[1], edge[0]})
}

// diagonals returns each edge between two pieces once.
func (p *partition) diagonals() (edges [][2]int) {
	for _, piece := range p.pieces {
		for i, from := range piece {
			to := piece[(i+1)%len(piece)]
			if _, inner := p.owners[[2]int{to, from}]; inner && from < to {
				edges = append(edges, [2]int{from, to})
			}
		}
	}
	return edges
}

// flipEdges flips those whose opposite angles make more than half a turn, and reports
// whether there were any.
func (p *partition) flipEdges() (flipped bool) {
	for _, edge := range p.diagonals() {
		own, other, ring := p.across(edge)
		angleAt := func(i int) Vec {
			a, b := p.points[ring[(i+1)%4]].Sub(p.points[ring[i]]).Unit(), p.points[ring[i-1]].Sub(p.points[ring[i]]).Unit()
			return Vec{a.Dot(b), a.Cross(b)}
		}
		if ring != nil && angleAt(1).Turned(angleAt(3)).Y < -roundOff && p.bulgeAt(ring, 0) > roundOff && p.bulgeAt(ring, 2) > roundOff {
			p.forget(edge)
			p.set(own, ring[1], ring[2], ring[3])
			p.set(other, ring[3], ring[0], ring[1])
			flipped = true
		}
	}
	return flipped
}

// join removes each diagonal that leaves a convex piece, beginning beside the thinnest triangles.
func (p *partition) join() {
	edges, thinness := p.diagonals(), map[[2]int]float64{}
	for _, edge := range edges {
		own, other, _ := p.across(edge)
		thinness[edge] = Min(p.thickness(p.pieces[own]), p.thickness(p.pieces[other]))
	}
	slices.SortStableFunc(edges, func(a, b [2]int) int { return cmp.Compare(thinness[a], thinness[b]) })
	for _, edge := range edges {
		own, other, ring := p.across(edge)
		if p.bulgeAt(ring, 0) > -roundOff && p.bulgeAt(ring, slices.Index(ring, edge[0])) > -roundOff && len(p.corners(ring)) <= MaxCorners {
			p.forget(edge)
			p.set(other)
			p.set(own, ring...)
		}
	}
}
