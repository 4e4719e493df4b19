package sweep

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/sim"
)

var decimal = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?$`)

func isNumber(text string) bool { return decimal.MatchString(text) }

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

// WriteCSV writes a finished sweep, one row a run.
func (s *Sweep) WriteCSV(to io.Writer) error {
	table, statistics := csv.NewWriter(to), s.statistics()
	write := func(cells []string) {
		for i, cell := range cells {
			cells[i] = inert(cell)
		}
		_ = table.Write(cells) // Error reports it
	}
	write(s.columns(statistics))
	for run, row := range s.Rows {
		var cells []string
		options := s.options(s.settingOf(run))
		for _, axis := range s.Axes {
			cells = append(cells, options[axis.Name])
		}
		cells = append(cells, strconv.FormatUint(s.seedOf(run), 10), strconv.FormatInt(int64(row.Ticks), 10), row.Hash)
		for _, name := range statistics {
			cells = append(cells, row.statistic(name))
		}
		write(append(cells, row.Error, row.Replay))
	}
	table.Flush()
	return table.Error()
}

// columns names the cells. An option or a statistic whose name is taken gets a prefix.
func (s *Sweep) columns(statistics []string) []string {
	own := []string{"seed", "ticks", "hash", "error", "replay"}
	var names []string
	add := func(prefix, name string) {
		for slices.Contains(own, name) || slices.Contains(names, name) {
			name = prefix + name
		}
		names = append(names, name)
	}
	for _, axis := range s.Axes {
		add("option_", axis.Name)
	}
	names = append(names, own[:3]...)
	for _, name := range statistics {
		add("stat_", name)
	}
	return append(names, own[3:]...)
}

// inert keeps a spreadsheet from taking text for a formula.
func inert(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r\n") == 0 && !isNumber(cell) {
		return "'" + cell
	}
	return cell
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
