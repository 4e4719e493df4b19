package main

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

type (
	position     struct{ fixed.Vec2 }
	velocity     struct{ fixed.Vec2 }
	acceleration struct{ fixed.Vec2 }
)

// A scene is a simulation whose one system moves entities.
type scene struct {
	*sim.Simulation
	position     *ecs.Component[position]
	velocity     *ecs.Component[velocity]
	acceleration *ecs.Component[acceleration]
	spawner      *ecs.Spawner2[position, velocity]
	movers       *ecs.Query2[position, velocity]
}

func newScene() *scene {
	s := &scene{Simulation: sim.New(1)}
	s.position = ecs.Register[position](s.World, "position")
	s.velocity = ecs.Register[velocity](s.World, "velocity")
	s.acceleration = ecs.Register[acceleration](s.World, "acceleration")
	s.movers = ecs.NewQuery2(s.position, s.velocity)
	s.AddSystem(sim.Func("move", 0, func(*sim.Step) { s.move() }))
	must(s.Start())
	return s
}

func (s *scene) move() {
	for _, row := range s.movers.All() {
		pos, vel := row.Get()
		pos.Vec2 = pos.Add(vel.Vec2)
	}
}

// fill adds n moving entities, which also get the extra components.
func (s *scene) fill(n int, extra ...ecs.AnyComponent) *scene {
	s.spawner = ecs.NewSpawner2(s.position, s.velocity, extra...)
	s.spawner.SpawnMany(n, motion)
	return s
}

func motion(i int) (position, velocity) {
	return position{fixed.Vec2{X: fixed.Int(i)}}, velocity{fixed.Vec2{X: fixed.Raw(int64(i)), Y: fixed.Raw(1)}}
}

// heavyScene has 48 bytes of components an entity.
func heavyScene(n int) *scene {
	s := newScene()
	return s.fill(n, s.acceleration)
}

// churn replaces an entity, as most ticks of a game do, so that a hash or a
// restore cannot pass over the handles as unchanged.
func (s *scene) churn() {
	for e := range s.movers.All() {
		s.World.Destroy(e)
		break
	}
	s.spawner.Spawn(motion(0))
}

// changeAll returns a function that changes every block of a heavy scene, and
// ends the tick. It writes one value in 64, which takes little time of its own.
func (s *scene) changeAll() func() {
	all := ecs.NewQuery3(s.position, s.velocity, s.acceleration)
	var tick int64
	return func() {
		tick++
		for _, columns := range all.Columns() {
			pos, vel, acc := columns.Get()
			for i := 0; i < len(pos); i += 64 {
				pos[i].X, vel[i].X, acc[i].X = fixed.Raw(tick), fixed.Raw(tick), fixed.Raw(tick)
			}
		}
		s.churn()
		must(s.World.Settle())
	}
}

// must is for calls that fail only if the benchmark itself is wrong.
func must(err error) {
	if err != nil {
		panic(fmt.Errorf("bench: %w", err))
	}
}
