package crowd_test

import (
	"fmt"

	"github.com/isotick/isotick/crowd"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
)

func Example() {
	s := sim.New(1)
	walls := ecs.RegisterGrid[bool](s.World, "walls", 8, 2)
	walls.Set(4, true)
	floor, err := pathfind.Follow(walls, func(_ pathfind.Point, wall bool) uint8 {
		if wall {
			return pathfind.Blocked
		}
		return 1
	})
	if err != nil {
		panic(err)
	}
	position := ecs.Register[fixed.Vec2](s.World, "position")
	units, err := crowd.New(s, position, crowd.Config{Grid: floor})
	if err != nil {
		panic(err)
	}
	if err := s.Start(); err != nil {
		panic(err)
	}

	agent := crowd.Agent{Radius: fixed.Ratio(2, 5), Speed: fixed.Int(4)}
	scout := ecs.NewSpawner2(position, units.Agents).Spawn(units.Centre(pathfind.Point{}), agent)
	units.Move(units.Centre(pathfind.Point{X: 7}), scout)
	for units.Agents.Get(scout).Status() == crowd.Moving {
		if err := s.Advance(1); err != nil {
			panic(err)
		}
	}
	fmt.Println(units.Agents.Get(scout).Status(), "in", units.Cell(*position.Get(scout)))
	// Output: arrived in {7 0}
}
