//go:build !js

package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/pathfind/movingai"
)

// batchSize is how many queries are solved between looks at the terminal.
const batchSize = 50

func pathBenchCommand() cli.Command {
	return cli.Command{
		Name: "path bench", Args: "MAP SCEN", Task: &pathBench{every: 1},
		Summary:  "Solve a Moving AI scenario file, and compare the lengths with its own",
		Help:     "Exits with 1 if a length is off by over 0.01.",
		Examples: []string{"arena.map arena.map.scen"},
	}
}

type pathBench struct{ every int }

func (b *pathBench) Flags(f *cli.Flags) {
	cli.Number(f, &b.every, "every", 1, movingai.MaxQueries, "solve only the first of every `N` queries")
}

type pathReport struct {
	Queries    int     `json:"queries"`
	Mismatches int     `json:"mismatches"`
	Mean       float64 `json:"mean_us"`
}

func (b *pathBench) Run(s *cli.Shell, args []string) (cli.Report, error) {
	benchmark, err := movingai.Load(args[0], args[1])
	if err != nil {
		return nil, err
	}
	queries, finder := benchmark.Every(b.every).Queries, pathfind.NewJumpPoint(benchmark.Grid)
	var report pathReport
	var total time.Duration
	progress := s.Progress(args[1], int64(len(queries)))
	for batch := range slices.Chunk(queries, batchSize) {
		if err := s.Interrupted(); err != nil {
			return nil, err
		}
		solved := movingai.Benchmark{Grid: benchmark.Grid, Queries: batch}.Solve(finder)
		report.Queries, report.Mismatches = report.Queries+solved.Queries, report.Mismatches+solved.Mismatches
		total += solved.Mean * time.Duration(solved.Queries)
		progress(int64(report.Queries))
	}
	report.Mean = float64(total/time.Duration(max(report.Queries, 1))) / float64(time.Microsecond)
	if report.Mismatches > 0 {
		err = fmt.Errorf("%s: %d of %d lengths differ from those found; is it a scenario for %s?", args[1], report.Mismatches, report.Queries, args[0])
	}
	return report, err
}

func (r pathReport) Print(p *cli.Page) {
	p.Row("queries", r.Queries)
	p.Row("mismatches", r.Mismatches)
	p.Row("mean time", fmt.Sprintf("%.1f µs", r.Mean))
}
