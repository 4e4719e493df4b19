package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	separators = ",;\t|"
	// The header is among the first rows that are not empty.
	sampleRows, sampleBytes = 64, 1 << 20
)

func (c *Cells) parseCSV(text string, likely []string) error {
	candidates := separators
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		candidates, text = first[4:], "\n"+rest // Excel's own way to name the separator
	}
	separator, header := findHeader(text[:min(len(text), sampleBytes)], candidates, likely)
	if strings.Count(text, string(separator))+strings.Count(text, "\n") > MaxCells {
		return c.errorAt(0, "", "it has more than %d cells", MaxCells)
	}
	records, err := readRecords(text, separator, false, MaxCells+1)
	if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
		return c.errorAt(0, "", `line %d has a stray quote; put a cell with quotes in it between quotes, and double those inside`, syntax.StartLine)
	}
	if err != nil {
		return c.errorAt(0, "", "%w", err)
	}
	if header >= len(records) {
		return c.errorAt(0, "", "it is empty; a table needs a header that names its columns")
	}
	for _, above := range records[:header] {
		if n := above.filled(); n > 1 && 2*n > records[header].filled() && !isComment(above.cells[0]) {
			return c.errorAt(above.number, "", "it looks like data, but the header is in row %d; move it below that, or put # in front if it is a title", records[header].number)
		}
	}
	c.marks.pointByDefault = separator == ','
	return c.takeRows(records[header], records[header+1:])
}

// readRecords returns up to limit rows, without empty rows or the empty cells at a row's end.
func readRecords(text string, separator rune, lenient bool, limit int) (records []record, err error) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, lenient, separator != '\t'
	for inCells := 0; len(records) < limit; { // line ends inside cells begin no row
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return records, err
		}
		line, _ := r.FieldPos(0)
		number := line - inCells
		for i, cell := range cells {
			inCells += strings.Count(cell, "\n")
			cells[i] = tidy(strings.TrimPrefix(cell, "\ufeff"))
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 {
			records = append(records, record{number, cells})
		}
	}
	return records, nil
}

func count(cells []string, counts func(string) bool) (n int) {
	for _, cell := range cells {
		if counts(cell) {
			n++
		}
	}
	return n
}

func (r record) filled() int { return count(r.cells, func(cell string) bool { return cell != "" }) }

// findHeader returns the separator, and the header's place among the records. The header is
// the first row with the most of the likely names. If no row has any, it is the first that
// is over half as wide as the widest, under the separator that splits it into the most names.
func findHeader(sample, candidates string, likely []string) (separator rune, header int) {
	known := map[string]bool{}
	for _, name := range likely {
		known[fold(name)] = true
	}
	best := []int{-1}
	for _, candidate := range candidates {
		records, _ := readRecords(sample, candidate, true, sampleRows) // an error shows when all is read
		widest, place, matches, names := 0, 0, 0, 0
		for i, r := range records {
			widest = max(widest, r.filled())
			if n := count(r.cells, func(cell string) bool { return known[fold(cell)] }); n > matches {
				place, matches = i, n
			}
		}
		// A title may happen to be the name of a column.
		if matches == 0 || widest > 2 && records[place].filled() == 1 {
			place = max(0, slices.IndexFunc(records, func(r record) bool { return 2*r.filled() > widest }))
		}
		if place < len(records) {
			names = count(records[place].cells, isName)
		}
		alike, overlong := 0, 0
		for _, r := range records[min(place, len(records)):] {
			if names > 1 && len(r.cells) == len(records[place].cells) {
				alike++
			} else if len(r.cells) > len(records[place].cells) {
				overlong++ // as a single column with decimal commas is
			}
		}
		if score := []int{matches, alike, names, -overlong}; slices.Compare(score, best) > 0 {
			separator, header, best = candidate, place, score
		}
	}
	return separator, header
}

func isName(cell string) bool {
	_, number := splitNumber(cell)
	return cell != "" && !number
}

// takeRows checks the header, and leaves out the columns and the rows that are comments.
func (c *Cells) takeRows(header record, rows []record) error {
	if c.header = header.number; len(header.cells) > MaxColumns {
		return c.errorAt(c.header, "", "it has more than %d columns", MaxColumns)
	}
	if len(rows) > MaxCells/len(header.cells) {
		return c.errorAt(0, "", "it has more than %d cells", MaxCells)
	}
	if count(header.cells, isName) == 0 {
		return c.errorAt(c.header, "", "it holds only numbers, but a table needs a header that names its columns")
	}
	for _, name := range header.cells {
		if name == "" || isComment(name) {
			continue
		}
		if twin := c.Column(name); twin >= 0 {
			return c.errorAt(c.header, name, "there is a column %.64q already", c.Columns[twin])
		}
		c.Columns = append(c.Columns, name)
	}
	for _, row := range rows {
		if len(header.cells) > 1 && len(row.cells) == 1 && strings.HasPrefix(row.cells[0], "# ") {
			continue
		}
		kept := record{row.number, row.cells[:0]}
		for i, cell := range row.cells {
			switch unnamed := i >= len(header.cells) || header.cells[i] == ""; {
			case unnamed && cell != "":
				return c.errorAt(row.number, "", "%s", unnamedCell(cell, i, i >= len(header.cells)))
			case !unnamed && !isComment(header.cells[i]):
				kept.cells = append(kept.cells, cell)
			}
		}
		if kept.filled() > 0 {
			c.rows = append(c.rows, kept)
		}
	}
	return nil
}

func isComment(name string) bool { return strings.HasPrefix(name, "#") }

func unnamedCell(cell string, place int, beyond bool) string {
	problem := fmt.Sprintf("%.40q is in column %d, which has no name; name it, with # in front if it is to be ignored", cell, place+1)
	if beyond {
		problem += ", or put quotes around a cell that holds the separator"
	}
	return problem
}
