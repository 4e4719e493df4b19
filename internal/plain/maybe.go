package plain

import (
	"encoding/json"
	"slices"
	"strings"
)

// isMaybe recognises an ecs.Maybe, whose fields are a value and a bool. One that
// holds another is left a struct, since null could mean either.
func (t *Type) isMaybe() bool {
	return t.kind == kindStruct && t.goType.PkgPath() == module+"ecs" && strings.HasPrefix(t.goType.Name(), "Maybe[") &&
		!t.fields[0].typ.isMaybe()
}

// Go code can make a Maybe that is not given and yet not zero. So that an export
// loses nothing, its value is written under this key.
const absentKey = "(absent)"

// maybeText prints a Maybe, given a way to print its value.
func (v Value) maybeText(show func(Value) string) string {
	value, given := v.member(v.typ.fields[0]), v.member(v.typ.fields[1])
	switch {
	case given.data[0] != 0:
		return show(value)
	case slices.ContainsFunc(value.data, func(b byte) bool { return b != 0 }):
		return `{"` + absentKey + `":` + show(value) + "}"
	}
	return "null"
}

func (v Value) parseMaybe(data []byte, path string) error {
	value, given := v.member(v.typ.fields[0]), v.member(v.typ.fields[1])
	var members map[string]json.RawMessage
	if json.Unmarshal(data, &members) == nil && len(members) == 1 && members[absentKey] != nil {
		return value.parse(members[absentKey], path)
	}
	given.data[0] = 1
	return value.parse(data, path)
}
