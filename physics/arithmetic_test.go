package physics

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/isotick/isotick/fixed"
)

func TestShortcutsGiveTheBitsOfWideArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	number := func(bits int) fixed.Num { return fixed.Raw(int64(random.Uint64()) >> (63 - random.IntN(bits))) }
	for range 5000 {
		if a, k := number(64), number(63); newFactor(k).times(a) != a.WrappingMul(k) {
			t.Fatalf("%v × %v is %v as a factor, want %v", a, k, newFactor(k).times(a), a.WrappingMul(k))
		}
		a, b := number(46), number(46)
		product := new(big.Int).Mul(big.NewInt(a.Raw()), big.NewInt(b.Raw()))
		if want := product.Add(product, big.NewInt(1<<31)).Rsh(product, 32).Int64(); mulNearest(a, b).Raw() != want {
			t.Fatalf("%v × %v is %v to nearest, want %v", a, b, mulNearest(a, b), fixed.Raw(want))
		}
		n, square := one.WrappingAdd(a.WrappingAbs()), new(big.Int).Lsh(big.NewInt(1), 64)
		if want := square.Div(square, big.NewInt(n.Raw())).Int64(); inverse(n).Raw() != want {
			t.Fatalf("1/%v is %v, want %v", n, inverse(n), fixed.Raw(want))
		}
	}
}

func TestTheSearchForAnEdgeMissesNoneFromAnyStart(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	anyHull := func() (h hull) {
		shape := []Shape{brick(2, 2), regular(3+random.IntN(6), 1.5), Segment(xy(-1, 0), xy(1, 0))}[random.IntN(3)]
		local := newHull(&shape, fixed.Vec2{})
		// Whole metres and no turn make many ties.
		h.pose(&local, tenths(10*random.IntN(4), 10*random.IntN(4)), fixed.NewRot(fixed.Int(random.IntN(2)*random.IntN(7))))
		return h
	}
	for range 2000 {
		a, b := anyHull(), anyHull()
		want, wantGap := 0, fixed.Lowest()
		for i := range a.count {
			least := fixed.Highest()
			for _, c := range b.corners[:b.count] {
				least = least.Min(a.corners[i].height(c.at))
			}
			if wantGap.Less(least) {
				want, wantGap = i, least
			}
		}
		if edge, gap := a.searchEdges(&b, fixed.Lowest(), random.IntN(a.count), random.IntN(b.count)); edge != want || gap != wantGap {
			t.Fatalf("got edge %d at %v, want %d at %v, for %+v and %+v", edge, gap, want, wantGap, a, b)
		}
		floor := wantGap.Add(fixed.Raw(random.Int64N(3) - 1))
		if !floor.Less(wantGap) {
			want, wantGap = 0, floor
		}
		if edge, gap := a.edgeBeyond(&b, floor, 0); edge != want || gap != wantGap {
			t.Fatalf("above %v, got edge %d at %v, want %d at %v, for %+v and %+v", floor, edge, gap, want, wantGap, a, b)
		}
	}
}
