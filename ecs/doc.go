// Package ecs is the world: all of a simulation's state, held as plain data
// that the world can describe.
//
// Plain data is bools, sized integers, fixed types, [Entity], [List], [Maybe] and
// [Text], and arrays and structs of these. It lives in named parts: a
// [Component] for each entity, a [Resource] once, [Lists] of any length, or a
// dense [Grid]. Since the world knows every field, hashing, snapshots and
// diffs need no code from you.
//
// A pointer or slice into the world is good until the system or command that took
// it returns. Structural changes (spawning, destroying, adding or removing a
// component) take effect at once, also in a query loop. The world knows what it has
// handed out for writing, so hashes and snapshots cost only what has changed.
//
// A mistake in setup panics. A stale handle or a damaged snapshot never does.
//
//isotick:deterministic
package ecs

//go:generate go run ./internal/gen
