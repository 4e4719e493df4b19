//go:build !purego

package fixed

import "github.com/klauspost/cpuid/v2"

const (
	avx2 = plain + 1 + iota
	avx512
)

var fastest = detectKernel()

//isotick:allow every kernel gives the same bits
func detectKernel() kernel {
	switch {
	case cpuid.CPU.Supports(cpuid.AVX2, cpuid.AVX512F):
		return avx512
	case cpuid.CPU.Supports(cpuid.AVX2):
		return avx2
	}
	return plain
}

func addBlocks(with kernel, dst, src []Num) (done int) {
	if with == avx512 {
		return addAVX512(&dst[0], &src[0], len(dst))
	}
	return addAVX2(&dst[0], &src[0], len(dst))
}

func mulAddBlocks(with kernel, dst, src []Num, k Num) (done int) {
	// The kernels offset each half of a source by 2³¹ to change its
	// signedness. This takes out what that adds to the product.
	kLo, kHi := k.raw&fracMask, k.raw>>fracBits
	correction := (kHi - kLo) << 31
	bound := sourceBound(k)
	if with == avx512 {
		return mulAddAVX512(&dst[0], &src[0], len(dst), k.raw, correction, bound)
	}
	return mulAddAVX2(&dst[0], &src[0], len(dst), k.raw, correction, bound)
}

// In each of these, n is a positive multiple of block. Each returns how many
// Nums it finished, and leaves the rest untouched.

//go:noescape
func addAVX2(dst, src *Num, n int) (done int)

//go:noescape
func addAVX512(dst, src *Num, n int) (done int)

//go:noescape
func mulAddAVX2(dst, src *Num, n int, k, correction, bound int64) (done int)

//go:noescape
func mulAddAVX512(dst, src *Num, n int, k, correction, bound int64) (done int)
