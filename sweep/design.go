package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/table"
)

// A Design lists settings one by one. Each axis is a column, so the first setting has the
// first value of each, and so on.
type Design []Axis

func (d Design) settings() int {
	if len(d) == 0 {
		return 1
	}
	return len(d[0].Values)
}

// ParseDesign reads a table with one option in each column and one setting in each row,
// as package table reads any file. The name is the file's, for errors.
func ParseDesign(rules *sim.Rules, name string, data []byte) (Design, error) {
	var known []string
	for _, option := range rules.AllOptions() {
		known = append(known, option.Describe().Name)
	}
	cells, err := table.ParseCells(name, data, known...)
	switch {
	case err != nil:
		return nil, err
	case cells.Len() == 0:
		return nil, cells.Errorf(-1, -1, "it has no settings below its header")
	case cells.Len() > MaxSettings:
		return nil, cells.Errorf(MaxSettings, -1, "a sweep has at most %d settings", MaxSettings)
	}
	design := make(Design, len(cells.Columns))
	for column, heading := range cells.Columns {
		design[column].Name = heading // that of a seat's option, say
		if i := slices.IndexFunc(known, func(name string) bool { return cells.Column(name) == column }); i >= 0 && !slices.Contains(known, heading) {
			design[column].Name = known[i]
		}
		option := describe(rules, design[column].Name)
		if option.Name == "" {
			return nil, cells.Errorf(-1, column, "%s has no such option (put # in front of its name to ignore it); %s", rules.Name, hint(heading, known))
		}
		for row := range cells.Len() {
			value, err := readCell(rules, design[column].Name, option, cells, row, column)
			if err != nil {
				return nil, err
			}
			design[column].Values = append(design[column].Values, value)
		}
	}
	return design, nil
}

func hint(heading string, known []string) string {
	if heading = strings.ToLower(heading); heading == "seed" || heading == "seeds" {
		return "seeds are given apart from the design, and each is tried with every row"
	}
	return suggest.Hint(heading, known)
}

func readCell(rules *sim.Rules, name string, option sim.OptionInfo, cells *table.Cells, row, column int) (text string, err error) {
	switch text = cells.Text(row, column); {
	case text == "" && !option.Text:
		return "", cells.Errorf(row, column, "the cell is empty, but it needs a value; the default is %s", option.Default)
	case option.Step == "1" && strings.HasSuffix(text, "%"):
		return "", cells.Errorf(row, column, "%.40q is a percentage, but the option is a whole number; leave the %% out", text)
	case option.Low != "":
		if text, err = cells.Number(row, column); err != nil {
			return "", err
		}
	}
	if text, err = canonical(rules, name, text); err != nil {
		return "", cells.Errorf(row, column, "%w", err)
	}
	return text, nil
}

func (d Design) resolve(rules *sim.Rules) (Design, error) {
	resolved := slices.Clone(d)
	for i := range resolved {
		if axis := &resolved[i]; len(axis.Values) != d.settings() {
			return nil, fmt.Errorf("the design has %d values of %s, but %d of %s", d.settings(), d[0].Name, len(axis.Values), axis.Name)
		} else if err := axis.resolve(rules); err != nil {
			return nil, err
		}
	}
	return resolved, nil
}
