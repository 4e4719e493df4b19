// The test of live editing edits a copy of this game.
package main

import (
	"os"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/table"
	"github.com/isotick/isotick/view"
)

type Ore struct {
	Name  ecs.Text
	Worth int32
}

type Purse struct{ Coins, Spare int32 }

type Dig struct{ Loads int8 }

const (
	Gold  ecs.ResourceKey[Purse] = "gold"
	Worth ecs.ResourceKey[int32] = "worth"
)

var oresFile = sim.TextOption("ores", "ores.csv", "the table of ores")

func setUp(s *sim.Simulation, c sim.Config) error {
	ores, err := table.Parse[Ore]("ores", c.Assets["ores"])
	if err != nil {
		return err
	}
	s.SetSeats(1)
	gold, worth := Gold.Register(s.World, Purse{}), Worth.Register(s.World, ores[0].Worth)
	sim.RegisterCommand(s, sim.CommandKind[Dig]{Name: "dig", Apply: func(_ *sim.Step, _ sim.Seat, dig Dig) {
		if *worth.Get() == 666 {
			os.Exit(3)
		}
		gold.Get().Coins += int32(dig.Loads) * *worth.Get()
		if gold.Get().Coins > 150 {
			panic("the mine has caved in")
		}
	}})
	return nil
}

func main() {
	cli.Main(&isotick.Game{
		Rules:  &sim.Rules{Name: "mine", Options: []sim.AnyOption{oresFile}, Setup: setUp},
		Assets: []isotick.Asset{{Name: "ores", Option: oresFile, Read: table.Pack[Ore]}},
		Keys:   view.KeyMap{Commands: []view.Command{{Label: "Dig", Kind: "dig", Fields: map[string]any{"loads": 1}, Keys: []string{"KeyE"}}}},
		View: &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
			gold, worth := Gold.In(r.World), Worth.In(r.World)
			return func(f *view.Frame) {
				f.HUD("Gold", gold.Get().Coins)
				f.HUD("Worth", worth.Get())
			}
		}},
	})
}
