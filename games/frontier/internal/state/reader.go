package state

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/sim"
)

// A Reader reads a match between ticks. It holds the parts that are read for each
// tile or player, which are too many to look up by key each time.
type Reader struct {
	World    ecs.Reader
	Match    ecs.ResourceReader[Match]
	Holdings ecs.GridReader[Holding]
	Players  ecs.ListsReader[Player]
	Ties     ecs.ListsReader[Tie]
	Paths    ecs.ListsReader[Point]
}

// NewReader looks those parts up.
func NewReader(w ecs.Reader) *Reader {
	return &Reader{w, MatchKey.In(w), HoldingsKey.In(w), PlayersKey.In(w), TiesKey.In(w), PathsKey.In(w)}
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
