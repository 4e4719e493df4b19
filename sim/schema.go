package sim

import "github.com/isotick/isotick/ecs"

// A Schema lists what setup registered, for tools that work with any game.
type Schema struct {
	Input      []Declaration // one, or none if the game takes no input
	Commands   []Declaration
	Events     []Declaration
	Cues       []Declaration
	Statistics []Declaration
}

// A Declaration describes one registered thing.
type Declaration struct {
	Name string
	Zero ecs.Value // shows its fields, or the type of a statistic
	Help string    // of a statistic
}

// Schema describes the simulation, each list in the order of registration.
func (s *Simulation) Schema() Schema {
	var schema Schema
	if s.input != nil {
		schema.Input = []Declaration{{Name: s.input.Name(), Zero: s.input.layout().Zero()}}
	}
	for _, c := range s.commands {
		schema.Commands = append(schema.Commands, Declaration{Name: c.Name(), Zero: c.layout().Zero()})
	}
	for _, c := range s.channels {
		list := &schema.Events
		if c.isCue() {
			list = &schema.Cues
		}
		*list = append(*list, Declaration{Name: c.Name(), Zero: c.layout().Zero()})
	}
	for _, stat := range s.statistics {
		schema.Statistics = append(schema.Statistics, Declaration{Name: stat.name, Zero: stat.typ.Zero(), Help: stat.help})
	}
	return schema
}
