package isotick

import "iter"

// Labels tell the debugger what a game's things are called, and what its numbers
// refer to. They only read, and are no part of any hash. Either field may be nil.
//
// A place is written as in the debugger's search field: "entity 5:1", or
// "players 0:1[3]" for an item of a list. A handle prints as such a number.
type Labels struct {
	// Names yields the place and the name of each thing that has one, in the present state.
	Names iter.Seq2[string, string]
	// Link returns the place that an integer refers to, or "". The value is in a
	// field of a part, or in a grid's cell, and has the Go type that it has there.
	Link func(part, field string, value any) string
}
