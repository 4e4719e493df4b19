package double

import (
	"encoding/binary"
	"hash/fnv"
	"testing"
)

var operations = []func(a, b Num) Num{
	Num.Add, Num.Sub, Num.Mul, Num.Div, Num.Mod, Atan2, Num.Min,
	// These four would give other bits where a product and a sum were fused.
	func(a, b Num) Num { return a.Mul(b).Add(a) },
	func(a, b Num) Num { return b.Sub(a.Mul(a)) },
	func(a, b Num) Num { return a.MulAdd(b, b) },
	func(a, b Num) Num { return a.MulInt(3).Sub(b.DivInt(8)) },
	func(a, b Num) Num { return a.Abs().Pow(b.Mod(Int(9))) },
	func(a, _ Num) Num { return a.Abs().Sqrt() },
	func(a, _ Num) Num { return a.Mod(Int(1450)).Sub(Int(750)).Exp() },
	func(a, _ Num) Num { return a.Min(Int(700)).Expm1() },
	func(a, _ Num) Num { return a.Abs().Log() },
	func(a, _ Num) Num { return a.Abs().Log1p() },
	func(a, _ Num) Num { return a.Sin() },
	func(a, b Num) Num { return a.Mul(Of(1e200)).Cos().Add(b.Cos()) },
	func(a, _ Num) Num { return a.Tan() },
	func(a, _ Num) Num { return a.Atan() },
	func(a, _ Num) Num { return a.Sin().Asin() },
	func(a, _ Num) Num { return a.Sin().Acos() },
	func(a, b Num) Num { return a.Mul(Of(1e-160)).Mul(b.Mul(Of(1e-155))) }, // subnormal
	func(a, b Num) Num { return Int(a.Bits()).Add(Int(int64(b.Bits()))) },
	func(a, b Num) Num { return Int(a.Floor() + b.Ceil() + a.Round()).Add(FromFixed(a.Fixed())) },
	func(a, _ Num) Num { return MustParse(a.String() + "1") },
}

// Recorded replays depend on these bits: never change the digest.
func TestPinnedResults(t *testing.T) {
	const n = 400
	digest, distinct := fnv.New64a(), map[Num]bool{}
	var state uint64
	next := func() Num {
		state = state*6364136223846793005 + 1442695040888963407
		a, _ := FromBits(state&(1<<63) | (1005+state>>32%36)<<52 | state>>8&(1<<52-1))
		return a
	}
	for _, operation := range operations {
		for range n {
			result := operation(next(), next())
			distinct[result] = true
			digest.Write(binary.LittleEndian.AppendUint64(nil, result.Bits()))
		}
	}
	if got := digest.Sum64(); got != 0x8b412729a64c2eb1 || len(distinct) < n*len(operations)*3/4 {
		t.Errorf("the digest is %#016x, of %d distinct results", got, len(distinct))
	}
}
