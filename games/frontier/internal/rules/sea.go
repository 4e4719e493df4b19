package rules

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/games/frontier/internal/territory"
	"github.com/isotick/isotick/pathfind"
)

type sea struct {
	Transports execution[state.Transport]
	paths      *ecs.Lists[state.Point]
	lanes      *pathfind.Hierarchy
	route      []pathfind.Point // the latest that was found
	rival      []pathfind.Point
	sources    []pathfind.Point
	lakes      []int32
}

func (m *Match) setUpSea() error {
	m.paths = state.PathsKey.Register(m.sim.World)
	grid, err := m.newPathGrid(func(t terrain.Tile) uint8 {
		if t.IsWater() {
			return 1
		}
		return pathfind.Blocked
	})
	if err != nil {
		return err
	}
	m.lanes = pathfind.NewHierarchy(grid)
	return m.checkOcean()
}

// checkOcean makes sure that a boat can sail from any ocean shore to any other. Its
// first query also surveys the map, which would otherwise stall a tick.
func (m *Match) checkOcean() error {
	ocean := int32(pathfind.NoRegion)
	for i, t := range m.Map.Tiles {
		if tile := terrain.Tile(t); !tile.IsOcean() || !tile.IsShore() {
			continue
		}
		at := m.Point(state.Tile(i))
		if ocean == pathfind.NoRegion {
			ocean = m.Water(at)
		}
		if m.Water(at) != ocean {
			return fmt.Errorf("the map: tile %s is in a second ocean; only the largest body of water can be one", at)
		}
	}
	return nil
}

func (m *Match) newPathGrid(weight func(terrain.Tile) uint8) (*pathfind.Grid, error) {
	grid, err := pathfind.NewGrid(m.Map.Width, m.Map.Height)
	if err != nil {
		return nil, err
	}
	for y := range m.Map.Height {
		for x := range m.Map.Width {
			if w := weight(m.Map.At(x, y)); w != pathfind.Blocked {
				grid.Set(pathfind.Point{X: int32(x), Y: int32(y)}, w)
			}
		}
	}
	return grid, nil
}

func cellAt(p state.Point) pathfind.Point { return pathfind.Point{X: int32(p.X), Y: int32(p.Y)} }

func pointOf(c pathfind.Point) state.Point { return state.Point{X: int16(c.X), Y: int16(c.Y)} }

// Water returns a label that all tiles of one body of water share, or
// pathfind.NoRegion on land.
func (m *Match) Water(at state.Point) int32 { return m.lanes.Region(cellAt(at)) }

// waterBeside returns an accepted water tile next to a point.
func (m *Match) waterBeside(at state.Point, accept func(state.Tile) bool) (state.Point, bool) {
	left, right, up, down := m.Territory.Around(m.Tile(at))
	for _, t := range [...]state.Tile{left, right, up, down} {
		if territory.IsWater(m.Territory.Holder(t)) && accept(t) {
			return m.Point(t), true
		}
	}
	return at, false
}

// findRoute leaves a sea route in m.route, and reports whether there is one within
// a limit of search steps.
func (m *Match) findRoute(from, to state.Point, limit int32) bool {
	var result pathfind.Result
	m.route, result = m.lanes.Find(m.route[:0], cellAt(from), cellAt(to), int(limit))
	return result.Status == pathfind.Found
}

// findRouteFromNearest leaves in m.route the way to some water from the nearest of
// m.sources. The search is only nearly exact, so the source that is nearest in a
// straight line gets a second chance.
func (m *Match) findRouteFromNearest(to state.Point) {
	closest := pointOf(m.sources[0])
	for _, source := range m.sources {
		if at := pointOf(source); at.Manhattan(to) < closest.Manhattan(to) {
			closest = at
		}
	}
	m.route, _ = m.lanes.FindNearest(m.route[:0], m.sources, cellAt(to), pathfind.NoLimit)
	if int(closest.Manhattan(to)) >= len(m.route)-1 {
		return
	}
	m.route, m.rival = m.rival, m.route
	if !m.findRoute(closest, to, rulebook.Effort.LocalRoute) || len(m.route) >= len(m.rival) {
		m.route, m.rival = m.rival, m.route
	}
}

// newPath stores m.route as a list that lasts as long as its owner.
func (m *Match) newPath(owner ecs.Entity) ecs.List[state.Point] {
	list := m.paths.New(owner)
	for i, path := 0, m.paths.Resize(list, len(m.route)); i < len(path); i++ {
		path[i] = pointOf(m.route[i])
	}
	return list
}

// newVoyage sets a unit off along m.route.
func (m *Match) newVoyage(unit ecs.Entity, speed int32) state.Voyage {
	return state.Voyage{Path: m.newPath(unit), Start: m.Now(), Steps: int32(len(m.route) - 1), Speed: speed}
}

// follow changes a unit's course to m.route.
func (m *Match) follow(unit ecs.Entity, v *state.Voyage, speed int32) {
	m.paths.Free(v.Path)
	*v = m.newVoyage(unit, speed)
}

// steer changes a ship's course, and reports whether it found the way.
func (m *Match) steer(ship ecs.Entity, v *state.Voyage, to state.Point, speed, limit int32) bool {
	if !m.findRoute(m.Position(v), to, limit) {
		return false
	}
	m.follow(ship, v, speed)
	return true
}

// Position returns where a voyage has got to.
func (m *Match) Position(v *state.Voyage) state.Point { return m.paths.At(v.Path, v.Progress(m.Now())) }

// Destination returns where a voyage ends.
func (m *Match) Destination(v *state.Voyage) state.Point { return m.paths.At(v.Path, int(v.Steps)) }
