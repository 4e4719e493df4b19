package sweep_test

import (
	"context"
	"fmt"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/sweep"
)

func Example() {
	pace := sim.IntOption("pace", 1, 1, 9, "steps in a tick")
	walk := &isotick.Game{Rules: &sim.Rules{Name: "walk", Options: []sim.AnyOption{pace}, Setup: func(s *sim.Simulation, c sim.Config) error {
		steps := ecs.RegisterResource(s.World, "steps", int64(0)).Get()
		s.AddSystem(sim.Func("walk", 0, func(*sim.Step) { *steps += int64(pace.In(c.Options)) }))
		sim.RegisterStatistic(s, "steps", "", func() int64 { return *steps })
		return nil
	}}}

	plan := sweep.Plan{Ticks: 10, Seeds: []uint64{1, 2, 3}, Axes: []sweep.Axis{{Name: "pace", Values: []string{"2", "5"}}}}
	plan.ShareProcess = true // a program calls sweep.Isolate(walk) instead, first thing in main
	runs, err := sweep.Run(context.Background(), walk, plan)
	if err != nil {
		panic(err)
	}
	for _, setting := range runs.Summarise() {
		fmt.Println(setting.Label, setting.Runs, setting.Stats[0].Mean)
	}
	// Output:
	// pace=2 3 20
	// pace=5 3 50
}
