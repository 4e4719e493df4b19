package plain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/decimal"
	"github.com/isotick/isotick/internal/suggest"
)

// ParseBool reads a switch as people type it.
func ParseBool(text string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	}
	return false, false
}

// Given returns the type of an ecs.Maybe's value, and any other type itself.
func (t *Type) Given() *Type {
	if t.isMaybe() {
		return t.fields[0].typ
	}
	return t
}

// IsNumber reports whether the type is written as a number, and if so, whether a whole one.
func (t *Type) IsNumber() (number, whole bool) {
	switch t.kind {
	case kindBool, kindEntity, kindList, kindText, kindArray, kindStruct:
		return false, false
	case kindInt, kindUint:
		_, _, named := t.newEnum()
		return !named, !named
	}
	return true, false
}

// ParseTyped is [Type.ParseJSON] for a value as people type it. Text and the names of an
// enum have no quotes, and letter case does not matter in a name or a bool.
func (t *Type) ParseTyped(text string) (Value, error) {
	v := t.Zero()
	if !t.isMaybe() {
		return v, v.parseTyped(text)
	}
	v.member(t.fields[1]).data[0] = 1
	return v, v.member(t.fields[0]).parseTyped(text)
}

func (v Value) parseTyped(text string) error {
	if _, _, ok := v.typ.newEnum(); ok {
		return v.parseName(text)
	}
	switch v.typ.kind {
	case kindBool:
		if on, ok := ParseBool(text); ok {
			text = fmt.Sprint(on)
		}
	case kindText:
		copy(v.data, text)
		return CheckText(text)
	case kindArray, kindStruct:
		return v.parse([]byte(text), "")
	case kindNum:
		if err := CheckFixed(text); err != nil {
			return err
		}
	case kindDouble:
		if err := CheckDouble(text); err != nil {
			return err
		}
	}
	return v.parseScalar([]byte(text))
}

// parseName reads an enum. A number will do if it has a name, or if no value has one.
func (v Value) parseName(text string) error {
	err := v.parseInteger(text, true)
	if err == nil {
		return nil
	}
	var known []string
	names := v.typ.enumNames()
	for _, n := range names {
		known = append(known, n.name)
	}
	if i := slices.IndexFunc(names, func(n named) bool { return strings.EqualFold(n.name, text) || fmt.Sprint(n.value) == text }); i >= 0 {
		return v.parseInteger(known[i], true)
	}
	if names != nil {
		return fmt.Errorf("%.40q is not a choice; %s", text, suggest.Hint(text, known))
	}
	if v.parseInteger(text, false) == nil {
		return nil
	}
	return err
}

// CheckFixed refuses a number that someone typed, if a fixed.Num would lose most of it.
func CheckFixed(text string) error {
	if d, ok := decimal.Scan(text); ok && d.TooFineForFixed() {
		kept, _ := fixed.Parse(text) // it is a small number
		return fmt.Errorf("%.40s is too fine for a fixed.Num, which has 9 decimals and would make it %s; use a smaller unit, or a double.Num", text, kept)
	}
	return nil
}

// CheckDouble is [CheckFixed] for a double.Num.
func CheckDouble(text string) error {
	if d, ok := decimal.Scan(text); ok && d.TooFineForDouble() {
		return fmt.Errorf("%.40s is too near to zero for a double.Num, which loses digits below 1e-307", text)
	}
	return nil
}
