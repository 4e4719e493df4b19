package rules

import (
	"cmp"
	"errors"

	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

var (
	errNoSuchItem = errors.New("name an item: city, port, factory, defence_post, silo, sam, warship, atom_bomb, hydrogen_bomb or mirv")
	errNoSuchArc  = errors.New("the arc must be up or down")
)

func (m *Match) setUpPurchases() { newIntent(m, &m.Intents.Build, "build", m.checkBuild, m.build) }

// Price returns what a player pays for the next of an item, or for its next level.
func (m *Match) Price(p *state.Player, item state.Item) int64 {
	return rulebook.Price(item, p, m.MIRVs)
}

func (m *Match) checkPrice(p *state.Player, item state.Item) error {
	return refuseIf(p.Gold < m.Price(p, item), errTooLittleGold)
}

func (m *Match) checkBuild(p *state.Player, order intent.Build) error {
	if order.Item == state.NoItem || order.Item > state.MIRV {
		return errNoSuchItem
	}
	at, onMap := m.Locate(order.X, order.Y)
	err := cmp.Or(refuseIf(!onMap, errOffMap), refuseIf(!order.Arc.Valid(), errNoSuchArc), m.checkPrice(p, order.Item))
	switch {
	case err != nil:
	case order.Item.IsStructure():
		_, err = m.findSite(p, order.Item, at)
	case order.Item.IsBomb():
		err = m.checkLaunch(p, order.Item, at)
	default:
		err = m.checkWarship(p, at)
	}
	return err
}

func (m *Match) build(p *state.Player, order intent.Build) {
	at, _ := m.Locate(order.X, order.Y)
	p.Gold -= m.Price(p, order.Item)
	switch {
	case order.Item.IsStructure():
		at, _ = m.findSite(p, order.Item, at)
		m.found(p, order.Item, at)
	case order.Item.IsBomb():
		m.launchBomb(p, order.Item, at, order.Arc)
	default:
		m.launchWarship(p, at)
	}
}

// acquire counts a level that a player has bought.
func (m *Match) acquire(p *state.Player, item state.Item, level int32, at state.Point) {
	p.Held[item]++
	p.Built[item]++
	event.BuildingKey.Emit(m.step, event.Building{Player: p.ID, Item: item, Level: level, At: at})
}
