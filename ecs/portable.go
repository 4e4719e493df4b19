package ecs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/isotick/isotick/internal/backstage"
	"github.com/isotick/isotick/internal/plain"
)

// docs/snapshot.md specifies the portable form.
const (
	portableMagic   = "ISOW"
	portableVersion = 1
	checksumSize    = 8
)

// MarshalBinary returns the portable snapshot: the same bytes for the same
// state, on every platform.
func (w *World) MarshalBinary() ([]byte, error) {
	w.mustBeSettled()
	w.auditAll() // a file must not hold what the hash lacks
	if err := w.guard.takeFault(); err != nil {
		return nil, err
	}
	used := slices.DeleteFunc(slices.Clone(w.parts), part.unused)
	out := appendUint32([]byte(portableMagic), portableVersion)
	out = appendUint32(out, uint32(len(used)))
	for _, p := range used {
		d := p.about()
		out = appendString(append(appendString(out, d.name), byte(d.kind)), d.shape)
	}
	for _, p := range used {
		out = p.encode(out)
	}
	return appendUint64(out, hashBytes(out)), nil
}

func appendString(out []byte, s string) []byte {
	return append(appendUint32(out, uint32(len(s))), s...)
}

func appendHandles(out []byte, handles []Entity) []byte {
	return entityType.Append(appendUint32(out, uint32(len(handles))), pointerTo(handles), len(handles))
}

// UnmarshalBinary replaces the state with a portable snapshot's. The world
// must have the parts that the snapshot uses. After an error it is as it was.
func (w *World) UnmarshalBinary(data []byte) error { return w.unmarshal(data, backstage.Grown{}) }

func (w *World) unmarshal(data []byte, grown backstage.Grown) error {
	d, err := openPortable(data)
	if err == nil {
		d.grown = grown
		err = w.decode(d)
	}
	if err != nil {
		return fmt.Errorf("ecs: snapshot: %w", err)
	}
	return w.restoreValidated(&Snapshot{d.out.state})
}

func openPortable(data []byte) (*decoder, error) {
	if !bytes.HasPrefix(data, []byte(portableMagic)) {
		return nil, errors.New("this is not a snapshot of a world")
	}
	end := max(len(portableMagic), len(data)-checksumSize)
	d := &decoder{data: data[:end], at: len(portableMagic), rowsWith: map[string][]int{}, out: saver{new(state), new(nodePool)}}
	if version := d.uint32(); d.err == nil && version != portableVersion {
		return nil, fmt.Errorf("it has format %d, but this build reads format %d; update isotick", version, portableVersion)
	}
	if d.err != nil || binary.LittleEndian.Uint64(data[end:]) != hashBytes(data[:end]) {
		return nil, errors.New("it is damaged or cut short: its checksum does not match")
	}
	return d, nil
}

// decode turns portable bytes into a snapshot in memory, without touching the world.
func (w *World) decode(d *decoder) error {
	listed, err := w.matchLayout(d)
	if err != nil {
		return err
	}
	for _, p := range w.parts {
		about := p.about()
		d.listed = listed[about.name]
		if !d.listed && about.kind != KindComponent && about.kind != KindLists {
			return fmt.Errorf("it lacks %s, which this world has", about)
		}
		if about.name == d.grown.Resource {
			d.grow()
		}
		p.decode(d)
		if about.kind == KindComponent && d.listed != (len(d.rowsWith[about.name]) > 0) {
			d.fail("its tables and its list of parts disagree")
		}
		if d.err != nil {
			return fmt.Errorf("%s: %w", about, d.err)
		}
	}
	if d.at != len(d.data) {
		d.fail("%d bytes are left over", len(d.data)-d.at)
	}
	d.out.layout = w.layout
	return d.err
}

// matchLayout checks that the world has every part that the snapshot lists.
func (w *World) matchLayout(d *decoder) (map[string]bool, error) {
	listed := map[string]bool{}
	previous := -1
	for range d.count(len(d.data), "parts") {
		name, kind, shape := d.string(), Kind(d.byte()), d.string()
		at, found := w.searchParts(name)
		if found && at <= previous {
			d.fail("its parts are out of order")
		}
		if d.err != nil {
			break
		}
		if !found || w.parts[at].about().kind != kind {
			return nil, fmt.Errorf("it needs %s %.64q, which this world lacks", kind, name)
		}
		switch about := w.parts[at].about(); {
		case name == d.grown.Resource && shape == d.grown.Shape, name != d.grown.Resource && about.shape == shape:
		case kind == KindAsset:
			return nil, fmt.Errorf("%s has changed since it was made: it needs %.200q, and this world has %q", about, shape, about.shape)
		default:
			return nil, fmt.Errorf("it holds %s as %.200q, but this world as %.200q", about, shape, about.shape)
		}
		listed[name], previous = true, at
	}
	return listed, d.err
}

// A decoder reads bytes of any origin. After its first failure it returns
// zeros, and it allocates only in proportion to bytes that are there.
type decoder struct {
	data    []byte
	at      int
	err     error
	out     saver
	scratch scratch

	grown backstage.Grown

	listed      bool             // the part being decoded is in the snapshot
	rowsWith    map[string][]int // by component name: the rows of each table that has it
	generations []uint32         // of the living entities by index, else 0
}

func (d *decoder) fail(format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("at byte %d: %s", d.at, fmt.Sprintf(format, args...))
	}
}

// take returns the bytes of n items, or nil.
func (d *decoder) take(n, size int) []byte {
	if size > 0 && n > (len(d.data)-d.at)/size {
		d.fail("it ends early")
	}
	if d.err != nil {
		return nil
	}
	d.at += n * size
	return d.data[d.at-n*size : d.at]
}

func (d *decoder) byte() byte {
	if b := d.take(1, 1); b != nil {
		return b[0]
	}
	return 0
}

func (d *decoder) uint32() uint32 {
	if b := d.take(1, 4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

func (d *decoder) count(limit int, what string) int {
	n := d.uint32()
	if uint64(n) > uint64(limit) {
		d.fail("%d %s are more than the %d possible", n, what, limit)
		return 0
	}
	return int(n)
}

func (d *decoder) string() string { return string(d.take(d.count(len(d.data), "bytes of text"), 1)) }

func (d *decoder) handles() []Entity {
	canonical := d.take(d.count(MaxEntities, "handles"), entityType.Size)
	handles := make([]Entity, len(canonical)/entityType.Size)
	entityType.Unpack(memoryOf(handles), canonical)
	return handles
}

// canonical returns the checked bytes of n values.
func (d *decoder) canonical(typ *plain.Type, n int) []byte {
	canonical := d.take(n, typ.Size)
	if err := typ.Validate(canonical); err != nil {
		d.fail("%v", err)
	}
	return canonical
}

// unpacked returns n values as they lie in memory, until the next call.
func (d *decoder) unpacked(typ *plain.Type, n int) (unsafe.Pointer, bool) {
	canonical := d.canonical(typ, n)
	if d.err != nil {
		return nil, false
	}
	data := d.scratch.gathering(n * typ.Stride)
	typ.Unpack(typ.Memory(data, n), canonical)
	return data, true
}

// values moves n values into the snapshot.
func (d *decoder) values(typ *plain.Type, n int) {
	if data, ok := d.unpacked(typ, n); ok {
		d.out.values(typ, data, n)
	}
}

// checkHandles checks that living and free handles use each index from 0 up
// exactly once, and returns the living ones' generations by index.
func (d *decoder) checkHandles(living, free []Entity) []uint32 {
	total := len(living) + len(free)
	if total > MaxEntities {
		d.fail("%d handles are more than the %d possible", total, MaxEntities)
		return nil
	}
	generations, seen := make([]uint32, total), make([]bool, total)
	for i, e := range slices.Concat(living, free) {
		alive := i < len(living)
		retiredTooHigh := i > len(living) && e.generation == 0 && free[i-len(living)-1].generation != 0
		if uint(e.entityIndex) >= uint(total) || seen[e.entityIndex] || alive && e.generation == 0 || retiredTooHigh {
			d.fail("handle %s is out of range or used twice", e)
			return nil
		}
		if seen[e.entityIndex] = true; alive {
			generations[e.entityIndex] = e.generation
		}
	}
	return generations
}
