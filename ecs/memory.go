package ecs

// This file treats plain data as bytes. Plain data holds no pointers, so any
// bytes may be copied, and the garbage collector need not know their type.

import (
	"slices"
	"unsafe"
)

// allocate returns n zeroed bytes that are aligned for any plain data. As a
// uint64, a size too large for the machine panics and does not wrap.
func allocate(n uint64) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(make([]uint64, (n+7)/8)))
}

func pointerTo[T any](values []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(values)) }

func memoryOf[T any](values []T) []byte {
	var zero T
	return bytesAt(pointerTo(values), uintptr(len(values))*unsafe.Sizeof(zero))
}

func bytesAt(data unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(data), size) }

// resized cuts a slice, or extends it with values of any contents.
func resized[S ~[]T, T any](s S, n int) S { return slices.Grow(s, max(0, n-len(s)))[:n] }

// extended lengthens a slice with zeros, if it is shorter than n.
func extended[T any](s []T, n int) []T {
	had := len(s)
	if n > had {
		s = resized(s, n)
		clear(s[had:])
	}
	return s
}

// copyCell calls nothing, which lets the loops around it keep their registers.
func copyCell(to, from unsafe.Pointer, size uintptr) {
	if size == 16 { // a vector
		to, from := (*[2][8]byte)(to), (*[2][8]byte)(from)
		to[0] = from[0]
		to[1] = from[1]
		return
	}
	for size >= 8 {
		size -= 8
		*(*[8]byte)(unsafe.Add(to, size)) = *(*[8]byte)(unsafe.Add(from, size))
	}
	for i := range size {
		*(*byte)(unsafe.Add(to, i)) = *(*byte)(unsafe.Add(from, i))
	}
}
