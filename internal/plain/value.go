package plain

import (
	"bytes"
	"encoding"
	"encoding/binary"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
)

// A Value is a copy of some plain data that describes itself.
type Value struct {
	typ  *Type
	data []byte // canonical
}

// ValueOf copies *v, whose layout is t.
func ValueOf[T any](t *Type, v *T) Value { return Value{t, Encode(t, nil, v)} }

// Value wraps the canonical bytes of one value of the type, of any origin.
func (t *Type) Value(canonical []byte) (Value, error) {
	if err := t.check(canonical); err != nil {
		return Value{}, err
	}
	return Value{t, canonical}, nil
}

// Trusted is Value for bytes that Append made.
func (t *Type) Trusted(canonical []byte) Value { return Value{t, canonical} }

// Zero returns the type's zero value.
func (t *Type) Zero() Value { return Value{t, make([]byte, t.Size)} }

func (t *Type) check(canonical []byte) error {
	if len(canonical) != t.Size {
		return fmt.Errorf("it has %d bytes instead of %d", len(canonical), t.Size)
	}
	return t.Validate(canonical)
}

// TypeOf returns the type of a whole value, or nil for the zero Value.
func TypeOf(v Value) *Type { return v.typ }

// Bytes returns the canonical bytes of a value.
func Bytes(v Value) []byte { return v.data }

// Fields yields every scalar in the value with its path, such as
// "Cargo[2].Weight". A value that is itself a scalar has the empty path. As in
// Go, an embedded struct adds nothing to a path.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.typ != nil {
			v.walk("", yield)
		}
	}
}

func (v Value) walk(path string, yield func(string, Value) bool) bool {
	switch v.typ.kind {
	case kindArray:
		for i := range v.typ.goType.Len() {
			if !v.element(i).walk(path+"["+strconv.Itoa(i)+"]", yield) {
				return false
			}
		}
	case kindStruct:
		for _, f := range v.typ.members {
			if !v.member(f).walk(joinPath(path, f.name), yield) {
				return false
			}
		}
	default:
		return yield(path, v)
	}
	return true
}

// Field returns the scalar at a path. Case and underscores do not matter, so
// the keys of the value's JSON work too.
func (v Value) Field(path string) (Value, bool) {
	for p, scalar := range v.Fields() {
		if p == path {
			return scalar, true
		}
	}
	for p, scalar := range v.Fields() {
		if looseEqual(p, path) {
			return scalar, true
		}
	}
	return Value{}, false
}

func looseEqual(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

// flatten lists a struct's fields, with those of embedded structs in their
// place unless that would make two of one name.
func (t *Type) flatten() []field {
	var members []field
	for _, f := range t.fields {
		if !f.embedded {
			members = append(members, f)
			continue
		}
		for _, inner := range f.typ.members {
			inner.at += f.at
			members = append(members, inner)
		}
	}
	seen := make(map[string]bool, len(members))
	for _, f := range members {
		if seen[f.key] {
			return t.fields
		}
		seen[f.key] = true
	}
	return members
}

func (v Value) member(f field) Value { return Value{f.typ, v.data[f.at : f.at+f.typ.Size]} }

func (v Value) element(i int) Value {
	size := v.typ.elem.Size
	return Value{v.typ.elem, v.data[i*size : (i+1)*size]}
}

// String prints the value exactly, as in "{X: 1.25, Target: 5:1}".
func (v Value) String() string {
	if v.typ == nil {
		return "none"
	}
	if v.typ.isMaybe() {
		return v.maybeText(Value.String)
	}
	var parts []string
	if v.typ.kind == kindArray || v.typ.slice {
		array, n := v.items()
		for i := range n {
			parts = append(parts, array.element(i).String())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	switch v.typ.kind {
	case kindStruct:
		for _, f := range v.typ.members {
			parts = append(parts, f.name+": "+v.member(f).String())
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case kindText:
		return strconv.Quote(v.text())
	}
	if name, ok := v.enumName(); ok {
		return name
	}
	return v.scalar()
}

// scalar prints a bool, a number or a handle.
func (v Value) scalar() string {
	switch v.typ.kind {
	case kindBool:
		return strconv.FormatBool(v.data[0] != 0)
	case kindInt:
		return strconv.FormatInt(v.signed(), 10)
	case kindUint:
		return strconv.FormatUint(v.unsigned(), 10)
	case kindNum:
		return fixed.Raw(v.signed()).String()
	case kindDouble:
		n, _ := double.FromBits(v.unsigned()) // a Value has been validated
		return n.String()
	default:
		return FormatHandle(binary.LittleEndian.Uint32(v.data), binary.LittleEndian.Uint32(v.data[4:]))
	}
}

func (v Value) text() string { return string(bytes.TrimRight(v.data, "\x00")) }

func (v Value) unsigned() uint64 {
	var word [8]byte
	copy(word[:], v.data)
	return binary.LittleEndian.Uint64(word[:])
}

func (v Value) signed() int64 {
	spare := 64 - 8*len(v.data)
	return int64(v.unsigned()) << spare >> spare
}

// An enum is an integer type whose values have names.
type enum interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// newEnum returns a new value of the type, if it is an enum.
func (t *Type) newEnum() (enum, reflect.Value, bool) {
	if t.kind != kindInt && t.kind != kindUint {
		return nil, reflect.Value{}, false
	}
	p := reflect.New(t.goType)
	e, ok := p.Interface().(enum)
	return e, p.Elem(), ok
}

// enumName returns the value's name, if it has one that reads back as itself.
func (v Value) enumName() (string, bool) {
	e, value, ok := v.typ.newEnum()
	if !ok {
		return "", false
	}
	if value.CanInt() {
		value.SetInt(v.signed())
	} else {
		value.SetUint(v.unsigned())
	}
	before := value.Interface()
	name, err := e.MarshalText()
	if err != nil || e.UnmarshalText(name) != nil || value.Interface() != before {
		return "", false
	}
	return string(name), true
}

// FormatHandle prints an index and a generation as "5:1".
func FormatHandle(index, generation uint32) string {
	if index == 0 && generation == 0 {
		return "none"
	}
	return strconv.FormatUint(uint64(index), 10) + ":" + strconv.FormatUint(uint64(generation), 10)
}

// ParseHandle reads what FormatHandle prints.
func ParseHandle(text string) (index, generation uint32, err error) {
	if text == "none" {
		return 0, 0, nil
	}
	before, after, _ := strings.Cut(text, ":")
	i, errIndex := strconv.ParseUint(before, 10, 32)
	g, errGeneration := strconv.ParseUint(after, 10, 32)
	if errIndex != nil || errGeneration != nil {
		return 0, 0, fmt.Errorf("%.40q is not an index and a generation, such as 5:1", text)
	}
	return uint32(i), uint32(g), nil
}

// ReplaceEntities changes each entity in a value's canonical bytes, by its ID. It leaves
// bytes of another length alone.
func (t *Type) ReplaceEntities(data []byte, replace func(id uint64) uint64) {
	if len(data) != t.Size || t.Size == 0 {
		return
	}
	switch t.kind {
	case kindEntity:
		binary.LittleEndian.PutUint64(data, replace(binary.LittleEndian.Uint64(data)))
	case kindArray:
		for item := range slices.Chunk(data, t.elem.Size) {
			t.elem.ReplaceEntities(item, replace)
		}
	case kindStruct:
		for _, f := range t.fields {
			f.typ.ReplaceEntities(data[f.at:][:f.typ.Size], replace)
		}
	}
}
