package spatial_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

type unit struct {
	At     fixed.Vec2
	Hidden bool
}

// A field is a world with two indexes, and a system that the test supplies.
type field struct {
	*sim.Simulation
	t        *testing.T
	position *ecs.Component[fixed.Vec2]
	unit     *ecs.Component[unit]
	tag      *ecs.Component[struct{}]
	spawner  *ecs.Spawner2[fixed.Vec2, unit]
	movers   *ecs.Query2[fixed.Vec2, unit]

	tagged, shown *spatial.Index
	system        func()
	entities      []ecs.Entity // all that it ever spawned
}

var everywhere = box(-1000, -1000, 1000, 1000)

func newField(t *testing.T, engine int, more ...func(*field)) *field {
	f := &field{t: t, system: func() {}}
	rules := sim.Rules{Name: "field", Setup: func(s *sim.Simulation, _ sim.Config) error {
		f.Simulation = s
		f.position, f.unit = ecs.Register[fixed.Vec2](s.World, "position"), ecs.Register[unit](s.World, "unit")
		f.tag = ecs.Register[struct{}](s.World, "tag")
		f.spawner, f.movers = ecs.NewSpawner2(f.position, f.unit), ecs.NewQuery2(f.position, f.unit)
		f.tagged = spatial.NewIndex(f.position, box(0, 0, 100, 100), fixed.Int(8), ecs.With(f.tag))
		f.shown = spatial.NewIndexFunc(f.unit, func(u unit) (fixed.Vec2, bool) { return u.At.Add(at(1, 0)), !u.Hidden },
			box(0, 0, 100, 100), fixed.Int(8), ecs.Without(f.tag))
		s.AddSystem(sim.Func("test", 0, func(*sim.Step) { f.system() }))
		for _, add := range more {
			add(f)
		}
		return nil
	}}
	_, err := rules.New(sim.Config{Engine: engine})
	f.must(err)
	return f
}

func (f *field) must(err error) {
	if err != nil {
		f.t.Helper()
		f.t.Fatal(err)
	}
}

func (f *field) step(system func()) {
	f.t.Helper()
	f.system = system
	f.must(f.Advance(1))
}

// populate spawns some entities in a row, of which every second has the tag.
func (f *field) populate(n int) {
	for i := range n {
		e := f.spawner.Spawn(at(i%100, i/100), unit{At: at(i/100, i%100)})
		if f.entities = append(f.entities, e); i%2 == 0 {
			f.tag.Add(e, struct{}{})
		}
	}
}

// compare holds both indexes to grids that are filled afresh.
func (f *field) compare() {
	f.t.Helper()
	tagged, shown := spatial.NewGrid(everywhere, fixed.Int(500)), spatial.NewGrid(everywhere, fixed.Int(500))
	for e, p := range ecs.ReadComponent[fixed.Vec2](f.World.Reader(), "position").All() {
		if f.tag.Has(e) {
			tagged.Insert(e, p)
		}
	}
	for e, u := range ecs.ReadComponent[unit](f.World.Reader(), "unit").All() {
		if !u.Hidden && !f.tag.Has(e) {
			shown.Insert(e, u.At.Add(at(1, 0)))
		}
	}
	if got, want := f.tagged.InBox(nil, everywhere), tagged.InBox(nil, everywhere); !slices.Equal(got, want) {
		f.t.Fatalf("tick %d: the tagged are\n%v, want\n%v", f.Tick(), got, want)
	}
	if got, want := f.shown.InRadius(nil, at(50, 50), fixed.Int(60)), shown.InRadius(nil, at(50, 50), fixed.Int(60)); !slices.Equal(got, want) {
		f.t.Fatalf("tick %d: the shown are\n%v, want\n%v", f.Tick(), got, want)
	}
}

// churn makes random changes, some through pointers that it keeps meanwhile.
func (f *field) churn(r *rand.Rand, changes int, keepsPointers bool) {
	anywhere := func() fixed.Vec2 { return at(r.IntN(140)-20, r.IntN(140)-20) }
	var positions []*fixed.Vec2
	var units []*unit
	e := f.entities[0]
	for range changes {
		if r.IntN(3) == 0 {
			e = f.entities[r.IntN(len(f.entities))]
		}
		switch p, u := r.IntN(len(positions)+1), r.IntN(len(units)+1); r.IntN(14) {
		case 0:
			e = f.spawner.Spawn(anywhere(), unit{At: anywhere()})
			f.entities = append(f.entities, e)
		case 1:
			f.World.Destroy(e)
		case 2:
			f.tag.Add(e, struct{}{})
		case 3:
			f.tag.Remove(e)
		case 4:
			f.position.Add(e, anywhere())
		case 5:
			f.position.Remove(e)
		case 6:
			f.unit.Set(e, unit{anywhere(), r.IntN(3) == 0})
		case 7, 8:
			if p, u := f.position.Get(e), f.unit.Get(e); p != nil && u != nil {
				if *p, u.At = anywhere(), anywhere(); keepsPointers {
					positions, units = append(positions, p), append(units, u)
				}
			}
		case 9:
			if p < len(positions) && u < len(units) {
				*positions[p], units[u].At = anywhere(), anywhere()
			}
		case 10, 11:
			f.tagged.Move(e, anywhere())
		default:
			f.compare()
		}
	}
}

func TestAnIndexEqualsARefill(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, engine := rand.New(rand.NewPCG(seed, 1)), 1+int(min(seed%4, 1))
			peers := [2]*field{newField(t, engine), newField(t, engine)}
			var ring [4]ecs.Snapshot
			for _, f := range peers {
				f.populate([]int{4, 70, 600}[seed%3])
			}
			for i := range ring {
				peers[0].must(peers[0].Save(&ring[i]))
			}
			for range 80 {
				f, saved := peers[r.IntN(2)], &ring[r.IntN(len(ring))]
				switch r.IntN(8) {
				case 0:
					f.must(f.Save(saved))
				case 1:
					f.must(f.Restore(saved)) // its own or the other's
				case 2:
					data, err := peers[r.IntN(2)].MarshalBinary()
					f.must(err)
					f.must(f.UnmarshalBinary(data))
				case 3:
					f.step(func() {
						oneIn := 1 + r.IntN(3)*40
						for _, row := range f.movers.All() {
							if p, u := row.Get(); r.IntN(oneIn) == 0 {
								*p, u.At = p.Add(at(3, 1)), u.At.Add(at(-1, 2))
							}
							if r.IntN(100) == 0 {
								f.churn(r, 4, false)
							}
						}
					})
				default:
					f.step(func() { f.churn(r, r.IntN(60), engine > 1) })
				}
				if r.IntN(2) == 0 {
					f.compare()
				}
			}
		})
	}
}

func TestAnIndexServesSplitLoopsAndParallelSystems(t *testing.T) {
	const n = 400
	var inSplit, inSystems atomic.Int64
	f := newField(t, 2, func(f *field) {
		f.AddSystem(sim.Func("split", 1, func(*sim.Step) {
			f.movers.Split(func(_ *ecs.Buffer, _ []ecs.Entity, columns ecs.Columns2[fixed.Vec2, unit]) {
				positions, _ := columns.Get()
				for i, p := range positions {
					positions[i] = p.Add(at(0, 10))
					inSplit.Add(int64(len(f.tagged.InRadius(nil, p, fixed.Num{})))) // as the loop found it
				}
			})
		}))
		for _, name := range []string{"a", "b"} {
			f.AddSystem(sim.System{Name: name, Priority: 2, Reads: []sim.Access{f.position}, Run: func(step *sim.Step) {
				top := 10 * (int(step.Tick) + 1)
				inSystems.Add(int64(len(f.tagged.InBox(nil, box(0, top, 100, top+9)))))
			}})
		}
	})
	f.SetWorkers(4)
	f.populate(n)
	f.must(f.Advance(5))
	if inSplit.Load() != 5*n/2 || inSystems.Load() != 5*n || len(f.ParallelSystems()) != 1 {
		t.Errorf("found %d in splits and %d in systems %v", inSplit.Load(), inSystems.Load(), f.ParallelSystems())
	}
}

func TestAnIndexRecoversFromAPanic(t *testing.T) {
	f := newField(t, 2)
	f.populate(400)
	f.compare()
	var before ecs.Snapshot
	f.must(f.Save(&before))
	f.system = func() {
		f.unit.Set(f.entities[3], unit{At: fixed.Vec2{X: fixed.Highest()}})
		f.unit.Set(f.entities[301], unit{At: at(7, 7)})
		f.shown.Len()
	}
	if f.Advance(1) == nil {
		t.Fatal("the position did not overflow")
	}
	f.must(f.Restore(&before))
	f.step(func() { f.unit.Set(f.entities[301], unit{At: at(7, 7)}) })
	f.compare()
}

func TestAnIndexLooksOnlyAtWhatChanged(t *testing.T) {
	w, looks := ecs.NewWorld(), 0
	position := ecs.Register[fixed.Vec2](w, "position")
	index := spatial.NewIndexFunc(position, func(p fixed.Vec2) (fixed.Vec2, bool) { looks++; return p, true }, everywhere, fixed.Int(8))
	spawner := ecs.NewSpawner1(position)
	first := spawner.Spawn(at(0, 0))
	spawner.SpawnMany(9999, func(i int) fixed.Vec2 { return at(i%100, i/100) })
	index.Len()
	looks, x := 0, 0
	allocations := testing.AllocsPerRun(9, func() {
		x++
		*position.Get(first) = at(-x, 0)
		if found, _ := index.Nearest(at(-x, 0), fixed.Num{}, nil); found.Entity != first {
			t.Errorf("found %v", found)
		}
	})
	if looks != 10 || allocations > 0 {
		t.Errorf("10 moves took %d looks, and %v allocations each", looks, allocations)
	}
}
