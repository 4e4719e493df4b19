package spatial_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/spatial"
)

// nearPoint is anyPoint without the ends of the plane.
func nearPoint(r *rand.Rand) fixed.Vec2 {
	p := anyPoint(r)
	return fixed.Vec2{X: p.X.Clamp(fixed.Int(-50), fixed.Int(50)), Y: p.Y.Clamp(fixed.Int(-50), fixed.Int(50))}
}

// copyFrom returns the first copy of a point, a whole number of sides away, that is not below low.
func copyFrom(low, p, size fixed.Vec2) fixed.Vec2 {
	return low.Add(fixed.Vec2{X: p.X.Sub(low.X).Mod(size.X), Y: p.Y.Sub(low.Y).Mod(size.Y)})
}

func TestATorusAgreesWithItsCopiesOnThePlane(t *testing.T) {
	r, found := rand.New(rand.NewPCG(1, 2)), 0
	for _, size := range []fixed.Vec2{at(20, 20), at(32, 7), at(1, 45), {X: fixed.Raw(77<<29 + 1), Y: fixed.Int(30)}} {
		w, torus := ecs.NewWorld(), spatial.Torus{Size: size}
		position := ecs.Register[fixed.Vec2](w, "position")
		index, half := spatial.NewTorusIndex(position, torus, fixed.Int(4)), fixed.Vec2{X: fixed.Raw(size.X.Raw() / 2), Y: fixed.Raw(size.Y.Raw() / 2)}
		entities := make([]ecs.Entity, 60)
		for i := range entities {
			entities[i] = ecs.NewSpawner1(position).Spawn(nearPoint(r))
		}
		for range 200 {
			e, to := entities[r.IntN(60)], nearPoint(r)
			if index.Move(e, to); r.IntN(2) == 0 {
				position.Set(entities[r.IntN(60)], nearPoint(r))
			} else if got, _ := position.Read(e); got != copyFrom(fixed.Vec2{}, to, size) {
				t.Fatalf("a move to %s on %s ends at %s", to, size, got)
			}
			centre, radius := nearPoint(r), anyNum(r).DivInt(1+r.Int64N(4))
			area := spatial.Box{Min: centre, Max: nearPoint(r)}
			nearest, inBox := model{}, model{}
			for _, e := range entities {
				p, _ := position.Read(e)
				nearest[e], inBox[e] = copyFrom(centre.Sub(half), p, size), copyFrom(centre, p, size)
				if got := torus.Offset(centre, p); got != nearest[e].Sub(centre) {
					t.Fatalf("the offset from %s to %s on %s is %s", centre, p, size, got)
				}
			}
			want := nearest.inRadius(centre, radius)
			if got := index.InRadius(nil, centre, radius); !slices.Equal(got, want) {
				t.Fatalf("on %s, within %s of %s:\n got %v\nwant %v", size, radius, centre, got, want)
			}
			if got, want := index.InBox(nil, area), inBox.inBox(area); !slices.Equal(got, want) {
				t.Fatalf("on %s, in %v:\n got %v\nwant %v", size, area, got, want)
			}
			accept := func(e ecs.Entity) bool { return e.Index()%3 == 0 }
			best, exists := nearest.nearest(centre, radius, accept)
			if got, ok := index.Nearest(centre, radius, accept); got != best || ok != exists {
				t.Fatalf("on %s, nearest to %s within %s: got %v, want %v", size, centre, radius, got, best)
			}
			found += len(want)
		}
	}
	if found < 5000 {
		t.Errorf("the queries found only %d entries", found)
	}
}

func TestPointsAnUlpFromACircleAreToldApart(t *testing.T) {
	w, r := ecs.NewWorld(), rand.New(rand.NewPCG(3, 4))
	for range 100 {
		k := 1 + r.Int64N(1<<r.IntN(59))
		grid, m := spatial.NewGrid(spatial.Box{}, fixed.Int(1)), model{}
		for i := range int64(25) {
			e, p := w.Spawn(), fixed.Vec2{X: fixed.Raw(3*k + i%5 - 2), Y: fixed.Raw(-4*k + i/5 - 2)}
			grid.Insert(e, p)
			m[e] = p
		}
		if got, want := grid.InRadius(nil, fixed.Vec2{}, fixed.Raw(5*k)), m.inRadius(fixed.Vec2{}, fixed.Raw(5*k)); !slices.Equal(got, want) {
			t.Fatalf("within %d ulp:\n got %v\nwant %v", 5*k, got, want)
		}
	}
}

func TestResultsAreSortedHoweverTheIDsCluster(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, count := range []int{17, 50, 300, 5000} {
		w, grid := ecs.NewWorld(), spatial.NewGrid(everywhere, fixed.Int(500))
		for range count {
			e := w.Spawn()
			for range []int{0, 0, 0, 1, r.IntN(300)}[r.IntN(5)] {
				w.Destroy(e)
				e = w.Spawn()
			}
			grid.Insert(e, nearPoint(r))
		}
		before := []spatial.Entry{{Position: at(1, 2)}}
		got := grid.InRadius(before, fixed.Vec2{}, fixed.Int(100))
		sorted := slices.IsSortedFunc(got, func(a, b spatial.Entry) int { return cmp.Compare(a.Entity.ID(), b.Entity.ID()) })
		if !sorted || got[0] != before[0] || len(slices.Compact(got)) != 1+count {
			t.Errorf("the %d results for %d entries are wrong, or not in order", len(got), count)
		}
	}
}

func TestFoldsAgreeWithPlainLoops(t *testing.T) {
	w, r := ecs.NewWorld(), rand.New(rand.NewPCG(7, 8))
	velocity := ecs.Register[fixed.Vec2](w, "velocity")
	for range 200 {
		var entries, closer []spatial.Entry
		var offsets, velocities fixed.Vec2
		centre, distance := nearPoint(r), anyNum(r)
		for range r.IntN(20) {
			entry := spatial.Entry{Entity: w.Spawn(), Position: nearPoint(r)}
			entries, offsets = append(entries, entry), offsets.Add(entry.Position.Sub(centre))
			if v := nearPoint(r); r.IntN(4) > 0 {
				velocity.Add(entry.Entity, v)
				velocities = velocities.Add(v)
			}
			if distance.Sign() > 0 && squared(entry.Position, centre).Cmp(squared(fixed.Vec2{X: distance}, fixed.Vec2{})) < 0 {
				closer = append(closer, entry)
			}
		}
		if spatial.SumOffsets(entries, centre) != offsets || spatial.SumVecs(entries, velocity) != velocities ||
			!slices.Equal(spatial.KeepCloser(entries, centre, distance), closer) {
			t.Fatalf("a fold of %v around %s is wrong", entries, centre)
		}
	}
}

func TestASumFailsOnlyIfItsTotalIsOutOfRange(t *testing.T) {
	high, low := spatial.Entry{Position: fixed.Vec2{X: fixed.Highest()}}, spatial.Entry{Position: fixed.Vec2{X: fixed.Highest().Neg()}}
	if got := spatial.SumOffsets([]spatial.Entry{high, high, high, low, low}, fixed.Vec2{}); got != high.Position {
		t.Errorf("got %s", got)
	}
	defer func() {
		if recover() == nil {
			t.Error("a total out of range did not panic")
		}
	}()
	spatial.SumOffsets([]spatial.Entry{high}, fixed.Vec2{X: fixed.Raw(-1)})
}

func TestCheckModeShowsADependenceOnOrder(t *testing.T) {
	f := newField(t, 2)
	f.populate(10)
	plain := f.tagged.InRadiusUnsorted(nil, at(0, 0), fixed.Int(50))
	f.EnableChecks()
	checked := f.tagged.InRadiusUnsorted(nil, at(0, 0), fixed.Int(50))
	if slices.Reverse(checked); len(plain) != 5 || !slices.Equal(plain, checked) {
		t.Errorf("got %v, and in check mode the reverse of %v", plain, checked)
	}
}
