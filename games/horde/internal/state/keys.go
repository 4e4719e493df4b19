package state

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// The parts of the world.
const (
	PositionKey ecs.ComponentKey[fixed.Vec2] = "position"
	VelocityKey ecs.ComponentKey[fixed.Vec2] = "velocity"
	PlayerKey   ecs.ComponentKey[Player]     = "player"
	CreatureKey ecs.ComponentKey[Creature]   = "creature"
	ShotKey     ecs.ComponentKey[Shot]       = "shot"
	BonusKey    ecs.ComponentKey[Bonus]      = "bonus"
	BlastKey    ecs.ComponentKey[Blast]      = "blast"
	WaveKey     ecs.ComponentKey[Wave]       = "wave"
	MatchKey    ecs.ResourceKey[Match]       = "match"
	TallyKey    ecs.ResourceKey[Tally]       = "tally"
	SiegeKey    ecs.ResourceKey[Siege]       = "siege"
	QuestKey    ecs.ResourceKey[Quest]       = "quest"
	FloorKey    ecs.GridKey[Decal]           = "floor"
	StainsKey   ecs.GridKey[Decal]           = "stains" // since rules 2
)

// The events, which make a replay's timeline.
const (
	BonusPickupKey  sim.EventKey[BonusPickup]  = "bonus_pickup"
	WeaponChangeKey sim.EventKey[WeaponChange] = "weapon_change"
	PerkPickKey     sim.EventKey[PerkPick]     = "perk_pick"
	LevelUpKey      sim.EventKey[LevelUp]      = "level_up"
	DamageKey       sim.EventKey[Damage]       = "damage"
	HealKey         sim.EventKey[Heal]         = "heal"
	PlayerDeathKey  sim.EventKey[PlayerDeath]  = "player_death"
)

// The cues, which are orders to whatever shows the match.
const (
	ImpactKey sim.EventKey[Impact] = "impact"
	DecalKey  sim.EventKey[Decal]  = "decal"
	EffectKey sim.EventKey[Effect] = "effect"
	SoundKey  sim.EventKey[Sound]  = "sound"
)

// PlayerAt returns a seat's player, or false if the seat has not joined.
func PlayerAt(w ecs.Reader, seat sim.Seat) (e ecs.Entity, p Player, ok bool) {
	if seat >= 1 && seat <= MaxPlayers {
		e = MatchKey.In(w).Get().Players[seat-1]
	}
	p, ok = PlayerKey.In(w).Get(e)
	return e, p, ok
}
