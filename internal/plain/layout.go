package plain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Layout describes canonical bytes by the names and types of their fields. A
// file can hold it, so it outlives the Go type that it was made from.
type Layout struct {
	Size int // canonical bytes

	kind    kind
	members []member // of a struct, without those that hold no data
	absent  []string // of a struct, unless the layout was read from a file
	elem    *Layout  // of an array
	length  int      // of an array
	names   []named  // of an enum, by rising value
	enum    *Type    // of an enum, unless the layout was read from a file
}

type member struct {
	name string
	at   int
	*Layout
}

// Layout describes the type. It calls the MarshalText of each enum many times,
// so keep the result.
func (t *Type) Layout() *Layout { return t.layout(true) }

func (t *Type) layout(withEnums bool) *Layout {
	l := &Layout{Size: t.Size, kind: t.kind}
	switch t.kind {
	case kindArray:
		l.elem, l.length = t.elem.layout(withEnums), t.goType.Len()
	case kindStruct:
		for _, f := range t.members {
			if f.typ.Size > 0 {
				l.members = append(l.members, member{f.name, f.at, f.typ.layout(withEnums)})
			}
		}
		for _, f := range t.absentMembers() {
			l.absent = append(l.absent, f.name)
		}
	}
	if withEnums {
		if l.names = t.enumNames(); l.names != nil {
			l.enum = t
		}
	}
	return l
}

// String returns the layout as files hold it, such as `{HP:i32 Bag:4*(u8<0="wood">)}`.
func (l *Layout) String() string { return l.text(true) }

// Signature is [Type.Signature].
func (l *Layout) Signature() string { return l.text(false) }

func (l *Layout) text(withNames bool) string {
	var parts []string
	switch l.kind {
	case kindArray:
		return fmt.Sprintf("%d*(%s)", l.length, l.elem.text(withNames))
	case kindStruct:
		for _, m := range l.members {
			if text := m.text(withNames); withNames {
				parts = append(parts, m.name+":"+text)
			} else {
				parts = append(parts, text)
			}
		}
		if withNames {
			return "{" + strings.Join(parts, " ") + "}"
		}
		return strings.Join(parts, " ")
	}
	if !withNames || l.names == nil {
		return scalarWord(l.kind, l.Size)
	}
	for _, n := range l.names {
		parts = append(parts, strconv.FormatInt(n.value, 10)+"="+quote(n.name))
	}
	return scalarWord(l.kind, l.Size) + "<" + strings.Join(parts, " ") + ">"
}

// quote escapes only what it must, so the result does not depend on Go's version of Unicode.
func quote(name string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(name, `\`, `\\`), `"`, `\"`) + `"`
}

func scalarWord(k kind, size int) string {
	switch k {
	case kindInt:
		return "i" + strconv.Itoa(8*size)
	case kindUint:
		return "u" + strconv.Itoa(8*size)
	}
	return [...]string{kindBool: "bool", kindNum: "num", kindDouble: "double", kindEntity: "entity", kindList: "list", kindText: "text"}[k]
}

func (l *Layout) isInteger() bool { return l.kind == kindInt || l.kind == kindUint }

// IntegerSizes splits the canonical bytes into integers, and returns the size of each.
func (l *Layout) IntegerSizes() (sizes []uint8) {
	switch l.kind {
	case kindStruct:
		for _, m := range l.members {
			sizes = append(sizes, m.IntegerSizes()...)
		}
		return sizes
	case kindArray:
		return slices.Repeat(l.elem.IntegerSizes(), l.length)
	case kindEntity, kindList:
		return []uint8{4, 4}
	case kindText:
		return []uint8{8, 8, 8, 8}
	}
	return []uint8{uint8(l.Size)}
}

// Bools returns where the bools are in the canonical bytes.
func (l *Layout) Bools() []int { return l.appendBools(nil, 0) }

func (l *Layout) appendBools(offsets []int, at int) []int {
	switch l.kind {
	case kindBool:
		return append(offsets, at)
	case kindStruct:
		for _, m := range l.members {
			offsets, at = m.appendBools(offsets, at), at+m.Size
		}
	case kindArray:
		for end := at + l.Size; at < end; at += l.elem.Size {
			offsets = l.elem.appendBools(offsets, at)
		}
	}
	return offsets
}
