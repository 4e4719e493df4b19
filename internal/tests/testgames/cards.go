package testgames

import (
	"errors"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// Peek is the input of Cards. It marks a cell of the seat's own half of the table.
type Peek struct {
	Cell  uint8
	Knock bool
}

// Draw is the command of Cards. It discards some cards and draws one, which earns a chip.
type Draw struct {
	Cards []uint8
	Spend [2]ecs.Entity // chips
}

type hand struct {
	Card, Drawn, Knocks int64
	Knocking            bool
}

// Cards is a game for two with secrets: each seat sees only its own hand and its own
// half of the table. Only the second seat's cards are random.
var Cards = &isotick.Game{
	Summary: "Two players keep their cards to themselves",
	Rules:   &sim.Rules{Name: "cards", Rate: sim.Rate{Ticks: 20, Seconds: 1}, Authoritative: true, Setup: setUpCards},
	View:    &view.View{New: viewCards},
	Keys: view.KeyMap{
		Buttons:  []view.Button{{Label: "Knock", Field: "knock", Keys: []string{"KeyK"}}},
		Commands: []view.Command{{Label: "Draw", Kind: "draw", Keys: []string{"KeyN"}}},
	},
}

func setUpCards(s *sim.Simulation, _ sim.Config) error {
	s.SetSeats(2)
	hands := ecs.RegisterResource(s.World, "hands", [2]hand{1: {Card: s.Rand.Range(0, 1<<40)}})
	table, peeks := ecs.RegisterGrid[uint8](s.World, "table", 256, 2), sim.RegisterInputs[Peek](s)
	chips := ecs.Register[sim.Seat](s.World, "chip")
	sim.RegisterCommand(s, sim.CommandKind[Draw]{
		Name: "draw",
		Validate: func(_ *sim.Step, _ sim.Seat, d Draw) error {
			if len(d.Cards) > 0 && d.Cards[0] > 3 {
				return errors.New("there is no such card")
			}
			return nil
		},
		Apply: func(step *sim.Step, seat sim.Seat, d Draw) {
			for _, chip := range d.Spend {
				s.World.Destroy(chip)
			}
			chips.Add(s.World.Spawn(), seat)
			h := &hands.Get()[seat-1]
			h.Card, h.Drawn = h.Card+step.Rand.Range(0, 52)*int64(seat-1), h.Drawn+1
		},
	})
	s.AddSystem(sim.Func("peek", 0, func(*sim.Step) {
		for i := range 2 {
			h, in := &hands.Get()[i], peeks.Of(sim.Seat(i+1))
			if table.Set(256*i+int(in.Cell), 1); in.Knock && !h.Knocking {
				h.Knocks++
			}
			h.Knocking = in.Knock
		}
	}))
	sim.RegisterStatistic(s, "knocks", "by the first seat", func() int64 { return hands.Get()[0].Knocks })
	sim.RegisterStatistic(s, "drawn", "by the first seat", func() int64 { return hands.Get()[0].Drawn })
	return nil
}

func viewCards(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
	hands, own := ecs.ReadResource[[2]hand](r.World, "hands"), max(int(viewpoint.Seat)-1, 0)
	table := view.GridTiles(ecs.ReadGrid[uint8](r.World, "table"), func(index int, cell uint8) uint16 {
		if index/256 != own {
			return 0
		}
		return uint16(cell)
	})
	table.Palette = []view.Color{0x204020ff, 0xffffffff}
	chips := ecs.ReadComponent[sim.Seat](r.World, "chip")
	return func(f *view.Frame) {
		for e, seat := range chips.All() {
			if int(seat) == own+1 {
				f.Show(view.Item{Entity: e})
			}
		}
		h := hands.Get()[own]
		f.ShowTiles(table)
		f.HUD("Card", h.Card)
		f.HUD("Drawn", h.Drawn)
		f.HUD("Knocks", h.Knocks)
	}
}
