// Package ecs is the world: all of a simulation's state, held as plain data
// that the world can describe.
//
// Plain data is bools, sized integers, fixed types, [Entity], [List], [Maybe] and
// [Text], and arrays and structs of these. It lives in named parts: a
// [Component] for each entity, a [Resource] once, [Lists] of any length, or a
// dense [Grid]. Since the world knows every field, hashing, snapshots and
// diffs need no code from you.
//
// A pointer or slice into the world dies at the next structural change
// (spawning, destroying, adding or removing a component), list growth or
// restore. Inside a query loop, structural changes wait for the loop's end, so
// its pointers are safe.
//
// A mistake in set-up panics. A stale handle or a damaged snapshot never does.
//
//isotick:deterministic
package ecs

//go:generate go run ./internal/gen
