package pathfind

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
)

// A land is a world with a grid of walls, and finders that follow it.
type land struct {
	*ecs.World
	walls   *ecs.Grid[uint64]
	grid    *Grid
	finders []Finder
}

const landWidth, landHeight = 70, 45

func wallWeight(p Point, wall uint64) uint8 {
	if wall>>40 != 0 {
		return Blocked
	}
	return 1 + uint8(wall) + uint8(p.X%2)
}

func findersOn(grid *Grid) []Finder {
	return []Finder{NewAStar(grid, EightWay), NewJumpPoint(grid), NewHierarchy(grid)}
}

func newLand(t *testing.T) *land {
	l := &land{World: ecs.NewWorld()}
	l.walls = ecs.RegisterGrid[uint64](l.World, "walls", landWidth, landHeight)
	var err error
	if l.grid, err = Follow(l.walls, wallWeight); err != nil {
		t.Fatal(err)
	}
	l.finders = findersOn(l.grid)
	return l
}

func TestAFollowingGridAnswersAsARefilledOne(t *testing.T) {
	r, peers, found := rand.New(rand.NewPCG(1, 2)), [2]*land{newLand(t), newLand(t)}, 0
	var ring [3]ecs.Snapshot
	for i := range ring {
		peers[0].Save(&ring[i])
	}
	for round := range 600 {
		l, saved := peers[r.IntN(2)], &ring[r.IntN(len(ring))]
		switch r.IntN(4) {
		case 0:
			l.Save(saved)
		case 1:
			if err := l.Restore(saved); err != nil { // its own or the other's
				t.Fatal(err)
			}
		default:
			for range []int{1, 20, 900}[r.IntN(3)] { // the most is more than a grid remembers
				l.walls.Set(r.IntN(landWidth*landHeight), []uint64{0, 0, 3, 1 << 40}[r.IntN(4)])
			}
		}
		fresh := fill(t, landWidth, landHeight, func(p Point) uint8 { return wallWeight(p, l.walls.Get(int(p.Y*landWidth+p.X))) })
		from, to, kind := randomCell(r, fresh), randomCell(r, fresh), r.IntN(len(l.finders)+2)
		if kind >= len(l.finders) {
			if kind == len(l.finders) && l.grid.Get(from) != fresh.Get(from) {
				t.Fatalf("round %d: cell %v is stale", round, from)
			}
			continue
		}
		got, result := l.finders[kind].Find(nil, from, to, NoLimit)
		want, wanted := findersOn(fresh)[kind].Find(nil, from, to, NoLimit)
		if !slices.Equal(got, want) || result != wanted || !slices.Equal(l.grid.weights, fresh.weights) {
			t.Fatalf("round %d: finder %d gave %+v, want %+v", round, kind, result, wanted)
		}
		if result.Status == Found {
			found++
		}
	}
	if found < 100 {
		t.Errorf("only %d routes were found", found)
	}
}

func TestAFollowingGridCannotBeSet(t *testing.T) {
	defer wantPanic(t, "set the cell there")
	newLand(t).grid.Set(Point{}, 1)
}

func TestFollowRefusesAGridThatIsTooLong(t *testing.T) {
	if _, err := Follow(ecs.RegisterGrid[uint64](ecs.NewWorld(), "road", MaxSide+1, 1), wallWeight); err == nil {
		t.Error("it was accepted")
	}
}
