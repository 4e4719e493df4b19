package territory

import (
	"slices"

	"github.com/isotick/isotick/games/frontier/internal/state"
)

// A Pocket is an enclosed piece of a player's land.
//
// A piece is a four-way connected set of tiles. Its enemies are the hostile
// players that touch it. Some players surround it if every four-way path from it
// to the ocean or off the map crosses their land. It is enclosed if it touches no
// ocean, map edge or free land, and
//   - one enemy alone surrounds it, or
//   - its enemies together surround it, and the player has a larger piece.
type Pocket struct {
	Runs  []Run
	Tiles int32
	// Captors are the enemies that may take it, by rising number: those that
	// surround the largest piece alone, or for another piece any enemy. An enemy
	// who only touches it from within is never one.
	Captors []Neighbour

	first state.Tile
}

// searches is the scratch space of [Index.Pockets].
type searches struct {
	pieces  flood // the pieces of the player that were looked at
	open    flood // those of their runs known to be in an open piece
	probe   flood
	larger  int32 // the player has a piece of at least this many tiles
	enemies []Neighbour
	captors []Neighbour
	pockets []Pocket
}

func newSearches(tiles int) searches {
	return searches{
		pieces: flood{marks: newBitset(tiles)}, open: flood{marks: newBitset(tiles)}, probe: flood{marks: newBitset(tiles)},
	}
}

// Pockets returns the enclosed pieces of a player who has so many tiles, in the
// reading order of their first tiles. They last until the next call.
//
// It looks only at pieces that have changed or were landlocked the last time, and
// leaves each as soon as it finds a way out.
func (x *Index) Pockets(p state.PlayerID, tiles int32, hostile func(state.PlayerID) bool) []Pocket {
	s := &x.searches
	s.pieces.reset()
	s.open.reset()
	s.larger, s.captors, s.pockets = 0, s.captors[:0], s.pockets[:0]
	for t := range x.among(x.suspects, p) {
		if s.pieces.marks.has(x.starts.upTo(t)) {
			x.setSuspect(t, false)
		} else if piece, landlocked := x.survey(t); !landlocked {
			x.setSuspect(t, false)
		} else if x.findCaptors(&piece, tiles, hostile) {
			s.pockets = append(s.pockets, piece)
		}
	}
	slices.SortStableFunc(s.pockets, func(a, b Pocket) int { return int(a.first - b.first) })
	return s.pockets
}

// survey floods the piece that holds a tile, and tallies its neighbours. It stops
// early unless the piece is landlocked.
func (x *Index) survey(t state.Tile) (piece Pocket, landlocked bool) {
	p, f, open := x.Holder(t), &x.searches.pieces, &x.searches.open
	start := len(f.reached)
	piece.first = t
	x.tally.reset()
	f.reach(x, t)
	for r, ok := f.next(); ok; r, ok = f.next() {
		piece.Tiles, piece.first = piece.Tiles+r.length(), min(piece.first, r.From)
		for _, s := range x.beside(r) {
			switch {
			case s.holder == p && !open.marks.has(x.starts.upTo(s.From)):
				f.reach(x, s.From)
			case s.holder == p || s.holder == state.Nobody || isOutside(s.holder):
				for _, r := range f.reached[start:] {
					open.block(r)
				}
				f.pending = f.pending[:0]
				return piece, false
			default:
				x.tally.add(s)
			}
		}
	}
	piece.Runs = f.reached[start:]
	return piece, true
}

// findCaptors reports whether the piece just surveyed is enclosed.
func (x *Index) findCaptors(piece *Pocket, tiles int32, hostile func(state.PlayerID) bool) bool {
	s := &x.searches
	s.enemies = s.enemies[:0]
	for _, n := range x.tally.neighbours {
		if IsLand(n.Holder) && hostile(n.Holder) {
			s.enemies = append(s.enemies, n)
		}
	}
	slices.SortStableFunc(s.enemies, func(a, b Neighbour) int { return int(a.Holder) - int(b.Holder) })

	start := len(s.captors)
	switch {
	case len(s.enemies) == 0:
	case len(x.tally.neighbours) == 1: // the common case: a gap behind a front
		s.captors = append(s.captors, s.enemies[0])
	case x.isLargest(piece, tiles):
		for i, enemy := range s.enemies {
			if x.flanks(piece, enemy.Holder) && x.surround(piece, s.enemies[i:i+1]) && x.touchesFromOutside(piece, enemy.Holder) {
				s.captors = append(s.captors, enemy)
			}
		}
	case x.surround(piece, s.enemies):
		for _, enemy := range s.enemies {
			if x.touchesFromOutside(piece, enemy.Holder) {
				s.captors = append(s.captors, enemy)
			}
		}
	}
	piece.Captors = s.captors[start:]
	return len(piece.Captors) > 0
}

// isLargest reports whether no piece of its player has more tiles.
func (x *Index) isLargest(piece *Pocket, tiles int32) bool {
	s, p := &x.searches, x.Holder(piece.first)
	if 2*piece.Tiles >= tiles || s.larger > piece.Tiles {
		return s.larger <= piece.Tiles
	}
	s.probe.reset()
	for t := range x.among(x.starts, p) {
		size := int32(0)
		s.probe.reach(x, t)
		for r, ok := s.probe.next(); ok; r, ok = s.probe.next() {
			if size += r.length(); size > piece.Tiles {
				s.larger = size
				return false
			}
			for _, next := range x.beside(r) {
				if next.holder == p {
					s.probe.reach(x, next.From)
				}
			}
		}
	}
	return true
}

// flanks reports whether walking left and walking right from a piece both meet an
// enemy before the ocean. Unless they do, the enemy cannot surround it.
func (x *Index) flanks(piece *Pocket, enemy state.PlayerID) bool {
	left, right := piece.first, piece.first
	for x.Holder(left) != enemy && !isOutside(x.Holder(left)) {
		left, _, _, _ = x.Around(x.starts.upTo(left))
	}
	for x.Holder(right) != enemy && !isOutside(x.Holder(right)) {
		_, right, _, _ = x.Around(x.starts.after(right, x.offMap) - 1)
	}
	return x.Holder(left) == enemy && x.Holder(right) == enemy
}

func (x *Index) surround(piece *Pocket, enemies []Neighbour) bool {
	f := &x.searches.probe
	f.reset()
	f.reach(x, piece.first)
	return !x.escapes(f, enemies)
}

// touchesFromOutside reports whether there is a way out that starts where an enemy
// touches a piece, and does not cross the piece.
func (x *Index) touchesFromOutside(piece *Pocket, enemy state.PlayerID) bool {
	f := &x.searches.probe
	f.reset()
	for _, r := range piece.Runs {
		f.block(r)
	}
	for _, r := range piece.Runs {
		for _, s := range x.beside(r) {
			if s.holder == enemy {
				f.reach(x, s.From)
			}
		}
	}
	return x.escapes(f, nil)
}
