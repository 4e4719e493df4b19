package pathfind

import (
	"encoding/binary"
	"hash/fnv"
	"slices"
	"testing"

	"github.com/isotick/isotick/fixed"
)

// These routes were worked out from the rules in docs/spec/route-algorithms.md.
func TestTiesFollowTheRules(t *testing.T) {
	open := parse(t, "....", "....", "....")
	pillar := parse(t, "...", ".#.", "...")
	for _, c := range []struct {
		why     string
		kind    kind
		grid    *Grid
		sources []Point
		want    []Point
	}{
		{"nearer the goal, then reading order", astar4, open, []Point{{0, 0}}, []Point{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 2}}},
		{"nearer the goal", astar8, open, []Point{{0, 0}}, []Point{{0, 0}, {1, 1}, {2, 2}, {3, 2}}},
		{"diagonal first", jumpPoint, open, []Point{{3, 2}}, []Point{{3, 2}, {2, 1}, {1, 0}, {0, 0}}},
		{"above before below", astar8, pillar, []Point{{0, 1}}, []Point{{0, 1}, {0, 0}, {1, 0}, {2, 0}, {2, 1}}},
		{"above before below", jumpPoint, pillar, []Point{{0, 1}}, []Point{{0, 1}, {0, 0}, {1, 0}, {2, 0}, {2, 1}}},
		{"above before below", hierarchy, pillar, []Point{{0, 1}}, []Point{{0, 1}, {0, 0}, {1, 0}, {2, 0}, {2, 1}}},
		{"first source in reading order", astar4, open, []Point{{1, 2}, {0, 1}, {1, 0}}, []Point{{1, 0}, {1, 1}}},
		{"first source in reading order", hierarchy, open, []Point{{1, 2}, {0, 1}, {1, 0}}, []Point{{1, 0}, {1, 1}}},
	} {
		if got, _ := c.kind.build(c.grid).FindNearest(nil, c.sources, c.want[len(c.want)-1], NoLimit); !slices.Equal(got, c.want) {
			t.Errorf("%s, %s: got %v, want %v", c.kind.name, c.why, got, c.want)
		}
	}
}

// scramble stands in for a random stream, so that the pins depend on nothing
// outside this file.
func scramble(a, b int32) int32 {
	n := uint32(a)*0x9E3779B1 ^ uint32(b)*0x85EBCA77
	n = (n ^ n>>15) * 0xC2B2AE3D
	return int32((n ^ n>>13) >> 1)
}

// Recorded games replay only while these stay as they are.
func TestPinnedRoutes(t *testing.T) {
	const width, height, queries = 170, 110, 40
	grid := fill(t, width, height, func(p Point) uint8 {
		if scramble(p.X/9+1, p.Y/7)%5 == 0 || scramble(p.X, p.Y)%40 == 0 {
			return Blocked
		}
		return uint8(1 + scramble(p.Y/4, p.X/4)%3)
	})
	cell := func(i, j int32) Point { return Point{scramble(i, j) % width, scramble(j, i+99) % height} }
	for _, c := range []struct {
		kind kind
		want uint64
	}{
		{astar4, 0xec1553c62dde90ad},
		{astar8, 0xb8d4484274958181},
		{jumpPoint, 0x1293a261a590b474},
		{hierarchy, 0xa941365b977ec9c6},
	} {
		finder, hash, found := c.kind.build(grid), fnv.New64a(), 0
		for i := range int32(queries) {
			sources := []Point{cell(i, 1), cell(i, 2), cell(i, 3)}[:1+i%3]
			path, result := finder.FindNearest(nil, sources, cell(i, 4), NoLimit)
			for _, value := range []any{result, path} {
				if err := binary.Write(hash, binary.LittleEndian, value); err != nil {
					t.Fatal(err)
				}
			}
			found += min(len(path), 1)
		}
		if hash.Sum64() != c.want || found < queries/2 {
			t.Errorf("%s: %d routes hash to %#x, want %#x", c.kind.name, found, hash.Sum64(), c.want)
		}
	}
}

func TestPinnedFlight(t *testing.T) {
	f := NewFlight(vec(17, 903), vec(1211, 340), vec(0, -333))
	at := f.At(fixed.Int(700))
	if got, want := [3]int64{f.Length().Raw(), at.X.Raw(), at.Y.Raw()}, [3]int64{6423447171369, 2023503990051, 1612082137148}; got != want {
		t.Errorf("length %v and position %v are %d raw, want %d", f.Length(), at, got, want)
	}
}

func TestPinnedFlowsAndSight(t *testing.T) {
	grid := fill(t, 40, 30, func(p Point) uint8 { return uint8(scramble(p.X, p.Y) % 5) })
	flows, hash, cells := NewFlows(grid, 0), fnv.New64a(), 0
	for i := range int32(20) {
		from := Point{scramble(i, 1) % 40, scramble(i, 2) % 30}
		path := grid.FieldOfView(flows.Toward(from, Point{i * 2, i}).Route(nil, from, NoLimit), from, 9)
		if err := binary.Write(hash, binary.LittleEndian, path); err != nil {
			t.Fatal(err)
		}
		cells += len(path)
	}
	if want := uint64(0xf2a3a97c9fd6adba); hash.Sum64() != want || cells < 1000 {
		t.Errorf("%d cells hash to %#x, want %#x", cells, hash.Sum64(), want)
	}
}
