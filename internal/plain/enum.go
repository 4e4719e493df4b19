package plain

import (
	"slices"
	"strconv"
	"strings"
)

// A layout lists the names of an enum's values in this range. Go cannot list
// constants, so each value is tried.
const lowestNamed, highestNamed = -128, 255

// A named is one value of an enum.
type named struct {
	value int64
	name  string
}

// enumNames returns nil for an integer type that is no enum.
func (t *Type) enumNames() []named {
	if _, _, ok := t.newEnum(); !ok {
		return nil
	}
	low, high := t.namedRange()
	var names []named
	for value := low; value <= high; value++ {
		if name, ok := t.nameOf(value); ok {
			names = append(names, named{value, name})
		}
	}
	if int64(len(names)) <= high-low {
		return names
	}
	// A type with a text for every value either falls back to the number, as in
	// "kind(7)", or is a quantity with a format of its own, such as a colour.
	names = slices.DeleteFunc(names, func(n named) bool { return strings.Contains(n.name, strconv.FormatInt(n.value, 10)) })
	if len(names) == 0 || int64(len(names)) > (high-low)/2 {
		return nil
	}
	return names
}

func (t *Type) namedRange() (low, high int64) {
	switch {
	case t.kind == kindUint:
		return 0, highestNamed
	case t.Size == 1:
		return lowestNamed, -lowestNamed - 1
	}
	return lowestNamed, highestNamed
}

// nameOf takes a panic to mean that the value has no name, since MarshalText often
// indexes a table.
func (t *Type) nameOf(value int64) (name string, ok bool) {
	defer func() { _ = recover() }()
	v := t.Zero()
	v.setBits(uint64(value))
	name, ok = v.enumName()
	return name, ok && len(name) <= MaxName
}

// valueOf asks the enum itself, which may also know older names.
func (l *Layout) valueOf(name string) (value int64, ok bool) {
	if i := slices.IndexFunc(l.names, func(n named) bool { return n.name == name }); i >= 0 {
		return l.names[i].value, true
	}
	if l.enum == nil {
		return 0, false
	}
	defer func() { _ = recover() }()
	v := l.enum.Zero()
	if v.parseInteger(name, true) != nil {
		return 0, false
	}
	// Some enums read every unknown name as their zero.
	value = l.integer(v.data)
	return value, value != 0
}

func (l *Layout) integer(data []byte) int64 {
	v := Value{data: data[:l.Size]}
	if l.kind == kindInt {
		return v.signed()
	}
	return int64(v.unsigned())
}

// A renumbering says what becomes of an enum's values. Those in neither map stay.
type renumbering struct {
	moved map[int64]int64
	lost  map[int64]string // with words for the value
}

// renumber matches values by name. One whose name is gone keeps its number if that
// has a name which is new, since it was renamed.
func renumber(from, to *Layout) (r renumbering, first string) {
	if from.names == nil || to.names == nil {
		return r, ""
	}
	r = renumbering{map[int64]int64{}, map[int64]string{}}
	was, taken, renamable := map[int64]bool{}, map[int64]bool{}, map[int64]bool{}
	var gone []named
	for _, n := range from.names {
		was[n.value] = true
		value, ok := to.valueOf(n.name)
		if !ok {
			gone = append(gone, n)
			continue
		}
		if taken[value] = true; value != n.value {
			if r.moved[n.value] = value; first == "" {
				first = "numbers " + quote(n.name) + " differently"
			}
		}
	}
	for _, n := range to.names {
		if renamable[n.value] = !taken[n.value]; taken[n.value] && !was[n.value] {
			r.lost[n.value] = strconv.FormatInt(n.value, 10) + ", which now means " + quote(n.name)
		}
	}
	for _, n := range gone {
		if !renamable[n.value] {
			r.lost[n.value] = quote(n.name) + ", which its type no longer has"
		}
	}
	return r, first
}
