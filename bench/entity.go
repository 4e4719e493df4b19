package main

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

var entityRows = []row{
	{"get/100k", 5.5, getByHandle},
	{"spawn/10k", 25, func(scale int) (result, error) { return newPopulation(10_000 * scale).measureSpawn(), nil }},
	{"despawn/10k", 25, func(scale int) (result, error) { return newPopulation(10_000 * scale).measureDespawn(), nil }},
	{"add-remove/10k", 75, addAndRemove},
	{"batch/1k", 0.25, batch(1000)},
	{"batch/100k", 0.25, batch(100_000)},
}

// A population is a scene with the handles of its entities.
type population struct {
	*scene
	entities []ecs.Entity
}

func newPopulation(n int) *population {
	c := &population{newScene().fill(0), make([]ecs.Entity, n)}
	c.spawn()
	return c
}

func (c *population) spawn() {
	for i := range c.entities {
		c.entities[i] = c.spawner.Spawn(motion(i))
	}
}

func (c *population) despawn() {
	for _, e := range c.entities {
		c.World.Destroy(e)
	}
}

func (c *population) measureSpawn() result {
	return compare(per(len(c.entities), func() float64 {
		c.despawn()
		return nanoseconds(c.spawn)
	}), smallUnit())
}

func (c *population) measureDespawn() result {
	return compare(per(len(c.entities), func() float64 {
		defer c.spawn()
		return nanoseconds(c.despawn)
	}), smallUnit())
}

func (c *population) addAndRemove() {
	for _, e := range c.entities {
		c.acceleration.Add(e, acceleration{})
	}
	for _, e := range c.entities {
		c.acceleration.Remove(e)
	}
}

func addAndRemove(scale int) (result, error) {
	c := newPopulation(10_000 * scale)
	return compare(per(len(c.entities), repeated(c.addAndRemove)), smallUnit()), nil
}

// batch is measured against the loops that it stands for.
func batch(entities int) func(int) (result, error) {
	return func(scale int) (result, error) {
		c := newPopulation(entities * scale)
		ours := func() {
			c.acceleration.AddAll(c.movers, acceleration{})
			c.acceleration.RemoveAll(c.movers)
		}
		return compare(repeated(ours), repeated(newPopulation(entities*scale).addAndRemove)), nil
	}
}

func getByHandle(scale int) (result, error) {
	n := 100_000 * scale
	c, values := newPopulation(n), pairs(n)
	rng.New(1).Shuffle(n, func(i, j int) { c.entities[i], c.entities[j] = c.entities[j], c.entities[i] })
	indices := make([]uint32, n)
	for i, e := range c.entities {
		indices[i] = e.Index()
	}
	ours, baseline := func() { sink += sumByHandle(c.position, c.entities) }, func() { sink += sumByIndex(values, indices) }
	return compare(per(n, repeated(ours)), per(n, repeated(baseline))), nil
}

//go:noinline
func sumByHandle(positions *ecs.Component[position], entities []ecs.Entity) (sum uint64) {
	for _, e := range entities {
		sum += uint64(positions.Get(e).X.Raw())
	}
	return sum
}

//go:noinline
func sumByIndex(values []pair, indices []uint32) (sum uint64) {
	for _, i := range indices {
		sum += uint64(values[i].x)
	}
	return sum
}
