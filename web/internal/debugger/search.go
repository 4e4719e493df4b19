//go:build !js

package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// searchedValues is the most that a search reads of one part, since the host waits for it.
const searchedValues = 20_000

// A query is words that must all be in a text, in any case.
type query []string

func newQuery(text string) query { return strings.Fields(strings.ToLower(text)) }

// matches takes a word that ends in a digit only where the number ends too, so
// that "5:1" does not find "5:12".
func (q query) matches(text string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(q, func(word string) bool { return !hasWord(text, word) })
}

func hasWord(text, word string) bool {
	isDigit := func(s string, i int) bool { return i >= 0 && i < len(s) && '0' <= s[i] && s[i] <= '9' }
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		i += from
		splitsStart := isDigit(word, 0) && isDigit(text, i-1)
		splitsEnd := isDigit(word, len(word)-1) && isDigit(text, i+len(word))
		if !splitsStart && !splitsEnd {
			return true
		}
		from = i + 1
	}
}

// search finds the game's named things, statistics and parts by name, and components, resources and the items of lists
// by their places, fields and values. "kind=spider" matches a field with its value.
func (s *sheet) search(simulation *sim.Simulation, text string) {
	q := newQuery(text)
	for _, thing := range s.named {
		if q.matches(thing.name) {
			s.add(func() row { return row{Group: "Names", Label: thing.name, Value: thing.place, Link: thing.place} })
		}
	}
	s.addStatistics(simulation, q.matches)
	s.addParts(func(part ecs.Part) bool { return q.matches(part.Name) })
	var unfinished []string
	for _, part := range s.parts {
		searchable := part.Kind == ecs.KindComponent || part.Kind == ecs.KindResource || part.Kind == ecs.KindLists
		if searchable && !s.searchPart(part, q) {
			unfinished = append(unfinished, part.Name)
		}
	}
	if unfinished != nil {
		s.Note = fmt.Sprintf("Only the first %d values of %s were searched.", searchedValues, strings.Join(unfinished, " and "))
	}
}

// searchPart reports whether it came to the part's end.
func (s *sheet) searchPart(part ecs.Part, q query) bool {
	values, _ := s.world.Values(part.Name) // the world listed it
	read := 0
	for key, value := range values {
		if read++; read > searchedValues {
			return false
		}
		at := placeOf(ecs.Difference{Part: part.Name, Kind: part.Kind, Key: key}).String()
		var fields []string
		for path, scalar := range value.Fields() {
			fields = append(fields, path+"="+scalar.String())
		}
		if q.matches(at + " " + strings.Join(fields, " ")) {
			s.add(func() row {
				return row{Group: part.Name, Label: labelOf(at, part), Value: q.excerpt(fields, value), Link: at}
			})
		}
	}
	return true
}

// labelOf leaves out of a place what its group says.
func labelOf(at string, part ecs.Part) string {
	at = strings.TrimSuffix(strings.TrimPrefix(at, "entity "), " "+part.Name)
	return strings.TrimPrefix(at, part.Name+" ")
}

// excerpt shows the fields that match a word, or else the whole value.
func (q query) excerpt(fields []string, value ecs.Value) string {
	fields = slices.DeleteFunc(fields, func(field string) bool {
		return !slices.ContainsFunc(q, func(word string) bool { return query{word}.matches(field) })
	})
	return cmp.Or(shorten(strings.Join(fields, ", ")), brief(value))
}
