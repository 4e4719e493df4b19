package ecs

import "iter"

// A GridWatcher is a [Watcher] for the cells of a grid.
type GridWatcher struct {
	grid  *grid
	seen  uint64 // a stamp
	named bool   // as the source of a derived value
}

// WatchGrid returns a new watcher of a grid. It holds no copy of the cells.
func WatchGrid[T any](g *Grid[T]) *GridWatcher { return &GridWatcher{grid: &g.grid} }

// Changed yields the index of every cell that has changed, whether by a system or
// by a restore, since a loop over it last ran to its end. It may yield a cell twice
// or needlessly. The first loop gets all cells, as does one that has fallen far
// behind. The loop must not write to the grid.
func (x *GridWatcher) Changed() iter.Seq[int] {
	return func(yield func(int) bool) {
		g := x.grid
		edits, known := g.journal.since(x.seen)
		count, shift := len(edits), g.typ.Size/8 // a cell of 8 bytes is two units
		if !known {
			count = g.width * g.height
		}
		for i := range count {
			if known {
				i = int(edits[i].unit >> shift)
			}
			if !yield(i) {
				return
			}
		}
		x.seen = g.journal.now()
	}
}

func (x *GridWatcher) addTo(d *derivation) {
	d.add(x.grid)
	if x.named {
		panic(errSharedWatcher)
	}
	x.named = true
	d.grids = append(d.grids, x)
}
