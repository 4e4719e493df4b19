package movingai

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/pathfind"
)

var full = flag.Bool("full", false, "also give A* every published query, which takes minutes")

// published lists the benchmarks in the reference data and their queries.
var published = []struct {
	name    string
	queries int
}{
	{"arena", 160}, {"rmtst01", 470}, {"den520d", 888}, {"brc202d", 2519},
	{"16room_000", 1860}, {"AR0011SR", 1280}, {"maze512-32-9", 8010}, {"random512-10-0", 1670},
	{"Berlin_0_1024", 3850}, {"TheFrozenSea", 3700},
}

func load(t testing.TB, name string) Benchmark {
	t.Helper()
	path := refdata.Path(t, "movingai/"+name+".map")
	b, err := Load(path, path+".scen")
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestPublishedLengths(t *testing.T) {
	files, jumpEvery, astarEvery := published, 1, 1000
	if *full {
		astarEvery = 1
	} else if testing.Short() {
		files, jumpEvery = published[:4], 10
	}
	for _, file := range files {
		t.Run(file.name, func(t *testing.T) {
			t.Parallel()
			b := load(t, file.name)
			if len(b.Queries) != file.queries {
				t.Errorf("read %d queries, want %d", len(b.Queries), file.queries)
			}
			if report := b.Every(jumpEvery).Solve(pathfind.NewJumpPoint(b.Grid)); report.Mismatches > 0 {
				t.Errorf("jump point search: %+v", report)
			}
			slices.Reverse(b.Queries) // so that the few begin with the longest
			if report := b.Every(astarEvery).Solve(pathfind.NewAStar(b.Grid, pathfind.EightWay)); report.Mismatches > 0 {
				t.Errorf("A*: %+v", report)
			}
		})
	}
}

// BenchmarkJumpPoint reports the mean query in the project's unit of time, U:
// one pass of pos += vel over 100,000 entities in plain slices. Both are the
// least of interleaved rounds.
func BenchmarkJumpPoint(b *testing.B) {
	pos, vel := make([][2]int64, 100_000), make([][2]int64, 100_000)
	for i := range vel {
		vel[i] = [2]int64{int64(i), 1}
	}
	for _, name := range []string{"brc202d", "TheFrozenSea", "random512-10-0"} {
		b.Run(name, func(b *testing.B) {
			bench := load(b, name).Every(10)
			finder := pathfind.NewJumpPoint(bench.Grid)
			query, unit := time.Hour, time.Hour
			for b.Loop() {
				query = min(query, bench.Solve(finder).Mean)
				unit = min(unit, timeUnit(pos, vel))
			}
			b.ReportMetric(float64(query), "ns/query")
			b.ReportMetric(float64(query)/float64(unit), "U/query")
		})
	}
}

func timeUnit(pos, vel [][2]int64) time.Duration {
	const passes = 20
	start := time.Now()
	for range passes {
		for i := range pos {
			pos[i][0] += vel[i][0]
			pos[i][1] += vel[i][1]
		}
	}
	return time.Since(start) / passes
}
