package sweep

import (
	"bufio"
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/sim"
)

// isNumber accepts what JSON takes for a number.
func isNumber(text string) bool {
	digit := func(c byte) bool { return '0' <= c && c <= '9' }
	return text != "" && (text[0] == '-' || digit(text[0])) && digit(text[len(text)-1]) && json.Valid([]byte(text))
}

// statistics lists every statistic that a row has, in the order they appear.
func (s *Sweep) statistics() (names []string) {
	for _, row := range s.Rows {
		for _, stat := range row.Stats {
			if !slices.Contains(names, stat.Name) {
				names = append(names, stat.Name)
			}
		}
	}
	return names
}

// statistic returns a row's figure, or "".
func (r *Row) statistic(name string) string {
	if i := slices.IndexFunc(r.Stats, func(stat sim.Statistic) bool { return stat.Name == name }); i >= 0 {
		return r.Stats[i].Value
	}
	return ""
}

// WriteCSV is [Sweep.WriteRows] as CSV.
func (s *Sweep) WriteCSV(to io.Writer) error { return s.WriteRows(datafile.NewCSV(to)) }

// WriteRows writes a finished sweep, one row a run, and closes the writer.
func (s *Sweep) WriteRows(to datafile.Writer) error {
	statistics := s.statistics()
	if err := to.Begin(s.columns(statistics)); err != nil {
		return err
	}
	for run, row := range s.Rows {
		cells := append(s.optionCells(run), strconv.FormatUint(s.seedOf(run), 10), strconv.FormatInt(int64(row.Ticks), 10), row.Hash)
		for _, name := range statistics {
			cells = append(cells, row.statistic(name))
		}
		if err := to.Write(append(cells, row.Error, row.Replay)); err != nil {
			return err
		}
	}
	return to.Close()
}

// columns names the cells. An option or a statistic whose name is taken gets a prefix.
func (s *Sweep) columns(statistics []string) []datafile.Column {
	last := []datafile.Column{{Name: "error"}, {Name: "replay"}}
	columns := s.withOptions(append([]datafile.Column{{Name: "seed", Type: datafile.Uint}, {Name: ticksName, Type: datafile.Int}, {Name: "hash", Type: datafile.Hash}}, last...))
	before := len(columns)
	for _, name := range statistics {
		column := datafile.Column{Name: name, Type: datafile.Int}
		whole := func(row *Row) bool {
			_, err := strconv.ParseInt(row.statistic(name), 10, 64)
			return err == nil || row.statistic(name) == ""
		}
		if !slices.Contains(s.known(), column) || slices.ContainsFunc(s.Rows, func(row *Row) bool { return !whole(row) }) {
			column.Type = datafile.Float
		}
		columns = datafile.Append(columns, "stat_", column)
	}
	return slices.Concat(columns[:before-len(last)], columns[before:], last)
}

// withOptions puts a column for each option that the plan sets before some others.
func (s *Sweep) withOptions(others []datafile.Column) []datafile.Column {
	all := slices.Clone(others)
	for _, axis := range s.set() {
		all = datafile.Append(all, "option_", datafile.Column{Name: axis.Name, Type: optionType(describe(s.Game.Rules, axis.Name), axis.Values)})
	}
	return append(all[len(others):], others...)
}

func optionType(option sim.OptionInfo, values []string) datafile.Type {
	switch {
	case slices.Equal(option.Choices, []string{"true", "false"}):
		return datafile.Bool
	case option.Low == "" || slices.ContainsFunc(values, func(value string) bool { return !isNumber(value) }):
		return datafile.Text
	case option.Step == "1":
		return datafile.Int
	}
	return datafile.Float
}

func (s *Sweep) optionCells(run int) (cells []string) {
	options := s.options(s.settingOf(run))
	for _, name := range s.names() {
		cells = append(cells, options[name])
	}
	return cells
}

// WriteJSONLines writes a finished sweep, one line a run.
func (s *Sweep) WriteJSONLines(to io.Writer) error {
	buffered := bufio.NewWriter(to)
	out := json.NewEncoder(buffered)
	for run, row := range s.Rows {
		line := struct {
			Options sim.Options  `json:"options"`
			Seed    uint64       `json:"seed"`
			Ticks   sim.Tick     `json:"ticks"`
			Hash    string       `json:"hash,omitempty"`
			Stats   jsonl.Object `json:"stats"`
			Error   string       `json:"error,omitempty"`
			Replay  string       `json:"replay,omitempty"`
		}{s.options(s.settingOf(run)), s.seedOf(run), row.Ticks, row.Hash, jsonl.Statistics(row.Stats), row.Error, row.Replay}
		if err := out.Encode(line); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
