package fixed

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
)

type (
	position struct{ Vec2 }
	velocity struct{ Vec2 }
	heading  Vec2
	heat     struct{ Num }
)

func (s sampler) column(n int) []Num {
	column := make([]Num, n)
	for i := range column {
		column[i] = s.any()
	}
	return column
}

// checkKernel runs both operations on n Nums of memory, from src into dst, and
// requires what the scalar loop gives: the same panic or none, and the same
// memory inside the column and around it. It returns how many panicked.
func checkKernel(t *testing.T, with kernel, memory []Num, dst, src, n int, k Num) (panics int) {
	t.Helper()
	for _, op := range []struct {
		column func(dst, src []Num)
		scalar func(d, s Num) Num
	}{
		{func(dst, src []Num) { addColumn(with, dst, src) }, Num.Add},
		{func(dst, src []Num) { mulAddColumn(with, dst, src, k) }, func(d, s Num) Num { return d.Add(s.Mul(k)) }},
	} {
		got, want := slices.Clone(memory), slices.Clone(memory)
		_, gotErr := attempt(func() any { op.column(got[dst:dst+n], got[src:src+n]); return nil })
		_, wantErr := attempt(func() any {
			for i := range n {
				want[dst+i] = op.scalar(want[dst+i], want[src+i])
			}
			return nil
		})
		if !slices.Equal(got, want) || !reflect.DeepEqual(gotErr, wantErr) {
			t.Fatalf("%d Nums from %d into %d, k = %v:\n got %v, %v\nwant %v, %v", n, src, dst, k, got, gotErr, want, wantErr)
		}
		if gotErr != nil {
			panics++
		}
	}
	return panics
}

func eachKernel(t *testing.T, test func(*testing.T, kernel)) {
	for with := range fastest + 1 {
		t.Run([]string{"plain", "avx2", "avx512"}[with], func(t *testing.T) { test(t, with) })
	}
}

func TestEveryKernelMatchesTheScalarLoop(t *testing.T) {
	eachKernel(t, func(t *testing.T, with kernel) {
		s, runs, panics := newSampler(), trials(8000), 0
		for i := range runs {
			// The columns fall apart, coincide and overlap either way, at any alignment.
			dst, src := int(s.Uint64()%60), int(s.Uint64()%60)
			memory, smaller := s.column(110), s.Uint64()%24
			for i := range memory {
				memory[i].raw >>= smaller
			}
			panics += checkKernel(t, with, memory, dst, src, i%42, s.any())
		}
		if panics < runs/20 || panics > runs {
			t.Errorf("%d of %d runs panicked; both outcomes should be common", panics, 2*runs)
		}
	})
}

func TestEveryKernelFindsOneOverflowInAnyLane(t *testing.T) {
	eachKernel(t, func(t *testing.T, with kernel) {
		const n = 3 * block
		s := newSampler()
		check := func(d, a, k Num) {
			memory, lane := make([]Num, 2*n), s.Uint64()%n
			for i := range n {
				memory[n+i] = Num{int64(i)}
			}
			memory[lane], memory[n+lane] = d, a
			checkKernel(t, with, memory, 0, n, n, k)
		}
		for _, k := range edges {
			eachPair(0, func(d, a Num) { check(d, a, k) })
		}
		eachPair(20_000, func(d, k Num) {
			// The product is near a multiple of 2³⁰, where the kernels' own bounds lie.
			a := Num{1 << 62}.SaturatingDiv(k).WrappingMulInt(int64(s.Uint64()%9) - 4)
			check(d, a, k)
			check(limit(d.raw < 0).Sub(d), a, k)
		})
	})
}

func TestColumnsOfUserTypes(t *testing.T) {
	const n = 21
	k := Ratio(-7, 3)
	pos, vel, way := make([]position, n), make([]velocity, n), make([]heading, n)
	temperature, flow := make([]heat, n), newSampler().column(n)
	for i := range n {
		flow[i].raw /= 4
		vel[i].Vec2, way[i] = Vec2{flow[i], Int(i)}, heading{Int(-i), flow[i]}
	}
	MulAddVecs(pos, vel, k)
	AddVecs(pos, way)
	MulAddNums(temperature, flow, k)
	AddNums(temperature, flow)
	for i := range n {
		if want := vel[i].Scale(k).Add(Vec2(way[i])); pos[i].Vec2 != want {
			t.Errorf("position %d = %v, want %v", i, pos[i], want)
		}
		if want := flow[i].Mul(k).Add(flow[i]); temperature[i].Num != want {
			t.Errorf("temperature %d = %v, want %v", i, temperature[i], want)
		}
	}
	if allocs := testing.AllocsPerRun(10, func() { MulAddVecs(pos, vel, k); AddVecs[Vec2, Vec2](nil, nil) }); allocs != 0 {
		t.Errorf("%v allocations, want none", allocs)
	}
}

func TestColumnsOfUnequalLengthPanic(t *testing.T) {
	defer func() {
		if got, want := recover(), "fixed: columns of 3 and 2 elements; they must be equally long"; got != want {
			t.Errorf("panic %q, want %q", got, want)
		}
	}()
	AddVecs(make([]position, 3), make([]velocity, 2))
}

func BenchmarkMulAddVecs(b *testing.B) {
	pos, vel, dt := make([]position, 10_000), make([]velocity, 10_000), Ratio(1, 60)
	for i := range vel {
		vel[i].Vec2 = Vec2{Int(i), Int(-i)}
	}
	b.Run("scalar", func(b *testing.B) {
		for range b.N {
			pos, dt := pos, dt
			for i, v := range vel[:len(pos)] {
				pos[i].Vec2 = pos[i].Add(v.Scale(dt))
			}
		}
	})
	for with := range fastest + 1 {
		b.Run(fmt.Sprint("kernel", with), func(b *testing.B) {
			for range b.N {
				mulAddColumn(with, nums(pos), nums(vel), dt)
			}
		})
	}
}
