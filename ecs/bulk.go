package ecs

// A Run is some of a part's values that belong together: an entity's component,
// the items of one list, all the cells of a grid, or a resource.
type Run struct {
	Index, Generation uint32 // of the entity or the list; else 0
	Size              int    // in bytes
}

// AppendValues is [Reader.Values] in bulk, for a tool that reads a whole part in
// each tick. It appends the canonical bytes of a component, a set of lists, a grid
// or a resource to data, and says in runs whose they are. For any other name it
// appends nothing.
func (r Reader) AppendValues(name string, runs []Run, data []byte) ([]Run, []byte) {
	switch p := r.world.part(name).(type) {
	case *component:
		for e, cell := range p.all() {
			runs, data = append(runs, Run{e.entityIndex, e.generation, p.typ.Size}), p.typ.Append(data, cell, 1)
		}
	case *listStore:
		for i := range p.heads {
			if head := &p.heads[i]; head.generation != 0 {
				n := int(head.length)
				runs, data = append(runs, Run{uint32(i), head.generation, n * p.typ.Size}), p.typ.Append(data, p.bodies[i].data, n)
			}
		}
	case *grid:
		n := p.width * p.height
		runs, data = append(runs, Run{Size: n * p.typ.Size}), p.typ.Append(data, p.data, n)
	case *resource:
		runs, data = append(runs, Run{Size: p.typ.Size}), p.typ.Append(data, p.data, 1)
	}
	return runs, data
}

// Stamp is [Grid.Stamp] for the named grid. For any other name it returns 0.
func (r Reader) Stamp(name string) uint64 {
	if g, ok := r.world.part(name).(*grid); ok {
		return g.Stamp()
	}
	return 0
}
