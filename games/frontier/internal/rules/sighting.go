package rules

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/spatial"
)

// sightings are where warships see ships in this tick. A ship's place follows from
// its path and the clock, so no component holds it for an index to follow.
type sightings struct{ transportGrid, warshipGrid, traderGrid *spatial.Grid }

func (m *Match) setUpSightings() {
	sight, bounds := fixed.Int(rulebook.Warships.Sight), m.bounds()
	m.sightings = sightings{spatial.NewGrid(bounds, sight), spatial.NewGrid(bounds, sight), spatial.NewGrid(bounds, sight.DivInt(2))}
	m.AddSystem("sightings", sightingPriority, m.sightShips)
}

func (m *Match) isHuntingTime() bool { return m.Now()%rulebook.Effort.HuntInterval == 0 }

func (m *Match) sightShips() {
	if m.Warships.Data.Count() == 0 {
		return
	}
	m.transportGrid.Clear()
	for e, t := range m.Transports.All {
		m.transportGrid.Insert(e, m.Position(&t.Voyage).Vec())
	}
	m.warshipGrid.Clear()
	for e, w := range m.Warships.All {
		m.warshipGrid.Insert(e, m.Position(&w.Voyage).Vec())
	}
	if m.isHuntingTime() {
		m.traderGrid.Clear()
		for e, t := range m.Traders.All {
			m.traderGrid.Insert(e, m.Position(&t.Voyage).Vec())
		}
	}
}
