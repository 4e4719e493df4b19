package lattice_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/lattice"
	"github.com/isotick/isotick/rng"
)

// isNear is the definition of a neighbourhood.
func isNear(s lattice.Shape, a, b, radius int, diamond bool) bool {
	gap := func(d, side int) int {
		if d = max(d, -d); s.Wrap {
			return min(d, side-d)
		}
		return d
	}
	dx, dy := gap(a%s.Width-b%s.Width, s.Width), gap(a/s.Width-b/s.Width, s.Height)
	return a != b && max(dx, dy) <= radius && (!diamond || dx+dy <= radius)
}

func anyShape(r *rng.Rand) lattice.Shape {
	return lattice.Shape{Width: 1 + r.IntN(9), Height: 1 + r.IntN(9), Wrap: r.IntN(2) == 0}
}

func anyNeighbourhood(r *rng.Rand) (n lattice.Neighbourhood, radius int, diamond bool) {
	if radius = []int{0, 1, 1, 2, 3, 7, 1 << 30}[r.IntN(7)]; r.IntN(2) == 0 {
		return lattice.VonNeumann(radius), radius, true
	}
	return lattice.Moore(radius), radius, false
}

func TestNeighbourhoodsMeetTheirDefinition(t *testing.T) {
	r := rng.New(1)
	for range 3000 {
		s := anyShape(r)
		n, radius, diamond := anyNeighbourhood(r)
		cell, want := s.Random(r), []int{}
		for other := range s.Cells() {
			if isNear(s, cell, other, radius, diamond) {
				want = append(want, other)
			}
		}
		got := s.Around(nil, cell, n)
		if s.Wrap {
			slices.Sort(got)
		}
		if pick := s.RandomAround(r, cell, n); !slices.Equal(got, want) || !slices.Contains(want, pick) && (len(want) > 0 || pick != cell) {
			t.Fatalf("%+v, %+v around %d: got %v and picked %d, want %v", s, n, cell, got, pick, want)
		}
	}
}

func TestIndexWrapsOrRefuses(t *testing.T) {
	if cell, ok := (lattice.Shape{Width: 4, Height: 3, Wrap: true}).Index(-9, 7); cell != 7 || !ok {
		t.Errorf("(-9, 7) wraps to %d, %t", cell, ok)
	}
	if _, ok := lattice.Square(4).Index(4, 0); ok {
		t.Error("a cell beyond the edge exists")
	}
}

// A board is a lattice beside a plain list for each cell.
type board struct {
	*lattice.Lattice
	world  *ecs.World
	colour *ecs.Component[uint8]
	cells  [][]ecs.Entity
}

func newBoard(shape lattice.Shape, exclusive bool) *board {
	b, register := &board{world: ecs.NewWorld(), cells: make([][]ecs.Entity, shape.Cells())}, lattice.Key("board").Register
	if exclusive {
		register = lattice.Key("board").RegisterExclusive
	}
	b.Lattice, b.colour = register(b.world, shape), ecs.Register[uint8](b.world, "colour")
	return b
}

func (b *board) find(e ecs.Entity) int {
	return slices.IndexFunc(b.cells, func(all []ecs.Entity) bool { return slices.Contains(all, e) })
}

// note moves an entity in the plain lists, to no cell if that is -1.
func (b *board) note(e ecs.Entity, cell int) {
	if from := b.find(e); from != cell {
		if from >= 0 {
			b.cells[from] = slices.DeleteFunc(b.cells[from], func(other ecs.Entity) bool { return other == e })
		}
		if cell >= 0 {
			b.cells[cell] = append(b.cells[cell], e)
		}
	}
}

func (b *board) compare(t *testing.T, r *rng.Rand, e ecs.Entity) {
	t.Helper()
	for cell, want := range b.cells {
		got := b.In(nil, cell)
		if one, ok := b.RandomIn(r, cell); !slices.Equal(got, want) || b.IsEmpty(cell) == ok || ok != slices.Contains(want, one) || ok != (len(want) > 0) {
			t.Fatalf("cell %d has %v, want %v", cell, got, want)
		}
	}
	n, _, _ := anyNeighbourhood(r)
	want, red, at := []ecs.Entity{}, 0, b.find(e)
	if at >= 0 {
		for _, cell := range b.Around(nil, at, n) {
			want = append(want, b.cells[cell]...)
		}
	}
	for _, other := range want {
		if colour, ok := b.colour.Read(other); ok && colour == 0 {
			red++
		}
	}
	if got := b.Neighbours(nil, e, n); !slices.Equal(got, want) || lattice.CountNeighbours(b.Lattice, e, n, b.colour, 0) != red {
		t.Fatalf("%s has the neighbours %v, want %v of which %d are red", e, got, want, red)
	}
	if x, y, ok := lattice.Key("board").In(b.world.Reader()).XY(e); ok != (at >= 0) || ok && y*b.Width+x != at {
		t.Fatalf("a reader has %s at (%d, %d), want cell %d", e, x, y, at)
	}
}

func TestALatticeAgreesWithPlainLists(t *testing.T) {
	r := rng.New(2)
	for round := range 60 {
		exclusive := round%2 == 0
		b, entities := newBoard(anyShape(r), exclusive), make([]ecs.Entity, 40)
		for step := range 400 {
			i, cell := r.IntN(len(entities)), b.Random(r)
			switch e, at := entities[i], b.find(entities[i]); r.IntN(8) {
			case 0:
				b.world.Destroy(e)
				b.note(e, -1)
			case 1:
				if b.note(e, -1); b.Remove(e) != (at >= 0) {
					t.Fatalf("Remove is wrong about %s", e)
				}
			case 2:
				if at >= 0 {
					to := b.Walk(r, e, lattice.Moore(1))
					if to != at && (!isNear(b.Shape, at, to, 1, false) || exclusive && len(b.cells[to]) > 0) {
						t.Fatalf("%s walked from %d to %d", e, at, to)
					}
					b.note(e, to)
				}
			case 3:
				if !b.world.Alive(e) {
					entities[i] = ecs.NewSpawner1(b.colour).Spawn(uint8(r.IntN(2)))
				}
			default:
				want := b.world.Alive(e) && (!exclusive || len(b.cells[cell]) == 0 || at == cell)
				if b.Put(e, cell) != want {
					t.Fatalf("Put of %s into %d does not return %t", e, cell, want)
				} else if want {
					b.note(e, cell)
				}
			}
			if step%100 == 99 { // a player joins
				saved, err := b.world.MarshalBinary()
				late := newBoard(b.Shape, exclusive)
				if err != nil || late.world.UnmarshalBinary(saved) != nil {
					t.Fatal("the save does not load")
				}
				b, late.cells = late, b.cells
			}
			b.compare(t, r, entities[i])
		}
	}
}

func TestEachEmptyCellIsEquallyLikely(t *testing.T) {
	for _, exclusive := range []bool{false, true} {
		b, r, counts := newBoard(lattice.Square(16), exclusive), rng.New(3), map[int]int{}
		for range 253 {
			b.PutAnywhere(r, b.world.Spawn())
		}
		for range 1500 { // about half of which need the count
			cell, _ := b.RandomEmpty(r)
			counts[cell]++
		}
		for cell, n := range counts {
			if len(counts) != 3 || !b.Put(b.world.Spawn(), cell) || n < 430 || n > 570 {
				t.Fatalf("the cells came %v times", counts)
			}
		}
		if e := b.world.Spawn(); b.PutAnywhere(r, e) {
			t.Error("a full lattice has room")
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	b := newBoard(lattice.Square(2), false)
	for want, mistake := range map[string]func(){
		"no cell 4 among 2 by 2":  func() { b.Put(b.world.Spawn(), 4) },
		"has not been put there":  func() { b.Walk(rng.New(1), b.world.Spawn(), lattice.Moore(1)) },
		"radius -1":               func() { lattice.Moore(-1) },
		"needs engine revision 2": func() { lattice.Key("old").Register(ecs.NewWorldOn(1), b.Shape) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %q, want %q", got, want)
				}
			}()
			mistake()
		}()
	}
}

func Example() {
	w := ecs.NewWorld()
	board := lattice.Key("board").RegisterExclusive(w, lattice.Shape{Width: 8, Height: 8, Wrap: true})
	fox, hen := w.Spawn(), w.Spawn()
	board.Put(fox, 0)
	fmt.Println(board.Put(hen, 0), board.Put(hen, 63))
	fmt.Println(board.Neighbours(nil, fox, lattice.Moore(1)))
	w.Destroy(hen)
	fmt.Println(board.IsEmpty(63))
	// Output:
	// false true
	// [1:1]
	// true
}
