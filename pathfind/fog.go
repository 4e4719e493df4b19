package pathfind

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
)

// MaxTeams is how many teams a [Fog] tells apart. They are numbered from 0.
const MaxTeams = 32

// Seen is a cell of a [Fog]. It has a bit for each team.
type Seen struct{ Now, Ever uint32 }

// Visible reports whether a team sees the cell now.
func (s Seen) Visible(team int) bool { return s.Now>>uint(team)&1 != 0 }

// Explored reports whether a team has ever seen the cell.
func (s Seen) Explored(team int) bool { return s.Ever>>uint(team)&1 != 0 }

// A Fog keeps what each team sees and has explored in a grid of the world, where
// views can read it.
type Fog struct {
	cells *ecs.Grid[Seen]
	grid  *Grid

	// Scratch space.
	now  []uint32
	view []Point
}

// NewFog registers a fog's cells under a key, during setup. The blocked cells of
// the grid block sight.
func NewFog(w *ecs.World, key ecs.GridKey[Seen], grid *Grid) *Fog {
	width, height := grid.Size()
	return &Fog{cells: key.Register(w, width, height), grid: grid, now: make([]uint32, width*height)}
}

// At returns who sees a cell. Nobody sees one that is off the grid.
func (f *Fog) At(p Point) Seen {
	if i, ok := f.cells.Index(int(p.X), int(p.Y)); ok {
		return f.cells.Get(i)
	}
	return Seen{}
}

// Update replaces what is visible. It calls look, which calls see for each unit
// with the arguments of [Grid.FieldOfView]. Only cells that change are written.
func (f *Fog) Update(look func(see func(team int, from Point, radius int))) {
	clear(f.now)
	look(f.see)
	for i, now := range f.now {
		if was := f.cells.Get(i); was.Now != now {
			f.cells.Set(i, Seen{now, was.Ever | now})
		}
	}
}

func (f *Fog) see(team int, from Point, radius int) {
	if uint(team) >= MaxTeams {
		panic(fmt.Sprintf("pathfind: team %d is out of range; a fog has teams 0 to %d", team, MaxTeams-1))
	}
	f.view = f.grid.FieldOfView(f.view[:0], from, radius)
	for _, p := range f.view {
		f.now[p.Y*f.grid.width+p.X] |= 1 << team
	}
}
