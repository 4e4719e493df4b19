package ecs

import (
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/plain"
)

// docs/spec/snapshot.md specifies the portable form.
const (
	portableMagic   = "ISOW"
	portableVersion = 2
	checksumSize    = 8
)

// portable is what a part keeps for the sake of portable snapshots.
type portable struct {
	layout *plain.Layout // made when it is first needed

	setUp     []byte // of a resource: the value that set-up gave it
	filled    bool   // of a grid or a set of lists: set-up put something in it
	setUpHash uint64 // of that
}

func (d *described) namedLayout() *plain.Layout {
	if d.portable.layout == nil {
		d.portable.layout = d.typ.Layout()
	}
	return d.portable.layout
}

// extent is what a shape has after the signature: a grid's size or an asset's digest.
func (d *described) extent() string { return strings.TrimPrefix(d.shape, d.typ.Signature()) }

// MarshalBinary returns the portable snapshot: the same bytes for the same
// state, on every platform. It names each field, so that it can still be loaded
// after the types have changed.
func (w *World) MarshalBinary() ([]byte, error) {
	w.mustBeSettled()
	w.auditAll() // a file must not hold what the hash lacks
	if slices.ContainsFunc(w.parts, func(p part) bool { return p.about().typ.HasAbsent() }) {
		w.Hash() // which checks that those fields are zero
	}
	if err := w.guard.takeFault(); err != nil {
		return nil, err
	}
	// An empty set of lists is listed, so that a later build can tell it from a new one.
	used := slices.DeleteFunc(slices.Clone(w.parts), func(p part) bool { return p.about().kind == KindComponent && p.unused() })
	out := appendUint32([]byte(portableMagic), portableVersion)
	out = appendUint32(out, uint32(len(used)))
	for _, p := range used {
		d := p.about()
		out = appendString(append(appendString(out, d.name), byte(d.kind)), d.namedLayout().String()+d.extent())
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

func (s *structure) encode(out []byte) []byte {
	w := s.world
	used := slices.DeleteFunc(slices.Clone(w.ordered), func(t *table) bool { return t.count() == 0 })
	out = appendUint32(out, uint32(len(used)))
	for _, t := range used {
		out = appendUint32(out, uint32(len(t.names)))
		for _, name := range t.names {
			out = appendString(out, name)
		}
		out = appendHandles(out, t.gather())
	}
	return appendHandles(out, w.free.handles)
}

func (c *component) encode(out []byte) []byte {
	for _, col := range c.ordered {
		out = c.typ.Append(out, col.gather(), col.table.count())
	}
	return out
}

func (r *resource) encode(out []byte) []byte { return r.typ.Append(out, r.data, 1) }

func (s *listStore) encode(out []byte) []byte {
	living := s.living()
	out = appendHandles(appendHandles(out, living), s.free.handles)
	for _, l := range living {
		head := &s.heads[l.entityIndex]
		out = appendUint32(plain.Encode(entityType, out, &head.owner), head.length)
	}
	for _, l := range living {
		out = s.typ.Append(out, s.bodies[l.entityIndex].data, int(s.heads[l.entityIndex].length))
	}
	return out
}

func (g *grid) encode(out []byte) []byte { return g.typ.Append(out, g.data, g.width*g.height) }

func (a *asset) encode(out []byte) []byte { return out }
