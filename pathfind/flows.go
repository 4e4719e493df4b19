package pathfind

import (
	"math"
	"slices"
)

// Flows shares flow fields among all who head for the same cell. It keeps those
// that were used last.
type Flows struct {
	grid    *Grid
	regions *Hierarchy
	limit   int
	kept    []*keptField
	byKey   map[flowKey]*keptField
	clock   uint64
	nearest []Point // scratch space
}

type flowKey struct {
	goal   Point
	region int32 // of those who cannot reach the goal, or NoRegion for those who can
}

type keptField struct {
	*FlowField
	key     flowKey
	used    uint64
	targets []Point
	edits   uint64 // the grid's, when the targets were chosen
}

// By default, Flows keeps as many fields as fit in flowMemory, within these bounds.
const (
	flowMemory   = 128 << 20
	fewestFields = 2
	mostFields   = 256
)

// NewFlows returns a cache of up to limit fields, which changes speed and memory
// but no answer. A limit of 0 means what fits in 128 MiB, from 2 to 256.
func NewFlows(grid *Grid, limit int) *Flows {
	if limit <= 0 {
		limit = min(max(flowMemory/8/len(grid.weights), fewestFields), mostFields)
	}
	return &Flows{grid: grid, regions: NewHierarchy(grid), limit: limit, byKey: map[flowKey]*keptField{}}
}

// Toward returns a field that leads from a cell to a goal. If the goal is blocked,
// cut off or off the grid, the field leads to the cells nearest to it, in a straight
// line, that can be reached. Use it only until the next call of Toward.
func (s *Flows) Toward(from, goal Point) *FlowField {
	goal = Point{min(max(goal.X, 0), s.grid.width-1), min(max(goal.Y, 0), s.grid.height-1)}
	key := flowKey{goal, s.regions.Region(from)}
	if key.region == s.regions.Region(goal) {
		key.region = NoRegion
	}
	f, known := s.byKey[key]
	if !known {
		f = s.makeRoom()
		f.key, s.byKey[key] = key, f
	}
	if !known || f.edits != s.grid.edits {
		if s.findTargets(key); !slices.Equal(s.nearest, f.targets) {
			f.targets = append(f.targets[:0], s.nearest...)
			f.aim(f.targets)
		}
	}
	s.clock++
	f.used, f.edits = s.clock, s.grid.edits
	return f.FlowField
}

func (s *Flows) makeRoom() *keptField {
	if len(s.kept) < s.limit {
		s.kept = append(s.kept, &keptField{FlowField: NewFlowField(s.grid)})
		return s.kept[len(s.kept)-1]
	}
	oldest := s.kept[0]
	for _, f := range s.kept {
		if f.used < oldest.used {
			oldest = f
		}
	}
	delete(s.byKey, oldest.key)
	return oldest
}

// findTargets looks through ever wider squares around the goal for the nearest
// cells of a region.
func (s *Flows) findTargets(key flowKey) {
	s.nearest = s.nearest[:0]
	if key.region == NoRegion {
		s.nearest = append(s.nearest, key.goal)
		return
	}
	least := uint32(math.MaxUint32)
	for ring := int32(1); uint32(ring*ring) <= least; ring++ {
		for along := -ring; along < ring; along++ {
			for _, offset := range [4]Point{{along, -ring}, {ring, along}, {-along, ring}, {-ring, -along}} {
				p := key.goal.add(offset)
				if !s.grid.open(p) {
					continue
				}
				if d := squaredDistance(p, key.goal); d <= least && s.regions.part(p).region == key.region {
					if d < least {
						least, s.nearest = d, s.nearest[:0]
					}
					s.nearest = append(s.nearest, p)
				}
			}
		}
	}
}
