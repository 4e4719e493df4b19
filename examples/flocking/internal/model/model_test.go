package model_test

import (
	"math"
	"math/cmplx"
	"testing"

	"github.com/isotick/isotick/examples/flocking/internal/model"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/tests/modeltest"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

var large = sim.Options{"side": "150", "birds": "400", "sight": "15"}

func birdsOf(s *sim.Simulation) (at, heading []complex128) {
	plain := func(v fixed.Vec2) complex128 { return complex(v.X.Float64(), v.Y.Float64()) }
	for e, p := range model.Positions.In(s.World.Reader()).All() {
		h, _ := model.Headings.In(s.World.Reader()).Get(e)
		at, heading = append(at, plain(p)), append(heading, plain(h))
	}
	return at, heading
}

func TestATickAgreesWithTheRuleInFloats(t *testing.T) {
	s := modeltest.Run(t, model.Rules, 1, large, 30)
	at, heading := birdsOf(s)
	shortest := func(d complex128) complex128 {
		return complex(math.Remainder(real(d), 150), math.Remainder(imag(d), 150))
	}
	order, state := make([]int, len(at)), s.Rand.State()
	for i := range order {
		order[i] = i
	}
	rng.From(&state).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	for _, i := range order {
		var pull, n complex128
		for j := range at {
			if d := shortest(at[j] - at[i]); j != i && cmplx.Abs(d) <= 15 {
				if pull, n = pull+0.03*d+0.05*heading[j], n+1; cmplx.Abs(d) < 1 {
					pull -= 0.015 * d
				}
			}
		}
		if n != 0 {
			heading[i] = cmplx.Rect(1, cmplx.Phase(heading[i]+pull/n))
		}
		at[i] += heading[i]
	}
	modeltest.Must(t, s.Advance(1))
	gotAt, gotHeading := birdsOf(s)
	for i := range at {
		if cmplx.Abs(shortest(gotAt[i]-at[i]))+cmplx.Abs(gotHeading[i]-heading[i]) > 1e-7 {
			t.Fatalf("bird %d is at %v heading %v, want %v and %v", i, gotAt[i], gotHeading[i], at[i], heading[i])
		}
	}
}

func TestPinnedFlock(t *testing.T) { modeltest.Pin(t, model.Rules, "55649c156a9fa57c") }

func BenchmarkFlocking(b *testing.B) {
	modeltest.Benchmark(b, "small", model.Rules, nil, 100)
	modeltest.Benchmark(b, "large", model.Rules, large, 100)
}
