//go:build !js

package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	sheetRows    = 200
	longestValue = 160 // bytes of a row that sums up a whole value
)

// A sheet is some rows of what a place holds, or of what a search found.
type sheet struct {
	Tick   sim.Tick `json:"tick"`
	Hash   ecs.Hash `json:"hash"`
	Place  string   `json:"place"`  // of all its rows
	Field  string   `json:"field"`  // the row that was asked for, if one was
	Number bool     `json:"number"` // that field can be plotted
	Name   string   `json:"name"`   // that the game gives the place
	Up     string   `json:"up"`     // the place that holds this one
	Found  bool     `json:"found"`  // by a search
	Note   string   `json:"note"`
	From   int      `json:"from"`
	Total  int      `json:"total"`
	Rows   []row    `json:"rows"`

	world  ecs.Reader
	parts  []ecs.Part
	labels isotick.Labels
	terms  view.Terms
	named  []named
	names  map[string]string  // by place
	writes map[string][]write // of this tick, by place
}

type row struct {
	Group  string  `json:"group"`
	Label  string  `json:"label"`
	Value  string  `json:"value"`
	Field  string  `json:"field,omitempty"` // a scalar's own place
	Number bool    `json:"number,omitempty"`
	Link   string  `json:"link,omitempty"` // the place that it leads to
	Name   string  `json:"name,omitempty"` // of that place
	Writes []write `json:"writes,omitempty"`
}

type readRequest struct {
	Query string `json:"query"` // a place, or words to search for
	From  int    `json:"from"`
}

func (s *session) read(r readRequest) (any, error) {
	return readSheet(s.shown(), s.labels(), s.history.game, s.history.header.Names, s.trace, r), nil
}

// readSheet shows what a trace changes, if there is one and it is of this tick.
func readSheet(simulation *sim.Simulation, labels isotick.Labels, game *isotick.Game, names []string, t *trace, r readRequest) *sheet {
	world := simulation.World.Reader()
	s := &sheet{Tick: simulation.Tick(), Hash: simulation.Hash(), From: max(r.From, 0), Rows: []row{}, world: world, parts: world.Parts(), labels: labels, terms: game.Terms}
	if s.readNames(); t != nil && t.Tick == s.Tick {
		s.writes = t.writesByPlace()
	}
	if _, err := parseField(simulation, r.Query); err == nil && strings.HasPrefix(r.Query, statisticPrefix) {
		s.Field, s.Number, r.Query = r.Query, true, ""
	}
	p, ok := parsePlace(s.parts, r.Query)
	if !ok {
		s.Place, s.Found = r.Query, true
		s.search(simulation, r.Query)
		return s
	}
	if p.holdsValue() {
		s.Field, s.Number = p.String(), p.isNumber()
	}
	if p.field = ""; !p.key.Entity.IsZero() {
		p.part = ecs.Part{}
	}
	s.Place = p.String()
	s.Name = s.names[s.Place]
	if s.fill(p); s.Place == "" {
		s.addStatistics(simulation, func(string) bool { return true })
		s.addResults(simulation, game.View, names)
	}
	return s
}

func (s *sheet) fill(p place) {
	switch kind := p.part.Kind; {
	case !p.key.Entity.IsZero():
		s.addEntity(p.key.Entity)
	case p.part.Name == "":
		s.addParts(func(ecs.Part) bool { return true })
	case kind == ecs.KindEntities || kind == ecs.KindComponent:
		s.addEntities(p.part)
	case kind == ecs.KindGrid && p.indexed:
		s.addCell(p)
	case p.holdsValue():
		s.addValue(p)
	case kind == ecs.KindLists && p.key.List.IsZero():
		s.addLists(p.part)
	default:
		s.addItems(p)
	}
}

// add counts a row, and makes it only if it is on the sheet.
func (s *sheet) add(build func() row) {
	if s.Total++; s.Total > s.From && len(s.Rows) < sheetRows {
		r := build()
		r.Name = s.names[r.Link]
		s.Rows = append(s.Rows, r)
	}
}

var partGroups = [...]string{
	ecs.KindEntities: "Entities", ecs.KindComponent: "Entities", ecs.KindResource: "Resources",
	ecs.KindLists: "Lists", ecs.KindGrid: "Grids", ecs.KindAsset: "Assets",
}

func (s *sheet) addParts(wanted func(ecs.Part) bool) {
	byKind := func(a, b ecs.Part) int { return cmp.Compare(a.Kind, b.Kind) }
	for _, part := range slices.SortedStableFunc(slices.Values(s.parts), byKind) {
		if wanted(part) {
			s.add(func() row {
				return row{Group: partGroups[part.Kind], Label: part.Name, Value: s.sumUp(part), Link: part.Name}
			})
		}
	}
}

func (s *sheet) sumUp(part ecs.Part) string {
	switch part.Kind {
	case ecs.KindEntities, ecs.KindComponent:
		return fmt.Sprint(len(s.entitiesWith(part)))
	case ecs.KindResource:
		value, _ := s.world.Value(part.Name, ecs.Key{})
		return brief(value)
	case ecs.KindGrid:
		return fmt.Sprintf("%d × %d", part.Width, part.Height)
	}
	return ""
}

func brief(value ecs.Value) string {
	text := value.String()
	if plain.TypeOf(value).IsStruct() {
		text = strings.TrimSuffix(strings.TrimPrefix(text, "{"), "}")
	}
	return shorten(text)
}

func shorten(text string) string {
	if len(text) > longestValue {
		return strings.ToValidUTF8(text[:longestValue], "") + "…"
	}
	return text
}

// entitiesWith returns those that have a component, by index.
func (s *sheet) entitiesWith(part ecs.Part) (entities []ecs.Entity) {
	values, _ := s.world.Values(part.Name) // the world listed it
	for key := range values {
		entities = append(entities, key.Entity)
	}
	slices.SortFunc(entities, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return entities
}

// componentsOf returns the places of an entity's components.
func (s *sheet) componentsOf(e ecs.Entity) (places []place) {
	for _, part := range s.parts {
		if p := (place{part: part, key: ecs.Key{Entity: e}}); part.Kind == ecs.KindComponent {
			if _, has := p.value(s.world); has || s.comes(p) {
				places = append(places, p)
			}
		}
	}
	return places
}

func (s *sheet) addEntities(part ecs.Part) {
	for _, e := range s.entitiesWith(part) {
		s.add(func() row { return s.entityRow(e, part) })
	}
}

// entityRow sums an entity up by one component, or by the names of all.
func (s *sheet) entityRow(e ecs.Entity, part ecs.Part) row {
	r := row{Group: part.Name, Label: e.String(), Link: place{key: ecs.Key{Entity: e}}.String()}
	if value, _ := s.world.Value(part.Name, ecs.Key{Entity: e}); part.Kind == ecs.KindComponent {
		r.Value = brief(value)
		return r
	}
	var names []string
	for _, p := range s.componentsOf(e) {
		names = append(names, p.part.Name)
	}
	r.Value = strings.Join(names, ", ")
	return r
}

func (s *sheet) addEntity(e ecs.Entity) {
	s.Up = "entities"
	s.noteLife(place{key: ecs.Key{Entity: e}}, s.world.Alive(e))
	for _, p := range s.componentsOf(e) {
		s.addFields(p)
	}
}

func (s *sheet) addValue(p place) {
	_, exists := p.value(s.world)
	s.noteLife(p, exists)
	if s.addFields(p); p.indexed {
		p.indexed = false
		s.Up = p.String()
	}
}

// addCell shows a cell with those at the same place in other grids of its size.
func (s *sheet) addCell(p place) {
	s.Up, s.Note = p.part.Name, fmt.Sprintf("x %d, y %d", p.key.Index%p.part.Width, p.key.Index/p.part.Width)
	for _, part := range s.parts {
		if part.Width == p.part.Width && part.Height == p.part.Height {
			s.addFields(place{part: part, key: p.key, indexed: true})
		}
	}
}

// addFields has a row for each scalar of a value that is there, or that this tick adds.
func (s *sheet) addFields(p place) {
	value, exists := p.value(s.world)
	if !exists && !s.comes(p) {
		return
	}
	if !exists {
		value = p.part.Zero
	}
	add := func(label string, scalar ecs.Value, text string) {
		s.add(func() row {
			r := row{Group: p.part.Name, Label: label, Value: absent, Field: p.String(), Writes: s.writesTo(p)}
			if _, r.Number = numberOf(scalar); exists {
				r.Value, r.Link = text, s.targetOf(p, scalar)
			}
			return r
		})
	}
	if plain.TypeOf(value).Size == 0 {
		add("(no fields)", value, "")
		return
	}
	for path, scalar := range value.Fields() {
		p.field = path
		add(cmp.Or(path, "value"), scalar, scalar.String())
	}
}

func (s *sheet) addLists(part ecs.Part) {
	values, _ := s.world.Values(part.Name) // the world listed it
	for key := range values {
		if key.Index > 0 {
			continue
		}
		s.add(func() row {
			list := place{part: part, key: ecs.Key{List: key.List}}
			about := fmt.Sprintf("length %d, owner %s", s.length(list), key.Entity)
			return row{Group: part.Name, Label: key.List.String(), Value: about, Link: list.String()}
		})
	}
}

// length counts the items of a list, a grid or an asset.
func (s *sheet) length(p place) int {
	return sort.Search(1<<31-1, func(i int) bool {
		_, ok := s.world.Value(p.part.Name, ecs.Key{List: p.key.List, Index: i})
		return !ok
	})
}

func (s *sheet) addItems(p place) {
	if s.Total = s.length(p); !p.key.List.IsZero() {
		s.Up = p.part.Name
	}
	for p.indexed, p.key.Index = true, s.From; p.key.Index < s.Total && len(s.Rows) < sheetRows; p.key.Index++ {
		value, _ := p.value(s.world)
		label := fmt.Sprintf("[%d]", p.key.Index)
		if width := p.part.Width; p.part.Height > 1 {
			label = fmt.Sprintf("%d, %d", p.key.Index%width, p.key.Index/width)
		}
		s.Rows = append(s.Rows, row{Group: p.part.Name, Label: label, Value: brief(value), Link: p.String(), Name: s.names[p.String()]})
	}
}
