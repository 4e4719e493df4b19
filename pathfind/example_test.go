package pathfind_test

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
)

func Example() {
	weights := [][]uint8{
		{1, 9, 1},
		{1, pathfind.Blocked, 1},
		{1, 1, 1},
	}
	grid, err := pathfind.NewGrid(3, 3)
	if err != nil {
		panic(err)
	}
	for y, row := range weights {
		for x, weight := range row {
			grid.Set(pathfind.Point{X: int32(x), Y: int32(y)}, weight)
		}
	}

	finder := pathfind.NewAStar(grid, pathfind.FourWay)
	from, to := pathfind.Point{X: 0, Y: 0}, pathfind.Point{X: 2, Y: 0}
	path, result := finder.Find(nil, from, to, pathfind.NoLimit)
	fmt.Println(result.Status, result.Cost/pathfind.Straight, path)

	grid.Set(pathfind.Point{X: 1, Y: 0}, 2)
	path, result = finder.Find(path[:0], from, to, pathfind.NoLimit)
	fmt.Println(result.Status, result.Cost/pathfind.Straight, path)
	// Output:
	// found 6 [{0 0} {0 1} {0 2} {1 2} {2 2} {2 1} {2 0}]
	// found 3 [{0 0} {1 0} {2 0}]
}

func ExampleFlight() {
	silo, target := fixed.Vec2{}, fixed.Vec2{X: fixed.Int(100)}
	flight := pathfind.NewFlight(silo, target, fixed.Vec2{Y: fixed.Int(-30)})
	const speed = 30
	for tick := range 6 {
		at := flight.At(fixed.Int(speed * tick))
		fmt.Printf("(%d, %d) ", at.X.Round(), at.Y.Round())
	}
	// Output: (0, 0) (22, -20) (50, -30) (78, -21) (100, 0) (100, 0)
}

func ExampleNetwork() {
	track := [][]pathfind.Link{
		0: {{To: 1, Cost: 40}, {To: 2, Cost: 110}},
		1: {{To: 2, Cost: 50}},
		2: {},
	}
	rail := pathfind.NewNetwork(func(links []pathfind.Link, station uint32) []pathfind.Link {
		return append(links, track[station]...)
	})
	stops, result := rail.Find(nil, 0, 2, pathfind.NoLimit)
	fmt.Println(stops, result.Cost)
	fmt.Println(rail.Reachable(nil, 1))
	// Output:
	// [0 1 2] 90
	// [1 2]
}

func ExampleFollow() {
	world := ecs.NewWorld()
	walls := ecs.RegisterGrid[bool](world, "walls", 5, 1)
	grid, err := pathfind.Follow(walls, func(_ pathfind.Point, wall bool) uint8 {
		if wall {
			return pathfind.Blocked
		}
		return 1
	})
	if err != nil {
		panic(err)
	}
	finder := pathfind.NewAStar(grid, pathfind.FourWay)
	cross := func() pathfind.Status {
		_, result := finder.Find(nil, pathfind.Point{}, pathfind.Point{X: 4}, pathfind.NoLimit)
		return result.Status
	}

	var before ecs.Snapshot
	world.Save(&before)
	walls.Set(2, true)
	fmt.Println(cross())
	if err := world.Restore(&before); err != nil {
		panic(err)
	}
	fmt.Println(cross())
	// Output:
	// unreachable
	// found
}
