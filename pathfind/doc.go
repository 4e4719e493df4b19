// Package pathfind finds routes over grids, through the air and across
// networks of stations, with the same result on every platform.
//
// Fill a [Grid], or have one [Follow] a grid of the world, and ask a [Finder]:
//
//   - [AStar] finds the cheapest route over weighted cells.
//   - [JumpPoint] finds the shortest eight-way route, many times faster.
//   - [Hierarchy] finds nearly shortest four-way routes across millions of
//     cells, and knows at once whether there is one.
//
// A [FlowField] leads from every cell to a goal, and [Flows] shares such fields
// among units. [Grid.FieldOfView] finds the cells that can be seen from one, and
// a [Fog] keeps what each team sees. A [Flight] is a straight or arcing course,
// and a [Network] routes between stations.
//
// A finder is a cache, not state: its answer depends on the grid's cells and
// the query alone, never on earlier queries or edits. It allocates only while
// its scratch space grows, and serves one goroutine at a time. Several finders
// may read one grid at once while nothing edits it.
//
//isotick:deterministic
package pathfind
