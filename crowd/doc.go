// Package crowd moves many units across a grid. They follow shared flow fields,
// keep clear of each other and of walls, and come to rest around their goal.
//
// [New] adds a [Crowd] to a simulation: the component [Agents], and one system.
// All that steers a later step is world state, so a crowd needs no care after a
// rollback or for a player who joins late.
//
// The API and the stored state are Q32.32. Within a step the numbers are floats,
// used only in ways that give the same bits on every platform.
//
//isotick:deterministic
package crowd
