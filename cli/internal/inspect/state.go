// Package inspect copies a world's state, and the layout of its types, for a report.
package inspect

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay/jsonl"
)

// A Filter picks what to read of a world.
type Filter struct {
	Entity *ecs.Entity // nil for all
	Parts  []string    // nil for all
	Limit  int         // -1 for none
}

// A State is a copy of some of a world, by name.
type State struct {
	Parts     []partInfo    `json:"parts"`
	Resources jsonl.Object  `json:"resources"`
	Entities  []entityState `json:"entities"`
	Lists     []listState   `json:"lists"` // those with items
	Cells     []cellState   `json:"cells"`
	Omitted   int           `json:"omitted"` // entities, items and cells past the limit
}

type partInfo struct {
	Name   string   `json:"name"`
	Kind   string   `json:"kind"`
	Hash   ecs.Hash `json:"hash"`
	Count  *int     `json:"count,omitempty"` // of its values
	Width  int      `json:"width,omitempty"`
	Height int      `json:"height,omitempty"`
}

// Holds says how much the part holds.
func (p partInfo) Holds() string {
	switch {
	case p.Width > 0:
		return fmt.Sprintf("%d × %d", p.Width, p.Height)
	case p.Count != nil:
		return fmt.Sprint(*p.Count)
	}
	return ""
}

type entityState struct {
	Entity     ecs.Entity   `json:"entity"`
	Components jsonl.Object `json:"components"`
}

type listState struct {
	Part  string      `json:"part"`
	List  string      `json:"list"`
	Owner ecs.Entity  `json:"owner"`
	Items []ecs.Value `json:"items"`
}

type cellState struct {
	Part  string    `json:"part"`
	Index int       `json:"index"`
	X     *int      `json:"x,omitempty"` // in a grid
	Y     *int      `json:"y,omitempty"`
	Value ecs.Value `json:"value"`
}

// Read copies what the filter picks.
func (f *Filter) Read(world ecs.Reader) *State {
	s := &State{Parts: []partInfo{}, Entities: []entityState{}, Lists: []listState{}, Cells: []cellState{}}
	var components []string
	for _, part := range world.Parts() {
		named := slices.Contains(f.Parts, part.Name)
		owned := part.Kind == ecs.KindComponent || part.Kind == ecs.KindLists
		if !named && (f.Parts != nil || f.Entity != nil && !owned) {
			continue
		}
		info := partInfo{Name: part.Name, Kind: part.Kind.String(), Hash: part.Hash, Width: part.Width, Height: part.Height}
		values, _ := world.Values(part.Name) // the world listed it
		switch part.Kind {
		case ecs.KindEntities:
			info.Count = new(world.Count())
		case ecs.KindComponent:
			components, info.Count = append(components, part.Name), new(count(values))
		case ecs.KindResource:
			value, _ := world.Value(part.Name, ecs.Key{})
			s.Resources = append(s.Resources, jsonl.Member{Key: part.Name, Value: value})
		case ecs.KindLists:
			info.Count = new(count(values))
			f.readLists(s, part, values)
		default:
			if named {
				f.readCells(s, part, values)
			}
		}
		s.Parts = append(s.Parts, info)
	}
	f.readEntities(s, world, components)
	return s
}

func count(values iter.Seq2[ecs.Key, ecs.Value]) (n int) {
	for range values {
		n++
	}
	return n
}

// Living returns the living entities by index.
func Living(world ecs.Reader) (all []ecs.Entity) {
	values, _ := world.Values("entities") // every world has them
	for key := range values {
		all = append(all, key.Entity)
	}
	slices.SortFunc(all, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return all
}

func (f *Filter) readEntities(s *State, world ecs.Reader, components []string) {
	everyone := f.Parts == nil || slices.Contains(f.Parts, "entities")
	for _, e := range Living(world) {
		if f.Entity != nil && e != *f.Entity {
			continue
		}
		found := entityState{Entity: e}
		for _, name := range components {
			if value, has := world.Value(name, ecs.Key{Entity: e}); has {
				found.Components = append(found.Components, jsonl.Member{Key: name, Value: value})
			}
		}
		if (everyone || f.Entity != nil || found.Components != nil) && f.admit(s, len(s.Entities)) {
			s.Entities = append(s.Entities, found)
		}
	}
}

// admit reports whether there is room for one more, and counts it if not.
func (f *Filter) admit(s *State, shown int) bool {
	full := f.Limit >= 0 && shown >= f.Limit
	if full {
		s.Omitted++
	}
	return !full
}

func (f *Filter) readLists(s *State, part ecs.Part, values iter.Seq2[ecs.Key, ecs.Value]) {
	shown := 0
	for key, value := range values {
		if f.Entity != nil && key.Entity != *f.Entity || !f.admit(s, shown) {
			continue
		}
		if shown++; key.Index == 0 {
			s.Lists = append(s.Lists, listState{Part: part.Name, List: key.List.String(), Owner: key.Entity})
		}
		list := &s.Lists[len(s.Lists)-1]
		list.Items = append(list.Items, value)
	}
}

func (f *Filter) readCells(s *State, part ecs.Part, values iter.Seq2[ecs.Key, ecs.Value]) {
	before := len(s.Cells)
	for key, value := range values {
		if bytes.Equal(plain.Bytes(value), plain.Bytes(part.Zero)) || !f.admit(s, len(s.Cells)-before) {
			continue
		}
		cell := cellState{Part: part.Name, Index: key.Index, Value: value}
		if part.Width > 0 {
			cell.X, cell.Y = new(key.Index%part.Width), new(key.Index/part.Width)
		}
		s.Cells = append(s.Cells, cell)
	}
}
