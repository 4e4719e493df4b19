//go:build !js

package cli_test

import (
	"os"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// modelsMain runs models that leave the range of a Num, in time or in money.
func modelsMain() {
	const day, year = 86_400, 31_557_600
	calendar := func(name string, engine int, seconds uint32, speed int64) *isotick.Game {
		return &isotick.Game{Rules: &sim.Rules{
			Name: name, Versions: []sim.Version{{Rules: 1, Engine: engine}}, Rate: sim.Rate{Ticks: 1, Seconds: seconds},
			Setup: func(s *sim.Simulation, _ sim.Config) error {
				s.TimeScale.Add("speed", func(dt fixed.Num) fixed.Num { return dt.MulInt(speed) })
				births := sim.RegisterEvents[struct{}](s, "birth")
				s.AddSystem(sim.Func("births", 0, func(step *sim.Step) {
					if step.Tick == 1000 {
						births.Emit(step, struct{}{})
					}
				}))
				return nil
			},
		}}
	}
	cli.Main(calendar("days", 2, day, 1), calendar("old_days", 1, day, 1), calendar("years", 2, year, 1),
		calendar("scaled", 2, 1, year), &isotick.Game{Rules: &sim.Rules{Name: "bank", Setup: setUpBank}})
}

// setUpBank doubles money. With the variable WRAP set, it wraps.
func setUpBank(s *sim.Simulation, _ sim.Config) error {
	money, wrap := ecs.RegisterResource(s.World, "money", fixed.Int(1)).Get(), os.Getenv("WRAP") != ""
	s.AddSystem(sim.Func("interest", 0, func(*sim.Step) {
		if wrap {
			*money = money.WrappingMul(fixed.Int(2))
		} else {
			*money = money.Mul(fixed.Int(2))
		}
	}))
	return nil
}
