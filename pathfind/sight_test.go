package pathfind

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
)

// inSight follows the line between two centres. Each row that it crosses on the way
// has a wall a cell wide wherever a cell is blocked. The line may graze walls, but
// only on one side.
func inSight(grid *Grid, from, to Point) bool {
	d, open := to.sub(from), func(along, across int32) bool { return grid.open(from.add(Point{across, along})) }
	if abs(d.X) > abs(d.Y) {
		d, open = Point{d.Y, d.X}, func(along, across int32) bool { return grid.open(from.add(Point{along, across})) }
	}
	passes := func(nudge int64) bool {
		for row := int32(1); row < abs(d.Y); row++ {
			column := floorDiv(int64(2*row*d.X+abs(d.Y))*2+nudge, int64(4*abs(d.Y)))
			if !open(row*sign(d.Y), int32(column)) {
				return false
			}
		}
		return true
	}
	return passes(-1) || passes(1)
}

func TestFieldOfViewAgreesWithLinesOfSight(t *testing.T) {
	r, hidden := rand.New(rand.NewPCG(1, 2)), 0
	for range scaled(1500) {
		grid := randomGrid(t, r, 24, 1)
		from, radius := Point{r.Int32N(grid.width), r.Int32N(grid.height)}, r.IntN(20)
		seen := map[Point]bool{}
		for _, p := range grid.FieldOfView(nil, from, radius) {
			if seen[p] || !grid.contains(p) || int(squaredDistance(p, from)) > radius*(radius+1) {
				t.Fatalf("from %v within %d: %v is repeated or out of range", from, radius, p)
			}
			seen[p] = true
		}
		for i := range grid.width * grid.height {
			p := Point{i % grid.width, i / grid.width}
			if int(squaredDistance(p, from)) > radius*(radius+1) {
				continue
			}
			// A wall is also seen if only a part of it is.
			if want := inSight(grid, from, p); seen[p] != want && (want || grid.open(p)) {
				t.Fatalf("from %v: %v is seen: %t", from, p, seen[p])
			}
			if !seen[p] {
				hidden++
			}
			if r.IntN(20) == 0 && grid.open(p) && grid.open(from) && seen[p] != slices.Contains(grid.FieldOfView(nil, p, radius), from) {
				t.Fatalf("sight between %v and %v is not mutual", from, p)
			}
		}
	}
	if hidden == 0 {
		t.Error("no cell was hidden")
	}
}

func TestARoomShowsAllItsWallsAndNothingBehind(t *testing.T) {
	grid := parse(t, ".......", "######.", "#....#.", "#....#.", "######.")
	picture := []byte(strings.Repeat("       \n", 5))
	for _, p := range grid.FieldOfView(nil, Point{1, 2}, NoLimit) {
		picture[p.Y*8+p.X] = "#."[grid.Get(p)]
	}
	if want := "       \n###### \n#....# \n#....# \n###### \n"; string(picture) != want {
		t.Errorf("got\n%swant\n%s", picture, want)
	}
	if n := len(grid.FieldOfView(nil, Point{-1, 0}, 5)) + len(grid.FieldOfView(nil, Point{}, -1)); n != 0 {
		t.Errorf("%d cells are seen from off the grid or within a negative radius", n)
	}
}

func TestFogRemembersAndRollsBack(t *testing.T) {
	const key ecs.GridKey[Seen] = "fog"
	w := ecs.NewWorld()
	fog := NewFog(w, key, parse(t, "...#...."))
	lookFrom := func(x int32) {
		fog.Update(func(see func(int, Point, int)) {
			see(1, Point{x, 0}, 2)
			see(31, Point{7, 0}, 0)
		})
	}
	check := func(team int, want string) {
		t.Helper()
		got, cells := []byte("        "), key.In(w.Reader())
		for x := range got {
			if seen := cells.Get(x); seen.Visible(team) {
				got[x] = 'v'
			} else if seen.Explored(team) {
				got[x] = 'e'
			}
		}
		if string(got) != want {
			t.Errorf("team %d has %q, want %q", team, got, want)
		}
	}
	var saved ecs.Snapshot
	lookFrom(2)
	w.Save(&saved)
	lookFrom(6)
	check(1, "eeeevvvv")
	if err := w.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	lookFrom(0)
	check(1, "vvve    ")
	check(31, "       v")
	check(0, "        ")
	if !fog.At(Point{}).Visible(1) || fog.At(Point{-1, 0}) != (Seen{}) {
		t.Error("At disagrees with the grid")
	}
	defer wantPanic(t, "team 32 is out of range")
	fog.Update(func(see func(int, Point, int)) { see(MaxTeams, Point{}, 1) })
}
