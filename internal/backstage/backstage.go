// Package backstage lends the runtime's own packages what ecs and sim keep from their
// users, so that it need not be kept for good.
//
//isotick:deterministic
package backstage

// A World is the hidden side of a world.
type World interface {
	// Share calls f with the world's structure fixed. Within it, goroutines may
	// run queries at the same time as long as they write to different parts, and
	// a structural change panics.
	Share(f func())
	// Together is Share for systems that run side by side, and claim to write only
	// some components and the named resources. If run returns false, or the result
	// might not be that of a serial run, it restores the world and returns false.
	Together(claimed []string, run func() bool) bool
	// Splitting reports, in check mode, whether a split loop is running.
	Splitting() bool
	// Reverse has whatever may run in parallel run on one goroutine, in the opposite
	// order: the rows of split loops, and a simulation's neighbouring systems. It
	// changes no result of a correct program. An undeclared read, which check mode
	// cannot see, then shows every time.
	Reverse()
	Reversed() bool

	// BeginSetUp and BeginTick start a task, during which pointers stay good.
	// EndTask ends it and starts the next, and EndTick ends the last one, of a tick
	// or of set-up. Both return the first mistake that the world has found.
	BeginSetUp()
	BeginTick()
	EndTask() error
	EndTick() error

	// SetRules says which version of the rules the tags of fields refer to.
	SetRules(version int)
	// RememberSetUp notes the present state as the one that fills in what an older
	// snapshot lacks.
	RememberSetUp()
}

// Of returns the hidden side of an *ecs.World. Package ecs sets it.
var Of func(world any) World

// A Finding is what a check panics with to end a step. The step fails with Err
// itself, and with no stack.
type Finding struct{ Err error }

// Footprint returns the bytes that one *ecs.Snapshot holds and does not share with
// an earlier one, which may be nil. Package ecs sets it.
var Footprint func(snapshot, earlier any) int
