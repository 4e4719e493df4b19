package state

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// A Tile is the index of a map cell: y×width + x.
type Tile int32

// A Point is the position of a map cell.
type Point struct{ X, Y int16 }

// PointAt returns the cell that holds a position.
func PointAt(v fixed.Vec2) Point { return Point{int16(v.X.Floor()), int16(v.Y.Floor())} }

// Vec returns the cell's top left corner.
func (p Point) Vec() fixed.Vec2 { return fixed.Vec2{X: fixed.Int(p.X), Y: fixed.Int(p.Y)} }

// DistanceSquared returns the square of the Euclidean distance to q.
func (p Point) DistanceSquared(q Point) int64 {
	dx, dy := int64(p.X)-int64(q.X), int64(p.Y)-int64(q.Y)
	return dx*dx + dy*dy
}

// Within reports whether q is at most a Euclidean distance away.
func (p Point) Within(q Point, distance int32) bool {
	return p.DistanceSquared(q) <= int64(distance)*int64(distance)
}

// Manhattan returns the number of four-way steps to q.
func (p Point) Manhattan(q Point) int32 {
	dx, dy := int32(p.X)-int32(q.X), int32(p.Y)-int32(q.Y)
	return max(dx, -dx) + max(dy, -dy)
}

func (p Point) String() string { return fmt.Sprintf("(%d, %d)", p.X, p.Y) }

// A Box is the cells from Min to Max, both included.
type Box struct{ Min, Max Point }

// Including returns the box grown to hold p.
func (b Box) Including(p Point) Box {
	return Box{Point{min(b.Min.X, p.X), min(b.Min.Y, p.Y)}, Point{max(b.Max.X, p.X), max(b.Max.Y, p.Y)}}
}

// A Holding is the state of one tile: its owner's number, or [Fallout]. It is
// zero for water and for land that nobody has taken.
type Holding uint16

// Fallout is unowned land that a bomb has hit.
const Fallout Holding = 1 << 15

// Owner returns who owns the tile, which may be [Nobody].
func (h Holding) Owner() PlayerID { return PlayerID(h &^ Fallout) }

// An Attack is an army that advances along a border, tile by tile.
type Attack struct {
	Troops fixed.Num
	// Wounded is the fraction of a troop that the defender has yet to lose.
	Wounded fixed.Num
	// Front is a binary heap of the tiles to take. A tile is queued again, with a
	// better key, each time that another of its neighbours falls.
	Front ecs.List[FrontTile]
	// RetreatAt is when an ordered retreat ends, or 0.
	RetreatAt sim.Tick
	// Width is how many different tiles are on the front.
	Width         int32
	Owner, Target PlayerID
}

// A FrontTile is a tile waiting to fall. The lowest key falls first.
type FrontTile struct {
	Key  int32 // in quarters of a tick, or for free land a weighted distance from the first front
	Tile Tile
}
