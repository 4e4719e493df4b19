// Package event holds what a match reports to its timeline and its view.
//
//isotick:deterministic
package event

import (
	"fmt"

	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// The keys of the events.
const (
	SpawnKey        sim.EventKey[Spawn]        = "spawn"
	AttackKey       sim.EventKey[Attack]       = "attack"
	EncirclementKey sim.EventKey[Encirclement] = "encirclement"
	EliminationKey  sim.EventKey[Elimination]  = "elimination"
	BuildingKey     sim.EventKey[Building]     = "building"
	CaptureKey      sim.EventKey[Capture]      = "capture"
	LandingKey      sim.EventKey[Landing]      = "landing"
	SinkingKey      sim.EventKey[Sinking]      = "sinking"
	LaunchKey       sim.EventKey[Launch]       = "launch"
	InterceptionKey sim.EventKey[Interception] = "interception"
	DetonationKey   sim.EventKey[Detonation]   = "detonation"
	AllianceKey     sim.EventKey[Alliance]     = "alliance"
	BetrayalKey     sim.EventKey[Betrayal]     = "betrayal"
	EmbargoKey      sim.EventKey[Embargo]      = "embargo"
	DonationKey     sim.EventKey[Donation]     = "donation"
	TargetKey       sim.EventKey[Target]       = "target"
	MessageKey      sim.EventKey[Message]      = "message"
	EmojiKey        sim.EventKey[Emoji]        = "emoji"
	WinKey          sim.EventKey[Win]          = "win"
)

// Spawn is a human's or a nation's choice of where to start.
type Spawn struct {
	Player state.PlayerID
	At     state.Point
}

func (e Spawn) String() string { return fmt.Sprintf("spawns at %s", e.At) }

// Attack is the start of an attack by or on a human.
type Attack struct {
	Player, Target state.PlayerID
	Troops         int64
}

func (e Attack) String() string {
	if e.Target == state.Nobody {
		return fmt.Sprintf("expands with %d troops", e.Troops)
	}
	return fmt.Sprintf("attacks %s with %d troops", e.Target.Label(), e.Troops)
}

// Encirclement is the annexation of a sizeable enclosed piece of territory.
type Encirclement struct {
	Player, Victim state.PlayerID
	Tiles          int32
}

func (e Encirclement) String() string {
	return fmt.Sprintf("encircles %d tiles of %s", e.Tiles, e.Victim.Label())
}

// Elimination is a player's loss of their last tile, to a conqueror or, if By is
// Nobody, to a bomb.
type Elimination struct {
	Player, By state.PlayerID
	Loot       int64 // the gold that the conqueror gains
}

func (e Elimination) String() string {
	if e.By == state.Nobody {
		return "is wiped out"
	}
	return fmt.Sprintf("is eliminated by %s, who gains %d gold", e.By.Label(), e.Loot)
}

// Building is the purchase of a structure, a level or a warship.
type Building struct {
	Player state.PlayerID
	Item   state.Item
	Level  int32
	At     state.Point
}

func (e Building) String() string {
	if e.Level > 1 {
		return fmt.Sprintf("upgrades the %s at %s to level %d", e.Item, e.At, e.Level)
	}
	return fmt.Sprintf("builds a %s at %s", e.Item, e.At)
}

// Capture is the conquest of a structure's tile, which destroys a defence post.
type Capture struct {
	Player, Victim state.PlayerID
	Item           state.Item
	At             state.Point
}

func (e Capture) String() string {
	return fmt.Sprintf("captures the %s of %s at %s", e.Item, e.Victim.Label(), e.At)
}

// Landing is a transport's arrival at the shore that it was sent to.
type Landing struct {
	Player state.PlayerID
	At     state.Point
	Troops int64
}

func (e Landing) String() string { return fmt.Sprintf("lands %d troops at %s", e.Troops, e.At) }

// Sinking is the loss of a transport or a warship to a shell.
type Sinking struct {
	Player, Victim state.PlayerID
	At             state.Point
	Warship        bool
}

func (e Sinking) String() string {
	ship := "transport"
	if e.Warship {
		ship = "warship"
	}
	return fmt.Sprintf("sinks a %s of %s at %s", ship, e.Victim.Label(), e.At)
}

// Launch is a bomb leaving its silo.
type Launch struct {
	Player, Victim state.PlayerID
	Item           state.Item
	At             state.Point // the aim
}

func (e Launch) String() string {
	return fmt.Sprintf("launches %s at %s, owned by %s", e.Item, e.At, e.Victim.Label())
}

// Interception is a bomb being shot down.
type Interception struct {
	Player, Attacker state.PlayerID
	Item             state.Item
	At               state.Point
}

func (e Interception) String() string {
	return fmt.Sprintf("intercepts the %s of %s at %s", e.Item, e.Attacker.Label(), e.At)
}

// Detonation is a bomb going off.
type Detonation struct {
	Player state.PlayerID
	Item   state.Item
	At     state.Point
}

func (e Detonation) String() string { return fmt.Sprintf("detonates %s at %s", e.Item, e.At) }

// Win ends the match.
type Win struct {
	Player state.PlayerID
	Team   state.Team
	ByLand bool
}

func (e Win) String() string {
	text := "wins as the leader when time is up"
	if e.ByLand {
		text = "wins by land share"
	}
	if e.Team != state.NoTeam {
		text += fmt.Sprintf(", with team %d", e.Team)
	}
	return text
}

// Register adds every event during setup.
func Register(s *sim.Simulation) {
	SpawnKey.Register(s)
	AttackKey.Register(s)
	EncirclementKey.Register(s)
	EliminationKey.Register(s)
	BuildingKey.Register(s)
	LandingKey.Register(s)
	SinkingKey.Register(s)
	LaunchKey.Register(s)
	InterceptionKey.Register(s)
	DetonationKey.Register(s)
	AllianceKey.Register(s)
	BetrayalKey.Register(s)
	EmbargoKey.Register(s)
	DonationKey.Register(s)
	TargetKey.Register(s)
	MessageKey.Register(s)
	EmojiKey.Register(s)
	WinKey.Register(s)
	CaptureKey.Register(s)
}
