// Package rng draws random numbers that are the same on every platform and in
// every release.
//
// A [PCG] is a generator's state, as plain data. A [Rand] makes the draws: from
// its own state ([New]), from a state kept elsewhere ([From]), or from a key
// alone ([Keyed]). The numbers are predictable, so keep no secret with them.
//
// docs/spec/random-algorithms.md specifies every draw.
//
//isotick:deterministic
package rng
