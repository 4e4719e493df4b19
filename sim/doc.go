// Package sim is the tick: it turns the inputs of one tick into the next state
// of a world, the same way in local play, network play, replays and tests.
//
//	Provider -> ResolvedTick -> Simulation.Step -> TickResult -> Layers
//
// A step clears events; applies seats and inputs; validates and applies
// commands; runs systems by priority; plans presentation; and advances the
// clock. [Rules] is the recipe for a simulation, and a [Runner] drives one.
//
// A mistake in setup panics. Nothing that a file or a player sends does, and
// a panic in a system becomes a [Failure].
//
//isotick:deterministic
package sim
