//go:build (amd64 || arm64) && !purego

package fixed

import "math/bits"

// multiply returns the product of two Nums' raw values, rounded toward minus
// infinity, as a whole part that cannot overflow and a fraction.
func multiply(a, b int64) (whole int64, frac uint32) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return int64(hi) - a>>63&b - b>>63&a, uint32(lo >> fracBits)
}
