package sim_test

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

type (
	pad struct {
		Push int8
		Fire bool
	}
	buy   struct{ Price int32 }
	order struct{ Left, Price int32 }
	sold  struct {
		Player sim.Seat
		Price  int32
	}
	chime struct{ Pitch uint8 }
)

func (s sold) String() string { return fmt.Sprint("sold for ", s.Price) }

var errTooDear = errors.New("too dear")

// A shop is a small game that uses every part of a step.
type shop struct {
	*sim.Simulation
	gold   *int32
	inputs *sim.Inputs[pad]
	orders *sim.Executions[order]
	sales  *sim.Events[sold]
	chimes *sim.Events[chime]
}

func setUpShop(s *sim.Simulation) *shop {
	g := &shop{Simulation: s, gold: ecs.RegisterResource(s.World, "gold", int32(10)).Get()}
	s.SetSeats(2)
	g.inputs = sim.RegisterInputs[pad](s)
	g.sales, g.chimes = sim.RegisterEvents[sold](s, "sold"), sim.RegisterCues[chime](s, "chime")
	g.orders = sim.RegisterExecutions(s, sim.ExecutionKind[order]{
		Name: "order", Priority: 20,
		Init: func(_ *sim.Step, _ ecs.Entity, o *order) { o.Left = 3 },
		Advance: func(step *sim.Step, _ ecs.Entity, o *order) bool {
			if o.Left--; o.Left == 0 {
				*g.gold += 2*o.Price + int32(step.Rand.IntN(2))
			}
			return o.Left == 0
		},
	})
	sim.RegisterCommand(s, sim.CommandKind[buy]{
		Name: "buy",
		Validate: func(_ *sim.Step, _ sim.Seat, c buy) error {
			if c.Price > *g.gold {
				return errTooDear
			}
			return nil
		},
		Apply: func(step *sim.Step, seat sim.Seat, c buy) {
			*g.gold -= c.Price
			g.sales.Emit(step, sold{seat, c.Price})
			g.orders.Start(order{Price: c.Price})
		},
		React: func(step *sim.Step, _ sim.Seat, _ buy) { g.chimes.Emit(step, chime{2}) },
	})
	s.AddSystem(sim.Func("push", 10, func(*sim.Step) { *g.gold += int32(g.inputs.Of(1).Push) }))
	s.TimeScale.Add("slow", func(dt fixed.Num) fixed.Num { return dt.DivInt(2) })
	s.Presentation.Add("bell", func(step *sim.Step) {
		for range g.sales.All() {
			g.chimes.Emit(step, chime{1})
		}
	})
	sim.RegisterStatistic(s, "gold", "in the till", func() int64 { return int64(*g.gold) })
	return g
}

func newShop(t *testing.T, adjust ...func(*shop)) *shop {
	g := setUpShop(sim.New(7))
	for _, f := range adjust {
		f(g)
	}
	must(t, g.Start())
	return g
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func want(t *testing.T, got any, text string) {
	t.Helper()
	if fmt.Sprint(got) != text {
		t.Errorf("got  %v\nwant %s", got, text)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error %v lacks %q", err, text)
	}
}

func listed(events iter.Seq[sim.Event]) (list []string) {
	for e := range events {
		list = append(list, strings.TrimSpace(fmt.Sprint(e.Kind, e.Value, " ", e.Text)))
	}
	return list
}
