package ecs

import (
	"iter"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

// A Value is a copy of plain data whose type the caller need not know. It has
// four methods:
//
//	String() string                    // exact, as in {X: 1.25, Target: 5:1}
//	MarshalJSON() ([]byte, error)      // exact, with keys in snake case
//	Fields() iter.Seq2[string, Value]  // every scalar, by its path
//	Field(path string) (Value, bool)   // one scalar, such as "Cargo[2].Weight"
type Value = plain.Value

// A Part describes one named piece of state.
type Part struct {
	Name string
	Kind Kind
	Zero Value // shows the fields of its values
	Hash Hash

	Width, Height int      // of a grid
	Stamp         uint64   // of a grid; see [Grid.Stamp]
	Digest        [32]byte // of an asset: the SHA-256 of its canonical bytes
}

// A Key says which of a part's values is meant.
type Key struct {
	Entity Entity    // that has the component, or owns the list
	List   List[any] // in a set of lists
	Index  int       // in a list, a grid or an asset
}

// Parts describes every part: "entities" first, then the others by name. A
// part that holds nothing, and so is left out of the root hash, has hash 0.
func (r Reader) Parts() []Part {
	r.world.collect()
	parts := make([]Part, len(r.world.parts))
	for i, p := range r.world.parts {
		about := p.about()
		parts[i] = Part{Name: about.name, Kind: about.kind, Zero: about.typ.Zero(), Hash: partHash(p)}
		switch p := p.(type) {
		case *grid:
			parts[i].Width, parts[i].Height = p.Size()
			parts[i].Stamp = p.Stamp()
		case *asset:
			parts[i].Digest = p.digest
		}
	}
	return parts
}

func partHash(p part) Hash {
	if p == nil || p.unused() {
		return 0
	}
	return Hash(p.hash())
}

// Values yields everything in the named part, in order. The values of
// "entities" are the living entities.
func (r Reader) Values(name string) (iter.Seq2[Key, Value], error) {
	p, err := r.find(name)
	if err != nil {
		return nil, err
	}
	return p.values(), nil
}

// Value returns one value of the named part, or false if there is none.
func (r Reader) Value(name string, key Key) (Value, bool) {
	if p := r.world.part(name); p != nil {
		return p.value(key)
	}
	return Value{}, false
}

// ChangedSince is [Grid.ChangedSince] for the named grid. For any other name it
// returns false.
func (r Reader) ChangedSince(name string, stamp uint64, indices []int) ([]int, bool) {
	if g, ok := r.world.part(name).(*grid); ok {
		return g.ChangedSince(stamp, indices)
	}
	return indices, false
}

func (d *described) valueAt(cell unsafe.Pointer) Value {
	return d.typ.Trusted(d.typ.Append(nil, cell, 1))
}

func (d *described) indexedValue(data unsafe.Pointer, n, index int) (Value, bool) {
	if index < 0 || index >= n {
		return Value{}, false
	}
	return d.valueAt(unsafe.Add(data, index*d.typ.Stride)), true
}

//go:noinline
func (d *described) indexedValues(data unsafe.Pointer, n int) iter.Seq2[Key, Value] {
	return func(yield func(Key, Value) bool) {
		for i := range n {
			if value, _ := d.indexedValue(data, n, i); !yield(Key{Index: i}, value) {
				return
			}
		}
	}
}
