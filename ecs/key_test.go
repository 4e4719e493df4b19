package ecs_test

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
)

func ExampleComponentKey() {
	const (
		health ecs.ComponentKey[int32] = "health"
		score  ecs.ResourceKey[int64]  = "score"
		floor  ecs.GridKey[uint8]      = "floor"
		bags   ecs.ListsKey[uint16]    = "bags"
		follow ecs.RelationKey         = "follows"
		prices ecs.AssetKey[int32]     = "prices"
	)
	w := ecs.NewWorld()
	health.Register(w) // in set-up
	score.Register(w, 7)
	floor.Register(w, 3, 2)
	bags.Register(w)
	prices.Register(w, []int32{3, 5})
	follow.Register(w, ecs.RelationOptions{})

	hero, dog := w.Spawn(), w.Spawn() // in a test that arranges a scene
	bag := bags.Handle(w).New(hero)
	health.Handle(w).Add(hero, 100)
	*score.Handle(w).Get()++
	floor.Handle(w).Set(4, 9)
	bags.Handle(w).Append(bag, 11, 12)
	fmt.Println(follow.Handle(w).Link(dog, hero))

	r := w.Reader() // in a view
	fmt.Println(health.In(r).Get(hero))
	fmt.Println(score.In(r).Get(), floor.In(r).Get(4), bags.In(r).At(bag, 1), follow.In(r).Target(dog) == hero, prices.In(r))
	// Output:
	// <nil>
	// 100 true
	// 8 9 12 true [3 5]
}
