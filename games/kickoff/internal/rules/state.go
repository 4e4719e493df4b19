// Package rules is Kickoff's simulation. The rink is seen from above, in metres
// from its centre, with X to the right and Y downward.
//
//isotick:deterministic
package rules

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// The names by which views and autopilots find the state.
const (
	MatchPart   = "match"
	CarPart     = "car"
	PropPart    = "prop"
	TalliesPart = "tallies" // since rules 2
	GoalEvent   = "goal"
)

// FullTilt is the length of a stick pushed all the way.
const FullTilt = 127

// Input is what a player holds down.
type Input struct {
	MoveX, MoveY int8 // a stick; one longer than FullTilt counts as that long
	Dash         bool
}

// A Team is 0 for the one that defends the left goal, or 1.
type Team uint8

func (t Team) String() string { return [...]string{"Blue", "Orange"}[t%2] }

// Goal returns the middle of the line that the team defends.
func (t Team) Goal() fixed.Vec2 { return t.own(fixed.Vec2{X: fixed.Int(-HalfLength)}) }

// own turns a place on the left team's side into the same on this team's.
func (t Team) own(place fixed.Vec2) fixed.Vec2 {
	if t == 1 {
		return place.Neg()
	}
	return place
}

// A Car is a player's body.
type Car struct {
	Seat     sim.Seat
	Recharge uint8 // ticks until it can dash again
}

// A Prop says what any other body is.
type Prop uint8

// The props.
const (
	Boards Prop = iota
	Net
	Puck
	Crate
	Gate
)

// Match is the state of play.
type Match struct {
	Puck     ecs.Entity
	Nets     [2]ecs.Entity // by the team that defends it
	Spot     fixed.Vec2    // where the puck has lingered
	Lingered int32         // for how many ticks
	Clock    int32         // ticks of play left
	Pause    int32         // ticks until the next face-off, after a goal
	Wait     int32         // ticks until the cars may move, after a face-off
	Contacts int32         // that have begun, between any two bodies
	Score    [2]uint8
	Toucher  sim.Seat // who last touched the puck
	Scorer   Team     // of the last goal
}

// Tallies are what each player has done, by seat less one. A goal belongs to whoever
// touched the puck last.
type Tallies [2 * len(starts)]struct{ Goals, OwnGoals, Touches int32 }

// A Goal is the event of one.
type Goal struct {
	Player sim.Seat // who last touched the puck, if anyone did
	Team   Team
	Score  [2]uint8
}

func (g Goal) String() string {
	return fmt.Sprintf("%v scores, %d to %d", g.Team, g.Score[0], g.Score[1])
}
