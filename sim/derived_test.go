package sim_test

import (
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// A flock fills its table, so that one more entity needs new memory.
type flock struct {
	size    *ecs.Component[int32]
	spawner *ecs.Spawner1[int32]
	all     *ecs.Query1[int32]
	total   *ecs.Derived[int32]
	first   ecs.Entity
}

// stepFlock runs a system once.
func stepFlock(t *testing.T, engine int, system func(*flock)) *flock {
	t.Helper()
	h := new(flock)
	rules := sim.Rules{Name: "flock", Setup: func(s *sim.Simulation, _ sim.Config) error {
		h.size = ecs.Register[int32](s.World, "size")
		h.spawner, h.all = ecs.NewSpawner1(h.size), ecs.NewQuery1(h.size, ecs.ReadOnly(h.size))
		h.first = h.spawner.Spawn(1)
		h.spawner.SpawnMany(255, func(int) int32 { return 1 })
		h.total = ecs.Derive(func(sum *int32) {
			*sum = 0
			for _, row := range h.all.All() {
				*sum += *row.Get()
			}
		}, h.size)
		s.AddSystem(sim.Func("test", 0, func(*sim.Step) { system(h) }))
		return nil
	}}
	s, err := rules.New(sim.Config{Engine: engine})
	if err == nil {
		err = s.Advance(1)
	}
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// A late joiner builds a derived value in a system in which the host does not.
func TestBuildingADerivedValueDoesNotCutALaterLoop(t *testing.T) {
	pieces := 0
	stepFlock(t, 2, func(h *flock) {
		h.total.Get()
		h.spawner.Spawn(1)
		for range h.all.Columns() {
			pieces++
		}
	})
	if pieces != 1 {
		t.Errorf("the table came in %d pieces", pieces)
	}
}

func TestBuildingADerivedValueKeepsPointersGoodOnRevision1(t *testing.T) {
	h := stepFlock(t, 1, func(h *flock) {
		*h.size.Get(h.first) = 2
		newest := h.size.Get(h.spawner.Spawn(1))
		*newest = *h.total.Get()
	})
	if got := *h.total.Get(); got != 257+258 {
		t.Errorf("the total is %d", got)
	}
}

func TestAPointerTakenAfterASpawnOutlivesALoopOnRevision1(t *testing.T) {
	h := stepFlock(t, 1, func(h *flock) {
		*h.size.Get(h.first) = 2
		newest := h.size.Get(h.spawner.Spawn(0))
		for range h.all.All() {
			*newest++
		}
	})
	if got := *h.total.Get(); got != 257+257 {
		t.Errorf("the total is %d", got)
	}
}

func TestAGamesOwnCacheDoesNotChangeWhomALoopOverColumnsVisits(t *testing.T) {
	visits := func(refills bool) (visited []int64) {
		s := sim.New(1)
		number := ecs.Register[int64](s.World, "number")
		spawner, all := ecs.NewSpawner1(number), ecs.NewQuery1(number)
		var herd []ecs.Entity
		for i := range int64(6) {
			herd = append(herd, spawner.Spawn(i))
		}
		s.AddSystem(sim.Func("hunt", 0, func(*sim.Step) {
			if refills { // as only a peer that has restored would
				for range all.All() {
					continue
				}
			}
			s.World.Destroy(herd[2])
			for _, columns := range all.Columns() {
				for _, n := range columns.Get() {
					visited = append(visited, n)
					s.World.Destroy(herd[4])
				}
			}
		}))
		must(t, s.Start(), s.Advance(1))
		return visited
	}
	want(t, visits(false), "[0 1 5 3 4]")
	want(t, visits(true), "[0 1 5 3 4]")
}

func TestADerivedValueSeesAReturnToTheValueFromBeforeARemove(t *testing.T) {
	s := sim.New(1)
	number := ecs.Register[int64](s.World, "number")
	e, all := ecs.NewSpawner1(number).Spawn(1), ecs.NewQuery1(number, ecs.ReadOnly(number))
	mirror := ecs.Derive(func(n *int64) { *n, _ = number.Read(e) }, number)
	var seen []int64
	s.AddSystem(sim.Func("change", 0, func(*sim.Step) {
		for range all.All() {
			seen = append(seen, *mirror.Get())
			number.Remove(e)
			number.Add(e, 2)
			seen = append(seen, *mirror.Get())
			number.Set(e, 1)
			seen = append(seen, *mirror.Get())
		}
	}))
	must(t, s.Start(), s.Advance(1))
	want(t, seen, "[1 2 1]")
}

func TestADerivedValueFailsOnlyTheStepThatUsesIt(t *testing.T) {
	for workers := 1; workers <= 2; workers++ {
		for _, splits := range []bool{false, true} {
			s := sim.New(1)
			s.SetWorkers(workers)
			share, other := ecs.Register[int64](s.World, "share"), ecs.Register[int64](s.World, "other")
			ecs.NewSpawner1(share).Spawn(0)
			all := ecs.NewQuery1(share, ecs.ReadOnly(share))
			inverse := ecs.Derive(func(n *fixed.Num) {
				for _, row := range all.All() {
					*n = fixed.Ratio(1, *row.Get())
				}
			}, share)
			outer := ecs.NewQuery1(share, ecs.ReadOnly(share))
			s.AddSystem(sim.System{Name: "idle", Run: func(*sim.Step) {}, Writes: []sim.Access{other}})
			s.AddSystem(sim.System{Name: "user", Reads: []sim.Access{share}, Run: func(step *sim.Step) {
				use := func(*ecs.Buffer, []ecs.Entity, ecs.Columns1[int64]) {
					if step.Tick == 2 {
						inverse.Get()
					}
				}
				if splits {
					outer.Split(use)
				} else {
					use(nil, nil, ecs.Columns1[int64]{})
				}
			}})
			must(t, s.Start(), s.Advance(2))
			wantError(t, s.Advance(1), `tick 2, system "user": derived_test.go`)
		}
	}
}

func TestABuildThatPanickedGetsItsChangesAgain(t *testing.T) {
	s := sim.New(1)
	number := ecs.Register[int64](s.World, "number")
	first, second := ecs.NewSpawner1(number).Spawn(0), ecs.NewSpawner1(number).Spawn(5)
	watcher, all := ecs.Watch(number), ecs.NewQuery1(number)
	tenths := ecs.Derive(func(tenths *[2]int64) {
		for _, e := range watcher.Changed() {
			n, _ := number.Read(e)
			tenths[e.Index()] = 10 / n
		}
	}, watcher)
	all.Split(func(*ecs.Buffer, []ecs.Entity, ecs.Columns1[int64]) {})
	number.Set(first, 1)
	want(t, tenths.Get()[second.Index()], "2")

	defer func() { wantError(t, recover().(error), "one of its own") }()
	ecs.Derive(func(*int) {}, watcher)
}
