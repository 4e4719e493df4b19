package ecs

import (
	"iter"
	"reflect"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

var byteType = plain.MustFor[uint8]()

// A Resource is the typed handle to a value that the world holds once.
type Resource[T any] struct {
	resource
	current *T
}

type resource struct {
	described
	data  unsafe.Pointer // to the Resource's value
	bytes ledger         // of its memory
}

// RegisterResource adds a resource with its first value. It panics if T is not
// plain data or the name is taken.
func RegisterResource[T any](w *World, name string, value T) *Resource[T] {
	r := &Resource[T]{resource{w.describeNew(reflect.TypeFor[T](), name, KindResource), unsafe.Pointer(&value), newLedger(byteType)}, &value}
	w.addPart(&r.resource, r)
	r.portable.setUp = r.encode(nil)
	return r
}

// Get returns the value. A resource never moves, so the pointer stays good,
// also across a restore.
func (r *Resource[T]) Get() *T { return r.current }

func (r *resource) unused() bool            { return false }
func (r *resource) hash() uint64            { return r.world.hashValues(r.typ, r.data, 1) }
func (r *resource) value(Key) (Value, bool) { return r.valueAt(r.data), true }

// ledger returns the ledger. The world cannot know when a resource is written,
// so all of it is compared with what was saved.
func (r *resource) ledger() *ledger {
	r.bytes.resize(r.typ.Stride, 0)
	return &r.bytes
}

func (r *resource) save(to *saver)         { to.array(r.ledger(), r.data) }
func (r *resource) restore(from *restorer) { r.ledger().restoreCopy(from, from.next(), r.data) }

//go:noinline
func (r *resource) values() iter.Seq2[Key, Value] {
	return func(yield func(Key, Value) bool) { yield(Key{}, r.valueAt(r.data)) }
}
