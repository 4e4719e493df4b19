package main

import (
	"encoding/csv"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/pathfind/movingai"
)

var warthog = flag.String("warthog", "", "take the routes' baselines from Warthog's `program` for jump point search")

var pathRows = []row{pathRow("brc202d"), pathRow("TheFrozenSea"), pathRow("random512-10-0")}

// pathRow gives the mean query of a Moving AI benchmark. Each side answers all of them in
// turn, and keeps its fastest pass. Without Warthog there is no baseline.
func pathRow(name string) row {
	const passes = 5
	return row{"path/" + name, 1, func(int) (result, error) {
		path, err := refdata.Find("movingai/" + name + ".map")
		if err != nil {
			return result{}, skipped{err}
		}
		all, err := movingai.Load(path, path+".scen")
		if err != nil {
			return result{}, err
		}
		finder := pathfind.NewJumpPoint(all.Grid)
		var ours, theirs []float64
		for range passes {
			report := all.Solve(finder)
			if report.Mismatches > 0 {
				return result{}, fmt.Errorf("%d paths do not have their published length", report.Mismatches)
			}
			peer, err := runWarthog(path)
			if err != nil {
				return result{}, err
			}
			ours, theirs = append(ours, float64(report.Mean)), append(theirs, peer)
		}
		return result{Ours: slices.Min(ours), Baseline: slices.Min(theirs), Note: fmt.Sprint(len(all.Queries), " queries")}, nil
	}}
}

// runWarthog returns the nanoseconds of its mean query on a map, or 0 if it was not given.
func runWarthog(path string) (float64, error) {
	if *warthog == "" {
		return 0, nil
	}
	printed, err := output("", nil, *warthog, "--alg", "jps2", "--map", path, "--scen", path+".scen")
	if err != nil {
		return 0, err
	}
	table := csv.NewReader(strings.NewReader(printed))
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil || len(rows) < 2 || !slices.Contains(rows[0], "nanos") {
		return 0, fmt.Errorf("%s gave no table of times", *warthog)
	}
	column, times := slices.Index(rows[0], "nanos"), make([]float64, len(rows)-1)
	for i, row := range rows[1:] {
		if times[i], err = strconv.ParseFloat(row[column], 64); err != nil {
			return 0, err
		}
	}
	return mean(times), nil
}
