package ecs

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"reflect"
	"unsafe"
)

// An asset is a table of constants. Snapshots name it and do not hold it.
type asset struct {
	described
	data   unsafe.Pointer
	length int
	sum    uint64
	digest [sha256.Size]byte
}

// RegisterAsset declares constants that results depend on, such as terrain or
// a table of rules. Replays and snapshots hold their digest, so a changed table
// is reported as that and not as a desync. The values must never change
// afterwards. It panics if T is not plain data or the name is taken.
func RegisterAsset[T any](w *World, name string, values []T) {
	w.registerAsset(reflect.TypeFor[T](), name, unsafe.Pointer(unsafe.SliceData(values)), len(values), values)
}

func (w *World) registerAsset(item reflect.Type, name string, data unsafe.Pointer, length int, handle any) {
	a := &asset{described: w.describeNew(item, name, KindAsset), data: data, length: length}
	a.sum = a.contentHash()
	a.digest = sha256.Sum256(a.typ.Canonical(a.data, a.length, &w.scratch.packed))
	a.shape += fmt.Sprintf(" sha256:%x", a.digest)
	w.addPart(a, handle)
}

// contentHash lets a table have values in fields that its version of the rules lacks.
func (a *asset) contentHash() uint64 {
	return hashBytes(a.typ.Canonical(a.data, a.length, &a.world.scratch.packed))
}

func (a *asset) unused() bool      { return false }
func (a *asset) hash() uint64      { return a.sum }
func (a *asset) save(*saver)       {}
func (a *asset) restore(*restorer) {}

func (a *asset) values() iter.Seq2[Key, Value] { return a.indexedValues(a.data, a.length) }

func (a *asset) value(k Key) (Value, bool) { return a.indexedValue(a.data, a.length, k.Index) }
