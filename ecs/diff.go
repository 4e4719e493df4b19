package ecs

import (
	"bytes"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/plain"
)

// missing is the side of a Difference that has no value.
const missing = "absent"

// A Difference is one field on which two worlds disagree.
type Difference struct {
	Part string
	Kind Kind
	Key  Key
	// Field is a path such as "Cargo[2].Weight". It is empty where a whole
	// value is a scalar or is absent on one side, and in parentheses for the
	// world's own records, such as "(row)".
	Field string
	A, B  string // the two values, printed exactly, or "absent"
}

func (d Difference) String() string {
	return fmt.Sprintf("%s: %s and %s", d.Place(), d.A, d.B)
}

// Place names what differs, as in "entity 5:1 velocity.X" or "owner[1042]".
func (d Difference) Place() string {
	place := d.Part
	isRecord := strings.HasPrefix(d.Field, "(")
	if !d.Key.List.IsZero() {
		place += " " + d.Key.List.String()
	}
	if !isRecord && (d.Kind == KindGrid || d.Kind == KindAsset || !d.Key.List.IsZero()) {
		place += "[" + strconv.Itoa(d.Key.Index) + "]"
	}
	switch {
	case d.Field == "" || d.Field[0] == '[':
		place += d.Field
	case isRecord:
		place += " " + d.Field
	default:
		place += "." + d.Field
	}
	if !d.Key.Entity.IsZero() {
		place = "entity " + d.Key.Entity.String() + " " + place
	}
	return place
}

// Diff yields the differences between two worlds, field by field. Values come
// first, by part; differences of mere order and allocation come last. If the
// worlds' hashes differ, there is at least one.
func Diff(a, b Reader) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		pairs := unequalParts(a.world, b.world)
		for _, pair := range pairs {
			if !pair.diffValues(yield) {
				return
			}
		}
		for _, pair := range pairs {
			if pair.comparable() && !pair.diffRecords(yield) {
				return
			}
		}
	}
}

// A partPair is the parts of one name in two worlds; one may be nil.
type partPair struct{ a, b part }

func unequalParts(a, b *World) []partPair {
	var pairs []partPair
	a.collect()
	b.collect()
	// Equal columns say nothing once their rows belong to other entities.
	reordered := a.structure.hash() != b.structure.hash()
	for _, p := range a.parts {
		pair := partPair{p, b.part(p.about().name)}
		suspect := reordered && p.about().kind == KindComponent && pair.comparable()
		if suspect || partHash(pair.a) != partHash(pair.b) || !pair.comparable() && !p.unused() {
			pairs = append(pairs, pair)
		}
	}
	for _, p := range b.parts {
		if a.part(p.about().name) == nil && !p.unused() {
			pairs = append(pairs, partPair{nil, p})
		}
	}
	return pairs
}

func (p partPair) comparable() bool { return typeOfPart(p.a) == typeOfPart(p.b) }

func typeOfPart(p part) string {
	switch p := p.(type) {
	case nil:
		return missing
	case *asset: // its shape has its digest, and the values say more
		return "asset of " + p.typ.Signature()
	default:
		return p.about().kind.String() + " of " + p.about().shape
	}
}

func (p partPair) difference(key Key, field, a, b string) Difference {
	either := p.a
	if either == nil {
		either = p.b
	}
	return Difference{either.about().name, either.about().kind, key, field, a, b}
}

func (p partPair) diffValues(yield func(Difference) bool) bool {
	if !p.comparable() {
		return yield(p.difference(Key{}, "(type)", typeOfPart(p.a), typeOfPart(p.b)))
	}
	for key, a := range suspects(p.a, p.b) {
		b, ok := p.b.value(key)
		if !ok && !yield(p.difference(key, "", a.String(), missing)) || ok && !p.diffFields(key, a, b, yield) {
			return false
		}
	}
	for key, b := range suspects(p.b, p.a) {
		if _, ok := p.a.value(key); !ok && !yield(p.difference(key, "", missing, b.String())) {
			return false
		}
	}
	return true
}

// suspects yields the values of a part, but may leave out some that another of
// its type has too. Most of a large grid or set of lists is then never unpacked.
func suspects(p, other part) iter.Seq2[Key, Value] {
	switch p := p.(type) {
	case *grid:
		return p.valuesUnlike(other.(*grid))
	case *listStore:
		return p.valuesUnlike(other.(*listStore))
	}
	return p.values()
}

func (p partPair) diffFields(key Key, a, b Value, yield func(Difference) bool) bool {
	if bytes.Equal(plain.Bytes(a), plain.Bytes(b)) {
		return true
	}
	var others []Value
	for _, scalar := range b.Fields() {
		others = append(others, scalar)
	}
	for path, scalar := range a.Fields() {
		other := others[0]
		others = others[1:]
		if !bytes.Equal(plain.Bytes(scalar), plain.Bytes(other)) && !yield(p.difference(key, path, scalar.String(), other.String())) {
			return false
		}
	}
	return true
}

// A record is a fact that the world keeps for itself and that is state too.
type record struct {
	key   Key
	field string
	value string
}

func (p partPair) diffRecords(yield func(Difference) bool) bool {
	a, b := recordsOf(p.a), recordsOf(p.b)
	inA, inB := indexRecords(a), indexRecords(b)
	for _, r := range a {
		other, ok := inB[record{key: r.key, field: r.field}]
		if !ok {
			other = missing
		}
		if other != r.value && !yield(p.difference(r.key, r.field, r.value, other)) {
			return false
		}
	}
	for _, r := range b {
		if _, ok := inA[record{key: r.key, field: r.field}]; !ok && !yield(p.difference(r.key, r.field, missing, r.value)) {
			return false
		}
	}
	return true
}

func indexRecords(records []record) map[record]string {
	index := make(map[record]string, len(records))
	for _, r := range records {
		index[record{key: r.key, field: r.field}] = r.value
	}
	return index
}

func recordsOf(p part) []record {
	var records []record
	var free []Entity
	switch p := p.(type) {
	case *structure:
		free = p.world.free.handles
		for _, t := range p.world.ordered {
			for row, e := range t.gather() {
				records = append(records, record{Key{Entity: e}, "(row)", fmt.Sprintf("%d of %v", row, t.names)})
			}
		}
	case *listStore:
		free = p.free.handles
		for _, l := range p.living() {
			key := Key{List: List[any]{l.entityIndex, l.generation}}
			records = append(records, record{key, "(owner)", p.heads[l.entityIndex].owner.String()})
		}
	}
	for i, handle := range free {
		records = append(records, record{Key{}, fmt.Sprintf("(free handle %d)", i), handle.String()})
	}
	return records
}
