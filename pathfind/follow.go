package pathfind

import "github.com/isotick/isotick/ecs"

// Follow returns a grid whose weights follow a grid of the world by themselves,
// through every write and restore. The function gives a cell's weight, and must
// depend on nothing but its arguments and constants, such as assets. Call Follow
// once, at setup. It fails if a side is longer than [MaxSide].
func Follow[T any](cells *ecs.Grid[T], weight func(p Point, cell T) uint8) (*Grid, error) {
	g, err := NewGrid(cells.Size())
	if err != nil {
		return nil, err
	}
	watcher := ecs.WatchGrid(cells)
	g.source = ecs.Derive(func(*struct{}) {
		for i := range watcher.Changed() {
			x, y := cells.XY(i)
			p := Point{int32(x), int32(y)}
			g.set(p, weight(p, cells.Get(i)))
		}
	}, watcher)
	return g, nil
}

// catchUp begins every query.
func (g *Grid) catchUp() {
	if g.source != nil {
		g.source.Get()
	}
}
