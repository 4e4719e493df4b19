package ecs

import (
	"slices"
	"strings"
)

// spareTables is how many empty tables a small world keeps for their next rows.
const spareTables = 256

// toggle returns the table that differs from t by one component.
func (t *table) toggle(c *component) *table { return t.toggleBy((*table).findToggled, c) }

// toggleBy takes its slow path as an argument, which lets it inline.
func (t *table) toggleBy(find func(*table, *component) *table, c *component) *table {
	if c.id < len(t.toggled) && t.toggled[c.id] != nil {
		return t.toggled[c.id]
	}
	return find(t, c)
}

func (t *table) findToggled(c *component) *table {
	if w := t.world; len(w.ordered) > w.tidyAt {
		w.tidy()
	}
	components := slices.DeleteFunc(slices.Clone(t.components), func(other *component) bool { return other == c })
	if len(components) == len(t.components) {
		components = append(components, c)
	}
	t.toggled = extended(t.toggled, c.id+1)
	t.toggled[c.id] = t.world.tableFor(components)
	return t.toggled[c.id]
}

// compareTables gives the order of iteration, which depends on names alone.
func compareTables(a, b *table) int { return slices.Compare(a.names, b.names) }

func (w *World) searchTables(names []string) (int, bool) {
	return slices.BinarySearchFunc(w.ordered, names, func(t *table, names []string) int { return slices.Compare(t.names, names) })
}

// tableFor returns the table of a set of components, creating it if need be.
func (w *World) tableFor(components []*component) *table {
	components = slices.Clone(components)
	slices.SortStableFunc(components, func(a, b *component) int { return strings.Compare(a.name, b.name) })
	names := make([]string, len(components))
	for i, c := range components {
		names[i] = c.name
	}
	at, found := w.searchTables(names)
	if found {
		return w.ordered[at]
	}
	t := &table{world: w, components: components, names: names, handles: newLedger(entityType)}
	t.id = w.newPlace(t, nil)
	w.ordered = slices.Insert(w.ordered, at, t)
	t.makeColumns()
	for _, q := range w.queries {
		q.consider(t)
	}
	return t
}

func (w *World) newPlace(t *table, f *frame) uint32 {
	if len(w.freePlaces) == 0 {
		w.addPlaces()
	}
	place, _ := pop(&w.freePlaces)
	w.tables[place], w.frames[place] = t, f
	return place
}

// addPlaces adds a quarter more, since each component has to follow.
func (w *World) addPlaces() {
	had := len(w.tables)
	n := had + max(8, had/4)
	w.tables, w.frames, w.lent = extended(w.tables, n), extended(w.frames, n), extended(w.lent, n)
	for _, c := range w.components {
		c.byTable, c.cells = extended(c.byTable, n), extended(c.cells, n)
		c.byHandle = c.cells
		for place := range c.cells[:had] {
			if cells := &c.cells[place]; cells.lent != nil {
				cells.lent, cells.lend = &w.lent[place], &w.lent[place]
			}
		}
	}
	for place := n - 1; place >= had; place-- {
		w.freePlaces = append(w.freePlaces, uint32(place))
	}
}

func (w *World) freePlace(place uint32) {
	for _, c := range w.tables[place].components {
		c.byTable[place], c.cells[place] = nil, cells{}
	}
	w.tables[place], w.frames[place], w.lent[place] = nil, nil, 0
	w.freePlaces = append(w.freePlaces, place)
}

func (t *table) makeColumns() {
	for _, c := range t.components {
		col := column{stride: uintptr(c.typ.Stride), table: t, component: c, ledger: newLedger(c.typ)}
		if col.stride > 0 {
			t.columns = append(t.columns, col)
		} else { // a tag needs only an address that is not nil
			col.data = allocate(1)
			t.tags = append(t.tags, col)
		}
	}
	for _, columns := range [][]column{t.columns, t.tags} {
		for i := range columns {
			columns[i].component.adopt(&columns[i])
		}
	}
	for _, c := range t.components {
		for _, x := range c.watchers {
			x.adopt(c.byTable[t.id])
		}
	}
}

func (c *component) adopt(col *column) {
	c.byTable[col.table.id] = col
	at, _ := slices.BinarySearchFunc(c.ordered, col.table, func(other *column, t *table) int { return compareTables(other.table, t) })
	c.ordered = slices.Insert(c.ordered, at, col)
}

func (t *table) isIdle() bool {
	return len(t.entities) == 0 && !t.kept && !t.disturbed && t.world.lent[t.id] == 0
}

// tidy reclaims the empty tables once they outnumber both the others and
// spareTables, so that no cost depends on what the world held earlier. It is due
// again when the tables pass tidyAt, which a table that empties brings nearer.
func (w *World) tidy() {
	if w.loops > 0 {
		return
	}
	idle := 0
	for _, t := range w.ordered {
		if t.isIdle() {
			idle++
		}
	}
	allowed := max(spareTables, len(w.ordered)-idle)
	if idle > allowed {
		w.reclaimIdle()
	}
	w.tidyAt = len(w.ordered) + allowed/2
}

func (w *World) reclaimIdle() {
	for _, t := range w.ordered {
		if t.isIdle() {
			t.reclaim()
		}
	}
	isReclaimed := func(t *table) bool { return t != nil && t.reclaimed }
	w.ordered, w.touched = slices.DeleteFunc(w.ordered, isReclaimed), slices.DeleteFunc(w.touched, isReclaimed)
	for _, t := range w.ordered {
		for i, other := range t.toggled {
			if isReclaimed(other) {
				t.toggled[i] = nil
			}
		}
	}
	for _, c := range w.components {
		c.ordered = slices.DeleteFunc(c.ordered, func(col *column) bool { return col.table.reclaimed })
		for _, x := range c.watchers {
			x.dropReclaimed()
		}
	}
	for _, q := range w.queries {
		q.dropReclaimed()
	}
}

func (t *table) reclaim() {
	w := t.world
	t.noteRows()
	t.reclaimed = true
	t.handles.drop(&w.nodes)
	for i := range t.columns {
		t.columns[i].ledger.drop(&w.nodes)
	}
	w.freePlace(t.id)
}
