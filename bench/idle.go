package main

import (
	"fmt"
	"runtime"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

var idleRows = []row{{"idle/1m", 8, idleFrame}}

// An idleWorld has some entities that move, beside others that are seldom written.
type idleWorld struct {
	*sim.Simulation
	ring [ringSize + 1]ecs.Snapshot
}

type scenery struct{ A, B, C fixed.Vec2 }

func newIdleWorld(moving, others, writes int) *idleWorld {
	s := sim.New(1)
	pos, vel := ecs.Register[position](s.World, "position"), ecs.Register[velocity](s.World, "velocity")
	still := ecs.Register[scenery](s.World, "scenery")
	ecs.NewSpawner2(pos, vel).SpawnMany(moving, motion)
	spawner, idle := ecs.NewSpawner1(still), make([]ecs.Entity, others)
	for i := range idle {
		idle[i] = spawner.Spawn(scenery{A: fixed.Vec2{X: fixed.Int(i)}})
	}
	movers := &scene{movers: ecs.NewQuery2(pos, vel)}
	s.AddSystem(sim.Func("move", 0, func(*sim.Step) { movers.move() }))
	s.AddSystem(sim.Func("poke", 0, func(step *sim.Step) {
		for range writes {
			still.Get(idle[step.Rand.IntN(others)]).B.X = fixed.Raw(int64(step.Tick) + 1)
		}
	}))
	must(s.Start())
	return &idleWorld{Simulation: s}
}

// frames returns a frame of a client that rolls back: a restore, 8 steps with a
// save each, and a hash. Each frame starts one tick later than the last.
func (w *idleWorld) frames() func() {
	must(w.Save(&w.ring[0]))
	confirmed := 0
	return func() {
		must(w.Restore(&w.ring[confirmed]))
		for i := range ringSize {
			must(w.Advance(1))
			must(w.Save(&w.ring[(confirmed+1+i)%len(w.ring)]))
		}
		sink += uint64(w.Hash())
		confirmed = (confirmed + 1) % len(w.ring)
	}
}

func liveHeap() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

func idleFrame(scale int) (result, error) {
	const moving, others, writes = 1000, 1_000_000, 10
	empty := liveHeap()
	large := newIdleWorld(moving*scale, others*scale, writes*scale)
	world := liveHeap() - empty
	frame := large.frames()
	for range 5000 { // until nearly every block has been handed out, and so is audited
		frame()
	}
	ring := liveHeap() - empty - world
	r := compare(repeated(frame), repeated(newIdleWorld(moving*scale, moving*scale, writes*scale).frames()))
	r.Note = fmt.Sprintf("a ring of %d takes %.2f times the world's %.0f MB", len(large.ring), ring/world, world/1e6)
	return r, nil
}
