package ecs_test

import (
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

type Position struct{ fixed.Vec2 }
type Velocity struct{ fixed.Vec2 }

func Example() {
	w := ecs.NewWorld()
	position := ecs.Register[Position](w, "position")
	velocity := ecs.Register[Velocity](w, "velocity")
	ship := ecs.NewSpawner2(position, velocity).Spawn(Position{}, Velocity{fixed.Vec2{X: fixed.MustParse("1.5")}})

	var before ecs.Snapshot
	w.Save(&before)

	for _, row := range ecs.NewQuery2(position, velocity).All() {
		pos, vel := row.Get()
		pos.Vec2 = pos.Add(vel.Vec2)
	}
	fmt.Println(ship, position.Get(ship).X)

	if err := w.Restore(&before); err != nil {
		panic(err)
	}
	fmt.Println(ship, position.Get(ship).X)
	// Output:
	// 0:1 1.5
	// 0:1 0
}

func ExampleDiff() {
	build := func(speed string) ecs.Reader {
		w := ecs.NewWorld()
		ecs.Register[Velocity](w, "velocity").Add(w.Spawn(), Velocity{fixed.Vec2{X: fixed.MustParse(speed)}})
		return w.Reader()
	}
	for difference := range ecs.Diff(build("1.25"), build("1.2500000002")) {
		fmt.Println(difference)
	}
	// Output: entity 0:1 velocity.X: 1.25 and 1.2500000002
}

func ExampleRegisterHierarchy() {
	w := ecs.NewWorld()
	parent := ecs.RegisterHierarchy(w, "parent")
	ship, turret, gun := w.Spawn(), w.Spawn(), w.Spawn()
	fmt.Println(parent.Link(turret, ship), parent.Link(gun, turret))
	fmt.Println(parent.Target(gun), slices.Collect(parent.Sources(ship)))
	fmt.Println(parent.Link(ship, gun))
	w.Destroy(ship)
	fmt.Println(w.Count())
	// Output:
	// <nil> <nil>
	// 1:1 [1:1]
	// ecs: relation "parent" from 0:1 to 2:1: a hierarchy cannot have a cycle
	// 0
}

func ExampleRegisterRelation() {
	w := ecs.NewWorld()
	hunts := ecs.RegisterRelation(w, "hunts", ecs.RelationOptions{})
	wolf, sheep, hare := w.Spawn(), w.Spawn(), w.Spawn()
	fmt.Println(hunts.Link(wolf, hare), hunts.Link(wolf, sheep), slices.Collect(hunts.Targets(wolf)))
	w.Destroy(hare)
	fmt.Println(slices.Collect(hunts.Targets(wolf)), slices.Collect(hunts.Sources(sheep)))
	// Output:
	// <nil> <nil> [2:1 1:1]
	// [1:1] [0:1]
}

func ExampleTrackChanges() {
	s := sim.New(1)
	health := ecs.Register[int32](s.World, "health")
	changes := ecs.TrackChanges(health)
	e := ecs.NewSpawner1(health).Spawn(10)
	s.AddSystem(sim.Func("bleed", 0, func(step *sim.Step) {
		fmt.Println(step.Tick, changes.Added(), changes.Changed(), changes.Removed())
		if hp := health.Get(e); hp != nil {
			if *hp -= 5; *hp == 0 {
				s.World.Destroy(e)
			}
		}
	}))
	fmt.Println(s.Start(), s.Advance(3))
	// Output:
	// 0 [0:1] [] []
	// 1 [] [{0:1 10}] []
	// 2 [] [] [{0:1 5}]
	// <nil> <nil>
}

func ExampleComponent_AddAll() {
	w := ecs.NewWorld()
	speed, frozen := ecs.Register[int32](w, "speed"), ecs.Register[struct{}](w, "frozen")
	ecs.NewSpawner1(speed).SpawnMany(1000, func(int) int32 { return 3 })
	moving, still := ecs.NewQuery1(speed, ecs.Without(frozen)), ecs.NewQuery1(frozen)
	fmt.Println(frozen.AddAll(moving, struct{}{}), moving.Count())
	fmt.Println(speed.RemoveAll(still), still.DestroyAll(), w.Count())
	// Output:
	// 1000 0
	// 1000 1000 0
}

func ExampleNewPrefab() {
	w := ecs.NewWorld()
	health, damage := ecs.Register[int32](w, "health"), ecs.Register[int32](w, "damage")
	parent := ecs.RegisterHierarchy(w, "parent")
	turret := ecs.NewPrefab(w, "turret", damage.With(3))
	tank := ecs.NewPrefab(w, "tank", health.With(100), parent.Child(turret))
	ecs.NewPrefab(w, "heavy-tank", tank, health.With(250), parent.Child(turret))

	heavy, _ := w.Prefab("heavy-tank")
	e := heavy.Spawn()
	for gun := range parent.Sources(e) {
		*damage.Get(gun) *= 2
		fmt.Println(gun, *damage.Get(gun), "on", *health.Get(e))
	}
	fmt.Println(*health.Get(tank.Spawn()), *damage.Get(turret.Spawn()))
	// Output:
	// 1:1 6 on 250
	// 2:1 6 on 250
	// 100 3
}

func ExampleRegisterLists() {
	w := ecs.NewWorld()
	route, visited := ecs.RegisterLists[fixed.Vec2](w, "route"), ecs.RegisterLists[fixed.Vec2](w, "visited")
	ship := w.Spawn()
	ahead, behind := route.New(ship), visited.New(ship)
	route.Append(ahead, fixed.Vec2{}, fixed.Vec2{X: fixed.Int(1)})
	visited.Append(behind, route.At(ahead, 0))
	fmt.Println(route.Len(ahead), visited.Len(behind))
	// Output: 2 1
}

func ExampleDerive() {
	w := ecs.NewWorld()
	gold := ecs.Register[int64](w, "gold")
	purses := ecs.NewQuery1(gold, ecs.ReadOnly(gold))
	total := ecs.Derive(func(sum *int64) {
		*sum = 0
		for _, row := range purses.All() {
			*sum += *row.Get()
		}
	}, gold)

	e := ecs.NewSpawner1(gold).Spawn(5)
	var earlier ecs.Snapshot
	w.Save(&earlier)
	*gold.Get(e) += 2
	fmt.Println(*total.Get())
	if err := w.Restore(&earlier); err == nil {
		fmt.Println(*total.Get())
	}
	// Output:
	// 7
	// 5
}

func ExampleReadOnly() {
	w := ecs.NewWorld()
	stock, output := ecs.Register[int64](w, "stock"), ecs.Register[int64](w, "output")
	mill := ecs.NewSpawner2(stock, output).Spawn(10, 3)

	// The next hash or snapshot need not look at the outputs again.
	for _, row := range ecs.NewQuery2(stock, output, ecs.ReadOnly(output)).All() {
		sacks, daily := row.Get()
		*sacks += *daily
	}
	fmt.Println(stock.Read(mill))
	// Output: 13 true
}

func ExampleWatch() {
	w := ecs.NewWorld()
	badge := ecs.Register[int64](w, "badge")
	watcher := ecs.Watch(badge)
	numbers := map[ecs.Entity]int64{}
	wearers := ecs.Derive(func(byNumber *[10]ecs.Entity) {
		for _, e := range watcher.Changed() {
			if old, ok := numbers[e]; ok && byNumber[old] == e {
				byNumber[old] = ecs.Entity{}
			}
			delete(numbers, e)
			if number, ok := badge.Read(e); ok {
				numbers[e], byNumber[number] = number, e
			}
		}
	}, watcher)

	keeper := ecs.NewSpawner1(badge).Spawn(1)
	fmt.Println(wearers.Get()[1] == keeper)
	badge.Set(keeper, 9)
	fmt.Println(wearers.Get()[1] == keeper, wearers.Get()[9] == keeper)
	// Output:
	// true
	// false true
}

func ExampleWatchGrid() {
	w := ecs.NewWorld()
	height := ecs.RegisterGrid[int8](w, "height", 4, 1)
	watcher := ecs.WatchGrid(height)
	flooded := ecs.Derive(func(cells *[4]bool) {
		for i := range watcher.Changed() {
			cells[i] = height.Get(i) < 0
		}
	}, watcher)

	height.Set(2, -5)
	fmt.Println(*flooded.Get())
	// Output: [false false true false]
}
