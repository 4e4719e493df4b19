package state

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/sim"
)

// A Reader reads a match between ticks, as it is now and later.
type Reader struct {
	Match    ecs.ResourceReader[Match]
	Tally    ecs.ResourceReader[Tally]
	Holdings ecs.GridReader[Holding]

	Players   ecs.ListsReader[Player]
	Ties      ecs.ListsReader[Tie]
	Fronts    ecs.ListsReader[FrontTile]
	Paths     ecs.ListsReader[Point]
	Stops     ecs.ListsReader[Stop]
	Reloads   ecs.ListsReader[sim.Tick]
	UnitLists ecs.ListsReader[ecs.Entity]

	Attacks      ecs.ComponentReader[Attack]
	Alliances    ecs.ComponentReader[Alliance]
	Structures   ecs.ComponentReader[Structure]
	Stations     ecs.ComponentReader[Station]
	Tracks       ecs.ComponentReader[Track]
	Trains       ecs.ComponentReader[Train]
	Transports   ecs.ComponentReader[Transport]
	Traders      ecs.ComponentReader[Trader]
	Warships     ecs.ComponentReader[Warship]
	Shells       ecs.ComponentReader[Shell]
	Bombs        ecs.ComponentReader[Bomb]
	Interceptors ecs.ComponentReader[Interceptor]
}

// NewReader looks up every part of a match.
func NewReader(w ecs.Reader) *Reader {
	return &Reader{
		Match:    ecs.ReadResource[Match](w, MatchResource),
		Tally:    ecs.ReadResource[Tally](w, TallyResource),
		Holdings: ecs.ReadGrid[Holding](w, HoldingGrid),

		Players:   ecs.ReadLists[Player](w, PlayerLists),
		Ties:      ecs.ReadLists[Tie](w, TieLists),
		Fronts:    ecs.ReadLists[FrontTile](w, FrontLists),
		Paths:     ecs.ReadLists[Point](w, PathLists),
		Stops:     ecs.ReadLists[Stop](w, StopLists),
		Reloads:   ecs.ReadLists[sim.Tick](w, ReloadLists),
		UnitLists: ecs.ReadLists[ecs.Entity](w, UnitLists),

		Attacks:      ecs.ReadComponent[Attack](w, AttackComponent),
		Alliances:    ecs.ReadComponent[Alliance](w, AllianceComponent),
		Structures:   ecs.ReadComponent[Structure](w, StructureComponent),
		Stations:     ecs.ReadComponent[Station](w, StationComponent),
		Tracks:       ecs.ReadComponent[Track](w, TrackComponent),
		Trains:       ecs.ReadComponent[Train](w, TrainComponent),
		Transports:   ecs.ReadComponent[Transport](w, TransportComponent),
		Traders:      ecs.ReadComponent[Trader](w, TraderComponent),
		Warships:     ecs.ReadComponent[Warship](w, WarshipComponent),
		Shells:       ecs.ReadComponent[Shell](w, ShellComponent),
		Bombs:        ecs.ReadComponent[Bomb](w, BombComponent),
		Interceptors: ecs.ReadComponent[Interceptor](w, InterceptorComponent),
	}
}

// ReadMap returns a copy of the map that a match is played on.
func ReadMap(w ecs.Reader) *terrain.Map {
	m, err := terrain.DecodeOutline(ecs.ReadAsset[byte](w, MapAsset))
	if err != nil {
		panic(err) // set-up has decoded the same bytes
	}
	return m
}

// LastPlayer returns the highest PlayerID.
func (r *Reader) LastPlayer() PlayerID { return PlayerID(r.Players.Len(r.Match.Get().Players) - 1) }

// Player returns a player, from Nobody to [Reader.LastPlayer].
func (r *Reader) Player(id PlayerID) Player { return r.Players.At(r.Match.Get().Players, int(id)) }

// Tie returns how a player stands towards another.
func (r *Reader) Tie(of *Player, other PlayerID) Tie {
	for _, tie := range r.Ties.All(of.Ties) {
		if tie.Other == other {
			return tie
		}
	}
	return Tie{Other: other}
}

// Position returns where a voyage is during a tick.
func (r *Reader) Position(v *Voyage, tick sim.Tick) Point {
	return r.Paths.At(v.Path, v.Progress(tick))
}

// Name returns what to call a player who has no display name.
func Name(p *Player, m *terrain.Map) string {
	switch p.Kind {
	case Nation:
		return m.Nations[p.Nation].Name
	case Bot:
		return fmt.Sprintf("Tribe %d", p.ID)
	case Human:
		return fmt.Sprintf("Player %d", p.ID)
	}
	return "Wilderness"
}
