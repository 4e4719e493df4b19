package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
)

var (
	errAllBoatsOut  = fmt.Errorf("you already have %d transports at sea", rulebook.Transports.Limit)
	errNoBeach      = fmt.Errorf("no shore of the target within %d tiles can be reached by water from yours", rulebook.Transports.Reach)
	errNotYourBoat  = errors.New("you have no such transport")
	errBoatRecalled = errors.New("the transport is already on its way back")
)

func (m *Match) setUpTransports() {
	m.Transports = newExecution(m, state.TransportKey, transportPriority, m.advanceTransport)
	m.Transports.endWithOwner(func(t *state.Transport) state.PlayerID { return t.Owner })
	newIntent(m, &m.Intents.Boat, "boat", m.checkBoat, m.embark)
	newIntent(m, &m.Intents.CancelBoat, "cancel_boat", m.checkRecall, m.recall)
	m.AddSystem("landings", landingPriority, func() {
		for _, landing := range event.LandingKey.Handle(m.sim).All() {
			m.disembark(landing)
		}
	})
}

// TransportsAtSea counts a player's transports.
func (m *Match) TransportsAtSea(p *state.Player) (n int32) {
	for _, t := range m.Transports.All {
		if t.Owner == p.ID {
			n++
		}
	}
	return n
}

func (m *Match) checkBoat(p *state.Player, order intent.Boat) error {
	click, onMap := m.Locate(order.X, order.Y)
	if !onMap {
		return errOffMap
	}
	var err error
	if target := m.HolderAt(click); territory.IsLand(target) {
		err = m.checkEnemy(p, target)
	}
	err = cmp.Or(err, checkMuster(p, order.Troops, rulebook.Transports.OneIn),
		refuseIf(m.TransportsAtSea(p) >= rulebook.Transports.Limit, errAllBoatsOut))
	if err != nil {
		return err
	}
	_, _, found := m.findBeach(p, click)
	return refuseIf(!found, errNoBeach)
}

// findBeach returns the shore nearest to a click that a player can sail to, and the
// water beside it. The shore is of whoever owns the click, or of any enemy if the
// click is not on land.
func (m *Match) findBeach(p *state.Player, click state.Point) (beach, water state.Point, found bool) {
	target, waters := m.HolderAt(click), waters{Match: m, of: p, ocean: m.Territory.Touches(p.ID, territory.Ocean)}
	beach, found = m.nearest(click, rulebook.Transports.Reach, func(at state.Point) bool {
		holder := m.HolderAt(at)
		if !territory.IsLand(holder) || territory.IsLand(target) && holder != target {
			return false
		}
		beside, ok := m.waterBeside(at, waters.includes)
		if ok = ok && m.checkEnemy(p, holder) == nil; ok {
			water = beside
		}
		return ok
	})
	return beach, water, found
}

// waters are the bodies of water that a player has a shore on.
type waters struct {
	*Match
	of         *state.Player
	ocean      bool
	knowsLakes bool // they are listed only if it comes to a lake
}

func (w *waters) includes(t state.Tile) bool {
	if w.Territory.Holder(t) == territory.Ocean {
		return w.ocean
	}
	if !w.knowsLakes {
		w.lakes, w.knowsLakes = w.lakes[:0], true
		for _, shore := range w.Border(w.of, territory.Lake) {
			if lake := w.Water(w.Point(shore)); !slices.Contains(w.lakes, lake) {
				w.lakes = append(w.lakes, lake)
			}
		}
	}
	return slices.Contains(w.lakes, w.Water(w.Point(t)))
}

func (m *Match) embark(p *state.Player, order intent.Boat) {
	click, _ := m.Locate(order.X, order.Y)
	beach, water, _ := m.findBeach(p, click)
	m.findRouteFromShore(p, water)

	troops := muster(p, order.Troops, rulebook.Transports.OneIn)
	p.Troops -= troops
	m.Transports.launch(func(e ecs.Entity) state.Transport {
		return state.Transport{Voyage: m.newVoyage(e, rulebook.Transports.Speed), Troops: troops, Landing: beach, Owner: p.ID}
	})
}

// findRouteFromShore leaves in m.route the way to some water from the nearest of a
// player's shores on it.
func (m *Match) findRouteFromShore(p *state.Player, to state.Point) {
	m.sources = m.sources[:0]
	for _, t := range m.Border(p, m.HolderAt(to)) {
		m.sources = append(m.sources, cellAt(m.Point(t)))
	}
	m.findRouteFromNearest(to)
}

func (m *Match) checkRecall(p *state.Player, order intent.CancelBoat) error {
	t := m.Transports.Get(order.Unit)
	if t == nil || t.Owner != p.ID {
		return errNotYourBoat
	}
	return refuseIf(t.Recalled, errBoatRecalled)
}

func (m *Match) recall(_ *state.Player, order intent.CancelBoat) {
	t := m.Transports.Get(order.Unit)
	m.turnBack(order.Unit, t)
	t.Troops = percent(t.Troops, 100-rulebook.Transports.RecallLossPercent)
}

// turnBack sends a transport back the way it came.
func (m *Match) turnBack(e ecs.Entity, t *state.Transport) {
	m.route = m.route[:0]
	for i := t.Voyage.Progress(m.Now()); i >= 0; i-- {
		m.route = append(m.route, cellAt(m.paths.At(t.Voyage.Path, i)))
	}
	m.follow(e, &t.Voyage, rulebook.Transports.Speed)
	t.Recalled = true
}

func (m *Match) advanceTransport(_ ecs.Entity, t *state.Transport) (done bool) {
	owner := m.Player(t.Owner)
	switch {
	case !t.Voyage.Arrived(m.Now()):
		return false
	case t.Recalled || m.checkEnemy(owner, m.HolderAt(t.Landing)) != nil:
		sendHome(owner, t.Troops)
	case t.Troops > 0:
		event.LandingKey.Emit(m.step, event.Landing{Player: t.Owner, At: t.Landing, Troops: t.Troops})
	}
	return true
}

// disembark takes the beach and attacks from there.
func (m *Match) disembark(landing event.Landing) {
	p, beach := m.Player(landing.Player), m.Tile(landing.At)
	defender := m.Player(m.Territory.Holder(beach))
	if !p.Alive() || m.checkEnemy(p, defender.ID) != nil { // an earlier landing of this tick changed that
		sendHome(p, landing.Troops)
		return
	}
	m.tally.TransportsLanded++
	m.declareWar(p, defender, landing.Troops)
	m.conquer(beach, defender, p)
	m.finishOff(defender, p)
	m.tiles = m.Territory.AppendAround(m.tiles[:0], beach, defender.ID)
	m.march(state.Attack{Owner: p.ID, Target: defender.ID, Troops: fixed.Int(landing.Troops)}, m.tiles)
}
