package territory

import (
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
)

// The holders of tiles that cannot be owned. They come after every player.
const (
	Lake state.PlayerID = holderBits - iota
	Impassable
	Ocean
	OffMap

	// MaxPlayer is the highest player that an index can hold.
	MaxPlayer = OffMap - 1
)

// Relief is how rough a land tile is.
type Relief uint8

// The kinds of relief.
const (
	Plains Relief = iota
	Highland
	Mountain
	Reliefs = iota
)

// A cell packs all that a battle reads of a tile into one load.
type cell uint16

const (
	holderBits  = 1<<reliefShift - 1
	reliefShift = 12
	reliefBits  = 3
	onEdge      = 1 << 14
	suspect     = 1 << 15 // as in suspects, which is far away in memory
)

// An Index mirrors who holds each tile of a map.
type Index struct {
	width  state.Tile
	offMap state.Tile // one more cell, which stands for all around the map
	cells  []cell
	starts bitset // the tiles that begin a run
	lands  []land // by player

	// Every piece that touches no ocean, map edge or free land has a suspect tile.
	suspects bitset

	// Scratch space.
	tally    tally
	seen     bitset
	stretch  []stretch
	searches searches
}

// A land says roughly where a player's tiles are.
type land struct {
	blocks bitset // those with a tile of the player
	count  int    // of blocks
}

// New returns the index of a map on which nobody owns anything, for players up
// to last.
func New(m *terrain.Map, last state.PlayerID) *Index {
	tiles := len(m.Tiles)
	x := &Index{
		width: state.Tile(m.Width), offMap: state.Tile(tiles),
		cells: make([]cell, tiles+1), lands: make([]land, last+1),
		starts: newBitset(tiles), suspects: newBitset(tiles), seen: newBitset(tiles),
		tally: newTally(), searches: newSearches(tiles),
	}
	for i := range x.lands {
		x.lands[i].blocks = newBitset(tiles / blockSize)
	}
	for row := range m.Height {
		for column := range m.Width {
			t := state.Tile(row*m.Width + column)
			x.cells[t] = cellOf(m.At(column, row))
			if row == 0 || column == 0 || row == m.Height-1 || column == m.Width-1 {
				x.cells[t] |= onEdge
			}
			x.starts.put(t, column == 0 || x.Holder(t) != x.Holder(t-1))
			if x.Holder(t) == state.Nobody {
				x.lands[state.Nobody].include(t)
			}
		}
	}
	x.cells[x.offMap] = cell(OffMap)
	x.starts.add(x.offMap)
	return x
}

func cellOf(t terrain.Tile) cell {
	switch {
	case t.IsImpassable():
		return cell(Impassable)
	case t.IsWater() && t.IsOcean():
		return cell(Ocean)
	case t.IsWater():
		return cell(Lake)
	case t.Elevation() >= terrain.MountainElevation:
		return cell(Mountain) << reliefShift
	case t.Elevation() >= terrain.HighlandElevation:
		return cell(Highland) << reliefShift
	}
	return cell(Plains) << reliefShift
}

// IsLand reports whether a holder is a player or Nobody.
func IsLand(holder state.PlayerID) bool { return holder <= MaxPlayer }

// IsWater reports whether a holder is the ocean or a lake.
func IsWater(holder state.PlayerID) bool { return holder == Ocean || holder == Lake }

// Holder returns a tile's owner, or why it cannot have one.
func (x *Index) Holder(t state.Tile) state.PlayerID { return state.PlayerID(x.cells[t] & holderBits) }

// Relief returns how rough a land tile is.
func (x *Index) Relief(t state.Tile) Relief { return Relief(x.cells[t] >> reliefShift & reliefBits) }

// Around returns the tiles to the left and right of t, above it and below it.
// Beyond the map's edge is a tile whose holder is [OffMap].
func (x *Index) Around(t state.Tile) (left, right, up, down state.Tile) {
	if x.cells[t]&onEdge != 0 {
		return x.aroundEdge(t)
	}
	return t - 1, t + 1, t - x.width, t + x.width
}

func (x *Index) aroundEdge(t state.Tile) (left, right, up, down state.Tile) {
	left, right, up, down = t-1, t+1, t-x.width, min(t+x.width, x.offMap)
	if t%x.width == 0 {
		left = x.offMap
	}
	if right%x.width == 0 {
		right = x.offMap
	}
	if up < 0 {
		up = x.offMap
	}
	return left, right, up, down
}

// Warm reads the rows around a tile, and returns a number without meaning.
func (x *Index) Warm(t state.Tile) uint64 {
	w, c := x.width, x.cells
	if t < 2*w || t+2*w >= x.offMap {
		return 0
	}
	return uint64(c[t-2*w] + c[t-w] + c[t] + c[t+w] + c[t+2*w])
}

// Support counts the tiles around t that a player holds.
func (x *Index) Support(t state.Tile, p state.PlayerID) int32 {
	left, right, up, down := x.Around(t)
	return x.holds(left, p) + x.holds(right, p) + x.holds(up, p) + x.holds(down, p)
}

func (x *Index) holds(t state.Tile, p state.PlayerID) int32 { return is(x.Holder(t), p) }

func is(holder, p state.PlayerID) int32 {
	if holder == p {
		return 1
	}
	return 0
}

// Set gives a land tile to an owner.
func (x *Index) Set(t state.Tile, owner state.PlayerID) {
	former := x.Holder(t)
	if former == owner {
		return
	}
	x.cells[t] = x.cells[t]&^holderBits | cell(owner)
	left, right, up, down := x.Around(t)
	near := neighbourhood{x.Holder(left), x.Holder(right), x.Holder(up), x.Holder(down)}
	x.starts.put(t, near.left != owner)
	x.starts.put(t+1, near.right != owner)

	block := t >> blockBits
	beside := func(p state.PlayerID) bool { // in the same block
		return near.left == p && left>>blockBits == block || near.right == p && right>>blockBits == block
	}
	if !beside(owner) {
		x.lands[owner].include(t)
	}
	if !beside(former) && !x.holdsIn(block, former) {
		x.lands[former].blocks.remove(block)
		x.lands[former].count--
	}
	if !x.isHarmless(t, near, former, owner) {
		x.markSuspects(t, near, former, owner)
	}
}

// markSuspects marks each piece that a tile's change of hands may have landlocked.
// Between two players, that is only a new piece or what the former owner has left.
func (x *Index) markSuspects(t state.Tile, near neighbourhood, former, owner state.PlayerID) {
	x.setSuspect(t, near.count(owner) == 0)
	left, right, up, down := x.Around(t)
	for _, next := range [...]state.Tile{left, right, up, down} {
		if holder := x.Holder(next); holder != state.Nobody && IsLand(holder) && (holder == former || former == state.Nobody) {
			x.setSuspect(next, true)
		}
	}
}

func (x *Index) setSuspect(t state.Tile, is bool) {
	if is != (x.cells[t]&suspect != 0) {
		x.cells[t] ^= suspect
		x.suspects.put(t, is)
	}
}

// A neighbourhood is the holders around a tile.
type neighbourhood struct{ left, right, up, down state.PlayerID }

func (n neighbourhood) count(p state.PlayerID) int32 {
	return is(n.left, p) + is(n.right, p) + is(n.up, p) + is(n.down, p)
}

// isHarmless reports whether a tile that changed hands merely moved a front, so
// that no piece can have become landlocked, or lost its suspect tile.
func (x *Index) isHarmless(t state.Tile, near neighbourhood, former, owner state.PlayerID) bool {
	if owner == state.Nobody {
		return true // every piece around t now touches free land
	}
	switch lost, gained := near.count(former), near.count(owner); {
	case lost+gained != 4:
		return false
	case former == state.Nobody:
		return lost > 0
	case gained == 0 || x.cells[t]&suspect != 0:
		return false
	default:
		// The former owner's tiles around t stay connected if corners join them.
		left, right, up, down := is(near.left, former), is(near.right, former), t-x.width, t+x.width
		joined := is(near.up, former)*(left*x.holds(up-1, former)+right*x.holds(up+1, former)) +
			is(near.down, former)*(left*x.holds(down-1, former)+right*x.holds(down+1, former))
		return lost-joined <= 1
	}
}

func (l *land) include(t state.Tile) {
	if block := t >> blockBits; !l.blocks.has(block) {
		l.blocks.add(block)
		l.count++
	}
}

// holdsIn reports whether a player has a tile in a block.
func (x *Index) holdsIn(block state.Tile, p state.PlayerID) bool {
	for starts := x.starts[block] | 1; starts != 0; starts &= starts - 1 {
		if x.Holder(lowest(block, starts)) == p {
			return true
		}
	}
	return false
}
