package rulebook

import "github.com/isotick/isotick/fixed"

// Times returns the ground under a modifier.
func (g Ground) Times(factor Ground) Ground {
	return Ground{g.Loss.Mul(factor.Loss), g.Slowness.Mul(factor.Slowness)}
}

// Fallout returns the modifier of fallout, when it covers so much of the land.
func Fallout(covered, land int32) Ground {
	factor := Combat.Fallout.High.Lerp(Combat.Fallout.Low, fixed.SaturatingRatio(int64(covered), int64(land)))
	return Ground{factor, factor}
}

// A Toll is what taking one tile costs.
type Toll struct {
	Budget               fixed.Num
	Attackers, Defenders fixed.Num // the troops lost
}

// FreeBudget returns a tick's budget on free land, for a front so wide.
func FreeBudget(width int32) fixed.Num { return fixed.Int(Combat.FreeBudget * int64(width)) }

// FreeToll returns what a tile of free land costs an army.
func FreeToll(g Ground, army fixed.Num, attacker *Profile) Toll {
	return Toll{
		Budget:    Combat.FreeCost.clamp(g.Slowness.MulInt(Combat.FreeCostScale).SaturatingDiv(army)),
		Attackers: g.Loss.Mul(attacker.FreeLandLoss),
	}
}

// Budget returns a tick's budget against a player, for a front so wide.
func Budget(width int32, army fixed.Num, defenders int64) fixed.Num {
	strength := army.DivInt(max(defenders, 1)).Min(fixed.Int(1))
	return Combat.Pace.clamp(strength.MulInt(Combat.PaceScale)).MulInt(Combat.Budget * int64(width))
}

// Terms are the factors of a battle between players that follow from their
// sizes. They are settled once a tick.
type Terms struct{ cost, oddsLoss, perDrag fixed.Num }

// NewTerms returns the terms between players with so many tiles.
func NewTerms(attackerTiles, defenderTiles int32) Terms {
	r := &Combat
	softness := r.SoftFloor.Lerp(fixed.Int(1), falling(int64(defenderTiles), r.SoftMiddle, r.SoftWidth))
	t := Terms{cost: softness, oddsLoss: softness.Mul(r.OddsLoss), perDrag: fixed.Ratio(1, r.DragDivisor)}
	if int64(attackerTiles) > r.HugeTiles {
		u := fixed.Ratio(r.HugeTiles, int64(attackerTiles))
		t.cost, t.oddsLoss = t.cost.Mul(u.Pow(r.HugeCost)), t.oddsLoss.Mul(u.Pow(r.HugeLoss))
	}
	return t
}

// Toll returns what a tile costs, against a player with so many troops at home
// and so many tiles.
func (t *Terms) Toll(g Ground, army fixed.Num, defenders int64, tiles int32) Toll {
	r := &Combat
	odds, density := fixed.Int(defenders).SaturatingDiv(army), fixed.SaturatingRatio(defenders, int64(tiles))
	perLoss := r.Odds.clamp(odds).Mul(t.oddsLoss).Add(density.Mul(r.DensityLoss))
	attackers, fits := perLoss.CheckedMul(g.Loss)
	if !fits {
		attackers = army
	}
	return Toll{
		Budget:    r.Drag.clamp(odds.Mul(t.perDrag)).Mul(g.Slowness).Mul(t.cost),
		Attackers: attackers,
		Defenders: density,
	}
}

// FrontDelay returns, in quarters of a tick, how long a tile waits in a front.
// The attacker holds support of its neighbours, and roll is from DelayLow to
// DelayHigh.
func FrontDelay(roll, support, halfWeights int32) int32 { return roll * (4 - 2*support + halfWeights) }

// ExpansionDelay returns how much later than the neighbour that has just fallen a tile
// of free land falls.
func ExpansionDelay(roll, support, halfWeights int32) int32 {
	return roll * Expansion.Steps[support] * halfWeights
}
