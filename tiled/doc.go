// Package tiled reads levels as the Tiled editor saves them, in TMX or JSON, with their
// external tilesets and templates.
//
// One [Level] gives the objects to spawn ([Level.Objects]), merged physics shapes
// ([Layer.Shapes]) and a route grid ([Level.Routes]). Package tiled/scenery shows it in a
// view. All of these share their coordinates: the unit is the width of a tile, the level's
// top left corner is at (0, 0), and Y grows downward. No number passes through a float.
//
// [Pack] makes an asset of a level, whose digest covers only its values, and rules get the
// level back with [Parse]. docs/guide/levels.md is the manual.
//
//isotick:deterministic
package tiled
