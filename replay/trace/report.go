package trace

import (
	"slices"

	"github.com/isotick/isotick/sim"
)

// A Report says how two traces compare on what both hold.
type Report struct {
	Ticks  int `json:"ticks_compared"`
	Values int `json:"values_compared"` // a value that stays the same counts once
	Draws  int `json:"draws_compared"`

	// These are the first differences of each kind, or nil.
	State *StateDifference `json:"state"`
	Draw  *DrawDifference  `json:"draw"`
	Hash  *HashDifference  `json:"hash"`
	// Unmatched names parts and fields that were not compared since only one
	// trace has them. Those that a foreign trace merely left out are not listed.
	Unmatched []string `json:"unmatched"`
	// Cut names a trace that ends early.
	Cut string `json:"cut,omitempty"`
}

// FirstTick returns the first tick in which anything differs, if there is one.
func (r *Report) FirstTick() (sim.Tick, bool) {
	var ticks []sim.Tick
	if r.State != nil {
		ticks = append(ticks, r.State.Tick)
	}
	if r.Draw != nil {
		ticks = append(ticks, r.Draw.Tick)
	}
	if r.Hash != nil {
		ticks = append(ticks, r.Hash.Tick)
	}
	if ticks == nil {
		return 0, false
	}
	return slices.Min(ticks), true
}

// A StateDifference is the first value that differs after a tick.
type StateDifference struct {
	Tick   sim.Tick `json:"tick"`
	Part   string   `json:"part"`
	Entity string   `json:"entity"` // or the handle of a list
	Field  string   `json:"field"`
	A      string   `json:"a"`
	B      string   `json:"b"`
	Others int      `json:"other_items"` // that differ after the same tick
}

// Place names what differs, as in "entity 5:1 velocity.X".
func (d *StateDifference) Place() string {
	place := d.Part + d.Field
	if d.Field != "" && d.Field[0] != '[' {
		place = d.Part + "." + d.Field
	}
	if d.Entity != "" {
		place = "entity " + d.Entity + " " + place
	}
	return place
}

// A HashDifference is the first tick whose root hashes differ.
type HashDifference struct {
	Tick sim.Tick `json:"tick"`
	A    string   `json:"a"`
	B    string   `json:"b"`
}

// A DrawDifference is the first draw that differs. A side is nil if it made no
// such draw.
type DrawDifference struct {
	Tick  sim.Tick `json:"tick"`
	Index int      `json:"index"` // among the tick's draws, from 0
	A     *Draw    `json:"a"`
	B     *Draw    `json:"b"`
}
