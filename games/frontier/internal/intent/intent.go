// Package intent holds the commands that a player can send. The runtime stamps
// the sender. Each type's comment begins with the kind that scripts use.
//
//isotick:deterministic
package intent

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// Spawn ("spawn") picks where to start, or picks again.
type Spawn struct{ X, Y int32 }

// Attack ("attack") sends troops against a player, or against free land if
// Target is Nobody. Without Troops it is the default share.
type Attack struct {
	Troops ecs.Maybe[int64]
	Target state.PlayerID
}

// CancelAttack ("cancel_attack") orders a retreat.
type CancelAttack struct{ Attack ecs.Entity }

// Boat ("boat") ships troops to a shore near a tile. Without Troops it is the
// default share.
type Boat struct {
	Troops ecs.Maybe[int64]
	X, Y   int32
}

// CancelBoat ("cancel_boat") recalls a transport.
type CancelBoat struct{ Unit ecs.Entity }

// MaxFleet is the most warships that one intent moves.
const MaxFleet = 16

// MoveWarships ("move_warships") has warships patrol around a tile. Zero
// entities are skipped.
type MoveWarships struct {
	Units [MaxFleet]ecs.Entity
	X, Y  int32
}

// Build ("build") places a structure on a tile, sends a new warship to patrol
// there, or launches a bomb at it.
type Build struct {
	X, Y int32
	Item state.Item
	Arc  state.Arc
}

// Upgrade ("upgrade") adds a level to a structure.
type Upgrade struct{ Unit ecs.Entity }

// Delete ("delete") starts to demolish a structure.
type Delete struct{ Unit ecs.Entity }

// RequestAlliance ("request_alliance") asks for an alliance, or accepts one.
type RequestAlliance struct{ Target state.PlayerID }

// RejectAlliance ("reject_alliance") turns a request down.
type RejectAlliance struct{ Target state.PlayerID }

// ExtendAlliance ("extend_alliance") agrees to restart an alliance's term.
type ExtendAlliance struct{ Target state.PlayerID }

// BreakAlliance ("break_alliance") betrays an ally.
type BreakAlliance struct{ Target state.PlayerID }

// TargetPlayer ("target_player") marks an enemy for friends to attack.
type TargetPlayer struct{ Target state.PlayerID }

// Emoji ("emoji") shows an emoji to a player, or to all if Target is Nobody.
type Emoji struct {
	Target state.PlayerID
	Emoji  state.Emoji
}

// QuickChat ("quick_chat") says a phrase to a player.
type QuickChat struct {
	Target state.PlayerID
	Phrase state.Phrase
}

// DonateGold ("donate_gold") gives gold to a friend.
type DonateGold struct {
	Gold   int64
	Target state.PlayerID
}

// DonateTroops ("donate_troops") gives troops to a friend. Without Troops it is
// the default share.
type DonateTroops struct {
	Troops ecs.Maybe[int64]
	Target state.PlayerID
}

// Embargo ("embargo") starts or stops refusing to trade with a player.
type Embargo struct {
	Target state.PlayerID
	Stop   bool
}

// EmbargoAll ("embargo_all") is Embargo against every human and nation outside
// the sender's team.
type EmbargoAll struct{ Stop bool }
