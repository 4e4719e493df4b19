package ecs

import (
	"errors"
	"slices"
	"unsafe"
)

var errShared = errors.New("ecs: structural change while the world is shared; " +
	"in a split loop use its Buffer, and in a system that declares its access add sim.Structure to Writes")

// A Buffer holds the structural changes of a split loop. They apply when the
// loop ends, in row order. A change to an entity that is gone by
// then does nothing.
type Buffer struct {
	world   *World
	changes []change
	payload []uint64 // the changes' values, in order, each starting on a word
}

type action uint8

const (
	destroyEntity action = iota
	addComponent
	removeComponent
	spawnEntity // the entity, unless zero, exists already and has no components
)

type change struct {
	action    action
	words     uint32 // of payload
	entity    Entity
	component *component
	spawner   *spawner
}

// Destroy is [World.Destroy] for a split loop.
func (b *Buffer) Destroy(e Entity) { b.record(change{action: destroyEntity, entity: e}, 0) }

// record notes a change and returns room for its values, which is good until
// the next one.
func (b *Buffer) record(c change, size uintptr) unsafe.Pointer {
	start := len(b.payload)
	c.words = uint32((size + 7) / 8)
	b.changes = append(b.changes, c)
	// One spare word keeps the pointer inside the slice when size is zero.
	b.payload = slices.Grow(b.payload, int(c.words)+1)[:start+int(c.words)]
	return unsafe.Pointer(&b.payload[:start+1][start])
}

// take moves another buffer's changes to the end of b.
func (b *Buffer) take(other *Buffer) {
	b.changes = append(b.changes, other.changes...)
	b.payload = append(b.payload, other.payload...)
	other.reset()
}

func (b *Buffer) reset() { b.changes, b.payload = b.changes[:0], b.payload[:0] }

func (b *Buffer) apply() {
	payload := b.payload
	for _, c := range b.changes {
		values := unsafe.Pointer(unsafe.SliceData(payload))
		payload = payload[c.words:]
		switch c.action {
		case destroyEntity:
			b.world.Destroy(c.entity)
		case addComponent:
			if cell := c.component.attach(c.entity); cell != nil {
				copyCell(cell, values, uintptr(c.component.typ.Stride))
			}
		case removeComponent:
			c.component.Remove(c.entity)
		case spawnEntity:
			c.spawner.finish(c.entity, values)
		}
	}
	b.reset()
}
