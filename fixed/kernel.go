package fixed

import "math/bits"

// A kernel is one way to run the column operations. All give the same bits.
// A processor that has one has all those before it.
type kernel int

const plain kernel = 0

// block is the number of Nums that a vector kernel takes at a time.
const block = 8

// A vector kernel stops before a block that might overflow. The plain loop takes
// that block, and so it alone decides whether to panic, and with what.

func addColumn(with kernel, dst, src []Num) {
	for hasBlocks(with, dst, src) {
		done := addBlocks(with, dst[:len(dst)-len(dst)%block], src)
		next := min(done+block, len(dst))
		addPlain(dst[done:next], src[done:])
		dst, src = dst[next:], src[next:]
	}
	addPlain(dst, src)
}

func mulAddColumn(with kernel, dst, src []Num, k Num) {
	for hasBlocks(with, dst, src) {
		done := mulAddBlocks(with, dst[:len(dst)-len(dst)%block], src, k)
		next := min(done+block, len(dst))
		mulAddPlain(dst[done:next], src[done:], k)
		dst, src = dst[next:], src[next:]
	}
	mulAddPlain(dst, src, k)
}

// hasBlocks reports whether a kernel can take the leading Nums in blocks.
func hasBlocks(with kernel, dst, src []Num) bool {
	return with != plain && len(dst) >= block && !feedsItself(dst, src)
}

func addPlain(dst, src []Num) {
	for i, s := range src[:len(dst)] {
		dst[i] = dst[i].Add(s)
	}
}

// mulAddPlain makes the test that the vector kernels make, which is cheaper than
// those of Mul and Add where there is no widening multiply.
func mulAddPlain(dst, src []Num, k Num) {
	bound := sourceBound(k)
	for i, s := range src[:len(dst)] {
		sum := dst[i].WrappingAdd(s.WrappingMul(k))
		if (s.raw+bound)&(-2*bound)|(sum.raw+safeSum)&lowest != 0 {
			sum = dst[i].Add(s.Mul(k))
		}
		dst[i] = sum
	}
}

// A product within ±safeSum ulp cannot have made a sum overflow if that sum,
// wrapped, is in [−safeSum, safeSum).
const safeSum = 1 << 62

// sourceBound returns a power of two b such that any Num in [−b, b) ulp, times k,
// is within ±safeSum. A number x is in [−b, b) if x + b has none of the bits of −2b.
func sourceBound(k Num) int64 { return safeSum >> max(bits.Len64(magnitude(k.raw))-fracBits, 0) }
