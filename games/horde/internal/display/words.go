package display

import (
	"fmt"
	"strings"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
)

var perkTexts = [state.Perks]string{
	state.HeavyRounds:  fmt.Sprintf("Shots deal %d%% more damage", tables.Powers.HeavyRounds),
	state.QuickHands:   fmt.Sprintf("Fire and reload %d%% faster", tables.Powers.QuickHands),
	state.Runner:       fmt.Sprintf("Move %d%% faster", tables.Powers.Runner),
	state.ThickSkin:    fmt.Sprintf("Gain %d health for good", tables.Powers.ThickSkin),
	state.Reflexes:     "The world runs a little slower",
	state.Regeneration: fmt.Sprintf("Heal %d every %s seconds", tables.Powers.Regeneration, tables.Powers.RegenerationPulse),
	state.Adrenaline:   "Fire twice as fast when badly hurt",
	state.Radiance:     "Burn whatever comes close",
	state.Magnet:       "Bonuses come to you",
	state.LastWord:     "Explode when you fall",
	state.SecondWind:   "Get up again, once",
}

var outcomeTitles = [...]string{
	state.Won: "Quest complete", state.Overrun: "Overrun", state.OutOfTime: "Out of time", state.Abandoned: "Abandoned",
}

// title turns a name such as "heavy_rounds" into "Heavy rounds".
func title(name fmt.Stringer) string {
	words := strings.ReplaceAll(name.String(), "_", " ")
	return strings.ToUpper(words[:1]) + words[1:]
}

// wholeSeconds allows for sixty ticks summing to a hair under one second.
func wholeSeconds(clock fixed.Num) int64 { return clock.SaturatingAdd(fixed.Ratio(1, 1000)).Floor() }
