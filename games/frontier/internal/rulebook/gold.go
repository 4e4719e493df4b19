package rulebook

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// Price returns what a player pays for the next of an item, or for its next
// level, once so many MIRVs have been launched.
func Price(item state.Item, p *state.Player, mirvs int32) int64 {
	earlier := int64(0)
	switch {
	case item == state.MIRV:
		earlier = int64(mirvs)
	case item == state.Port || item == state.Factory:
		earlier = counted(p, state.Port) + counted(p, state.Factory)
	case item < state.LastingItems:
		earlier = counted(p, item)
	}
	r := &Items[item]
	if !r.Doubles {
		return min(r.Price+r.Rise*earlier, r.MaxPrice)
	}
	price := r.Price
	for ; earlier > 0 && price < r.MaxPrice; earlier-- {
		price *= 2
	}
	return min(price, r.MaxPrice)
}

// counted leaves out captured levels, so that conquest raises no price.
func counted(p *state.Player, item state.Item) int64 { return int64(min(p.Held[item], p.Built[item])) }

// TradeOdds returns n, where a port's roll launches a ship one time in n.
func TradeOdds(failures int32, shipsAtSea int) int64 {
	room := falling(int64(shipsAtSea), Trade.CrowdMiddle, Trade.CrowdWidth)
	return max(fixed.Int(Trade.Odds).SaturatingDiv(room.MulInt(int64(failures)+1)).Floor(), 1)
}

// TradeIncome returns the gold for a voyage of so many tiles.
func TradeIncome(sailed int32) int64 {
	x := int64(sailed)
	return logistic(Trade.BonusSlope.MulInt(x-Trade.BonusMiddle)).MulInt(Trade.Bonus).Floor() + Trade.PerTile*x
}

// TrainOdds returns n, where each level of a factory starts a train one tick in n.
func TrainOdds(factories int32) int64 { return Rail.Odds * (int64(factories) + Rail.OddsBase) }

// Fare returns what a train's nth paying stop yields, counting from 1, where the
// first would yield the full fare.
func Fare(full int64, n int32) int64 {
	return max(full-Rail.FareDrop*max(int64(n)-Rail.FullFares, 0), Rail.LowestFare)
}
