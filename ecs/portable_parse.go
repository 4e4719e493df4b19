package ecs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/wire"
)

// ParseSaved reads a world's portable snapshot, of any format and origin. The
// result refers to data, which must not change while it is in use.
func ParseSaved(data []byte) (*Saved, error) {
	s, err := parseSaved(data)
	if err != nil {
		return nil, fmt.Errorf("ecs: snapshot: %w", err)
	}
	return s, nil
}

func parseSaved(data []byte) (*Saved, error) {
	if !bytes.HasPrefix(data, []byte(portableMagic)) {
		return nil, errors.New("this is not a snapshot of a world")
	}
	end := max(len(portableMagic), len(data)-checksumSize)
	p := &parser{Decoder: wire.NewDecoder(data[:end]), size: end}
	p.Bytes(len(portableMagic))
	version := p.Fixed(4)
	if p.Err() == nil && (version < 1 || version > portableVersion) {
		return nil, fmt.Errorf("it has format %d, but this build reads formats 1 to %d; update isotick", version, portableVersion)
	}
	if p.Err() != nil || binary.LittleEndian.Uint64(data[end:]) != hashBytes(data[:end]) {
		return nil, errors.New("it is damaged or cut short: its checksum does not match")
	}
	p.saved = &Saved{named: version > 1, byName: map[string]*savedPart{}}
	if p.partList(); p.Err() != nil {
		return nil, p.failure()
	}
	for _, part := range p.saved.parts {
		if p.contents(part); p.Err() != nil {
			return nil, fmt.Errorf("%s: %w", part, p.failure())
		}
	}
	if p.Finish() != nil {
		return nil, p.failure()
	}
	return p.saved, nil
}

// A parser reads bytes of any origin. After its first failure it returns
// zeros, and it allocates only in proportion to bytes that are there.
type parser struct {
	*wire.Decoder
	size  int // of all its bytes
	saved *Saved
}

func (p *parser) partList() {
	s := p.saved
	for i := range p.count(p.size, "parts") {
		part := &savedPart{name: p.string(), kind: Kind(p.Fixed(1))}
		shape := p.string()
		switch first := i == 0; {
		case plain.CheckName(part.name) != nil || part.kind > KindAsset:
			p.Failf("%s %.64q is not a part", part.kind, part.name)
		case first != (part.kind == KindEntities) || first != (part.name == structureName) || first && shape != "entity",
			i > 1 && s.parts[i-1].name >= part.name:
			p.Failf("its parts are out of order")
		}
		if p.shape(part, shape); p.Err() != nil {
			return
		}
		s.parts, s.byName[part.name] = append(s.parts, part), part
	}
	if len(s.parts) == 0 {
		p.Failf("it has no parts")
	}
}

func (p *parser) shape(part *savedPart, shape string) {
	if at := strings.LastIndexByte(shape, ' '); at >= 0 && (part.kind == KindGrid || part.kind == KindAsset) {
		shape, part.extent = shape[:at], shape[at:]
	}
	parse := plain.ParseSignature
	if p.saved.named {
		parse = plain.ParseLayout
	}
	var err error
	if part.layout, err = parse(shape); err != nil {
		p.Failf("%s: %v", part, err)
	} else if part.layout.Size == 0 && (part.kind == KindGrid || part.kind == KindLists) {
		p.Failf("%s holds no data", part)
	}
}

func (p *parser) contents(part *savedPart) {
	switch part.kind {
	case KindEntities:
		p.tables()
	case KindComponent:
		if part.count == 0 {
			p.Failf("no archetype has it")
		}
	case KindResource:
		part.count = 1
	case KindLists:
		p.lists(part)
	case KindGrid:
		var height int
		if _, err := fmt.Sscanf(part.extent, " %dx%d", &part.width, &height); err != nil || part.width < 1 || height < 1 || part.width > MaxGridCells/height {
			p.Failf("%.40q is not the size of a grid", part.extent)
		}
		part.count = part.width * height
	}
	if p.Err() == nil {
		part.values = p.take(part.count, part.layout.Size)
	}
}

func (p *parser) tables() {
	s := p.saved
	var living [][]Entity
	for i := range p.count(maxEntities, "archetypes") {
		t := savedRows{names: p.componentNames(), entities: p.handles()}
		if len(t.entities) == 0 || i > 0 && slices.Compare(s.tables[i-1].names, t.names) >= 0 {
			p.Failf("an archetype is empty or out of order")
		}
		if p.Err() != nil {
			return
		}
		for _, name := range t.names {
			part := s.byName[name]
			t.first, part.count = append(t.first, part.count), part.count+len(t.entities)
		}
		s.tables, living = append(s.tables, t), append(living, t.entities)
	}
	s.free = p.handles()
	s.generations = p.checkHandles(slices.Concat(living...), s.free)
}

func (p *parser) componentNames() []string {
	var names []string
	for i := range p.count(len(p.saved.parts), "components in an archetype") {
		name := p.string()
		if part := p.saved.byName[name]; part == nil || part.kind != KindComponent || i > 0 && names[i-1] >= name {
			p.Failf("an archetype names %.64q, which is unknown or out of order", name)
			return nil
		}
		names = append(names, name)
	}
	return names
}

func (p *parser) lists(part *savedPart) {
	living, free := p.handles(), p.handles()
	if len(living)+len(free) == 0 && !p.saved.named {
		p.Failf("it is listed but unused")
	}
	part.heads, part.free = make([]listHead, len(p.checkHandles(living, free))), free
	for i, l := range living {
		owner, length := Entity{uint32(p.Fixed(4)), uint32(p.Fixed(4))}, p.count(maxListBytes/part.layout.Size, "items")
		if !owner.IsZero() && !p.saved.Alive(owner) || i > 0 && living[i-1].entityIndex > l.entityIndex {
			p.Failf("list %s is out of order or its owner %s is gone", l, owner)
		}
		if length > p.size-part.count {
			p.Failf("it ends early")
		}
		if p.Err() != nil {
			return
		}
		part.heads[l.entityIndex] = listHead{generation: l.generation, length: uint32(length), owner: owner}
		part.count += length
	}
}

func (p *parser) failure() error { return fmt.Errorf("at byte %d: %w", p.Offset(), p.Err()) }

// take returns the bytes of n items, or nil.
func (p *parser) take(n, size int) []byte {
	return p.Bytes(int(min(int64(n)*int64(size), int64(p.Len())+1)))
}

func (p *parser) count(limit int, what string) int {
	n := p.Fixed(4)
	if n > uint64(limit) {
		p.Failf("%d %s are more than the %d possible", n, what, limit)
		return 0
	}
	return int(n)
}

func (p *parser) string() string { return string(p.take(p.count(p.size, "bytes of text"), 1)) }

func (p *parser) handles() []Entity {
	canonical := p.take(p.count(maxEntities, "handles"), entityType.Size)
	handles := make([]Entity, len(canonical)/entityType.Size)
	entityType.Unpack(memoryOf(handles), canonical)
	return handles
}

// checkHandles checks that living and free handles use each index from 0 up
// exactly once, and returns the living ones' generations by index.
func (p *parser) checkHandles(living, free []Entity) []uint32 {
	total := len(living) + len(free)
	if total > maxEntities {
		p.Failf("%d handles are more than the %d possible", total, maxEntities)
		return nil
	}
	generations, seen := make([]uint32, total), make([]bool, total)
	for i, e := range slices.Concat(living, free) {
		alive := i < len(living)
		retiredTooHigh := i > len(living) && e.generation == 0 && free[i-len(living)-1].generation != 0
		if uint(e.entityIndex) >= uint(total) || seen[e.entityIndex] || alive && e.generation == 0 || retiredTooHigh {
			p.Failf("handle %s is out of range or used twice", e)
			return nil
		}
		if seen[e.entityIndex] = true; alive {
			generations[e.entityIndex] = e.generation
		}
	}
	return generations
}
