package trace

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/wire"
)

// A layout says how a part of format 2 lies in bytes. The part is a set of rows,
// each with a handle, and a row is items of one size, one after another.
type layout struct {
	name    string
	owned   bool // a row's handle is that of an entity or a list
	indexed bool // an item's key has its index in the row
	paged   bool // it is a grid, whose rows are pages of cells
	fields  []field
	size    int   // of an item
	enums   []int // the fields whose values may have names
}

// A field is one scalar of an item.
type field struct {
	path, kind string
	enum       bool
	at, size   int
}

// pageCells is how many cells of a grid make a row.
const pageCells = 64

// maxFields is the most of all layouts together.
const maxFields = 1 << 20

// scalarTypes print each kind of field.
var scalarTypes = map[string]*plain.Type{
	"bool": plain.MustFor[bool](), "num": plain.MustFor[fixed.Num](), "double": plain.MustFor[double.Num](),
	"text":   plain.MustFor[ecs.Text](),
	"entity": plain.MustFor[ecs.Entity](), "list": plain.MustFor[ecs.Entity](),
	"i8": plain.MustFor[int8](), "i16": plain.MustFor[int16](), "i32": plain.MustFor[int32](), "i64": plain.MustFor[int64](),
	"u8": plain.MustFor[uint8](), "u16": plain.MustFor[uint16](), "u32": plain.MustFor[uint32](), "u64": plain.MustFor[uint64](),
}

// layoutOf also returns the game's own type of each field.
func layoutOf(p ecs.Part) (*layout, []*plain.Type, error) {
	l := &layout{name: p.Name, owned: p.Kind == ecs.KindComponent || p.Kind == ecs.KindLists, paged: p.Kind == ecs.KindGrid}
	l.indexed = p.Kind == ecs.KindLists || l.paged
	// A component or a resource that is an array has an item for each element.
	split := !l.indexed && plain.TypeOf(p.Zero).Go().Kind() == reflect.Array
	var types []*plain.Type
	for path, scalar := range p.Zero.Fields() {
		if split {
			inner, first := strings.CutPrefix(path, "[0]")
			if !first {
				break
			}
			path = strings.TrimPrefix(inner, ".")
		}
		typ := plain.TypeOf(scalar)
		kind := typ.Signature()
		if scalarTypes[kind] == nil {
			return nil, nil, fmt.Errorf("part %s: a trace cannot hold a field of type %s", p.Name, typ.Go())
		}
		enum := strings.ContainsAny(kind[:1], "iu") && reflect.PointerTo(typ.Go()).Implements(reflect.TypeFor[encoding.TextMarshaler]())
		l.add(path, kind, enum)
		types = append(types, typ)
	}
	l.indexed = (l.indexed || split) && l.size > 0
	return l, types, nil
}

func (l *layout) add(path, kind string, enum bool) {
	if enum {
		l.enums = append(l.enums, len(l.fields))
	}
	l.fields = append(l.fields, field{path, kind, enum, l.size, scalarTypes[kind].Size})
	l.size += scalarTypes[kind].Size
}

func (l *layout) equal(other *layout) bool {
	return l.owned == other.owned && l.indexed == other.indexed && l.paged == other.paged && slices.Equal(l.fields, other.fields)
}

// items returns how many a row of some size holds.
func (l *layout) items(size int) int {
	if !l.indexed {
		return 1
	}
	return size / l.size
}

// key names an item of a row.
func (l *layout) key(handle uint64, item int) key {
	if l.paged {
		return key{index: int32(int(handle>>32)*pageCells + item), indexed: true}
	}
	return key{handle, int32(item), l.owned, l.indexed}
}

// place is the inverse of key. It returns false for a key of another form.
func (l *layout) place(k key) (handle uint64, item int, ok bool) {
	if l.paged {
		return handleOf(uint32(k.index/pageCells), 0), int(k.index % pageCells), k.indexed && !k.owned
	}
	return k.handle, int(k.index), k.owned == l.owned && k.indexed == l.indexed
}

// fits reports whether a row can have a handle and a size.
func (l *layout) fits(handle uint64, size int) bool {
	switch {
	case l.paged:
		return uint32(handle) == 0 && handle>>32 < 1<<31/pageCells && size%l.size == 0 && size <= pageCells*l.size
	case !l.owned && handle != 0:
		return false
	case l.indexed:
		return size%l.size == 0
	}
	return size == l.size
}

// bits returns the value of an enum's field in an item.
func (f *field) bits(item []byte) (bits uint64) {
	for i, b := range item[f.at : f.at+f.size] {
		bits |= uint64(b) << (8 * i)
	}
	return bits
}

func layoutFields(c *wire.Codec, layouts *[]*layout) {
	room, names := maxFields, map[string]bool{}
	wire.List(c, "the number of parts", layouts, maxParts, func(place **layout) {
		wire.Set(c, place, new(layout))
		l := *place
		c.Text(&l.name)
		c.Bool(&l.owned)
		c.Bool(&l.indexed)
		c.Bool(&l.paged)
		wire.List(c, "the number of fields", new(l.fields), room, func(f *field) {
			c.Text(&f.path)
			c.Text(&f.kind)
			c.Bool(&f.enum)
			if scalarTypes[f.kind] == nil || strings.ContainsAny(f.path, "\t\n") {
				c.In.Failf("a field %.40q of kind %.40q is not possible", f.path, f.kind)
			} else if c.Reading {
				l.add(f.path, f.kind, f.enum)
			}
		})
		if names[l.name] || l.indexed && l.size == 0 || l.paged && (l.owned || !l.indexed) {
			c.In.Fail(errors.New("a part is listed twice, or has no possible layout"))
		}
		room, names[l.name] = room-len(l.fields), true
	})
}
