package rules

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
	"github.com/isotick/isotick/spatial"
)

var (
	errNotYourLand = errors.New("you do not own that tile")
	errCrowded     = fmt.Errorf("another structure is less than %d tiles away", rulebook.Construction.Spacing)
	errNoShore     = fmt.Errorf("you have no shore with room for a port within %d tiles", rulebook.Construction.ShoreReach)
)

// sites finds structures by place.
type sites struct {
	allSites, samSites *spatial.Index
	nearby             []spatial.Entry
}

func (m *Match) setUpSites() {
	m.allSites = spatial.NewIndexFunc(m.structures, func(s state.Structure) (fixed.Vec2, bool) { return s.At.Vec(), true },
		m.bounds(), fixed.Int(2*rulebook.Construction.Spacing))
	m.samSites = spatial.NewIndexFunc(m.structures, func(s state.Structure) (fixed.Vec2, bool) { return s.At.Vec(), s.Item == state.SAM },
		m.bounds(), fixed.Int(rulebook.Missiles.SAMRange))
}

// StructuresNear returns the structures within a radius. The slice lasts until the
// next call or intent.
func (m *Match) StructuresNear(at state.Point, radius int32) []spatial.Entry {
	m.nearby = m.allSites.InRadius(m.nearby[:0], at.Vec(), fixed.Int(radius))
	return m.nearby
}

func (m *Match) isCrowded(at state.Point) bool {
	justUnder := fixed.Int(rulebook.Construction.Spacing).Sub(fixed.Raw(1))
	_, found := m.allSites.Nearest(at.Vec(), justUnder, nil)
	return found
}

// findSite returns where a structure ordered at a point would stand.
func (m *Match) findSite(p *state.Player, item state.Item, at state.Point) (state.Point, error) {
	switch {
	case item == state.Port:
		return m.findHarbour(p, at)
	case m.HolderAt(at) != p.ID:
		return at, errNotYourLand
	}
	return at, refuseIf(m.isCrowded(at), errCrowded)
}

// findHarbour prefers the ocean to a nearer lake, where few ships could go.
func (m *Match) findHarbour(p *state.Player, near state.Point) (state.Point, error) {
	for _, water := range [...]state.PlayerID{territory.Ocean, territory.Lake} {
		site, found := m.nearest(near, rulebook.Construction.ShoreReach, func(at state.Point) bool {
			return m.HolderAt(at) == p.ID && m.Territory.Support(m.Tile(at), water) > 0 && !m.isCrowded(at)
		})
		if found {
			return site, nil
		}
	}
	return near, errNoShore
}

// berth returns the water beside a port, which is the ocean if it has a choice.
func (m *Match) berth(port state.Point) state.Point {
	onOcean := m.Territory.Support(m.Tile(port), territory.Ocean) > 0
	berth, _ := m.waterBeside(port, func(t state.Tile) bool { return !onOcean || m.Territory.Holder(t) == territory.Ocean })
	return berth
}
