package main

import (
	"fmt"

	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/pathfind/movingai"
)

var pathRows = []row{
	pathRow("brc202d", 1.3),
	pathRow("TheFrozenSea", 7),
	pathRow("random512-10-0", 17),
}

// pathRow gives the mean of every tenth query of a Moving AI benchmark, or at
// a larger scale of more of them.
func pathRow(name string, limit float64) row {
	const passes = 9 // each takes far longer than a usual round
	return row{"path/" + name, limit, func(scale int) (result, error) {
		path, err := refdata.Find("movingai/" + name + ".map")
		if err != nil {
			return result{}, skipped{err}
		}
		all, err := movingai.Load(path, path+".scen")
		if err != nil {
			return result{}, err
		}
		queries, finder, u := all.Every(max(10/scale, 1)), pathfind.NewJumpPoint(all.Grid), unit()
		var times, units []float64
		for range passes {
			report := queries.Solve(finder)
			if report.Mismatches > 0 {
				return result{}, fmt.Errorf("%d paths do not have their published length", report.Mismatches)
			}
			times, units = append(times, float64(report.Mean)), append(units, u(), u(), u())
		}
		return result{Ours: median(times), Baseline: median(units), Note: fmt.Sprint(len(queries.Queries), " queries")}, nil
	}}
}
