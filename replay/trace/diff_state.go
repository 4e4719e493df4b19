package trace

import (
	"maps"
	"slices"
	"strings"

	"github.com/isotick/isotick/sim"
)

const absent = "absent"

func (c *comparison) comparePart(tick sim.Tick, name string) {
	c.met[name] = true
	changed := c.changed[name]
	if changed == nil || len(changed.keys) == 0 {
		return
	}
	x, _ := c.a.state.parts[name].(*binaryPart)
	y, _ := c.b.state.parts[name].(*binaryPart)
	alike := x != nil && y != nil && x.equal(y.layout)
	for _, k := range changed.sorted() {
		if alike && x.sameItem(y, k) {
			c.Values += max(len(x.layout.fields), 1)
			continue
		}
		field, a, b, differ := c.compareItem(name, k)
		if differ && c.State == nil {
			field = strings.Trim(k.indexText()+"."+field, ".")
			c.State = &StateDifference{Tick: tick, Part: name, Entity: k.handleText(), Field: field, A: unquoted(a), B: unquoted(b)}
		} else if differ {
			c.State.Others++
		}
	}
	*changed = keySet{keys: changed.keys[:0]}
}

// lookUp returns an item's fields, and whether the trace says anything of it.
func (s *side) lookUp(name string, k key) (fields string, known bool) {
	fields = s.state.parts[name].fields(k)
	return fields, fields != "" || !s.Header.Foreign || k.owned && !s.Header.Sampled
}

func (c *comparison) compareItem(name string, k key) (field, a, b string, differ bool) {
	fieldsA, knownA := c.a.lookUp(name, k)
	fieldsB, knownB := c.b.lookUp(name, k)
	switch {
	case !knownA || !knownB || fieldsA == "" && fieldsB == "":
		return "", "", "", false
	case fieldsA == fieldsB:
		c.Values += strings.Count(fieldsA, "\n")
		return "", "", "", false
	case fieldsA == "":
		field, b, a, differ = c.compareWithNothing(&c.a, name, fieldsB)
		return field, a, b, differ
	case fieldsB == "":
		return c.compareWithNothing(&c.b, name, fieldsA)
	}
	return c.compareFields(name, fieldsA, fieldsB)
}

// compareWithNothing compares an item with a side that lacks it.
func (c *comparison) compareWithNothing(lacking *side, name, fields string) (field, has, lacks string, differ bool) {
	if !slices.Contains(lacking.Header.Grids, name) {
		return "", "present", absent, true
	}
	for path, value := range fieldsOf(fields) {
		if c.Values++; !isZero(value) && !c.same(name, path, value, "0") {
			return path, value, "0", true
		}
	}
	return "", "", "", false
}

func (c *comparison) compareFields(name, fieldsA, fieldsB string) (field, a, b string, differ bool) {
	type scalar struct{ path, value string }
	rest := map[string]scalar{}
	for path, value := range fieldsOf(fieldsB) {
		rest[looseName(path)] = scalar{path, value}
	}
	for path, value := range fieldsOf(fieldsA) {
		other, ok := rest[looseName(path)]
		if !ok {
			c.noteUnmatched(&c.a, &c.b, name+"."+path)
			continue
		}
		delete(rest, looseName(path))
		if c.Values++; !differ && !c.same(name, path, value, other.value) {
			field, a, b, differ = path, value, other.value, true
		}
	}
	for _, other := range rest {
		c.noteUnmatched(&c.b, &c.a, name+"."+other.path)
	}
	return field, a, b, differ
}

// same compares two values of a field, by the type that either trace gives it.
func (c *comparison) same(name, path, a, b string) bool {
	if a == b {
		return true
	}
	isDouble := func(s *side) bool {
		part, _ := s.state.parts[name].(*binaryPart)
		return part != nil && slices.ContainsFunc(part.layout.fields, func(f field) bool { return f.kind == "double" && looseName(f.path) == looseName(path) })
	}
	return same(a, b, c.tolerance, isDouble(&c.a) || isDouble(&c.b))
}

func (c *comparison) noteUnmatched(has, lacks *side, name string) {
	const most = 1000
	if (has.Header.Foreign || !lacks.Header.Foreign) && len(c.unmatched) < most {
		c.unmatched[strings.TrimSuffix(name, ".")+" is only in "+has.name] = true
	}
}

func (c *comparison) listUnmatched() {
	for _, pair := range [][2]*side{{&c.a, &c.b}, {&c.b, &c.a}} {
		for name := range pair[0].state.parts {
			if !c.met[name] && pair[1].state.parts[name] == nil {
				c.noteUnmatched(pair[0], pair[1], name)
			}
		}
	}
	c.Unmatched = append([]string{}, slices.Sorted(maps.Keys(c.unmatched))...)
}
