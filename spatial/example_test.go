package spatial_test

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/spatial"
)

func Example() {
	at := func(x, y int) fixed.Vec2 { return fixed.Vec2{X: fixed.Int(x), Y: fixed.Int(y)} }
	world := ecs.NewWorld()
	hunter, deer, hare := world.Spawn(), world.Spawn(), world.Spawn()

	grid := spatial.NewGrid(spatial.Box{Max: at(100, 100)}, fixed.Int(16))
	grid.Insert(hare, at(13, 14))
	grid.Insert(deer, at(-20, 10)) // outside the bounds
	grid.Insert(hunter, at(10, 10))

	fmt.Println(grid.InRadius(nil, at(10, 10), fixed.Int(30)))
	fmt.Println(grid.Nearest(at(10, 10), fixed.Int(50), func(e ecs.Entity) bool { return e != hunter }))
	// Output:
	// [{0:1 (10, 10)} {1:1 (-20, 10)} {2:1 (13, 14)}]
	// {2:1 (13, 14)} true
}

func ExampleNewIndex() {
	world := ecs.NewWorld()
	position, hostile := ecs.Register[fixed.Vec2](world, "position"), ecs.Register[struct{}](world, "hostile")
	enemies := spatial.NewIndex(position, spatial.Box{}, fixed.Int(16), ecs.With(hostile))

	ecs.NewSpawner1(position).Spawn(fixed.Vec2{}) // a friend
	wolf := ecs.NewSpawner2(position, hostile).Spawn(fixed.Vec2{X: fixed.Int(9)}, struct{}{})
	var before ecs.Snapshot
	world.Save(&before)

	position.Get(wolf).X = fixed.Int(1)
	fmt.Println(enemies.Nearest(fixed.Vec2{}, fixed.Highest(), nil))
	if err := world.Restore(&before); err != nil {
		panic(err)
	}
	fmt.Println(enemies.Nearest(fixed.Vec2{}, fixed.Highest(), nil))
	// Output:
	// {1:1 (1, 0)} true
	// {1:1 (9, 0)} true
}

func ExampleNewIndexFunc() {
	type tower struct {
		X, Y   int32
		Ruined bool
	}
	world := ecs.NewWorld()
	towers := ecs.Register[tower](world, "tower")
	standing := spatial.NewIndexFunc(towers, func(t tower) (fixed.Vec2, bool) {
		return fixed.Vec2{X: fixed.Int(t.X), Y: fixed.Int(t.Y)}, !t.Ruined
	}, spatial.Box{}, fixed.Int(16))

	keep := ecs.NewSpawner1(towers).Spawn(tower{X: 3, Y: 4})
	fmt.Println(standing.InRadius(nil, fixed.Vec2{}, fixed.Int(5)))
	towers.Get(keep).Ruined = true
	fmt.Println(standing.InRadius(nil, fixed.Vec2{}, fixed.Int(5)))
	// Output:
	// [{0:1 (3, 4)}]
	// []
}
