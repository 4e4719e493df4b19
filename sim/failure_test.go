package sim_test

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
)

// nextLine names the line after its call.
func nextLine() string {
	_, file, line, _ := runtime.Caller(1)
	return fmt.Sprintf("%s:%d", path.Base(file), line+1)
}

func TestArithmeticOutOfRangeFailsTheStepAtTheGamesLine(t *testing.T) {
	var line atomic.Value
	big := fixed.Int(1_200_000_000)
	for operation, compute := range map[string]func(){
		"Mul(50000, 50000) overflows": func() {
			line.Store(nextLine())
			_ = fixed.Int(50_000).Mul(fixed.Int(50_000))
		},
		"Add(1200000000, 1200000000) overflows": func() {
			line.Store(nextLine())
			_ = big.Add(big)
		},
		"Sqrt(-0.25) takes a root of a negative number": func() {
			line.Store(nextLine())
			_ = fixed.Ratio(-1, 4).Sqrt()
		},
		"Mul(1200000000, 2) overflows": func() {
			line.Store(nextLine())
			fixed.MulAddVecs(make([]fixed.Vec2, 16), []fixed.Vec2{5: {Y: big}, 15: {}}, fixed.Int(2))
		},
		"Add(": func() {
			line.Store(nextLine())
			pathfind.NewFlight(fixed.Vec2{X: big.Neg()}, fixed.Vec2{X: big}, fixed.Vec2{})
		},
	} {
		for _, place := range []string{"alone", "checked", "beside another system", "in a split loop"} {
			s := sim.New(1)
			counts := ecs.Register[int32](s.World, "count")
			ecs.NewSpawner1(counts).SpawnMany(20_000, func(i int) int32 { return int32(i) })
			bank := sim.System{Name: "bank", Run: func(*sim.Step) { compute() }}
			switch place {
			case "checked":
				s.EnableChecks()
			case "beside another system":
				s.SetWorkers(2)
				bank.Reads = []sim.Access{counts}
				s.AddSystem(sim.System{Name: "audit", Reads: bank.Reads, Run: func(*sim.Step) {}})
			case "in a split loop":
				s.SetWorkers(2)
				query := ecs.NewQuery1(counts)
				bank.Run = func(*sim.Step) {
					query.Split(func(*ecs.Buffer, []ecs.Entity, ecs.Columns1[int32]) { compute() })
				}
			}
			s.AddSystem(bank)
			must(t, s.Start())
			err := s.Advance(1)
			wantError(t, err, fmt.Sprintf(`tick 0, system "bank": %s: fixed: %s`, line.Load(), operation))
			if _, ok := errors.AsType[*fixed.RangeError](err); !ok {
				t.Errorf("%s: %v is no RangeError", place, err)
			}
		}
	}
}

func TestArithmeticOutOfRangeFailsSetUpAtTheGamesLine(t *testing.T) {
	var line string
	rules := &sim.Rules{Name: "bank", Setup: func(*sim.Simulation, sim.Config) error {
		line = nextLine()
		_ = fixed.Ratio(1, 0)
		return nil
	}}
	_, err := rules.New(sim.Config{})
	want(t, err, "setting up bank: "+line+": fixed: Ratio(1, 0) divides by zero; if that is intended, use SaturatingRatio")
}
