package ecs_test

import (
	"maps"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
)

// A model is the world as the docs describe it, in plain slices and maps.
type model struct {
	tables   map[string][]ecs.Entity // by their sorted names, joined
	of       map[ecs.Entity]modelEntity
	entities allocator
	lists    map[ecs.List[int16]]modelList
	handles  allocator // of lists
	cells    [gridCells]uint16
	wide     [gridCells]int64
	counter  padded
}

type modelEntity struct {
	names  string // some of "apt"
	amount int64
	padded padded
}

type modelList struct {
	owner ecs.Entity
	items []int16
}

// An allocator predicts handles, as they print.
type allocator struct {
	used uint32
	free [][2]uint32
}

func (a *allocator) next() [2]uint32 {
	if n := len(a.free); n > 0 {
		handle := a.free[n-1]
		a.free = a.free[:n-1]
		return handle
	}
	a.used++
	return [2]uint32{a.used - 1, 1}
}

func (a *allocator) release(handle [2]uint32) {
	a.free = append(a.free, [2]uint32{handle[0], handle[1] + 1})
}

func newModel() *model {
	return &model{tables: map[string][]ecs.Entity{}, of: map[ecs.Entity]modelEntity{}, lists: map[ecs.List[int16]]modelList{}}
}

func (m *model) clone() *model {
	c := *m
	c.tables, c.of, c.lists = map[string][]ecs.Entity{}, maps.Clone(m.of), map[ecs.List[int16]]modelList{}
	for names, rows := range m.tables {
		c.tables[names] = slices.Clone(rows)
	}
	for l, list := range m.lists {
		c.lists[l] = modelList{list.owner, slices.Clone(list.items)}
	}
	c.entities.free, c.handles.free = slices.Clone(m.entities.free), slices.Clone(m.handles.free)
	return &c
}

func (m *model) leaveTable(e ecs.Entity) {
	rows := m.tables[m.of[e].names]
	rows[slices.Index(rows, e)] = rows[len(rows)-1]
	m.tables[m.of[e].names] = rows[:len(rows)-1]
}

// put stores an entity, moving it if its components changed.
func (m *model) put(e ecs.Entity, data modelEntity) {
	names := []byte(data.names)
	slices.Sort(names)
	data.names = string(slices.Compact(names))
	if old, ok := m.of[e]; !ok || old.names != data.names {
		if ok {
			m.leaveTable(e)
		}
		m.tables[data.names] = append(m.tables[data.names], e)
	}
	m.of[e] = data
}

func (m *model) change(e ecs.Entity, f func(*modelEntity)) bool {
	data, ok := m.of[e]
	if ok {
		f(&data)
		m.put(e, data)
	}
	return ok
}

func (m *model) destroy(e ecs.Entity) bool {
	if _, ok := m.of[e]; !ok {
		return false
	}
	m.leaveTable(e)
	delete(m.of, e)
	m.entities.release(numbersOf(e))
	for _, l := range m.sortedLists() {
		if m.lists[l].owner == e {
			m.free(l)
		}
	}
	return true
}

func (m *model) free(l ecs.List[int16]) bool {
	_, ok := m.lists[l]
	if ok {
		delete(m.lists, l)
		m.handles.release(numbersOf(l))
	}
	return ok
}

func (m *model) sortedLists() []ecs.List[int16] {
	return slices.SortedFunc(maps.Keys(m.lists), func(a, b ecs.List[int16]) int { return int(numbersOf(a)[0]) - int(numbersOf(b)[0]) })
}

// matching returns the entities with one component and without another, in
// the order of iteration.
func (m *model) matching(with, without string) []ecs.Entity {
	var found []ecs.Entity
	for _, names := range slices.Sorted(maps.Keys(m.tables)) {
		if strings.Contains(names, with) && !strings.Contains(names, without) {
			found = append(found, m.tables[names]...)
		}
	}
	return found
}
