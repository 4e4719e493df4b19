package frontier

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/sim"
)

// An audit recounts a match from its state alone, with none of the rules' caches.
type audit struct {
	*state.Reader
	board  *terrain.Map
	faults []error
}

func newAudit(r sim.Reader) *audit {
	return &audit{Reader: state.NewReader(r.World), board: state.ReadMap(r.World)}
}

func (a *audit) run() error {
	a.faults = nil
	a.land()
	a.holdings()
	a.ties()
	a.forces()
	a.railway()
	return errors.Join(a.faults...)
}

func (a *audit) require(holds bool, format string, arguments ...any) {
	if !holds {
		a.faults = append(a.faults, fmt.Errorf(format, arguments...))
	}
}

func (a *audit) requireAlive(id state.PlayerID, role string) {
	p := a.Player(id)
	a.require(p.Alive(), "%s is player %d, who is not alive", role, id)
}

func (a *audit) terrainAt(p state.Point) terrain.Tile { return a.board.At(int(p.X), int(p.Y)) }

func (a *audit) land() {
	tiles, fallout := make([]int32, a.LastPlayer()+1), int32(0)
	for i, t := range a.board.Tiles {
		switch h := a.Holdings.Get(i); {
		case !terrain.Tile(t).IsLand():
			a.require(h == 0, "a tile that is not land is held")
		case h == state.Fallout:
			fallout++
			fallthrough
		default:
			tiles[h.Owner()]++
		}
	}
	a.require(fallout == a.Match.Get().Fallout, "%d tiles have fallout, not %d", fallout, a.Match.Get().Fallout)
	for id, p := range a.Players.All(a.Match.Get().Players) {
		a.require(p.Tiles == tiles[id], "player %d has %d tiles, not %d", id, tiles[id], p.Tiles)
		a.require(id == 0 || p.Alive() == (p.Tiles > 0), "player %d has %d tiles, and life %d", id, p.Tiles, p.Life)
		a.require(p.Troops >= 0 && p.Gold >= 0, "player %d has %d troops and %d gold", id, p.Troops, p.Gold)
		a.require(p.Life != state.Dead || p.Troops+p.Gold == 0, "dead player %d has troops or gold", id)
	}
}

func (a *audit) holdings() {
	type levels struct {
		held, finished [state.LastingItems]int32
		structures     int
	}
	counts := make([]levels, a.LastPlayer()+1)
	for e, s := range state.StructureKey.In(a.World).All() {
		counts[s.Owner].held[s.Item] += s.Level
		counts[s.Owner].structures++
		if s.Finished {
			counts[s.Owner].finished[s.Item] += s.Level
		}
		a.require(a.Holdings.Get(int(s.At.Y)*a.board.Width+int(s.At.X)).Owner() == s.Owner, "%s is on another's land", e)
		a.require(s.Item != state.Port || a.terrainAt(s.Berth).IsWater(), "port %s has no water", e)
		for other, o := range state.StructureKey.In(a.World).All() {
			spacing := int64(rulebook.Construction.Spacing)
			a.require(e == other || s.At.DistanceSquared(o.At) >= spacing*spacing, "two structures are too close")
		}
	}
	for _, w := range state.WarshipKey.In(a.World).All() {
		counts[w.Owner].held[state.WarshipItem]++
	}
	for id, p := range a.Players.All(a.Match.Get().Players) {
		a.require(levels{p.Held, p.Finished, state.UnitListsKey.In(a.World).Len(p.Structures)} == counts[id], "player %d miscounts %v", id, counts[id])
	}
}

func (a *audit) ties() {
	allied := 0
	for id, p := range a.Players.All(a.Match.Get().Players) {
		previous := state.Nobody
		for _, tie := range a.Ties.All(p.Ties) {
			other := a.Player(tie.Other)
			a.require(tie.Other > previous && tie.Other != p.ID && p.Alive() && other.Alive(), "player %d has a stray tie to %d", id, tie.Other)
			a.require(a.Tie(&other, p.ID).Alliance == tie.Alliance, "the alliance of %d and %d is one-sided", id, tie.Other)
			if _, ok := state.AllianceKey.In(a.World).Get(tie.Alliance); ok {
				allied++
			} else {
				a.require(tie.Alliance.IsZero(), "player %d is in an alliance that has ended", id)
			}
			previous = tie.Other
		}
	}
	a.require(allied == 2*state.AllianceKey.In(a.World).Count(), "%d alliances have %d members", state.AllianceKey.In(a.World).Count(), allied)
}

func (a *audit) forces() {
	for e, attack := range state.AttackKey.In(a.World).All() {
		a.requireAlive(attack.Owner, "an attacker")
		a.require(attack.Troops.Sign() >= 0 && attack.Owner != attack.Target, "attack %s is %+v", e, attack)
		for i, queued := range state.FrontsKey.In(a.World).All(attack.Front) {
			a.require(state.FrontsKey.In(a.World).At(attack.Front, max(i-1, 0)/2).Key <= queued.Key, "a front is no heap")
		}
	}
	boats := map[state.PlayerID]int32{}
	for e, t := range state.TransportKey.In(a.World).All() {
		boats[t.Owner]++
		a.require(t.Troops >= 0 && boats[t.Owner] <= rulebook.Transports.Limit, "transport %s is %+v", e, t)
		a.voyage(e, t.Owner, t.Voyage, terrain.Tile.IsWater)
	}
	for e, t := range state.TraderKey.In(a.World).All() {
		a.voyage(e, t.Owner, t.Voyage, terrain.Tile.IsWater)
	}
	for e, w := range state.WarshipKey.In(a.World).All() {
		a.require(w.Health > 0 && w.Health <= rulebook.Veteran(rulebook.Warships.Health, w.Veterancy), "warship %s is %+v", e, w)
		a.voyage(e, w.Owner, w.Voyage, terrain.Tile.IsWater)
	}
	for e, t := range state.TrainKey.In(a.World).All() {
		a.voyage(e, t.Owner, t.Voyage, func(t terrain.Tile) bool { return t.IsLand() || t.IsShore() })
	}
}

func (a *audit) voyage(e ecs.Entity, owner state.PlayerID, v state.Voyage, passable func(terrain.Tile) bool) {
	a.requireAlive(owner, "a unit's owner")
	a.require(a.Paths.Len(v.Path) == int(v.Steps)+1, "%s has a path of another length", e)
	for i, at := range a.Paths.All(v.Path) {
		if !passable(a.terrainAt(at)) || i > 0 && at.Manhattan(a.Paths.At(v.Path, i-1)) != 1 {
			a.require(false, "%s cannot get to %s", e, at)
		}
	}
}

func (a *audit) railway() {
	ends := 0
	for e, station := range state.StationKey.In(a.World).All() {
		building, _ := state.StructureKey.In(a.World).Get(station.Building)
		a.require(building.Station == e, "station %s has outlived its building", e)
		for _, link := range state.UnitListsKey.In(a.World).All(station.Tracks) {
			track, _ := state.TrackKey.In(a.World).Get(link)
			a.require(track.From == e || track.To == e, "station %s lists a stray track", e)
			ends++
		}
	}
	a.require(ends == 2*state.TrackKey.In(a.World).Count(), "%d tracks have %d ends", state.TrackKey.In(a.World).Count(), ends)
}
