// Package terrain is the ground that Frontier is played on: a [Map] of one
// [Tile] byte per cell, and the nations that start there.
//
// A map comes from a drawing ([New]), from a seed ([Generate]) or from the
// bytes that a replay carries ([Decode]). docs/spec/frontier-map-format.md specifies the
// classification and the binary form.
//
//isotick:deterministic
package terrain
