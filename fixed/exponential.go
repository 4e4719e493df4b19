package fixed

import "math/bits"

// The functions here carry 64 fractional bits and round once, at the end. Each
// step is part of their specification in docs/fixed.md.

const (
	ln2       = 0xb17217f7d1cf79ac // ln 2 × 2⁶⁴
	log2eFrac = 0x71547652b82fe177 // (log₂ e − 1) × 2⁶⁴
	unit      = 1 << 64
)

// Exp returns e to the power a, within 0.5 ulp + result × 2⁻⁵⁸. It saturates
// from 21.49 and is 0 below −22.88.
func (a Num) Exp() Num { return exp2(wide{1, log2eFrac}.times(a)) }

// Log returns the natural logarithm of a, within 0.501 ulp, or [Lowest] if a
// is not positive.
func (a Num) Log() Num {
	if a.raw <= 0 {
		return Lowest()
	}
	l, negative := log2(uint64(a.raw)).abs()
	hi, lo := bits.Mul64(uint64(l.hi), ln2)
	m := wide{int64(hi), lo}.add(wide{0, mulHigh(l.lo, ln2)}).add(wide{0, half}).wrap()
	return m.negIf(negative)
}

// Pow returns a to the power b, within 0.5 ulp + |result| × (1 + |b|) × 2⁻⁵⁹,
// or saturates. A whole power of a whole number is exact. Anything to the power
// 0 is 1, and a negative number to a fractional power is 0.
func (a Num) Pow(b Num) Num {
	wholePower := b.raw&fracMask == 0
	switch {
	case b.raw == 0:
		return Int(1)
	case a.raw == 0 && b.raw < 0:
		return Highest()
	case a.raw == 0, a.raw < 0 && !wholePower:
		return Num{}
	}
	base := magnitude(a.raw)
	var m Num
	if wholePower && b.raw > 0 && base&fracMask == 0 {
		m = exactPower(base>>fracBits, b.Floor())
	} else {
		m = exp2(log2(base).times(b))
	}
	negative := a.raw < 0 && b.raw&one != 0
	if m.raw == highest {
		return limit(negative)
	}
	return m.negIf(negative)
}

// exactPower returns baseⁿ for a positive base, or saturates.
func exactPower(base uint64, n int64) Num {
	power := uint64(1)
	for range min(n, 31) { // by then any base but 1 has overflowed
		if power *= base; power >= 1<<31 {
			return Highest()
		}
	}
	return Int(power)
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
