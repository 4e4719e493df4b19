package plain

import (
	"encoding/binary"
	"slices"
	"strconv"
)

// A Sort is what a column of a table holds.
type Sort uint8

// The sorts.
const (
	Text Sort = iota
	Bool
	Signed
	Unsigned // only a uint64, since the others fit an int64
	Fraction
)

// A Column is one scalar of a type, as a table has it.
type Column struct {
	// Name is the keys and indices that lead to it, as in "cargo_2_weight".
	Name string
	Sort Sort
	// Cell prints it exactly, given a whole value. It is empty for a Maybe that is not
	// given, and for a handle of nothing.
	Cell func(canonical []byte) string
}

// Columns flattens the type. A scalar has one column, of the name given. A handle has
// two, for its index and its generation, since a spreadsheet would take "5:1" for a time.
func (t *Type) Columns(name string) []Column {
	if given := t.Given(); given.kind == kindStruct {
		name = ""
	}
	return t.appendColumns(nil, name, 0, nil)
}

// appendColumns adds those of a value at an offset. They are empty unless each of the
// bools at some other offsets is true.
func (t *Type) appendColumns(columns []Column, name string, at int, given []int) []Column {
	inner := func(key string) string {
		if name == "" {
			return key
		}
		return name + "_" + key
	}
	add := func(name string, sort Sort, show func(Value) string) {
		columns = append(columns, Column{name, sort, func(whole []byte) string {
			if slices.ContainsFunc(given, func(at int) bool { return whole[at] == 0 }) {
				return ""
			}
			return show(Value{t, whole[at : at+t.Size]})
		}})
	}
	_, _, isEnum := t.newEnum()
	switch {
	case t.isMaybe():
		return t.fields[0].typ.appendColumns(columns, name, at, append(slices.Clip(given), at+t.fields[1].at))
	case t.kind == kindStruct:
		for _, f := range t.members {
			columns = f.typ.appendColumns(columns, inner(f.key), at+f.at, given)
		}
	case t.kind == kindArray:
		for i := 0; i < t.goType.Len() && t.Size > 0; i++ {
			columns = t.elem.appendColumns(columns, inner(strconv.Itoa(i)), at+i*t.elem.Size, given)
		}
	case t.kind == kindEntity || t.kind == kindList:
		add(name, Signed, halfOfHandle(0))
		add(inner("generation"), Signed, halfOfHandle(4))
	case t.kind == kindText:
		add(name, Text, Value.text)
	case isEnum:
		add(name, Text, Value.String)
	case t.kind == kindBool:
		add(name, Bool, Value.scalar)
	case t.kind == kindUint && t.Size == 8:
		add(name, Unsigned, Value.scalar)
	case t.kind == kindUint || t.kind == kindInt:
		add(name, Signed, Value.scalar)
	default:
		add(name, Fraction, Value.scalar)
	}
	return columns
}

func halfOfHandle(at int) func(Value) string {
	return func(v Value) string {
		if v.unsigned() == 0 {
			return ""
		}
		return strconv.FormatUint(uint64(binary.LittleEndian.Uint32(v.data[at:])), 10)
	}
}
