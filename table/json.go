package table

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/isotick/isotick/internal/jsonsplit"
)

// A row's inner objects repeat their names in each column, so both are limited.
const maxDepth, maxName = 8, 256

// parseJSON reads an array of objects, an object whose only member is such an array, or an
// object on each line.
func (c *Cells) parseJSON(text string) error {
	c.marks.exact = true
	places, decoder := map[string]int{}, json.NewDecoder(strings.NewReader(text))
	for {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return c.errorAt(0, "", "%w", jsonsplit.Explain(text, err))
		}
		for _, object := range jsonsplit.Elements(rowsIn(string(raw))) {
			row := record{number: len(c.rows) + 1}
			if object[0] != '{' {
				return c.errorAt(row.number, "", `it is %.40s, but a row is an object such as {"name": "tank"}`, object)
			}
			if err := c.addMembers(&row, object, "", places, map[int]bool{}); err != nil {
				return err
			}
			if c.rows = append(c.rows, row); len(c.rows) > MaxCells/max(len(c.Columns), 1) {
				return c.errorAt(0, "", "it has more than %d cells", MaxCells)
			}
		}
	}
}

// rowsIn returns the rows of a value as an array.
func rowsIn(value string) string {
	if value[0] == '[' {
		return value
	}
	if value[0] == '{' {
		members, only := 0, ""
		for _, member := range jsonsplit.Members(value) {
			members, only = members+1, member
		}
		if members == 1 && only[0] == '[' && strings.ContainsAny(strings.TrimSpace(only[1:])[:1], "{]") {
			return only
		}
	}
	return "[" + value + "]"
}

// addMembers puts an object's values into a row. Those of an inner object go into columns
// such as "size.x".
func (c *Cells) addMembers(row *record, object, prefix string, places map[string]int, given map[int]bool) error {
	for key, value := range jsonsplit.Members(object) {
		name := prefix + tidy(jsonsplit.Unquoted(key))
		switch {
		case isComment(name[len(prefix):]):
			continue
		case len(name) > maxName:
			return c.errorAt(row.number, name, "the name has more than %d bytes", maxName)
		case value[0] == '{' && strings.Count(name, ".") >= maxDepth:
			return c.errorAt(row.number, name, "objects are nested more than %d deep", maxDepth)
		case value[0] == '{':
			if err := c.addMembers(row, value, name+".", places, given); err != nil {
				return err
			}
			continue
		case value == "null":
			value = ""
		case value[0] == '"':
			if value = tidy(jsonsplit.Unquoted(value)); strings.ContainsRune(value, utf8.RuneError) {
				return c.errorAt(row.number, name, "%.40q is not Unicode text", value)
			}
		}
		place, ok := places[fold(name)]
		if !ok {
			if place = len(c.Columns); place == MaxColumns {
				return c.errorAt(row.number, "", "it has more than %d columns", MaxColumns)
			}
			places[fold(name)], c.Columns = place, append(c.Columns, name)
		}
		if given[place] {
			return c.errorAt(row.number, name, "it is given twice")
		}
		row.cells = append(row.cells, make([]string, max(0, place+1-len(row.cells)))...)
		row.cells[place], given[place] = value, true
	}
	return nil
}
