//isotick:allow-floats IEEE 754 fixes every result, and conversions keep products from fusing

package double

import "math"

// A pair is the unevaluated sum hi + lo, which holds about 106 bits. The functions work
// in pairs wherever a rounding would show in their results. Hi is the sum, rounded.
type pair struct{ hi, lo float64 }

// The compiler works each low half out from a constant of 60 digits.
var (
	ln2    = pair{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	halfPi = pair{math.Pi / 2, math.Pi/2 - 0x1.921fb54442d18p0}
)

// sum returns a + b exactly (Knuth).
func sum(a, b float64) pair {
	s := a + b
	share := s - a
	return pair{s, (a - (s - share)) + (b - share)}
}

// quickSum is sum for an a that is 0, or no smaller than b in magnitude (Dekker).
func quickSum(a, b float64) pair {
	s := a + b
	return pair{s, b - (s - a)}
}

// product returns a × b exactly, if neither is near the ends of the range (Dekker).
func product(a, b float64) pair {
	p := float64(a * b)
	a1, a2 := split(a)
	b1, b2 := split(b)
	return pair{p, float64(a1*b1) - p + float64(a1*b2) + float64(a2*b1) + float64(a2*b2)}
}

// split returns two halves of at most 26 bits each (Veltkamp).
func split(a float64) (hi, lo float64) {
	c := float64(a * (1<<27 + 1))
	hi = c - (c - a)
	return hi, a - hi
}

func (p pair) neg() pair { return pair{-p.hi, -p.lo} }

func (p pair) add(q pair) pair {
	s := sum(p.hi, q.hi)
	return quickSum(s.hi, s.lo+(p.lo+q.lo))
}

func (p pair) mul(q pair) pair {
	m := product(p.hi, q.hi)
	return quickSum(m.hi, m.lo+(float64(p.hi*q.lo)+float64(p.lo*q.hi)))
}

func (p pair) div(q pair) pair {
	first := float64(p.hi / q.hi)
	m := product(first, q.hi)
	return quickSum(first, float64((p.hi-m.hi-m.lo+p.lo-float64(first*q.lo))/q.hi))
}

func (p pair) sqrt() pair {
	if p.hi == 0 {
		return pair{}
	}
	root := math.Sqrt(p.hi)
	m := product(root, root)
	return quickSum(root, float64((p.hi-m.hi-m.lo+p.lo)/(root+root)))
}

func (p pair) scale(k int) pair { return pair{scale(p.hi, k), scale(p.lo, k)} }

// scale returns f × 2^k, for a k within ±2044.
func scale(f float64, k int) float64 {
	power := func(k int) float64 { return math.Float64frombits(uint64(k+1023) << 52) }
	return float64(float64(f*power(k/2)) * power(k-k/2))
}

// nearest rounds an f within ±2³¹ to an integer, with ties to even.
func nearest(f float64) float64 {
	const noFraction = 0x1.8p52
	return float64(f+noFraction) - noFraction
}

func isWhole(f float64) bool { return f == math.Floor(f) }

// horner evaluates a polynomial whose coefficients start with the highest power's.
func horner(x float64, coefficients ...float64) float64 {
	p := coefficients[0]
	for _, c := range coefficients[1:] {
		p = float64(p*x) + c
	}
	return p
}
