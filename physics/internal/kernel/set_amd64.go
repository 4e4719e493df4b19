//go:build !purego

package kernel

import (
	"unsafe"

	"github.com/klauspost/cpuid/v2"
)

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

// Prefetch asks the processor to bring a value into its cache. It accepts nil.
func Prefetch[T any](value *T) { prefetch(unsafe.Pointer(value), unsafe.Sizeof(*value)) }

//go:noescape
func prefetch(address unsafe.Pointer, size uintptr)
