package plain

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A field can belong to only some versions of a game's rules, by a tag such as
// `isotick:"since=2"` or `isotick:"since=2,removed=4"`. Under any other version it is
// absent: like padding it is not hashed or stored, and it must stay zero.

// inRules reports whether a version of the rules has a field.
func inRules(f reflect.StructField, path string, rules int) (bool, error) {
	tag, tagged := f.Tag.Lookup("isotick")
	if !tagged {
		return true, nil
	}
	present := true
	for setting := range strings.SplitSeq(tag, ",") {
		key, text, _ := strings.Cut(strings.TrimSpace(setting), "=")
		version, err := strconv.Atoi(text)
		if err != nil || version < 1 || key != "since" && key != "removed" {
			return false, fmt.Errorf(`%s has the tag isotick:%q; write "since=N" or "removed=N", with a version of the rules`, subject(path), tag)
		}
		reached := rules == 0 || rules >= version
		present = present && reached == (key == "since")
	}
	return present, nil
}

// A gap is bytes of an absent field, in memory.
type gap struct {
	offset, size int
	name         string
}

func (p *packing) collectAbsent(f field, offset int) {
	var inner packing
	inner.collect(f.typ, offset+f.offset)
	for _, r := range inner.runs {
		p.gaps = append(p.gaps, gap{r.offset, r.width * r.count, f.name})
	}
	p.gaps = append(p.gaps, inner.gaps...)
}

// HasAbsent reports whether the type has a field that its version of the rules lacks.
func (t *Type) HasAbsent() bool { return len(t.gaps) > 0 }

// CheckAbsent returns an error if an absent field of one of n values is not zero.
func (t *Type) CheckAbsent(values unsafe.Pointer, n int) error {
	for memory := t.Memory(values, n); len(memory) > 0; memory = memory[t.Stride:] {
		for _, g := range t.gaps {
			if slices.ContainsFunc(memory[g.offset:][:g.size], func(b byte) bool { return b != 0 }) {
				return fmt.Errorf("field %s of %s is not zero, but its tag leaves it out of this version of the rules, "+
					"so it would not be hashed or saved; set it only in the versions that have it", g.name, t.goType)
			}
		}
	}
	return nil
}

func (t *Type) clearAbsent(memory []byte) {
	for ; t.HasAbsent() && len(memory) > 0; memory = memory[t.Stride:] {
		for _, g := range t.gaps {
			clear(memory[g.offset:][:g.size])
		}
	}
}

// absentMembers lists a struct's absent fields, with those of embedded structs.
func (t *Type) absentMembers() []field {
	absent := slices.Clone(t.absent)
	for _, f := range t.fields {
		if f.embedded {
			absent = append(absent, f.typ.absentMembers()...)
		}
	}
	return absent
}

// isAbsent reports whether a key of JSON names an absent field.
func (t *Type) isAbsent(key string) bool {
	return slices.ContainsFunc(t.absentMembers(), func(f field) bool { return f.key == key || looseEqual(f.name, key) })
}
