// Package view is what a game shows, as data.
//
//	sim.Reader -> View -> Stage -> Scene -> Encoder -> bytes -> Decoder -> Scene
//
// After each tick a game's [View] says what there is to see, all of it, on a
// [Frame]. A [Stage] makes a [Scene] of that, which any renderer can draw at
// any moment between two ticks. An [Encoder] packs only what changed.
//
// A view reads the world and cannot change it, so it may use floats and keep
// state of its own. docs/guide/views.md is the manual, and
// docs/spec/view-updates.md specifies the bytes.
package view
