package fixed

import (
	"encoding/binary"
	"hash/fnv"
	"testing"
)

// operations are the functions of two Nums, each with the digest of its
// results. Recorded replays depend on these bits: never change a digest.
var operations = []struct {
	name   string
	f      func(a, b Num) Num
	digest uint64
}{
	{"Mul", Num.WrappingMul, 0x20f5f08ffd0bafd4},
	{"Div", Num.SaturatingDiv, 0x0b85cf02103a1bf2},
	{"Sqrt", func(a, _ Num) Num { return a.Abs().Sqrt() }, 0x28ed70c44020c57b},
	{"Exp", func(a, _ Num) Num { return a.SaturatingExp() }, 0x4190395ccbfd2db0},
	{"Log", func(a, _ Num) Num { return a.Abs().SaturatingLog() }, 0x6ca6d0e4190e8e0d},
	{"Pow", func(a, b Num) Num { return a.Abs().SaturatingPow(b) }, 0x1e9540dd830a521c},
	{"Sin", func(a, _ Num) Num { return a.Sin() }, 0x410d4faf3aed2a82},
	{"Cos", func(a, _ Num) Num { return a.Cos() }, 0x3860fbf73e688d49},
	{"Atan2", Atan2, 0x3e29d12ce4adcb17},
	{"Length", func(a, b Num) Num { return Vec2{a, b}.Length() }, 0xd89d96a9c061d9c9},
	{"Normalize", func(a, b Num) Num { return Vec2{a, b}.Normalize().X }, 0xbbd5bd35a2ed45bb},
	{"Apply", func(a, b Num) Num { return NewRot(a).WrappingApply(Vec2{a, b}).Y }, 0xb64b4f85c2978a9d},
}

func TestPinnedResults(t *testing.T) {
	const n = 2000
	for _, op := range operations {
		digest, distinct := fnv.New64a(), map[Num]bool{}
		var state uint64
		next := func() Num {
			state = state*6364136223846793005 + 1442695040888963407
			return Num{int64(state) >> (state >> 32 % 48)}
		}
		for range n {
			result := op.f(next(), next())
			distinct[result] = true
			digest.Write(binary.LittleEndian.AppendUint64(nil, uint64(result.raw)))
		}
		if got := digest.Sum64(); got != op.digest || len(distinct) < n/4 {
			t.Errorf("%s: digest %#016x of %d distinct results, want %#016x", op.name, got, len(distinct), op.digest)
		}
	}
}

// These are the vectors of docs/spec/fixed-algorithms.md.
func TestPinnedVectors(t *testing.T) {
	for i, c := range []struct {
		got  Num
		want int64
	}{
		{Pi(), 13493037705},
		{Ratio(1, 10), 429496730},
		{Int(2).Sqrt(), 6074000999},
		{Int(1).Exp(), 11674931555},
		{Int(21).Exp(), 5664270449055626583},
		{Int(10).Log(), 9889527671},
		{Int(10).Pow(Ratio(5, 2)), 1358187913129},
		{Int(1).Sin(), 3614090360},
		{Highest().Cos(), 1021412777},
		{Atan2(Int(-3), Int(-4)), -10729221487},
	} {
		expect(t, "row", c.got.Raw(), c.want, i)
	}
}

func TestOperationsDoNotAllocate(t *testing.T) {
	for _, op := range operations {
		if allocs := testing.AllocsPerRun(10, func() { op.f(Pi(), Ratio(2, 3)) }); allocs != 0 {
			t.Errorf("%s allocates %v times", op.name, allocs)
		}
	}
}

func BenchmarkOperations(b *testing.B) {
	s, args := newSampler(), [1024]Num{}
	for i := range args {
		args[i] = s.within(8)
	}
	for _, op := range operations {
		b.Run(op.name, func(b *testing.B) {
			for i := range b.N {
				op.f(args[i&1023], args[(i+1)&1023])
			}
		})
	}
}
