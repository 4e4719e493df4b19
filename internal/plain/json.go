package plain

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/jsonsplit"
	"github.com/isotick/isotick/internal/suggest"
)

// JSONKey is the name in a field's json tag, or else its name in snake case.
func JSONKey(f reflect.StructField) string {
	if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
		return name
	}
	var key []rune
	name := []rune(f.Name)
	for i, r := range name {
		startsWord := i > 0 && unicode.IsUpper(r) && name[i-1] != '_' &&
			(!unicode.IsUpper(name[i-1]) || i+1 < len(name) && unicode.IsLower(name[i+1]))
		if startsWord {
			key = append(key, '_')
		}
		key = append(key, unicode.ToLower(r))
	}
	return string(key)
}

// MarshalJSON writes the value exactly. Keys are field names in snake case,
// unless a json tag gives another.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.typ == nil {
		return []byte("null"), nil
	}
	return v.appendJSON(nil), nil
}

func (v Value) appendJSON(dst []byte) []byte {
	if v.typ.isMaybe() {
		return append(dst, v.maybeText(func(value Value) string { return string(value.appendJSON(nil)) })...)
	}
	if v.typ.kind == kindArray || v.typ.slice {
		array, n := v.items()
		dst = append(dst, '[')
		for i := range n {
			dst = append(array.element(i).appendJSON(dst), ',')
		}
		return append(bytes.TrimSuffix(dst, []byte(",")), ']')
	}
	switch v.typ.kind {
	case kindStruct:
		dst = append(dst, '{')
		for _, f := range v.typ.members {
			dst = append(v.member(f).appendJSON(append(appendString(dst, f.key), ':')), ',')
		}
		return append(bytes.TrimSuffix(dst, []byte(",")), '}')
	case kindText:
		return appendString(dst, v.text())
	case kindEntity, kindList:
		return appendString(dst, v.scalar())
	}
	if name, ok := v.enumName(); ok {
		return appendString(dst, name)
	}
	return append(dst, v.scalar()...)
}

func appendString(dst []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // a string always marshals
	return append(dst, quoted...)
}

// Keys lists the JSON keys of a struct type, and none for any other.
func (t *Type) Keys() []string {
	var keys []string
	for _, f := range t.members {
		keys = append(keys, f.key)
	}
	return keys
}

// IsStruct reports whether the type's JSON is an object.
func (t *Type) IsStruct() bool { return t.kind == kindStruct && !t.isMaybe() }

// ParseJSON reads a value of the type. Fields left out are zero; an unknown
// field or a number out of range is an error that names the field.
func (t *Type) ParseJSON(data []byte) (Value, error) {
	v := t.Zero()
	return v, v.parse(bytes.TrimSpace(data), "")
}

func (v Value) parse(data []byte, path string) error {
	switch {
	case string(data) == "null":
		return nil
	case v.typ.isMaybe():
		return v.parseMaybe(data, path)
	case v.typ.kind == kindArray || v.typ.slice:
		return v.parseArray(data, path)
	case v.typ.kind == kindStruct:
		return v.parseObject(data, path)
	}
	if err := v.parseScalar(data); err != nil {
		return atField(path, err)
	}
	return nil
}

func atField(path string, err error) error {
	if path == "" {
		return err
	}
	return fmt.Errorf("field %s: %w", path, err)
}

func (v Value) parseObject(data []byte, path string) error {
	if !json.Valid(data) || data[0] != '{' {
		return atField(path, fmt.Errorf("expected an object with the keys %s", strings.Join(v.typ.Keys(), ", ")))
	}
	members := v.typ.members
	given := make([]bool, len(members))
	for quoted, value := range jsonsplit.Members(string(data)) {
		key := jsonsplit.Unquoted(quoted)
		i := slices.IndexFunc(members, func(f field) bool { return f.key == key })
		if i < 0 {
			i = slices.IndexFunc(members, func(f field) bool { return looseEqual(f.name, key) })
		}
		if i < 0 && v.typ.isAbsent(key) { // one key map or script serves every version of the rules
			continue
		}
		if i < 0 {
			return fmt.Errorf("unknown field %.60q; %s", joinPath(path, key), suggest.Hint(key, v.typ.Keys()))
		}
		if given[i] {
			return fmt.Errorf("field %s is given twice", joinPath(path, members[i].key))
		}
		given[i] = true
		if err := v.member(members[i]).parse([]byte(value), joinPath(path, members[i].key)); err != nil {
			return err
		}
	}
	return nil
}

func (v Value) parseArray(data []byte, path string) error {
	array, _ := v.items()
	n := array.typ.goType.Len()
	unfit := func() error { return atField(path, fmt.Errorf("expected an array of at most %d items", n)) }
	if !json.Valid(data) || data[0] != '[' {
		return unfit()
	}
	for i, item := range jsonsplit.Elements(string(data)) {
		if i == n {
			return unfit()
		}
		if v.typ.slice {
			binary.LittleEndian.PutUint16(v.data, uint16(i+1))
		}
		if err := array.element(i).parse([]byte(item), path+"["+strconv.Itoa(i)+"]"); err != nil {
			return err
		}
	}
	return nil
}

func (v Value) parseScalar(data []byte) error {
	text := string(data)
	quoted := strings.HasPrefix(text, `"`) && json.Unmarshal(data, &text) == nil
	switch v.typ.kind {
	case kindBool:
		if text != "true" && text != "false" {
			return fmt.Errorf("%.40q is neither true nor false", text)
		}
		if text == "true" {
			v.data[0] = 1
		}
	case kindNum:
		n, err := fixed.Parse(text)
		v.setBits(uint64(n.Raw()))
		return err
	case kindDouble:
		n, err := double.Parse(text)
		v.setBits(n.Bits())
		return err
	case kindEntity, kindList:
		index, generation, err := ParseHandle(text)
		v.setBits(uint64(generation)<<32 | uint64(index))
		return err
	case kindText:
		if !quoted {
			return errors.New("expected a string")
		}
		copy(v.data, text)
		return CheckText(text)
	default:
		return v.parseInteger(text, quoted)
	}
	return nil
}

// CheckText says why a string cannot be a text value.
func CheckText(s string) error {
	if len(s) > TextSize {
		return fmt.Errorf("%.40q has %d bytes, and a text holds %d", s, len(s), TextSize)
	}
	if !utf8.ValidString(s) || strings.ContainsRune(s, 0) {
		return fmt.Errorf("%q is not UTF-8 without zero bytes", s)
	}
	return nil
}

func (v Value) parseInteger(text string, quoted bool) error {
	if e, value, ok := v.typ.newEnum(); ok && quoted {
		err := e.UnmarshalText([]byte(text))
		if value.CanInt() {
			v.setBits(uint64(value.Int()))
		} else {
			v.setBits(value.Uint())
		}
		return err
	}
	low, high := int64(0), uint64(math.MaxUint64)>>(64-8*v.typ.Size)
	if v.typ.kind == kindInt {
		low, high = ^int64(high>>1), high>>1
	}
	n, ok := WholeNumber(text)
	if fits := n.IsUint64() && n.Uint64() <= high || n.Sign() < 0 && n.IsInt64() && n.Int64() >= low; !ok || !fits {
		return fmt.Errorf("%.40q is not a whole number from %d to %d", text, low, high)
	}
	if n.Sign() < 0 {
		v.setBits(uint64(n.Int64()))
	} else {
		v.setBits(n.Uint64())
	}
	return nil
}

func (v Value) setBits(bits uint64) {
	copy(v.data, binary.LittleEndian.AppendUint64(nil, bits))
}

// BoolsAndFractions lists the type's bools in the order of its bytes, and its numbers that
// need not be whole. Each has two paths with dots: one of Go's names, and one of JSON's keys.
func (t *Type) BoolsAndFractions() (bools, fractions [][2]string) {
	var walk func(t *Type, names, keys string)
	walk = func(t *Type, names, keys string) {
		switch t.kind {
		case kindBool:
			bools = append(bools, [2]string{names, keys})
		case kindNum, kindDouble:
			fractions = append(fractions, [2]string{names, keys})
		case kindArray:
			for i := range t.goType.Len() {
				walk(t.elem, joinPath(names, strconv.Itoa(i)), joinPath(keys, strconv.Itoa(i)))
			}
		case kindStruct:
			for _, f := range t.members {
				walk(f.typ, joinPath(names, f.name), joinPath(keys, f.key))
			}
		}
	}
	walk(t, "", "")
	return bools, fractions
}
