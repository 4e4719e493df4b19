//go:build !(amd64 || arm64) || purego

package fixed

// multiply returns the product of two Nums' raw values, rounded toward minus
// infinity, as a whole part that cannot overflow and a fraction. It works on
// 32-bit halves because wasm has no widening multiply.
func multiply(a, b int64) (whole int64, frac uint32) {
	low := a>>32*(b&fracMask) + int64(uint64(a&fracMask*(b&fracMask))>>32)
	middle := a&fracMask*(b>>32) + low&fracMask
	return a>>32*(b>>32) + low>>32 + middle>>32, uint32(middle)
}
