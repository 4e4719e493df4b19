package plain

import (
	"cmp"
	"fmt"
	"slices"
)

// A Change is one way in which a newer layout differs from an older one.
type Change struct {
	Path string // of the field, such as "Cargo.Weight"; empty for the whole value
	What string // such as "was removed"

	Added, Removed bool
	Lossy          bool // the old value has no place in the new layout
}

func (c Change) String() string {
	if c.Path == "" {
		return "its value " + c.What
	}
	return "field " + c.Path + " " + c.What
}

// Match plans how values of one layout become values of another. Fields go by name,
// and one whose name is gone goes to a new field of its place and type. The fields of
// from whose paths are listed in drop go nowhere.
func Match(from, to *Layout, drop ...string) *Conversion {
	return (&matcher{drop: drop, byPlace: true}).plan(from, to, "")
}

// MatchNames is [Match] without the guess that a field was renamed.
func MatchNames(from, to *Layout) *Conversion { return new(matcher).plan(from, to, "") }

// A matcher plans one value, or one element of an array.
type matcher struct {
	drop    []string
	byPlace bool

	*Conversion
	gone, added []place // scalars and arrays that have no partner yet
}

// A place is a field within the value that is being planned.
type place struct {
	member
	path    string
	removed bool   // its tag says so, so it was not renamed
	was     string // what to say if it finds no partner
}

func (p place) inside(m member) place {
	m.at += p.at
	return place{member: m, path: joinPath(p.path, m.name), removed: p.removed}
}

func (m *matcher) plan(from, to *Layout, path string) *Conversion {
	m.Conversion = &Conversion{from: from.Size, to: to.Size}
	m.match(place{member: member{Layout: from}, path: path}, place{member: member{Layout: to}, path: path})
	m.matchLeftovers()
	if len(m.Changes) == 0 {
		for _, s := range m.steps {
			if s.from.at != s.to.at {
				m.Changes = append(m.Changes, Change{Path: s.from.path, What: "was moved"})
			}
		}
	}
	return m.Conversion
}

func (m *matcher) match(from, to place) {
	switch {
	case m.dropped(from):
	case from.Size == 0 || to.Size == 0:
		m.lose(from)
		m.gain(to)
	case from.kind == kindStruct && to.kind == kindStruct:
		m.matchMembers(from, to)
	case from.kind == kindStruct || to.kind == kindStruct:
		from.was = retyped(from, to)
		m.lose(from)
		m.gain(to)
	default:
		m.matchLeaves(from, to)
	}
}

func (m *matcher) dropped(from place) bool {
	if !slices.Contains(m.drop, from.path) {
		return false
	}
	m.Changes = append(m.Changes, Change{Path: from.path, What: "was dropped"})
	return true
}

func retyped(from, to place) string {
	if from.kind == kindStruct || to.kind == kindStruct { // their signatures may be the same
		return fmt.Sprintf("was %.80s and is now %.80s", from.Layout, to.Layout)
	}
	return fmt.Sprintf("was %.80s and is now %.80s", from.Signature(), to.Signature())
}

func indexByName(members []member) map[string]int {
	index := make(map[string]int, len(members))
	for i, m := range members {
		index[m.name] = i
	}
	return index
}

func (m *matcher) matchMembers(from, to place) {
	before, after := indexByName(from.members), indexByName(to.members)
	taken := make([]bool, len(to.members))
	for i, old := range from.members {
		field := from.inside(old)
		j, found := after[old.name]
		field.removed = !found && slices.Contains(to.absent, old.name)
		if !found && m.byPlace && !field.removed && i < len(to.members) && !slices.Contains(m.drop, field.path) {
			_, known := before[to.members[i].name]
			j, found = i, !known && sameType(old.Layout, to.members[i].Layout)
		}
		if found {
			taken[j] = true
			m.match(field, to.inside(to.members[j]))
		} else {
			m.lose(field)
		}
	}
	for j, added := range to.members {
		if !taken[j] {
			m.gain(to.inside(added))
		}
	}
}

func sameType(a, b *Layout) bool {
	return a.kind == b.kind && a.Size == b.Size && a.Signature() == b.Signature()
}

func (m *matcher) lose(from place) {
	if from.Size == 0 || m.dropped(from) {
		return
	}
	if from.kind != kindStruct {
		m.gone = append(m.gone, from)
	}
	for _, inner := range from.members {
		m.lose(from.inside(inner))
	}
}

func (m *matcher) gain(to place) {
	if to.kind != kindStruct && to.Size > 0 {
		m.added = append(m.added, to)
	}
	for _, inner := range to.members {
		m.gain(to.inside(inner))
	}
}

// matchLeftovers pairs fields that kept their bytes while a struct was put around
// them or taken away, unless their names say that they have changed places.
func (m *matcher) matchLeftovers() {
	at, oldNames, newNames := map[int]int{}, map[string]bool{}, map[string]bool{}
	for _, from := range m.gone {
		oldNames[from.name] = true
	}
	for j, to := range m.added {
		at[to.at], newNames[to.name] = j, true
	}
	taken := make([]bool, len(m.added))
	for _, from := range m.gone {
		if j, ok := at[from.at]; ok && m.byPlace && !from.removed {
			to := m.added[j]
			if taken[j] = sameType(from.Layout, to.Layout) && (from.name == to.name || !newNames[from.name] && !oldNames[to.name]); taken[j] {
				m.matchLeaves(from, to)
				continue
			}
		}
		m.Changes = append(m.Changes, Change{Path: from.path, What: cmp.Or(from.was, "was removed"), Removed: from.was == "", Lossy: true})
	}
	for j, to := range m.added {
		if !taken[j] {
			m.Changes = append(m.Changes, Change{Path: to.path, What: "was added", Added: true})
		}
	}
}

func (m *matcher) matchLeaves(from, to place) {
	s := step{from: from, to: to}
	widened := from.isInteger() && to.isInteger() && to.Size > from.Size && (from.kind == kindUint || to.kind == kindInt)
	widened = widened || to.kind == kindDouble && (from.kind == kindNum || from.isInteger() && from.names == nil)
	switch {
	case from.kind == kindArray && to.kind == kindArray && to.length >= from.length:
		s.each = (&matcher{drop: m.drop, byPlace: m.byPlace}).plan(from.elem, to.elem, from.path)
		if m.Changes = append(m.Changes, s.each.Changes...); to.length > from.length {
			m.Changes = append(m.Changes, Change{Path: from.path, What: fmt.Sprintf("grew from %d to %d items", from.length, to.length)})
		}
	case widened:
		m.Changes = append(m.Changes, Change{Path: from.path, What: retyped(from, to)})
	case from.kind == kindArray || from.kind != to.kind || from.Size != to.Size:
		m.Changes = append(m.Changes, Change{Path: from.path, What: retyped(from, to), Lossy: true})
		return
	}
	var what string
	if s.renumbering, what = renumber(from.Layout, to.Layout); what == "" && len(s.lost) > 0 {
		what = "has lost one of its named values"
	}
	if what != "" {
		m.Changes = append(m.Changes, Change{Path: from.path, What: what})
	}
	m.steps = append(m.steps, s)
}
