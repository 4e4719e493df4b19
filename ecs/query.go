package ecs

import (
	"fmt"
	"slices"
)

// A Filter narrows or widens what a query matches.
type Filter struct {
	need       need
	components []AnyComponent
}

type need uint8

const (
	required need = iota
	excluded
	optional
	readOnly
)

// With requires components, such as tags, that the loop does not read.
func With(components ...AnyComponent) Filter { return Filter{required, components} }

// Without leaves out entities that have any of the components.
func Without(components ...AnyComponent) Filter { return Filter{excluded, components} }

// Optional marks some of the query's own components as not required. Where an
// entity lacks one, the loop gets nil for it.
func Optional(components ...AnyComponent) Filter { return Filter{optional, components} }

// ReadOnly promises that the loop only reads some of the query's own components,
// so that the world need not hash and save them again. A write to one fails a
// step soon after.
func ReadOnly(components ...AnyComponent) Filter { return Filter{readOnly, components} }

type term struct {
	component *component
	stride    uintptr
	need      need
	readOnly  bool
}

// A query keeps the tables that match its terms, in the order of iteration.
type query struct {
	world   *World
	terms   []term
	typed   []term // the first of the terms, which the loop gets
	matches []*match
	first   *match

	spareDeck *deck
}

// Matches also form a chain, so that a loop keeps its place when a table is added.
type match struct {
	next    *match
	table   *table
	columns [maxArity]*column // of the typed terms
	written []*column         // those of them that the loop may write
}

// absent stands for an optional column that a table lacks: all its cells are nil.
var absent column

func newQuery(filters []Filter, typed ...*component) *query {
	terms := parseTerms(filters, typed)
	w := typed[0].world
	for _, q := range w.queries {
		if len(q.typed) == len(typed) && slices.Equal(q.terms, terms) {
			return q
		}
	}
	if w.shared {
		panic(fmt.Errorf("ecs: make the query of %s at set-up, not while the world is shared", typed[0]))
	}
	q := &query{world: w, terms: terms, typed: terms[:len(typed)]}
	for _, t := range w.ordered {
		q.consider(t)
	}
	w.queries = append(w.queries, q)
	return q
}

func parseTerms(filters []Filter, typed []*component) []term {
	var terms []term
	for _, c := range typed {
		terms = append(terms, term{component: c, stride: uintptr(c.typ.Stride)})
	}
	all := slices.Clone(typed)
	for _, f := range filters {
		for _, handle := range f.components {
			c := handle.untyped()
			switch i := slices.Index(typed, c); {
			case f.need == required || f.need == excluded:
				terms, all = append(terms, term{component: c, need: f.need}), append(all, c)
			case i < 0:
				panic(fmt.Errorf("ecs: %s is not one of the query's own components, so it cannot be optional or read-only", c))
			case f.need == optional:
				terms[i].need = optional
			default:
				terms[i].readOnly, c.viewed = true, true
			}
		}
	}
	mustBeDistinct("query", all)
	if !slices.ContainsFunc(terms, func(t term) bool { return t.need == required }) {
		panic(fmt.Errorf("ecs: the query of %s needs one component that is not optional", typed[0]))
	}
	return terms
}

func (q *query) admits(t *table) bool {
	for _, term := range q.terms {
		if has := term.component.byTable[t.id] != nil; term.need == required && !has || term.need == excluded && has {
			return false
		}
	}
	return true
}

// consider adds a table if it matches.
func (q *query) consider(t *table) {
	if !q.admits(t) {
		return
	}
	at, _ := slices.BinarySearchFunc(q.matches, t, func(m *match, t *table) int { return compareTables(m.table, t) })
	link := &q.first
	if at > 0 {
		link = &q.matches[at-1].next
	}
	m := &match{next: *link, table: t}
	for i, term := range q.typed {
		if m.columns[i] = term.component.byTable[t.id]; m.columns[i] == nil {
			m.columns[i] = &absent
		} else if !term.readOnly {
			m.written = append(m.written, m.columns[i])
		}
	}
	*link, q.matches = m, slices.Insert(q.matches, at, m)
}

func (q *query) dropReclaimed() {
	q.matches = slices.DeleteFunc(q.matches, func(m *match) bool { return m.table.reclaimed })
	q.first = nil
	for _, m := range slices.Backward(q.matches) {
		m.next, q.first = q.first, m
	}
}

// Matches reports whether e is alive and a loop would visit it.
func (q *query) Matches(e Entity) bool {
	s := q.world.locate(e)
	return s != nil && q.admits(q.world.tables[s.place])
}

// Count returns how many entities match.
func (q *query) Count() int {
	n := 0
	for _, m := range q.matches {
		n += m.table.count()
	}
	return n
}
