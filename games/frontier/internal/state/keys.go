package state

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// MapAsset names the asset that holds an encoded terrain.Map.
const MapAsset = "map"

// The parts of a match.
const (
	MatchKey    ecs.ResourceKey[Match]   = "match"
	TallyKey    ecs.ResourceKey[Tally]   = "tally"
	CareersKey  ecs.ResourceKey[Careers] = "careers" // only from rules 2 on, and with human seats
	HoldingsKey ecs.GridKey[Holding]     = "holdings"

	PlayersKey   ecs.ListsKey[Player]     = "players" // there is one list, Match.Players
	TiesKey      ecs.ListsKey[Tie]        = "ties"
	FrontsKey    ecs.ListsKey[FrontTile]  = "fronts"
	PathsKey     ecs.ListsKey[Point]      = "paths"
	StopsKey     ecs.ListsKey[Stop]       = "stops"
	ReloadsKey   ecs.ListsKey[sim.Tick]   = "reloads"
	UnitListsKey ecs.ListsKey[ecs.Entity] = "unit_lists"

	AttackKey      ecs.ComponentKey[Attack]      = "attack"
	AllianceKey    ecs.ComponentKey[Alliance]    = "alliance"
	StructureKey   ecs.ComponentKey[Structure]   = "structure"
	StationKey     ecs.ComponentKey[Station]     = "station"
	TrackKey       ecs.ComponentKey[Track]       = "track"
	TrainKey       ecs.ComponentKey[Train]       = "train"
	TransportKey   ecs.ComponentKey[Transport]   = "transport"
	TraderKey      ecs.ComponentKey[Trader]      = "trader"
	WarshipKey     ecs.ComponentKey[Warship]     = "warship"
	ShellKey       ecs.ComponentKey[Shell]       = "shell"
	BombKey        ecs.ComponentKey[Bomb]        = "bomb"
	InterceptorKey ecs.ComponentKey[Interceptor] = "interceptor"
)
