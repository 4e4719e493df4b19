// Package maps finds Frontier's maps: those that are built in, and folders
// with an image.png and an info.json as described in docs/how-to/frontier-maps.md.
package maps
