// Package plain describes plain data: the types that may be state, their
// canonical bytes, and their forms as text and JSON.
//
//isotick:deterministic
package plain

import (
	"fmt"
	"reflect"
	"strings"
)

// MaxSize is the most canonical bytes that one value may have.
const MaxSize = 1 << 20

// TextSize is the size of a text value in bytes.
const TextSize = 32

type kind uint8

const (
	kindBool kind = iota
	kindInt
	kindUint
	kindNum
	kindDouble
	kindEntity
	kindList
	kindText
	kindArray
	kindStruct
)

// A Type is the layout of a plain Go type, in memory and as canonical bytes.
type Type struct {
	Size   int // canonical bytes
	Stride int // bytes in memory, with padding

	kind    kind
	goType  reflect.Type
	fields  []field // of a struct
	members []field // the same, as flatten gives them
	absent  []field // of a struct: those that its version of the rules lacks
	elem    *Type   // of an array
	slice   bool    // the struct stands for a slice of a command
	packing
}

type field struct {
	name     string
	key      string // the name in JSON
	embedded bool
	offset   int // in memory
	at       int // in canonical bytes
	typ      *Type
}

const module = "github.com/isotick/isotick/"

// builtInKind recognises the runtime's own value types, which name their kind in a tag
// on their first field. So a type that is defined from one of them counts too.
func builtInKind(t reflect.Type) (k kind, ok bool) {
	if t.NumField() > 0 && strings.HasPrefix(t.Field(0).PkgPath, module) {
		k, ok = builtInKinds[t.Field(0).Tag.Get("plain")]
	}
	return k, ok
}

var builtInKinds = map[string]kind{"num": kindNum, "double": kindDouble, "entity": kindEntity, "list": kindList, "text": kindText}

// For returns the layout of T, or says which field is not plain data and what
// to use instead.
func For[T any]() (*Type, error) { return Of(reflect.TypeFor[T]()) }

// Of is For with a reflected type.
func Of(goType reflect.Type) (*Type, error) { return ForRules(goType, 0) }

// ForRules is [Of] under one version of a game's rules, or under the latest for 0.
func ForRules(goType reflect.Type, rules int) (*Type, error) {
	t, err := describe(goType, "", rules)
	if err != nil {
		return nil, err
	}
	t.plan()
	return t, nil
}

// MustFor is For, for the runtime's own types.
func MustFor[T any]() *Type {
	t, err := For[T]()
	if err != nil {
		panic(err)
	}
	return t
}

func describe(goType reflect.Type, path string, rules int) (*Type, error) {
	t := &Type{goType: goType, Stride: int(goType.Size()), Size: int(goType.Size())}
	var err error
	switch goType.Kind() {
	case reflect.Bool:
		t.kind = kindBool
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		t.kind = kindInt
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		t.kind = kindUint
	case reflect.Array:
		t.kind = kindArray
		if t.elem, err = describe(goType.Elem(), path+"[0]", rules); err == nil {
			t.Size = t.elem.Size * goType.Len()
		}
	case reflect.Struct:
		err = t.describeStruct(path, rules)
	default:
		err = fmt.Errorf("%s is %s", subject(path), objection(goType))
	}
	if err == nil && t.Size > MaxSize {
		err = fmt.Errorf("%s has %d bytes, over the limit of %d; use a list or a grid", subject(path), t.Size, MaxSize)
	}
	return t, err
}

func (t *Type) describeStruct(path string, rules int) error {
	if k, ok := builtInKind(t.goType); ok {
		t.kind = k
		return nil
	}
	t.kind, t.Size, t.slice = kindStruct, 0, sliceOwner(t.goType) != ""
	for f := range t.goType.Fields() {
		typ, err := describe(f.Type, joinPath(path, f.Name), rules)
		if err != nil {
			return err
		}
		if f.Name == "_" { // Go need not copy a blank field, so it is padding
			continue
		}
		described := field{
			name: f.Name, key: JSONKey(f), embedded: f.Anonymous && typ.IsStruct(),
			offset: int(f.Offset), at: t.Size, typ: typ,
		}
		switch present, err := inRules(f, joinPath(path, f.Name), rules); {
		case err != nil:
			return err
		case present:
			t.fields, t.Size = append(t.fields, described), t.Size+typ.Size
		default:
			t.absent = append(t.absent, described)
		}
	}
	t.members = t.flatten()
	return nil
}

func subject(path string) string {
	if path == "" {
		return "the type"
	}
	return "field " + path
}

func joinPath(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

func objection(t reflect.Type) string {
	switch k := t.Kind(); k {
	case reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128:
		return fmt.Sprintf("a %s, which differs between platforms; use fixed.Num or double.Num", k)
	case reflect.Int:
		return "an int, whose size differs between platforms; use int32 or int64"
	case reflect.Uint, reflect.Uintptr:
		return fmt.Sprintf("a %s, whose size differs between platforms; use uint32 or uint64", k)
	case reflect.String:
		return "a string, which points outside the world; use ecs.Text"
	case reflect.Slice:
		return "a slice, which points outside the world; use an array or ecs.List"
	case reflect.Map:
		return "a map, which has no fixed order; use an ecs.List kept sorted, or a component"
	case reflect.Pointer, reflect.UnsafePointer:
		return "a pointer, which a snapshot cannot follow; use the value itself or an ecs.Entity"
	case reflect.Interface:
		return "an interface, which a snapshot cannot follow; use an integer that names the case"
	default:
		return fmt.Sprintf("a %s, which is not data; use an integer that names it", k)
	}
}

// Go returns the Go type that t describes.
func (t *Type) Go() reflect.Type { return t.goType }

// Signature lists the type's scalars in order, without names or nesting of
// structs, such as "num num 4*(u8 bool)". Types with one signature have the
// same canonical bytes and meaning.
func (t *Type) Signature() string { return t.layout(false).Signature() }
