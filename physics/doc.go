// Package physics is 2D rigid bodies that give the same bits everywhere, and
// roll back like the rest of the world.
//
// [New] adds a [Space] to a simulation: components for bodies and joints, and
// one system. All that steers a later step is world state. Units are metres,
// kilograms, seconds and radians, and positive angles turn +X toward +Y.
//
// The API and the stored state are Q32.32. Within a step the numbers are floats,
// used only in ways that give the same bits on every platform.
//
// docs/guide/physics.md is the manual, with the ranges that are safe.
//
//isotick:deterministic
package physics
