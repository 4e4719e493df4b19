//go:build !purego

package kernel

import "github.com/klauspost/cpuid/v2"

// Best returns the widest instruction set that the processor has.
//
//isotick:allow all sets give the same bits
func Best() Set {
	switch {
	case cpuid.CPU.Supports(cpuid.AVX2, cpuid.AVX512F):
		return AVX512
	case cpuid.CPU.Supports(cpuid.AVX2):
		return AVX2
	}
	return Plain
}
