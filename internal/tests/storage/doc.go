// Package storage holds a test of the world's features together: random programs
// with nested loops, batches, relations and caches, on peers with different histories.
package storage
