package movingai

import (
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/lines"
	"github.com/isotick/isotick/pathfind"
)

// MaxQueries is the most queries that a scenario file may hold.
const MaxQueries = 1_000_000

// A Query is one row of a scenario file.
type Query struct {
	From, To pathfind.Point
	// Length is the published length of the shortest route, in cells. Between
	// different cells, 0 means that there is no route.
	Length float64
}

// A row begins with a bucket and a map's name, which is often stale and may hold
// spaces. These whole numbers follow, and then the length.
var numberColumns = [...]string{"width", "height", "start x", "start y", "goal x", "goal y"}

// ReadScenario reads a .scen file and checks that it fits a grid. The name is
// for errors.
func ReadScenario(name string, r io.Reader, grid *pathfind.Grid) ([]Query, error) {
	in := lines.NewReader(name, "a Moving AI file", r, maxLine)
	if err := readVersion(in); err != nil {
		return nil, err
	}
	var queries []Query
	for {
		line, err := in.Next()
		switch {
		case err != nil:
			return nil, err
		case line == "" && len(queries) == 0:
			return nil, in.Errorf("there are no queries; add a row for each after the version")
		case line == "":
			return queries, nil
		case len(queries) == MaxQueries:
			return nil, in.Errorf("there are over %d queries; split the file", MaxQueries)
		}
		query, err := parseQuery(in, strings.Fields(line), grid)
		if err != nil {
			return nil, err
		}
		queries = append(queries, query)
	}
}

func readVersion(in *lines.Reader) error {
	line, err := in.Next()
	if err != nil {
		return err
	}
	if v := strings.Join(strings.Fields(strings.ToLower(line)), " "); v != "version 1" && v != "version 1.0" {
		return in.Errorf(`found %s, but a .scen file begins with "version 1"`, describe(line))
	}
	return nil
}

func parseQuery(in *lines.Reader, fields []string, grid *pathfind.Grid) (Query, error) {
	const columns = 2 + len(numberColumns) + 1
	if len(fields) < columns {
		return Query{}, in.Errorf("the row has %d of %d columns; give bucket, map, %s and length, with tabs or spaces between",
			len(fields), columns, strings.Join(numberColumns[:], ", "))
	}
	fields = fields[len(fields)-len(numberColumns)-1:]
	var n [len(numberColumns)]int32
	for i, column := range numberColumns {
		value, err := strconv.ParseInt(fields[i], 10, 32)
		if err != nil || value < 0 {
			return Query{}, in.Errorf("the %s is %.40q; use a whole number from 0 to %d", column, fields[i], pathfind.MaxSide)
		}
		n[i] = int32(value)
	}
	text := fields[len(n)]
	length, err := strconv.ParseFloat(text, 64)
	if err != nil || length < 0 || math.IsNaN(length) || math.IsInf(length, 0) {
		return Query{}, in.Errorf("the length is %.40q; use a number such as 12.41", text)
	}
	if width, height := grid.Size(); int(n[0]) != width || int(n[1]) != height {
		return Query{}, in.Errorf("the query is for a map of %d×%d cells, but this map has %d×%d; use the scenario's own map", n[0], n[1], width, height)
	}
	query := Query{pathfind.Point{X: n[2], Y: n[3]}, pathfind.Point{X: n[4], Y: n[5]}, length}
	for _, p := range []pathfind.Point{query.From, query.To} {
		if p.X >= n[0] || p.Y >= n[1] {
			return Query{}, in.Errorf("cell (%d, %d) is off the %d×%d map; count from 0", p.X, p.Y, n[0], n[1])
		}
	}
	return query, nil
}
