package sim_test

import (
	"fmt"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A yard has two neighbouring systems. The first is honest, and the second may
// do something that it has not declared.
type yard struct {
	*sim.Simulation
	a, b, shared *ecs.Component[int64]
	as           *ecs.Query1[int64]
	total        *int64
	lists        *ecs.Lists[int64]
	list         ecs.List[int64]
	cells        *ecs.Grid[int64]
	heard        *sim.Events[int64]
	sum          *ecs.Derived[int64]
	one          ecs.Entity
}

func newYard(t *testing.T, workers int, lie func(*yard, *sim.Step) int64) *yard {
	y := &yard{Simulation: sim.New(1)}
	w := y.World
	y.a, y.b, y.shared = ecs.Register[int64](w, "a"), ecs.Register[int64](w, "b"), ecs.Register[int64](w, "shared")
	y.total, y.lists = ecs.RegisterResource(w, "total", int64(0)).Get(), ecs.RegisterLists[int64](w, "lists")
	y.cells, y.heard = ecs.RegisterGrid[int64](w, "cells", 2, 2), sim.RegisterEvents[int64](y.Simulation, "heard")
	spawner := ecs.NewSpawner3(y.a, y.b, y.shared)
	spawner.SpawnMany(2000, func(i int) (int64, int64, int64) { return int64(i), 1, 2 })
	y.one, y.list, y.as = spawner.Spawn(0, 0, 0), y.lists.New(ecs.Entity{}), ecs.NewQuery1(y.a)
	y.lists.Append(y.list, 1)
	y.sum = ecs.Derive(func(sum *int64) { *sum, _ = y.a.Read(y.one) }, y.a)
	firsts, seconds := ecs.NewQuery2(y.a, y.shared), ecs.NewQuery2(y.b, y.shared)

	y.AddSystem(sim.System{Name: "honest", Reads: []sim.Access{y.shared}, Writes: []sim.Access{y.a, y.heard, sim.Random}, Run: func(step *sim.Step) {
		drawn := step.Rand.Range(0, 100)
		for _, row := range firsts.All() {
			a, shared := row.Get()
			*a = (*a*3 + *shared + drawn) % 1000
		}
		y.heard.Emit(step, drawn)
	}})
	y.AddSystem(sim.System{Name: "other", Reads: []sim.Access{y.shared}, Writes: []sim.Access{y.b}, Run: func(step *sim.Step) {
		var learnt int64
		if step.Tick == 5 { // a rare path, which no earlier tick gives away
			learnt = lie(y, step)
		}
		for _, row := range seconds.All() {
			b, shared := row.Get()
			*b = (*b*5 + *shared + learnt) % 1000
		}
	}})
	y.SetWorkers(workers)
	must(t, y.Start())
	return y
}

func TestAWrongDeclarationGivesTheSerialResult(t *testing.T) {
	for name, lie := range map[string]func(*yard, *sim.Step) int64{
		"none":    func(*yard, *sim.Step) int64 { return 0 },
		"Get":     func(y *yard, _ *sim.Step) int64 { *y.a.Get(y.one) += 7; return 0 },
		"Set":     func(y *yard, _ *sim.Step) int64 { y.a.Set(y.one, 7); return 0 },
		"Read":    func(y *yard, _ *sim.Step) int64 { a, _ := y.a.Read(y.one); return a },
		"derived": func(y *yard, _ *sim.Step) int64 { return *y.sum.Get() },
		"reader": func(y *yard, _ *sim.Step) (sum int64) {
			for _, a := range ecs.ReadComponent[int64](y.World.Reader(), "a").All() {
				sum += a
			}
			return sum
		},
		"loop": func(y *yard, _ *sim.Step) int64 {
			for _, row := range y.as.All() {
				*row.Get() /= 2
			}
			return 0
		},
		"resource":      func(y *yard, _ *sim.Step) int64 { *y.total += 3; return 0 },
		"append":        func(y *yard, _ *sim.Step) int64 { y.lists.Append(y.list, 3); return 0 },
		"items":         func(y *yard, _ *sim.Step) int64 { y.lists.Items(y.list)[0]++; return 0 },
		"grid":          func(y *yard, _ *sim.Step) int64 { y.cells.Set(1, y.cells.Get(1)+1); return 0 },
		"events":        func(y *yard, _ *sim.Step) int64 { return int64(len(y.heard.All())) },
		"step's stream": func(_ *yard, step *sim.Step) int64 { return step.Rand.Range(0, 100) },
		"kept stream":   func(y *yard, _ *sim.Step) int64 { return y.Rand.Range(0, 100) },
	} {
		mustMatchSerial(t, name, lie)
		if name != "none" {
			mustMatchSerial(t, name+", recovered", func(y *yard, step *sim.Step) int64 {
				defer func() { _ = recover() }()
				return lie(y, step)
			})
		}
	}
}

func mustMatchSerial(t *testing.T, name string, lie func(*yard, *sim.Step) int64) {
	t.Helper()
	serial, parallel := newYard(t, 1, lie), newYard(t, 2, lie)
	for range 8 {
		must(t, serial.Advance(1))
		must(t, parallel.Advance(1))
		want(t, fmt.Sprint(name, parallel.Hash(), listed(parallel.Result().Events())), fmt.Sprint(name, serial.Hash(), listed(serial.Result().Events())))
	}
	if stillParallel := len(parallel.ParallelSystems()) > 0; stillParallel != (name == "none") {
		t.Errorf("%s: the systems that run side by side are %v", name, parallel.ParallelSystems())
	}
}
