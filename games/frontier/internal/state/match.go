package state

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// Match is the state of the match as a whole.
type Match struct {
	// Players is indexed by PlayerID. The entry of Nobody counts the free land.
	Players ecs.List[Player]

	Start       sim.Tick // the first tick after the spawn phase
	ImmuneUntil sim.Tick
	Deadline    sim.Tick // when the leader wins

	Land    int32 // all tiles that can be owned
	Fallout int32 // those under fallout
	MIRVs   int32 // launched so far, by anyone

	// Winner is Nobody until the end. With teams, it is the winning team's
	// largest member.
	Winner    PlayerID
	WonByLand bool
}

// Tally counts what has happened, for statistics.
type Tally struct {
	TilesConquered   int64
	StructuresBuilt  int64
	TransportsLanded int64
	TradesCompleted  int64
	WarshipsBuilt    int64
	TrainsArrived    int64
	BombsLaunched    int64
	BombsIntercepted int64
	AlliancesFormed  int64
}

// MaxHumans is the most human seats.
const MaxHumans = 125

// Careers holds the record of each human, by seat less one.
type Careers struct{ Seats [MaxHumans]Career }

// A Career is what a human has achieved in the match.
type Career struct {
	MostTiles int32
	Conquests int32 // players eliminated
	// Rank and Survived are 0 until the human is eliminated. Then they are the number of
	// players who were alive, and the ticks since the spawn phase.
	Rank, Survived int32
}
