package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/pathfind"
)

// A timetable routes trains. The network knows a station by its entity's index.
type timetable struct {
	Trains  execution[state.Train]
	stops   *ecs.Lists[state.Stop]
	network *pathfind.Network
	byIndex []ecs.Entity // the stations that the latest search has met
	calls   []uint32
}

func (m *Match) setUpTrains() {
	m.stops = state.StopsKey.Register(m.sim.World)
	m.network = pathfind.NewNetwork(m.appendLinks)
	m.Trains = newExecution(m, state.TrainKey, trainPriority, m.advanceTrain)
	m.Trains.endWithOwner(func(t *state.Train) state.PlayerID { return t.Owner })
	m.AddSystem("factories", factoryPriority, func() {
		for e, row := range m.allStructures.All() {
			if s := row.Get(); s.Item == state.Factory && s.Finished && m.rollForTrain(s) {
				m.dispatch(m.Structure(e))
			}
		}
	})
}

func (m *Match) number(station ecs.Entity) uint32 {
	for int(station.Index()) >= len(m.byIndex) {
		m.byIndex = append(m.byIndex, ecs.Entity{})
	}
	m.byIndex[station.Index()] = station
	return station.Index()
}

func (m *Match) appendLinks(links []pathfind.Link, number uint32) []pathfind.Link {
	station := m.byIndex[number]
	for _, e := range m.units.All(m.stations.Get(station).Tracks) {
		track := m.tracks.Get(e)
		links = append(links, pathfind.Link{To: m.number(farEnd(track, station)), Cost: uint32(m.paths.Len(track.Path) - 1)})
	}
	return links
}

func (m *Match) buildingAt(station ecs.Entity) *state.Structure {
	return m.Structure(m.stations.Get(station).Building)
}

func (m *Match) rollForTrain(factory *state.Structure) bool {
	if m.Now() < factory.LastTrain+rulebook.Rail.Headway {
		return false
	}
	odds := rulebook.TrainOdds(m.Player(factory.Owner).Finished[state.Factory])
	for range factory.Level {
		if m.Rand.Range(0, odds) == 0 {
			return true
		}
	}
	return false
}

func (m *Match) dispatch(factory *state.Structure) {
	from := m.number(factory.Station)
	to, ok := m.chooseDestination(m.Player(factory.Owner), from)
	if !ok {
		return
	}
	factory.LastTrain = m.Now()
	m.calls, _ = m.network.Find(m.calls[:0], from, to, pathfind.NoLimit)
	m.Trains.launch(func(e ecs.Entity) state.Train {
		train := state.Train{Owner: factory.Owner, Stops: m.stops.New(e)}
		m.route = append(m.route[:0], cellAt(factory.At))
		for i, number := range m.calls[1:] {
			m.extendRoute(m.byIndex[m.calls[i]], m.byIndex[number])
			m.stops.Append(train.Stops, state.Stop{Station: m.byIndex[number], Progress: int32(len(m.route) - 1)})
		}
		train.Voyage = m.newVoyage(e, rulebook.Rail.Speed)
		return train
	})
}

// chooseDestination picks evenly among the connected stations that would pay.
func (m *Match) chooseDestination(p *state.Player, from uint32) (uint32, bool) {
	m.calls = m.network.Reachable(m.calls[:0], from)
	for n := len(m.calls); n > 0; n-- {
		i := m.Rand.IntN(n)
		if m.fare(p, m.buildingAt(m.byIndex[m.calls[i]])) > 0 {
			return m.calls[i], true
		}
		m.calls[i] = m.calls[n-1]
	}
	return 0, false
}

// extendRoute adds the track between two neighbouring stations to m.route.
func (m *Match) extendRoute(from, to ecs.Entity) {
	for _, e := range m.units.All(m.stations.Get(from).Tracks) {
		track := m.tracks.Get(e)
		if farEnd(track, from) != to {
			continue
		}
		last := m.paths.Len(track.Path) - 1
		for step := 1; step <= last; step++ {
			i := step
			if track.From != from {
				i = last - step
			}
			m.route = append(m.route, cellAt(m.paths.At(track.Path, i)))
		}
	}
}

// fare returns the full fare of a player's train at a building.
func (m *Match) fare(p *state.Player, stop *state.Structure) int64 {
	switch r := &rulebook.Rail; {
	case stop.Item == state.Factory:
		return 0
	case stop.Owner == p.ID:
		return r.OwnFare
	case !m.MayTrade(p, m.Player(stop.Owner)):
		return 0
	case m.AreAllies(p, stop.Owner):
		return r.AllyFare
	default:
		return r.ForeignFare
	}
}

// advanceTrain relies on stations being further apart than a train goes in a tick.
func (m *Match) advanceTrain(_ ecs.Entity, t *state.Train) (done bool) {
	stop := m.stops.At(t.Stops, int(t.Next))
	if !m.stations.Has(stop.Station) {
		return true
	}
	if t.Voyage.Progress(m.Now()) < int(stop.Progress) {
		return false
	}
	m.payFare(t, m.buildingAt(stop.Station))
	if t.Next++; int(t.Next) < m.stops.Len(t.Stops) {
		return false
	}
	m.tally.TrainsArrived++
	return true
}

func (m *Match) payFare(t *state.Train, stop *state.Structure) {
	owner := m.Player(t.Owner)
	full := m.fare(owner, stop)
	if full == 0 {
		return
	}
	t.Paid++
	fare := rulebook.Fare(full, t.Paid)
	owner.Gold += fare
	if stop.Owner != t.Owner {
		m.Player(stop.Owner).Gold += fare
	}
}
