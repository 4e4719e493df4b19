// Package lattice puts entities on the cells of a grid, as agent-based models and
// board games do. It finds who is in a cell or in its neighbourhood, and picks random
// and empty cells. The grid may wrap around.
//
// A cell is named by its index, y*width + x, as in an ecs.Grid of the same size.
// A [Shape] is the geometry alone, which also serves a cellular automaton.
//
//isotick:deterministic
package lattice
