// Package spatial finds entities by position: in a cell, a box or a circle, or
// nearest to a point.
//
// Except for the order of [Grid.InRadiusUnsorted], an answer depends on the grid's
// contents alone, never on the order of inserts and moves. Except for [Grid.InCell],
// it does not depend on the bounds or the cell size either, so they can be retuned
// without changing a replay.
//
// An [Index] follows a component of the world by itself. A [Grid] is filled by
// hand, for points that no component holds. A [Torus] is a space that wraps around.
//
//isotick:deterministic
package spatial
