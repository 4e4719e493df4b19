package datafile_test

import (
	"context"
	"os"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

func Example() {
	type tree struct{ Height int32 }
	forest := &isotick.Game{Rules: &sim.Rules{Name: "forest", Setup: func(s *sim.Simulation, _ sim.Config) error {
		trees := ecs.Register[tree](s.World, "tree")
		oak := ecs.NewSpawner1(trees).Spawn(tree{})
		s.AddSystem(sim.Func("grow", 0, func(*sim.Step) { trees.Get(oak).Height += 3 }))
		return nil
	}}}

	match, _ := forest.Start(sim.Config{})
	table, _ := datafile.NewTable(datafile.NewCSV(os.Stdout), match.Sim, "tree", 10)
	match.Layers.Metadata = append(match.Layers.Metadata, table.Record)
	_ = match.Run(context.Background(), 25)
	_ = table.Close()
	// Output:
	// tick,entity,generation,height
	// 0,0,1,0
	// 10,0,1,30
	// 20,0,1,60
	// 25,0,1,75
}
