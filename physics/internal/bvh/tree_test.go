package bvh

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// A model is a tree beside a plain list of what it holds.
type model struct {
	Tree
	boxes map[int32]Box
}

// churn makes some changes, among them boxes that coincide and some very far off.
func (m *model) churn(random *rand.Rand, changes int) {
	for range changes {
		item := random.Int32N(600)
		if _, ok := m.boxes[item]; ok && random.IntN(3) == 0 {
			m.Delete(item)
			delete(m.boxes, item)
			continue
		}
		spread := []int32{1, 2000, 2000, 2000, 1 << 29}[random.IntN(5)]
		x, y := random.Int32N(spread), -random.Int32N(spread)
		m.boxes[item] = Box{x, y, x + random.Int32N(150), y + random.Int32N(150)}
		m.Set(item, m.boxes[item])
	}
	m.Mend()
}

func TestSearchesAgreeWithTryingEveryBox(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	first, second := &model{boxes: map[int32]Box{}}, &model{boxes: map[int32]Box{}}
	for round := range 60 {
		first.churn(random, []int{1, 5, 30, 400}[round%4])
		second.churn(random, 10)
		for item := range int32(round % 3 * 300) { // all move, and none comes or goes
			if box, ok := first.boxes[item]; ok {
				first.boxes[item] = box.Grown(item % 7)
				first.Set(item, first.boxes[item])
			}
		}
		first.Mend()
		for _, other := range []*model{first, second} {
			got, want := map[[2]int32]int{}, map[[2]int32]int{}
			new(Pairs).Run(Tasks(nil, &first.Tree, &other.Tree, round%9), func(items [][2]int32) bool {
				for _, pair := range items {
					if other == first {
						slices.Sort(pair[:])
					}
					got[pair]++
				}
				return true
			})
			searched := map[[2]int32]int{}
			for a, box := range first.boxes {
				for b, candidate := range other.boxes {
					if (other != first || a < b) && box.Overlaps(&candidate) {
						want[[2]int32{a, b}] = 1
					}
				}
				other.Search(&box, nil, func(b int32) {
					if other != first || a < b {
						searched[[2]int32{a, b}]++
					}
				})
			}
			if !maps.Equal(got, want) || !maps.Equal(searched, want) || first.Len() != len(first.boxes) {
				t.Fatalf("round %d: tasks found %d pairs and searches %d, want %d", round, len(got), len(searched), len(want))
			}
		}
	}
}

func TestDescendingAgreesWithPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var trees [2]Tree
	for i := range int32(400) {
		x, y := random.Int32N(40)-20, random.Int32N(40)-20
		trees[i%2].Set(i, Box{x, y, x + random.Int32N(9), y + random.Int32N(9)})
	}
	trees[0].Mend()
	trees[1].Mend()
	left, right := trees[0].nodes, trees[1].nodes
	for _, n := range right {
		var want []int32
		trees[0].Search(&n.box, nil, func(item int32) { want = append(want, item) })
		got := new(Pairs).Within(nil, &trees[0], n.box)
		if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Fatalf("within %v it found %v, want %v", n.box, got, want)
		}
	}
	for length := range batch + 1 {
		pairs := make([][2]int32, length)
		for i := range pairs {
			pairs[i] = [2]int32{1 + random.Int32N(int32(len(left)-1)), 1 + random.Int32N(int32(len(right)-1))}
		}
		var next [2][2 * batch][2]int32
		var items [2][batch][2]int32
		opened, found := descend(left, right, pairs, &next[0], &items[0])
		wantOpened, wantFound := plainDescend(left, right, pairs, &next[1], &items[1])
		if !slices.Equal(next[0][:opened], next[1][:wantOpened]) || !slices.Equal(items[0][:found], items[1][:wantFound]) || length > 100 && opened*found == 0 {
			t.Fatalf("of %d pairs it opened %d and found %d, and plain Go %d and %d", length, opened, found, wantOpened, wantFound)
		}
	}
}
