package ecs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/plain"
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
	p := &parser{data: data[:end], at: len(portableMagic)}
	version := p.uint32()
	if p.err == nil && (version < 1 || version > portableVersion) {
		return nil, fmt.Errorf("it has format %d, but this build reads formats 1 to %d; update isotick", version, portableVersion)
	}
	if p.err != nil || binary.LittleEndian.Uint64(data[end:]) != hashBytes(data[:end]) {
		return nil, errors.New("it is damaged or cut short: its checksum does not match")
	}
	p.saved = &Saved{named: version > 1, byName: map[string]*savedPart{}}
	if p.partList(); p.err != nil {
		return nil, p.err
	}
	for _, part := range p.saved.parts {
		if p.contents(part); p.err != nil {
			return nil, fmt.Errorf("%s: %w", part, p.err)
		}
	}
	if p.at != len(p.data) {
		p.fail("%d bytes are left over", len(p.data)-p.at)
	}
	return p.saved, p.err
}

// A parser reads bytes of any origin. After its first failure it returns
// zeros, and it allocates only in proportion to bytes that are there.
type parser struct {
	data  []byte
	at    int
	err   error
	saved *Saved
}

func (p *parser) partList() {
	s := p.saved
	for i := range p.count(len(p.data), "parts") {
		part := &savedPart{name: p.string(), kind: Kind(p.byte())}
		shape := p.string()
		switch first := i == 0; {
		case plain.CheckName(part.name) != nil || part.kind > KindAsset:
			p.fail("%s %.64q is not a part", part.kind, part.name)
		case first != (part.kind == KindEntities) || first != (part.name == structureName) || first && shape != "entity",
			i > 1 && s.parts[i-1].name >= part.name:
			p.fail("its parts are out of order")
		}
		if p.shape(part, shape); p.err != nil {
			return
		}
		s.parts, s.byName[part.name] = append(s.parts, part), part
	}
	if len(s.parts) == 0 {
		p.fail("it has no parts")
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
		p.fail("%s: %v", part, err)
	} else if part.layout.Size == 0 && (part.kind == KindGrid || part.kind == KindLists) {
		p.fail("%s holds no data", part)
	}
}

func (p *parser) contents(part *savedPart) {
	switch part.kind {
	case KindEntities:
		p.tables()
	case KindComponent:
		if part.count == 0 {
			p.fail("no table has it")
		}
	case KindResource:
		part.count = 1
	case KindLists:
		p.lists(part)
	case KindGrid:
		var height int
		if _, err := fmt.Sscanf(part.extent, " %dx%d", &part.width, &height); err != nil || part.width < 1 || height < 1 || part.width > MaxGridCells/height {
			p.fail("%.40q is not the size of a grid", part.extent)
		}
		part.count = part.width * height
	}
	if p.err == nil {
		part.values = p.take(part.count, part.layout.Size)
	}
}

func (p *parser) tables() {
	s := p.saved
	var living [][]Entity
	for i := range p.count(MaxEntities, "tables") {
		t := savedRows{names: p.componentNames(), entities: p.handles()}
		if len(t.entities) == 0 || i > 0 && slices.Compare(s.tables[i-1].names, t.names) >= 0 {
			p.fail("a table is empty or out of order")
		}
		if p.err != nil {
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
	for i := range p.count(len(p.saved.parts), "components in a table") {
		name := p.string()
		if part := p.saved.byName[name]; part == nil || part.kind != KindComponent || i > 0 && names[i-1] >= name {
			p.fail("a table names %.64q, which is unknown or out of order", name)
			return nil
		}
		names = append(names, name)
	}
	return names
}

func (p *parser) lists(part *savedPart) {
	living, free := p.handles(), p.handles()
	if len(living)+len(free) == 0 && !p.saved.named {
		p.fail("it is listed but unused")
	}
	part.heads, part.free = make([]listHead, len(p.checkHandles(living, free))), free
	for i, l := range living {
		owner, length := Entity{p.uint32(), p.uint32()}, p.count(MaxListBytes/part.layout.Size, "items")
		if !owner.IsZero() && !p.saved.Alive(owner) || i > 0 && living[i-1].entityIndex > l.entityIndex {
			p.fail("list %s is out of order or its owner %s is gone", l, owner)
		}
		if length > len(p.data)-part.count {
			p.fail("it ends early")
		}
		if p.err != nil {
			return
		}
		part.heads[l.entityIndex] = listHead{generation: l.generation, length: uint32(length), owner: owner}
		part.count += length
	}
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("at byte %d: %s", p.at, fmt.Sprintf(format, args...))
	}
}

// take returns the bytes of n items, or nil.
func (p *parser) take(n, size int) []byte {
	if size > 0 && n > (len(p.data)-p.at)/size {
		p.fail("it ends early")
	}
	if p.err != nil {
		return nil
	}
	p.at += n * size
	return p.data[p.at-n*size : p.at]
}

func (p *parser) byte() byte {
	if b := p.take(1, 1); b != nil {
		return b[0]
	}
	return 0
}

func (p *parser) uint32() uint32 {
	if b := p.take(1, 4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

func (p *parser) count(limit int, what string) int {
	n := p.uint32()
	if uint64(n) > uint64(limit) {
		p.fail("%d %s are more than the %d possible", n, what, limit)
		return 0
	}
	return int(n)
}

func (p *parser) string() string { return string(p.take(p.count(len(p.data), "bytes of text"), 1)) }

func (p *parser) handles() []Entity {
	canonical := p.take(p.count(MaxEntities, "handles"), entityType.Size)
	handles := make([]Entity, len(canonical)/entityType.Size)
	entityType.Unpack(memoryOf(handles), canonical)
	return handles
}

// checkHandles checks that living and free handles use each index from 0 up
// exactly once, and returns the living ones' generations by index.
func (p *parser) checkHandles(living, free []Entity) []uint32 {
	total := len(living) + len(free)
	if total > MaxEntities {
		p.fail("%d handles are more than the %d possible", total, MaxEntities)
		return nil
	}
	generations, seen := make([]uint32, total), make([]bool, total)
	for i, e := range slices.Concat(living, free) {
		alive := i < len(living)
		retiredTooHigh := i > len(living) && e.generation == 0 && free[i-len(living)-1].generation != 0
		if uint(e.entityIndex) >= uint(total) || seen[e.entityIndex] || alive && e.generation == 0 || retiredTooHigh {
			p.fail("handle %s is out of range or used twice", e)
			return nil
		}
		if seen[e.entityIndex] = true; alive {
			generations[e.entityIndex] = e.generation
		}
	}
	return generations
}
