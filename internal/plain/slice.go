package plain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// A command's own fields may be slices. Its Type then describes a twin of the
// struct, in which each slice is a length and an array, and so is plain data. The
// twin's tags mark those fields, and name the struct that it stands for.

// OfCommand is [Of] for a struct that may have slices, under one version of a game's
// rules. Each slice gets the same capacity: the most that fits a size in bytes.
func OfCommand(goType reflect.Type, rules, size int) (*Type, error) {
	isSlice := func(f reflect.StructField) bool { return f.Type.Kind() == reflect.Slice }
	if goType.Kind() != reflect.Struct || !slices.ContainsFunc(slices.Collect(goType.Fields()), isSlice) {
		return ForRules(goType, rules)
	}
	for f := range goType.Fields() {
		if !f.IsExported() || f.Anonymous {
			return nil, fmt.Errorf("it has a slice, so its field %s must be exported and not embedded", f.Name)
		}
	}
	single, err := ForRules(twinOf(goType, 1), rules)
	if err != nil {
		return nil, err
	}
	row := 0 // the bytes of one item in every slice
	for _, f := range single.fields {
		if f.typ.slice {
			row += f.typ.fields[1].typ.Size
		}
	}
	return ForRules(twinOf(goType, 1+max(size-single.Size, 0)/max(row, 1)), rules)
}

func twinOf(goType reflect.Type, capacity int) reflect.Type {
	var fields []reflect.StructField
	for f := range goType.Fields() {
		if f.Type.Kind() == reflect.Slice {
			f.Type = reflect.StructOf([]reflect.StructField{
				{Name: "Len", Type: reflect.TypeFor[uint16](), Tag: reflect.StructTag(fmt.Sprintf("sliceOf:%q", goType))},
				{Name: "Items", Type: reflect.ArrayOf(capacity, f.Type.Elem())},
			})
		}
		fields = append(fields, reflect.StructField{Name: f.Name, Type: f.Type, Tag: f.Tag})
	}
	return reflect.StructOf(fields)
}

// sliceOwner names the struct in which a twin's field was a slice, or is empty.
func sliceOwner(t reflect.Type) string {
	if t.Kind() != reflect.Struct || t.NumField() != 2 {
		return ""
	}
	return t.Field(0).Tag.Get("sliceOf")
}

// Name returns the name of the Go type, as in "game.Move". A twin has its original's.
func (t *Type) Name() string {
	for _, f := range slices.Concat(t.fields, t.absent) {
		if f.typ.slice {
			return sliceOwner(f.typ.goType)
		}
	}
	return t.goType.String()
}

// items returns the elements of an array, or those that a slice has.
func (v Value) items() (array Value, n int) {
	if v.typ.slice {
		return v.member(v.typ.fields[1]), int(binary.LittleEndian.Uint16(v.data))
	}
	return v, v.typ.goType.Len()
}

func (t *Type) validateSlice(data []byte) error {
	array, n := Value{t, data}.items()
	if n > array.typ.goType.Len() || slices.ContainsFunc(array.data[n*array.typ.elem.Size:], func(b byte) bool { return b != 0 }) {
		return errors.New("a slice is too long, or has data beyond its length")
	}
	return nil
}

// EncodeValue appends the canonical bytes of a value of t's Go type, or of the struct
// that t is the twin of.
func (t *Type) EncodeValue(dst []byte, value reflect.Value) ([]byte, error) {
	twin := reflect.New(t.goType)
	if value.Type() == t.goType {
		twin.Elem().Set(value)
		return t.Append(dst, twin.UnsafePointer(), 1), nil
	}
	for i := range value.NumField() {
		from, to := value.Field(i), twin.Elem().Field(i)
		if from.Kind() != reflect.Slice {
			to.Set(from)
			continue
		}
		if room := to.Field(1).Len(); from.Len() > room {
			return dst, fmt.Errorf("field %s has %d items, over the limit of %d; split the command", value.Type().Field(i).Name, from.Len(), room)
		}
		to.Field(0).SetUint(uint64(reflect.Copy(to.Field(1), from)))
	}
	return t.Append(dst, twin.UnsafePointer(), 1), nil
}

// DecodeTwin sets a struct with slices from canonical bytes of any origin. T describes its twin.
func (t *Type) DecodeTwin(value reflect.Value, canonical []byte) error {
	if err := t.check(canonical); err != nil {
		return err
	}
	twin := reflect.New(t.goType)
	t.Unpack(t.Memory(twin.UnsafePointer(), 1), canonical)
	for i := range value.NumField() {
		from, to := twin.Elem().Field(i), value.Field(i)
		if to.Kind() == reflect.Slice {
			from = from.Field(1).Slice(0, int(from.Field(0).Uint()))
		}
		to.Set(from)
	}
	return nil
}
