package state

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// An Impact is a blow that shows: a shot striking, a kill, or an explosion on
// the ground.
type Impact struct {
	At, Direction fixed.Vec2
	Cause         Cause
	Creature      CreatureKind
	Fatal         bool
}

// Floor is how many of the latest decals the world keeps, so that a seek or a
// late join finds the ground marked. Decal n is cell n % Floor of a grid.
const Floor = 1024

// The ground is divided into squares, and the first large decal in each stays for good.
// They are kept in a grid of this many, in which a radius of 0 is clean ground.
const (
	StainColumns = 40
	StainRows    = 30
)

// A Decal is a lasting mark on the ground.
type Decal struct {
	X, Y     int16
	Turn     uint8 // the high byte of an Angle
	Radius   uint8
	Kind     DecalKind
	Creature CreatureKind // whose colour it has
}

// An Effect is a short flourish.
type Effect struct {
	At     fixed.Vec2
	Radius fixed.Num
	Kind   EffectKind
}

// A Sound is heard once.
type Sound struct {
	At     fixed.Vec2
	Kind   SoundKind
	Player sim.Seat // 0 for a sound of the arena
}

// A Cause is what dealt a blow.
type Cause uint8

// The causes.
const (
	Bullet Cause = iota
	Beam
	Explosion
	Radiation
)

var causeNames = []string{"bullet", "beam", "explosion", "radiation"}

func (c Cause) String() string { return nameOf(c, causeNames) }

// MarshalText writes the name.
func (c Cause) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a name.
func (c *Cause) UnmarshalText(text []byte) error { return parseName(c, causeNames, text) }

// A DecalKind is the shape of a decal.
type DecalKind uint8

// The kinds of decal.
const (
	Splat DecalKind = iota
	Streak
	Scorch

	DecalKinds = iota
)

var decalKindNames = []string{"splat", "streak", "scorch"}

func (d DecalKind) String() string { return nameOf(d, decalKindNames) }

// MarshalText writes the name.
func (d DecalKind) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a name.
func (d *DecalKind) UnmarshalText(text []byte) error { return parseName(d, decalKindNames, text) }

// An EffectKind is the look of an effect.
type EffectKind uint8

// The kinds of effect.
const (
	Sparkle EffectKind = iota
	Ripple
	Frost
	Fireball

	EffectKinds = iota
)

var effectKindNames = []string{"sparkle", "ripple", "frost", "fireball"}

func (e EffectKind) String() string { return nameOf(e, effectKindNames) }

// MarshalText writes the name.
func (e EffectKind) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads a name.
func (e *EffectKind) UnmarshalText(text []byte) error { return parseName(e, effectKindNames, text) }

// A SoundKind names a sound.
type SoundKind uint8

// The kinds of sound. Those of the weapons come first, in the weapons' order.
const (
	PistolSound SoundKind = iota
	RifleSound
	ShotgunSound
	RailgunSound
	RocketsSound
	ReloadSound
	KillSound
	ExplosionSound
	BiteSound
	DeathSound
	PickupSound
	LevelSound
	PerkSound

	SoundKinds = iota
)

var soundKindNames = []string{
	"pistol", "rifle", "shotgun", "railgun", "rockets", "reload", "kill",
	"explosion", "bite", "death", "pickup", "level", "perk",
}

func (s SoundKind) String() string { return nameOf(s, soundKindNames) }

// MarshalText writes the name.
func (s SoundKind) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a name.
func (s *SoundKind) UnmarshalText(text []byte) error { return parseName(s, soundKindNames, text) }
