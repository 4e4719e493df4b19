package territory

import "github.com/isotick/isotick/games/frontier/internal/state"

// Load gives every land tile to an owner. It is [Index.Set] for the whole map, at a
// cost that does not depend on how much has changed.
func (x *Index) Load(ownerOf func(state.Tile) state.PlayerID) {
	clear(x.suspects)
	for i := range x.lands {
		clear(x.lands[i].blocks)
		x.lands[i].count = 0
	}
	// Water and impassable ground never change, so the old runs lead past them.
	for from := state.Tile(0); from < x.offMap; {
		to := x.starts.after(from, x.offMap)
		if IsLand(x.Holder(from)) {
			for to < x.offMap && to%x.width != 0 && IsLand(x.Holder(to)) {
				x.starts.remove(to)
				to = x.starts.after(to, x.offMap)
			}
			x.loadLand(Run{from, to}, ownerOf)
		}
		from = to
	}
}

// loadLand loads a stretch of land within a row, once the row above has been loaded.
func (x *Index) loadLand(land Run, ownerOf func(state.Tile) state.PlayerID) {
	from, owner := land.From, ownerOf(land.From)
	for t := from; t < land.To; t++ {
		if next := ownerOf(t); next != owner {
			x.addRun(Run{from, t}, owner)
			from, owner = t, next
		}
		x.cells[t] = x.cells[t]&^(holderBits|suspect) | cell(owner)
	}
	x.addRun(Run{from, land.To}, owner)
}

// addRun enters a run. Every piece has one with nothing of the piece above it, and
// those are the suspects.
func (x *Index) addRun(r Run, owner state.PlayerID) {
	x.starts.add(r.From)
	for t := r.From &^ (blockSize - 1); t < r.To; t += blockSize {
		x.lands[owner].include(t)
	}
	for t := r.From - x.width; t >= 0 && t < r.To-x.width; t = x.starts.after(t, r.To-x.width) {
		if x.Holder(t) == owner {
			return
		}
	}
	x.setSuspect(r.From, owner != state.Nobody)
}
