package fixed

import "math/bits"

// The functions here carry 64 fractional bits and round once, at the end. Each
// step is part of their specification in docs/spec/fixed-algorithms.md.

const (
	ln2       = 0xb17217f7d1cf79ac // ln 2 × 2⁶⁴
	log2eFrac = 0x71547652b82fe177 // (log₂ e − 1) × 2⁶⁴
	unit      = 1 << 64
)

// Exp returns e to the power a, within 0.5 ulp + result × 2⁻⁵⁸. It is 0 below
// −22.88, and panics on overflow, from 21.49.
func (a Num) Exp() Num {
	result, ok := a.exp()
	if !ok {
		panic(&RangeError{op: opExp, a: a})
	}
	return result
}

func (a Num) exp() (Num, bool) {
	w := wide{1, log2eFrac}.times(a)
	return exp2(w), w.hi < 31
}

// Log returns the natural logarithm of a, within 0.501 ulp. It panics if a is
// not positive.
func (a Num) Log() Num {
	if a.raw <= 0 {
		panic(&RangeError{op: opLog, a: a})
	}
	l, negative := log2(uint64(a.raw)).abs()
	hi, lo := bits.Mul64(uint64(l.hi), ln2)
	m := wide{int64(hi), lo}.add(wide{0, mulHigh(l.lo, ln2)}).add(wide{0, half}).wrap()
	return m.negIf(negative)
}

// Pow returns a to the power b, within 0.5 ulp + |result| × (1 + |b|) × 2⁻⁵⁹.
// A whole power of a whole number is exact, and anything to the power 0 is 1.
// It panics on overflow, for 0 to a negative power, and for a negative number to
// a fractional power, with the allowance for rounding that [Num.Sqrt] has.
func (a Num) Pow(b Num) Num {
	result, ok := a.pow(b)
	if !ok {
		panic(&RangeError{op: opPow, a: a, b: b})
	}
	return result
}

// pow returns a to the power b, or saturates and reports false.
func (a Num) pow(b Num) (Num, bool) {
	wholePower := b.raw&fracMask == 0
	switch {
	case b.raw == 0:
		return Int(1), true
	case a.raw == 0 && b.raw < 0:
		return Highest(), false
	case a.raw == 0, a.raw < 0 && !wholePower:
		return Num{}, a.raw >= -rootSlack && b.raw > 0
	}
	base, negative := magnitude(a.raw), a.raw < 0 && b.raw&one != 0
	if wholePower && b.raw > 0 && base&fracMask == 0 {
		return signed(exactPower(base>>fracBits, b.Floor())<<fracBits, negative)
	}
	w := log2(base).times(b)
	if m := exp2(w); m.raw != highest {
		return m.negIf(negative), true
	}
	return limit(negative), w.hi < 31 || negative && w == wide{hi: 31}
}

// exactPower returns baseⁿ for a positive base, or 2³¹ + 1 if that is less.
func exactPower(base uint64, n int64) uint64 {
	power := uint64(1)
	for range min(n, 32) { // by then any base but 1 has overflowed
		if power *= base; power > 1<<31 {
			return 1<<31 + 1
		}
	}
	return power
}

// exp2 returns 2 to the power w, or saturates.
func exp2(w wide) Num {
	switch {
	case w.hi >= 31:
		return Highest()
	case w.hi < -33:
		return Num{}
	}
	t := mulHigh(w.lo&(1<<56-1), ln2)
	p := unit/120 + mulHigh(t, unit/720)
	p = unit/24 + mulHigh(t, p)
	p = unit/6 + mulHigh(t, p)
	p = unit/2 + mulHigh(t, p)
	growth := t + mulHigh(mulHigh(t, t), p) // eᵗ − 1

	m := exp2Table[w.lo>>56]
	m += mulHigh(m, growth)
	halfUlps := m >> uint(30-w.hi)
	return Num{int64(min(halfUlps/2+halfUlps&1, highest))}
}

// log2 returns the binary logarithm of raw × 2⁻³², for a positive raw.
func log2(raw uint64) wide {
	shift := bits.LeadingZeros64(raw)
	m := raw << shift
	entry := &log2Table[uint8(m>>55)]

	hi, lo := bits.Mul64(m, entry.reciprocal)
	r := hi<<49 | lo>>15 // the product is 1 + r, and the 1 is shifted out
	p := unit/6 - mulHigh(r, unit/7)
	p = unit/5 - mulHigh(r, p)
	p = unit/4 - mulHigh(r, p)
	p = unit/3 - mulHigh(r, p)
	p = unit/2 - mulHigh(r, p)
	ln := r - mulHigh(mulHigh(r, r), p) // ln(1 + r)

	return wide{int64(31 - shift), entry.log2}.add(wide{0, ln + mulHigh(ln, log2eFrac)})
}

// times returns w × b for |w| ≤ 32, rounded toward zero.
func (w wide) times(b Num) wide {
	w, negative := w.abs()
	m := magnitude(b.raw)
	top, middle := bits.Mul64(uint64(w.hi), m)
	carried, bottom := bits.Mul64(w.lo, m)
	middle, carry := bits.Add64(middle, carried, 0)
	p := wide{int64((top+carry)<<32 | middle>>32), middle<<32 | bottom>>32}
	if negative != (b.raw < 0) {
		return wide{}.sub(p)
	}
	return p
}
