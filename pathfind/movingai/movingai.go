// Package movingai reads and solves the grid benchmarks that Nathan Sturtevant
// publishes through the Moving AI Lab: a .map file of cells, and a .scen file
// of queries with their shortest lengths.
package movingai

import (
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/isotick/isotick/pathfind"
)

// tolerance is how far a length may be from the published one, which may have
// only two decimals.
const tolerance = 0.01

// maxLine is the longest line in bytes: room for the widest row, and to spare.
const maxLine = 1 << 16

// A Benchmark is a map and queries on it.
type Benchmark struct {
	Grid    *pathfind.Grid
	Queries []Query
}

// A Report is the outcome of solving a benchmark.
type Report struct {
	Queries    int
	Mismatches int           // answers whose length is off by over 0.01
	Mean       time.Duration // of one query
}

// Load reads a map file and a scenario file.
func Load(mapPath, scenarioPath string) (Benchmark, error) {
	grid, err := readFile(mapPath, ReadMap)
	if err != nil {
		return Benchmark{}, err
	}
	queries, err := readFile(scenarioPath, func(name string, r io.Reader) ([]Query, error) {
		return ReadScenario(name, r, grid)
	})
	return Benchmark{grid, queries}, err
}

func readFile[T any](path string, read func(string, io.Reader) (T, error)) (value T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return value, err
	}
	defer file.Close() //nolint:errcheck // the file is only read
	return read(path, file)
}

// Every returns the benchmark with only the first of every n queries.
func (b Benchmark) Every(n int) Benchmark {
	some := Benchmark{Grid: b.Grid}
	for i := 0; i < len(b.Queries); i += max(n, 1) {
		some.Queries = append(some.Queries, b.Queries[i])
	}
	return some
}

// Solve answers every query with an eight-way finder over b.Grid, such as
// pathfind.NewJumpPoint(b.Grid). The time includes listing each route's cells.
func (b Benchmark) Solve(finder pathfind.Finder) Report {
	report := Report{Queries: len(b.Queries)}
	var path []pathfind.Point
	start := time.Now()
	for _, query := range b.Queries {
		var result pathfind.Result
		path, result = finder.Find(path[:0], query.From, query.To, pathfind.NoLimit)
		if !query.matches(result) {
			report.Mismatches++
		}
	}
	report.Mean = time.Since(start) / time.Duration(max(report.Queries, 1))
	return report
}

func (q Query) matches(result pathfind.Result) bool {
	if q.Length == 0 && q.From != q.To {
		return result.Status == pathfind.Unreachable
	}
	return result.Status == pathfind.Found && math.Abs(float64(result.Cost)/pathfind.Straight-q.Length) <= tolerance
}

// describe names a line that was read, for an error.
func describe(line string) string {
	if line == "" {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", line)
}
