package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
)

type land struct {
	holdings *ecs.Grid[state.Holding]
	mirror   *ecs.Derived[struct{}] // keeps Territory equal to the holdings
	warmed   uint64                 // means nothing, but keeps the compiler from dropping the reads of warm
	runs     []territory.Run
	tiles    []state.Tile
}

// reloadOneIn is the share of the map beyond which it is faster to load the whole index
// than to set each tile that a restore has changed.
const reloadOneIn = 100

func (m *Match) setUpLand() {
	m.holdings = state.HoldingsKey.Register(m.sim.World, m.Map.Width, m.Map.Height)
	m.Territory = territory.New(m.Map, m.LastPlayer())
	watcher := ecs.WatchGrid(m.holdings)
	m.mirror = ecs.Derive(func(*struct{}) {
		left := len(m.Map.Tiles) / reloadOneIn
		for i := range watcher.Changed() {
			if left < 0 {
				continue // the watcher's loop must run to its end
			}
			if holder, owner := m.Territory.Holder(state.Tile(i)), m.holdings.Get(i).Owner(); holder != owner && territory.IsLand(holder) {
				m.Territory.Set(state.Tile(i), owner)
				left--
			}
		}
		if left < 0 {
			m.Territory.Load(func(t state.Tile) state.PlayerID { return m.holdings.Get(int(t)).Owner() })
		}
	}, watcher)
}

// warm reads what taking a tile will, so that memory delivers it meanwhile.
func (m *Match) warm(t state.Tile) { m.warmed += m.Territory.Warm(t) + uint64(m.holdings.Get(int(t))) }

// HolderAt returns who owns a point, or the reason that nobody can.
func (m *Match) HolderAt(p state.Point) state.PlayerID { return m.Territory.Holder(m.Tile(p)) }

// HasFallout reports whether a tile is under fallout.
func (m *Match) HasFallout(t state.Tile) bool {
	return m.Fallout > 0 && m.holdings.Get(int(t)) == state.Fallout
}

// hand moves a land tile between two players, either of whom may be Nobody. It is
// the one place where holdings change.
func (m *Match) hand(t state.Tile, from, to *state.Player, holding state.Holding) {
	if from.ID == state.Nobody && m.HasFallout(t) {
		m.Fallout--
	}
	if holding == state.Fallout {
		m.Fallout++
	}
	m.holdings.Set(int(t), holding)
	m.Territory.Set(t, to.ID) // for the rest of this task
	from.Tiles--
	to.Tiles++
	from.LandChanged, to.LandChanged = true, true
	to.Bounds = to.Bounds.Including(m.Point(t))
}

// conquer takes a tile by force.
func (m *Match) conquer(t state.Tile, loser, winner *state.Player) {
	m.hand(t, loser, winner, state.Holding(winner.ID))
	m.tally.TilesConquered++
	if loser.Tiles == 0 && loser.Alive() {
		m.eliminate(loser, winner)
	}
}

func (m *Match) conquerRuns(runs []territory.Run, loser, winner *state.Player) {
	for _, r := range runs {
		for t := r.From; t < r.To; t++ {
			m.conquer(t, loser, winner)
		}
	}
}

// landOf returns all that a player owns. The slice lasts until the next call.
func (m *Match) landOf(p *state.Player) []territory.Run {
	m.runs = m.Territory.AppendRuns(m.runs[:0], p.ID)
	return m.runs
}

// Border returns the tiles of another holder that touch a player's land. The slice
// lasts until the next call or intent.
func (m *Match) Border(p *state.Player, other state.PlayerID) []state.Tile {
	m.tiles = m.Territory.AppendBorder(m.tiles[:0], p.ID, other)
	return m.tiles
}
