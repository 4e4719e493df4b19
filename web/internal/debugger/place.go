//go:build !js

package debugger

import (
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
)

// A place names some of the state. It is written as ecs.Difference.Place writes
// one, or as the start of that: "entity 5:1 position.X", "tally",
// "players 0:1[3].Gold", "owner[1042]". The zero place is the whole world.
type place struct {
	part    ecs.Part // none for the world, or for all of an entity
	key     ecs.Key
	indexed bool
	field   string
}

func (p place) String() string {
	kind := p.part.Kind
	switch {
	case p.part.Name == "" && p.key.Entity.IsZero():
		return ""
	case p.part.Name == "":
		return "entity " + p.key.Entity.String()
	case !p.indexed && !p.key.List.IsZero():
		return p.part.Name + " " + p.key.List.String()
	case !p.indexed && (kind == ecs.KindGrid || kind == ecs.KindAsset):
		return p.part.Name
	}
	return ecs.Difference{Part: p.part.Name, Kind: kind, Key: p.key, Field: p.field}.Place()
}

// placeOf returns where a difference is. A list's handle is enough without its owner.
func placeOf(d ecs.Difference) place {
	p := place{part: ecs.Part{Name: d.Part, Kind: d.Kind}, key: d.Key, indexed: true, field: d.Field}
	switch d.Kind {
	case ecs.KindEntities:
		p.part = ecs.Part{}
	case ecs.KindLists:
		p.key.Entity = ecs.Entity{}
	}
	return p
}

// holdsValue reports whether the place is one value, or within one.
func (p place) holdsValue() bool {
	return p.indexed || p.part.Kind == ecs.KindResource || p.part.Kind == ecs.KindComponent && !p.key.Entity.IsZero()
}

var (
	entityWords = regexp.MustCompile(`^(?:entity +)?(\d+:\d+)(?: +|$)`)
	listWords   = regexp.MustCompile(`^ +(\d+:\d+)`)
	indexWords  = regexp.MustCompile(`^\[(\d{1,9})\]`)
	cellWords   = regexp.MustCompile(`^ *\(?(\d{1,9}), *(\d{1,9})\)?`)
)

// take removes a pattern from the start of a text, and returns its groups.
func take(text *string, pattern *regexp.Regexp) []string {
	found := pattern.FindStringSubmatch(*text)
	if found == nil {
		return nil
	}
	*text = (*text)[len(found[0]):]
	return found[1:]
}

// parsePlace reads a place among a world's parts. It also takes "5:1" for an
// entity, and "owner 42,1" for a cell. What the place names need not exist now.
func parsePlace(parts []ecs.Part, text string) (p place, ok bool) {
	rest := strings.TrimSpace(text)
	if handle := take(&rest, entityWords); handle != nil && p.key.Entity.UnmarshalText([]byte(handle[0])) != nil {
		return p, false
	}
	if rest == "" {
		return p, true
	}
	for _, part := range parts { // names hold dots, so the longest wins
		after, found := strings.CutPrefix(rest, part.Name)
		if found && (after == "" || strings.ContainsRune(" .[(", rune(after[0]))) && len(part.Name) > len(p.part.Name) {
			p.part = part
		}
	}
	if p.part.Name == "" {
		return p, false
	}
	rest = p.readKey(rest[len(p.part.Name):])
	if rest == "" {
		return p, true
	}
	return p, p.holdsValue() && p.readField(strings.TrimPrefix(rest, "."))
}

// readKey reads which of the part's values is meant, and returns the rest.
func (p *place) readKey(text string) string {
	switch p.part.Kind {
	case ecs.KindComponent:
		return text
	case ecs.KindEntities:
		if !p.key.Entity.IsZero() {
			p.part = ecs.Part{}
		}
		return text
	}
	p.key.Entity = ecs.Entity{}
	rest := text
	if p.part.Kind == ecs.KindLists {
		if handle := take(&rest, listWords); handle != nil {
			p.key.List = listNamed(handle[0])
		}
	}
	if p.part.Kind == ecs.KindResource || p.part.Kind == ecs.KindLists && p.key.List.IsZero() {
		return text
	}
	if index := take(&rest, indexWords); index != nil {
		p.indexed, p.key.Index = true, number(index[0])
	} else if at := take(&rest, cellWords); at != nil {
		if number(at[0]) >= p.part.Width || number(at[1]) >= p.part.Height {
			return text
		}
		p.indexed, p.key.Index = true, number(at[1])*p.part.Width+number(at[0])
	}
	return rest
}

// readField finds a scalar's path, in any case.
func (p *place) readField(path string) bool {
	for known := range p.part.Zero.Fields() {
		if known == path || p.field == "" && strings.EqualFold(known, path) {
			p.field = known
		}
	}
	return p.field != ""
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // the patterns let in at most nine
	return n
}

var listType = plain.MustFor[ecs.List[any]]()

// listNamed returns the list with a handle such as "5:1", or none.
func listNamed(handle string) (list ecs.List[any]) {
	if index, generation, err := plain.ParseHandle(handle); err == nil {
		canonical := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, index), generation)
		_ = plain.Decode(listType, &list, canonical) // a bad handle leaves it none
	}
	return list
}

// value reads what the place holds.
func (p place) value(world ecs.Reader) (ecs.Value, bool) {
	value, ok := world.Value(p.part.Name, p.key)
	if ok && p.field != "" {
		return value.Field(p.field)
	}
	return value, ok
}
