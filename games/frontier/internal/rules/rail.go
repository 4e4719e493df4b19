package rules

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/spatial"
)

type railway struct {
	stations   *ecs.Component[state.Station]
	tracks     *ecs.Component[state.Track]
	newStation *ecs.Spawner1[state.Station]
	newTrack   *ecs.Spawner1[state.Track]
	surveyor   *pathfind.AStar
	served     []spatial.Entry
	timetable
}

func (m *Match) setUpRail() error {
	m.stations = state.StationKey.Register(m.sim.World)
	m.tracks = state.TrackKey.Register(m.sim.World)
	m.newStation, m.newTrack = ecs.NewSpawner1(m.stations), ecs.NewSpawner1(m.tracks)
	grid, err := m.newPathGrid(func(t terrain.Tile) uint8 {
		switch {
		case t.IsLand():
			return 1
		case t.IsShore():
			return rulebook.Rail.BridgeCost
		}
		return pathfind.Blocked
	})
	if err == nil {
		m.surveyor = pathfind.NewAStar(grid, pathfind.FourWay)
	}
	return err
}

func wantsStation(s *state.Structure) bool {
	return s.Finished && s.Station.IsZero() && (s.Item == state.City || s.Item == state.Port || s.Item == state.Factory)
}

// joinRailway opens the stations that a newly finished structure calls for.
func (m *Match) joinRailway(e ecs.Entity) {
	s := *m.Structure(e)
	if !wantsStation(&s) {
		return
	}
	m.served = append(m.served[:0], m.StructuresNear(s.At, rulebook.Rail.Range)...)
	if slices.ContainsFunc(m.served, func(near spatial.Entry) bool {
		other := m.Structure(near.Entity)
		return other.Item == state.Factory && other.Finished
	}) {
		m.openStation(e)
	}
	for _, near := range m.served {
		if s.Item == state.Factory && wantsStation(m.Structure(near.Entity)) {
			m.openStation(near.Entity)
		}
	}
}

// openStation gives a building a station, with track to the nearest others that
// the network does not already bring close.
func (m *Match) openStation(building ecs.Entity) {
	r := &rulebook.Rail
	station := m.newStation.Spawn(state.Station{Building: building})
	m.stations.Get(station).Tracks = m.units.New(station)
	m.Structure(building).Station = station

	at := m.Structure(building).At
	candidates := m.StructuresNear(at, r.Range)
	slices.SortStableFunc(candidates, func(a, b spatial.Entry) int {
		return cmp.Compare(state.PointAt(a.Position).DistanceSquared(at), state.PointAt(b.Position).DistanceSquared(at))
	})
	attempts := r.NewTracks
	for _, candidate := range candidates {
		other := *m.Structure(candidate.Entity)
		if attempts > 0 && !other.Station.IsZero() && !m.isWithinStops(station, other.Station, r.Detour) {
			m.layTrack(station, other.Station, at, other.At)
			attempts--
		}
	}
}

func (m *Match) isWithinStops(from, to ecs.Entity, stops int32) bool {
	if from == to || stops == 0 {
		return from == to
	}
	for _, track := range m.units.All(m.stations.Get(from).Tracks) {
		if m.isWithinStops(farEnd(m.tracks.Get(track), from), to, stops-1) {
			return true
		}
	}
	return false
}

func farEnd(t *state.Track, from ecs.Entity) ecs.Entity {
	if t.From == from {
		return t.To
	}
	return t.From
}

func (m *Match) layTrack(from, to ecs.Entity, start, end state.Point) {
	var result pathfind.Result
	m.route, result = m.surveyor.Find(m.route[:0], cellAt(start), cellAt(end), int(rulebook.Effort.Track))
	if result.Status != pathfind.Found || len(m.route)-1 > int(rulebook.Rail.MaxTrack) {
		return
	}
	track := m.newTrack.Spawn(state.Track{From: from, To: to})
	m.tracks.Get(track).Path = m.newPath(track)
	m.units.Append(m.stations.Get(from).Tracks, track)
	m.units.Append(m.stations.Get(to).Tracks, track)
}

// closeStation removes a station, if there is one, with its tracks.
func (m *Match) closeStation(station ecs.Entity) {
	if station.IsZero() {
		return
	}
	for _, track := range m.units.All(m.stations.Get(station).Tracks) {
		m.unlist(m.stations.Get(farEnd(m.tracks.Get(track), station)).Tracks, track)
		m.sim.World.Destroy(track)
	}
	m.sim.World.Destroy(station)
}
