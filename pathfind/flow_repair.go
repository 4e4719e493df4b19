package pathfind

import "slices"

// recentChanges is how many changes of a cell a grid remembers. A flow field that
// has missed more begins again.
const recentChanges = 4096

// repair takes in the cells that have changed. It forgets each cost whose route is
// gone, and queues the cells around, from which the search fills the gap again.
func (f *FlowField) repair() {
	f.frontier.suspend()
	for ; f.seen < f.grid.changes; f.seen++ {
		p := f.grid.recent[f.seen%recentChanges]
		at := f.slot(p)
		f.cells[at] = unreachedCell(f.grid.weight(p))
		if _, isGoal := slices.BinarySearch(f.goals, at); isGoal {
			f.cells[at] &= weightMask
		}
		f.suspectAround(at)
	}
	for len(f.suspects) > 0 {
		last := len(f.suspects) - 1
		at := f.suspects[last]
		f.suspects = f.suspects[:last]
		if f.cells[at] >= unreached {
			continue
		}
		if _, ok := f.support(at); ok || f.cells[at].cost() == 0 {
			f.frontier.addSeed(at)
		} else {
			f.cells[at] |= unreached
			f.suspectAround(at)
		}
	}
	f.frontier.resume(f.cells)
}

// suspectAround notes the cells that have a cost, in the square around one.
func (f *FlowField) suspectAround(centre int32) {
	for row := centre - f.stride; row <= centre+f.stride; row += f.stride {
		for at := row - 1; at <= row+1; at++ {
			if c := f.cells[at]; c != 0 && c < unreached {
				f.suspects = append(f.suspects, at)
			}
		}
	}
}
