package tables

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
)

// A Mode is what a mode allows and, if it is endless, how it presses.
type Mode struct {
	Weapon             state.Weapon // to start with
	Perks, WeaponDrops bool

	Opening fixed.Num // creatures at the start
	Rate    Ramp      // creatures a second
	// These are in percent of the creature's row.
	Health, Pace Ramp
	// Company is the share that each further fighter adds to rate and health.
	Company fixed.Num
	Mix     [state.CreatureKinds]Share
}

// A Ramp is Start + Slope × m + Curve × m² after m minutes on a mode's clock.
// The curve outgrows every perk.
type Ramp struct{ Start, Slope, Curve fixed.Num }

// peakMinute is where every ramp levels off. No fighter lasts that long, but one
// who keeps reconnecting does, and neither the numbers nor the work of a tick may
// grow without bound.
const peakMinute = 30

func ramp(start, slope, curve string) Ramp { return Ramp{num(start), num(slope), num(curve)} }

// At returns the number at a time.
func (r Ramp) At(clock fixed.Num) fixed.Num {
	m := clock.DivInt(60).Min(fixed.Int(peakMinute))
	return r.Curve.Mul(m).Add(r.Slope).Mul(m).Add(r.Start)
}

// A Share is a kind's weight among new creatures, from some second on.
type Share struct{ Weight, From int32 }

// Modes has a row for each mode.
var Modes = [state.Modes]Mode{
	state.SurvivalMode: {
		Weapon: state.Pistol, Perks: true, WeaponDrops: true,
		Rate: ramp("1.7", "0.45", "0.1"), Opening: num("12"), Company: num("0.45"),
		Health: ramp("100", "2", "3.8"), Pace: ramp("100", "0", "1"),
		Mix: [...]Share{
			state.Chaser: {60, 0}, state.Wanderer: {22, 10}, state.Splitter: {14, 45}, state.Brute: {4, 100},
		},
	},
	state.RushMode: {
		Weapon: state.Rifle,
		Rate:   ramp("4", "5", "0"), Opening: num("24"), Company: num("0.45"),
		Health: ramp("80", "0", "8"), Pace: ramp("130", "15", "6"),
		Mix: [...]Share{
			state.Chaser: {70, 0}, state.Wanderer: {10, 0}, state.Splitter: {8, 20}, state.Hatchling: {20, 10}, state.Brute: {2, 40},
		},
	},
	state.QuestMode: {Weapon: state.Pistol, Perks: true, WeaponDrops: true},
}
