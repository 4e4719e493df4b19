package tiled

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
)

// Properties are the custom properties of something, as text in one spelling whatever
// the file's format: "true", "-3", "0.45", "#ffa33636", an object's ID, or a file's path
// from the level's folder. A member of a class or a list has a name such as "loot.gold"
// or "stops.0".
type Properties map[string]string

// Bool reports whether a property is there and true.
func (p Properties) Bool(name string) bool {
	key, _ := p.find(name)
	value, _ := plain.ParseBool(p[key])
	return value
}

// find returns the name under which a property was given. An exact match comes first.
func (p Properties) find(name string) (key string, ok bool) {
	if _, ok := p[name]; ok || len(p) == 0 {
		return name, ok
	}
	for _, key := range slices.Sorted(maps.Keys(p)) {
		if fold(key) == fold(name) {
			return key, true
		}
	}
	return name, false
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Decode sets the fields of the struct that into points to, from the properties of the
// same names. Letter case, spaces, hyphens and underscores do not matter. A field is plain
// data or a string, a colour goes into any uint32 as 0xRRGGBBAA, and an inner struct takes
// the members of a class.
//
// A field without a property keeps its value, so set the defaults first. Other properties
// are ignored, but one that looks like a misspelling of such a field is an error.
func (p Properties) Decode(into any) error {
	to := reflect.ValueOf(into)
	if to.Kind() != reflect.Pointer || to.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("tiled: Decode needs a pointer to a struct, and got %T", into)
	}
	d := decoding{left: maps.Clone(p)}
	if err := d.fields(to.Elem(), ""); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(d.left)) {
		if slices.Contains(d.given, fold(key)) {
			return fmt.Errorf("property %.64q is given twice, in different spellings", key)
		}
		if meant, ok := suggest.Nearest(fold(key), d.missing); ok && len(meant) > shortestMisspelt {
			return fmt.Errorf("property %.64q is unknown; did you mean %q?", key, meant)
		}
	}
	return nil
}

// shortestMisspelt is the length up to which names such as "hp" and "xp" may be alike on purpose.
const shortestMisspelt = 3

type decoding struct {
	left           Properties
	given, missing []string // the fields' folded names
}

func (d *decoding) fields(to reflect.Value, prefix string) error {
	for field, value := range to.Fields() {
		if !field.IsExported() {
			continue
		}
		name := prefix + plain.JSONKey(field)
		typ, err := plain.Of(field.Type)
		if field.Type.Kind() == reflect.Struct && (err != nil || typ.IsStruct()) {
			if name += "."; field.Anonymous {
				name = prefix
			}
			if err := d.fields(value, name); err != nil {
				return err
			}
			continue
		}
		if err != nil && field.Type.Kind() != reflect.String {
			return fmt.Errorf("tiled: field %s: %w", field.Name, err)
		}
		key, ok := d.left.find(name)
		if !ok {
			d.missing = append(d.missing, fold(name))
			continue
		}
		if err := set(value, typ, d.left[key]); err != nil {
			return fmt.Errorf("property %.64q: %w", key, err)
		}
		delete(d.left, key)
		d.given = append(d.given, fold(name))
	}
	return nil
}

func set(to reflect.Value, typ *plain.Type, text string) error {
	if color, ok := parseColor(text); ok && to.Kind() == reflect.Uint32 && text[0] == '#' {
		to.SetUint(uint64(color))
		return nil
	}
	if to.Kind() == reflect.String {
		to.SetString(text)
		return nil
	}
	if text == "" && to.Kind() == reflect.Uint32 { // a colour that is not set
		return nil
	}
	value, err := typ.ParseTyped(text)
	if err == nil {
		typ.Unpack(typ.Memory(to.Addr().UnsafePointer(), 1), plain.Bytes(value))
	}
	return err
}

// parseColor reads Tiled's #RRGGBB and #AARRGGBB.
func parseColor(text string) (Color, bool) {
	if text = strings.TrimPrefix(text, "#"); len(text) == 6 {
		text = "ff" + text
	}
	n, err := strconv.ParseUint(text, 16, 32)
	return Color(n<<8 | n>>24), err == nil && len(text) == 8
}
